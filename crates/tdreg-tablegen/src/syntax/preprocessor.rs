//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use std::collections::HashSet;

use tdreg_source::{Diagnostic, Result, Span};

use super::lexer::{Directive, Lexer, is_macro_name};

/// Lets a description that `llvm-tblgen` also reads keep a part for tdreg alone.
const PREDEFINED: &str = "__TDREG__";
const INCLUDE: &str = "include";

/// The macros that are defined.
pub(super) struct Macros(HashSet<String>);

impl Macros {
    pub fn new(defines: &[String]) -> Result<Self> {
        match defines.iter().find(|name| !is_macro_name(name)) {
            Some(name) => Err(Diagnostic::error("usage", format!("`{name}` is not a macro name"))
                .help("a macro is only defined or not, and has no value")),
            None => Ok(Self(defines.iter().cloned().chain([PREDEFINED.to_owned()]).collect())),
        }
    }
}

/// The conditionals that are open in one file.
#[derive(Default)]
pub(super) struct Conditionals(Vec<Conditional>);

struct Conditional {
    span: Span,
    enclosing_active: bool,
    holds: bool,
    in_else: bool,
}

impl Conditionals {
    /// Whether the text at this point counts.
    pub fn active(&self) -> bool {
        self.0.last().is_none_or(|open| open.enclosing_active && open.holds != open.in_else)
    }

    /// Reads the rest of a directive, and obeys it.
    pub fn obey(
        &mut self,
        (directive, span): (Directive, Span),
        lexer: &mut Lexer<'_>,
        macros: &mut Macros,
    ) -> Result<()> {
        let error = |message| Err(Diagnostic::error("syntax", message).at(span));
        match directive {
            Directive::Define if !self.active() => return Ok(()),
            Directive::Define => _ = macros.0.insert(lexer.macro_name()?.to_owned()),
            Directive::IfDefined | Directive::IfUndefined => {
                let defined = macros.0.contains(lexer.macro_name()?);
                let holds = defined == (directive == Directive::IfDefined);
                let enclosing_active = self.active();
                self.0.push(Conditional { span, enclosing_active, holds, in_else: false });
            }
            Directive::Else => match self.0.last_mut() {
                Some(open) if open.in_else => return error("this conditional has had its `#else`"),
                Some(open) => open.in_else = true,
                None => return error("this `#else` has no `#ifdef` or `#ifndef`"),
            },
            Directive::EndIf if self.0.pop().is_some() => {}
            Directive::EndIf => return error("this `#endif` has no `#ifdef` or `#ifndef`"),
        }
        lexer.end_directive()
    }

    pub fn end_of_file(&self) -> Result<()> {
        self.0.last().map_or(Ok(()), |open| {
            Err(Diagnostic::error("syntax", "this conditional has no `#endif`").at(open.span))
        })
    }
}

/// Whether `text` may hold an include or a directive. If not, it can be lexed in any order.
pub(super) fn may_be_needed(text: &str) -> bool {
    let bytes = text.as_bytes();
    let directive = |hash: usize| {
        let words = ["define", "if", "else", "endif"];
        words.iter().any(|word| bytes[hash + 1..].starts_with(word.as_bytes()))
    };
    let ends_word = |at: usize| !bytes.get(at + INCLUDE.len()).is_some_and(u8::is_ascii_alphabetic);
    memchr::memmem::find_iter(bytes, INCLUDE).any(ends_word)
        || memchr::memchr_iter(b'#', bytes).any(directive)
}
