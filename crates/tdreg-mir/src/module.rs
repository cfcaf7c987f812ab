//! A MIR file, as far as it can be read without a target.

use std::ops::Range;

use rustc_hash::FxHashSet;
use tdreg_source::{Diagnostic, FileId, Result, Span};

use crate::cursor::{Cursor, SYNTAX};
use crate::escapes;
use crate::ir::{Ir, Signature};
use crate::statement::{self, Statement};
use crate::yaml::{self, Entry, Node};

/// A MIR file: optional LLVM IR, then functions. It borrows the text and copies none of it.
#[derive(Debug)]
pub struct Module<'a> {
    pub(crate) source: &'a str,
    pub(crate) triple: &'a str,
    functions: Vec<FunctionText<'a>>,
}

/// A function whose names have not been looked up in a target yet.
#[derive(Debug)]
pub struct FunctionText<'a> {
    pub(crate) file: FileId,
    pub(crate) source: &'a str,
    pub(crate) name: Entry<'a>,
    pub(crate) fields: Vec<Entry<'a>>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) signature: Signature<'a>,
}

impl<'a> Module<'a> {
    /// Finds the functions in `source`, which is the text of `file`.
    ///
    /// Mistakes inside a function are left for [`FunctionText::resolve`] to report.
    pub fn parse(source: &'a str, file: FileId) -> Result<Self> {
        if u32::try_from(source.len()).is_err() {
            let error = Diagnostic::error("limit", "a MIR file may hold at most 4 GiB");
            return Err(error.at(Span::new(file, 0..0)));
        }
        let first_line = source.lines().next().unwrap_or_default().trim_ascii_end();
        if let Some(at) = first_line.find('\r') {
            let error = Diagnostic::error(SYNTAX, "this line ends in a carriage return alone");
            return Err(error.at(Span::new(file, 0..at)).help("save it with LF or CRLF line ends"));
        }
        let mut documents = yaml::documents(source).peekable();
        let ir = documents.next_if(|first| first.text().starts_with('|')).map_or("", Node::text);
        let ir = Ir::new(ir);
        let parse = |&document: &Node<'a>| FunctionText::parse(source, file, document, &ir);
        let functions = tdreg_threads::map(&Vec::from_iter(documents), parse).into_iter();
        Ok(Self { source, triple: ir.triple, functions: functions.collect::<Result<_>>()? })
    }

    /// The functions, in order.
    pub fn functions(&self) -> &[FunctionText<'a>] {
        &self.functions
    }

    /// The name of each instruction that is used, once, so that only those need be evaluated.
    pub fn opcodes(&self) -> Vec<&'a str> {
        let mut seen = FxHashSet::default();
        let statements = self.functions.iter().flat_map(|function| &function.statements);
        let names = statements.filter_map(|statement| Some(&self.source[statement.opcode()?]));
        names.filter(|name| !name.is_empty() && seen.insert(*name)).collect()
    }
}

impl<'a> FunctionText<'a> {
    /// The function's name.
    pub fn name(&self) -> &'a str {
        self.name.value.scalar().text()
    }

    /// Where its name is written.
    pub fn name_span(&self) -> Span {
        self.span(self.name.value.scalar().range())
    }

    /// The scalar under a path of keys, such as `["frameInfo", "hasCalls"]`, without quotes.
    pub fn field(&self, path: &[&str]) -> Option<&'a str> {
        Some(self.node(path)?.scalar().text())
    }

    /// The truth value under a path of keys, if there is one.
    pub fn flag(&self, path: &[&str]) -> Option<bool> {
        match &*self.field(path)?.to_ascii_lowercase() {
            "true" | "yes" | "y" | "on" => Some(true),
            "false" | "no" | "n" | "off" => Some(false),
            _ => None,
        }
    }

    /// The scalars of the list under a path of keys.
    pub fn list(&self, path: &[&str]) -> impl Iterator<Item = &'a str> + use<'a> {
        self.items(path).map(|item| item.scalar().text())
    }

    /// For each object in the table `stack` or `fixedStack`, its scalar under `key`.
    pub fn stack_objects(&self, table: &str, key: &str) -> impl Iterator<Item = Option<&'a str>> {
        self.items(&[table]).map(move |object| Some(object.get(key)?.scalar().text()))
    }

    pub(crate) fn items(&self, path: &[&str]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.node(path).into_iter().flat_map(Node::items)
    }

    pub(crate) fn node(&self, path: &[&str]) -> Option<Node<'a>> {
        Some(self.entry(path)?.value)
    }

    pub(crate) fn entry(&self, path: &[&str]) -> Option<Entry<'a>> {
        let (first, rest) = path.split_first()?;
        let field = *self.fields.iter().find(|field| field.key == *first)?;
        rest.iter().try_fold(field, |outer, key| outer.value.entries().find(|it| it.key == *key))
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    pub(crate) fn cursor(&self, range: Range<usize>) -> Cursor<'a> {
        Cursor::new(self.file, self.source, range)
    }

    fn parse(source: &'a str, file: FileId, document: Node<'a>, ir: &Ir<'a>) -> Result<Self> {
        let error = |node: Node, message: &str| {
            Diagnostic::error(SYNTAX, message).at(Span::new(file, node.scalar().range()))
        };
        if document.is_flow() {
            return Err(error(document, "expected a function's fields, on lines of their own"));
        }
        let fields = document.pieces().map(|piece| {
            piece.as_entry().ok_or_else(|| error(piece, "expected a field of a MIR function"))
        });
        let fields: Vec<_> = fields.collect::<Result<_>>()?;
        let blocks = fields.iter().filter(|field| field.key != "body" && !field.value.is_flow());
        if let Some(line) = blocks.filter_map(|field| field.whole.odd_margin()).next() {
            let message = "this line is indented with a tab, and its neighbours with spaces";
            return Err(Diagnostic::error(SYNTAX, message).at(Span::new(file, line)));
        }
        let find = |key| fields.iter().find(|field| field.key == key).copied();
        let name = find("name").ok_or_else(|| error(document, "this function has no `name`"))?;
        let body = match find("body").map(|body| body.value) {
            Some(body) if body.text().starts_with('|') => {
                yaml::line_end(&source.as_bytes()[..body.end], body.start)..body.end
            }
            Some(body) if !body.scalar().is_empty() => {
                return Err(error(body, "expected `|`, and then the blocks on lines of their own"));
            }
            _ => 0..0,
        };
        let statements = statement::split(file, source, body);
        let unquoted = escapes::in_yaml(name.value.text());
        let signature = ir.signature(unquoted.as_deref().unwrap_or(name.value.scalar().text()));
        Ok(Self { file, source, name, fields, statements, signature })
    }
}
