//! The grammar, as nom parsers over tokens.
//!
//! One token decides every choice, so the parsers dispatch on it rather than try alternatives. A
//! recoverable [`nom::Err::Error`] therefore only ever means "this one token is not here".

mod outline;
mod statement;
mod value;

use std::cell::RefCell;

use bumpalo::Bump;
use nom::combinator::cut;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Parser};
use smallvec::SmallVec;
use tdreg_source::{Diagnostic, Result, Span};

use super::Operator;
use super::ast::{Name, Statement};
use super::token::{Kind, Token, Tokens};
use crate::limits;

/// Parses a run of whole statements into `tree`.
pub(super) fn parse<'a>(tokens: &mut Tokens<'a>, tree: &'a Bump) -> Result<&'a [Statement<'a>]> {
    if tokens.tokens.is_empty() {
        return Ok(&[]);
    }
    run(tokens, tree, |input| statement::statements(Kind::End, input))
}

fn run<'a, T>(
    tokens: &mut Tokens<'a>,
    tree: &'a Bump,
    parser: impl for<'t> FnOnce(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
) -> Result<T> {
    let last = *tokens.tokens.last().expect("there is something to parse");
    tokens.tokens.push(Token { kind: Kind::End, start: last.end, ..last });
    let context = Context { tokens, tree, scratch: &Scratch::default() };
    match parser(Input { context: &context, at: 0, depth: 0 }) {
        Ok((_, node)) => Ok(node),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(error.report(tokens)),
        Err(nom::Err::Incomplete(_)) => unreachable!("no parser here streams"),
    }
}

struct Context<'t, 'a> {
    tokens: &'t Tokens<'a>,
    tree: &'a Bump,
    scratch: &'t Scratch,
}

#[derive(Default)]
struct Scratch {
    /// The names of the classes that are instantiated inline so far.
    instantiated: RefCell<SmallVec<[Token; 8]>>,
    /// Holds the contents that are being checked.
    tree: RefCell<Bump>,
}

#[derive(Clone, Copy)]
struct Input<'t, 'a> {
    context: &'t Context<'t, 'a>,
    at: u32,
    depth: u32,
}

type Parsed<'t, 'a, T> = IResult<Input<'t, 'a>, T, Error>;

impl<'t, 'a> Input<'t, 'a> {
    #[inline]
    fn token(self) -> Token {
        self.context.tokens.tokens[self.at as usize]
    }

    #[inline]
    fn kind(self) -> Kind {
        self.token().kind
    }

    #[inline]
    fn text(self) -> &'a str {
        self.context.tokens.text(self.token())
    }

    #[inline]
    fn span(self) -> Span {
        self.context.tokens.span(self.token())
    }

    /// From this token up to `rest`, as far as one file holds them.
    #[inline]
    fn span_until(self, rest: Self) -> Span {
        let (span, last) = (self.span(), rest.previous().token());
        if last.file == self.token().file { Span { end: last.end, ..span } } else { span }
    }

    /// Past this token, which must not be [`Kind::End`].
    #[inline]
    fn next(self) -> Self {
        Self { at: self.at + 1, ..self }
    }

    #[inline]
    fn previous(self) -> Self {
        Self { at: self.at - 1, ..self }
    }

    /// Past this token if it is a `kind`.
    #[inline]
    fn skip(self, kind: Kind) -> Option<Self> {
        if self.kind() == kind { Some(self.next()) } else { None }
    }

    #[inline]
    fn alloc<T: Copy>(self, node: T) -> &'a T {
        self.context.tree.alloc(node)
    }

    #[inline]
    fn alloc_slice<T: Copy>(self, nodes: &[T]) -> &'a [T] {
        self.context.tree.alloc_slice_copy(nodes)
    }

    #[cold]
    fn fail<T>(self, problem: Problem) -> Parsed<'t, 'a, T> {
        Err(nom::Err::Failure(Error { at: self.at, problem }))
    }

    /// Runs `parser` one level deeper.
    #[inline]
    fn nested<T>(self, parser: impl FnOnce(Self) -> Parsed<'t, 'a, T>) -> Parsed<'t, 'a, T> {
        if self.depth as usize >= limits::NESTING {
            return self.fail(Problem::TooDeep);
        }
        let (rest, node) = parser(Self { depth: self.depth + 1, ..self })?;
        Ok((Self { depth: self.depth, ..rest }, node))
    }
}

#[derive(Clone, Copy)]
struct Error {
    at: u32,
    problem: Problem,
}

#[derive(Clone, Copy)]
enum Problem {
    Expected(&'static str),
    Invalid(&'static str),
    UnknownOperator,
    Arity(Operator),
    TooDeep,
    TooWide,
}

impl ParseError<Input<'_, '_>> for Error {
    fn from_error_kind(input: Input<'_, '_>, _: ErrorKind) -> Self {
        Self { at: input.at, problem: Problem::Expected("something else") }
    }

    fn append(_: Input<'_, '_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl Error {
    fn report(self, tokens: &Tokens<'_>) -> Diagnostic {
        let token = tokens.tokens[self.at as usize];
        let text = tokens.text(token);
        let syntax = |message| Diagnostic::error("syntax", message);
        let error = match self.problem {
            Problem::Expected(what) => syntax(match token.kind {
                Kind::End => format!("expected {what}, but the file ends"),
                Kind::String | Kind::Code => format!("expected {what}, found a string"),
                _ => format!("expected {what}, found `{text}`"),
            }),
            Problem::Invalid(why) => syntax(why.to_owned()),
            Problem::UnknownOperator => syntax(format!("there is no operator `{text}`"))
                .suggest(text, Operator::NAMES.iter().copied()),
            Problem::Arity(operator) => syntax(match operator.arity().into_inner() {
                (1, 1) => format!("`{operator}` takes one operand"),
                (least, usize::MAX) => format!("`{operator}` takes at least {least} operands"),
                (least, most) if least == most => format!("`{operator}` takes {least} operands"),
                (least, most) => format!("`{operator}` takes {least} to {most} operands"),
            }),
            Problem::TooDeep => limits::exceeded("the depth of nesting", limits::NESTING),
            Problem::TooWide => limits::exceeded("the width of `bits`", limits::BITS_WIDTH),
        };
        error.at(tokens.span(token))
    }
}

/// One token of the given kind.
#[inline]
fn token<'t, 'a: 't>(kind: Kind) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, ()> + Copy {
    move |input| match input.skip(kind) {
        Some(rest) => Ok((rest, ())),
        None => {
            let problem = Problem::Expected(kind.description());
            Err(nom::Err::Error(Error { at: input.at, problem }))
        }
    }
}

/// `parser`'s result if a `kind` comes first.
#[inline]
fn after<'t, 'a: 't, T>(
    kind: Kind,
    parser: impl Parser<Input<'t, 'a>, Output = T, Error = Error>,
) -> impl Parser<Input<'t, 'a>, Output = Option<T>, Error = Error> {
    nom::combinator::opt(nom::sequence::preceded(token(kind), cut(parser)))
}

#[inline]
fn name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Name<'a>> {
    let (rest, ()) = token(Kind::Name)(input)?;
    Ok((rest, Name { text: input.text(), span: input.span() }))
}

/// Items separated by commas, kept in the tree. A comma before `close` ends the list.
#[inline]
fn commas<'t, 'a: 't, T: Copy + 'a>(
    item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    close: Option<Kind>,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, &'a [T]> {
    move |mut input| {
        let mut items = SmallVec::<[T; 8]>::new();
        loop {
            let (rest, parsed) = item(input)?;
            items.push(parsed);
            input = rest.skip(Kind::Comma).unwrap_or(rest);
            if input.at == rest.at || Some(input.kind()) == close {
                return Ok((input, input.alloc_slice(&items)));
            }
        }
    }
}

/// Items separated by commas, perhaps none, and then `close`.
#[inline]
fn commas_until<'t, 'a: 't, T: Copy + 'a>(
    item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T> + Copy,
    close: Kind,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, &'a [T]> {
    move |input| {
        if let Some(rest) = input.skip(close) {
            return Ok((rest, &[]));
        }
        let trailing = (close == Kind::CloseSquare).then_some(close);
        let (input, items) = commas(item, trailing)(input)?;
        Ok((token(close)(input)?.0, items))
    }
}

/// Items one after another, up to a `close` that is left unread.
fn until<'t, 'a, T: Copy>(
    close: Kind,
    item: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
    mut input: Input<'t, 'a>,
) -> Parsed<'t, 'a, &'a [T]> {
    let mut items = SmallVec::<[T; 8]>::new();
    while input.kind() != close {
        let (rest, parsed) = item(input)?;
        items.push(parsed);
        input = rest;
    }
    Ok((input, input.alloc_slice(&items)))
}
