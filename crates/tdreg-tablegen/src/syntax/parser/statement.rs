//! Statements and record bodies.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::outline::outline;
use super::value::{call, object_name, range, ranges, ty, value};
use super::{Context, Input, Parsed, Problem, after, commas, name, token, until};
use crate::syntax::ast::{
    Call, Class, Contents, Declaration, Def, Defset, Deftype, Defvar, Effect, Expr, ExprKind,
    Foreach, If, Let, LetIn, LetMode, Member, Multiclass, Statement, StatementKind,
};
use crate::syntax::token::Kind;

pub(super) fn statements<'t, 'a>(
    close: Kind,
    input: Input<'t, 'a>,
) -> Parsed<'t, 'a, &'a [Statement<'a>]> {
    until(close, statement, input)
}

fn statement<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let Context { tokens, tree, scratch } = *input.context;
    let earlier = scratch.instantiated.borrow().len();
    let (rest, kind) = input.nested(statement_kind)?;
    let mut names = scratch.instantiated.borrow_mut();
    let instantiates = tree.alloc_slice_fill_iter(names.drain(earlier..).map(|it| tokens.text(it)));
    Ok((rest, Statement { kind, instantiates }))
}

#[inline]
fn statement_kind<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, StatementKind<'a>> {
    match input.kind() {
        Kind::Def => boxed(StatementKind::Def, def(input)),
        Kind::Defm => boxed(StatementKind::Defm, defm(input)),
        Kind::Class => boxed(StatementKind::Class, class(input.next())),
        Kind::Multiclass => boxed(StatementKind::Multiclass, multiclass(input.next())),
        Kind::Defset => boxed(StatementKind::Defset, defset(input.next())),
        Kind::Deftype => boxed(StatementKind::Deftype, deftype(input.next())),
        Kind::Defvar => boxed(StatementKind::Defvar, defvar(input.next())),
        Kind::Let => boxed(StatementKind::Let, let_in(input.next())),
        Kind::Foreach => boxed(StatementKind::Foreach, foreach(input.next())),
        Kind::If => boxed(StatementKind::If, conditional(input.next())),
        Kind::Assert | Kind::Dump => boxed(StatementKind::Effect, effect(input)),
        Kind::Semicolon => input.fail(Problem::Invalid("this `;` ends no statement")),
        _ => input.fail(Problem::Expected("a statement such as `def`, `class` or `let`")),
    }
}

/// Moves a parsed node into the tree, under `variant`.
#[inline]
fn boxed<'t, 'a, T: Copy + 'a, U>(
    variant: impl FnOnce(&'a T) -> U,
    parsed: Parsed<'t, 'a, T>,
) -> Parsed<'t, 'a, U> {
    parsed.map(|(rest, node)| (rest, variant(rest.alloc(node))))
}

/// `"class" Name Contents`
fn class<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Class<'a>> {
    (name, outline).map(|(name, outline)| Class { name, outline }).parse(input)
}

/// `Parameters Parents Body`
pub(super) fn contents<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Contents<'a>> {
    (parameters, parents, body)
        .map(|(parameters, parents, body)| Contents { parameters, parents, body })
        .parse(input)
}

/// `"multiclass" Name Parameters Parents ("{" Statement+ "}" | ";")`
fn multiclass<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Multiclass<'a>> {
    let (input, (name, parameters, parents)) = (name, parameters, parents).parse(input)?;
    if let Some(rest) = input.skip(Kind::Semicolon).filter(|_| !parents.is_empty()) {
        return Ok((rest, Multiclass { name, parameters, parents, body: &[] }));
    }
    match braced(input)? {
        (_, []) => input.fail(Problem::Invalid("the body of a multiclass cannot be empty")),
        (rest, body) => Ok((rest, Multiclass { name, parameters, parents, body })),
    }
}

/// `"def" ObjectName? Parents Body`
fn def<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Def<'a>> {
    let (rest, name) = object_name(input.next())?;
    if rest.kind() == Kind::Less {
        return rest.fail(Problem::Invalid("only a class or a multiclass has parameters"));
    }
    let (rest, outline) = outline(rest)?;
    Ok((rest, Def { span: name.map_or(input.span(), |name| name.span), name, outline }))
}

/// `"defm" ObjectName? ":" Call ("," Call)* ";"`
fn defm<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Def<'a>> {
    match def(input)? {
        (_, defm) if defm.outline.parents.is_empty() => {
            input.fail(Problem::Invalid("a `defm` needs `:` and a multiclass"))
        }
        (rest, _) if rest.previous().kind() != Kind::Semicolon => {
            input.fail(Problem::Invalid("a `defm` has no body, and ends with `;`"))
        }
        parsed => Ok(parsed),
    }
}

/// `"defset" Type Name "=" "{" Statement* "}"`
fn defset<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Defset<'a>> {
    (ty, name, preceded(token(Kind::Equals), braced))
        .map(|(ty, name, body)| Defset { ty, name, body })
        .parse(input)
}

/// `"deftype" Name "=" Type ";"`
fn deftype<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Deftype<'a>> {
    terminated(separated_pair(name, token(Kind::Equals), ty), token(Kind::Semicolon))
        .map(|(name, ty)| Deftype { name, ty })
        .parse(input)
}

/// `"defvar" Name "=" Value ";"`
fn defvar<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Defvar<'a>> {
    terminated(separated_pair(name, token(Kind::Equals), value), token(Kind::Semicolon))
        .map(|(name, value)| Defvar { name, value })
        .parse(input)
}

/// `"let" Let ("," Let)* "in" Block`
fn let_in<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, LetIn<'a>> {
    separated_pair(commas(assignment, None), token(Kind::In), block)
        .map(|(lets, body)| LetIn { lets, body })
        .parse(input)
}

/// `"foreach" Name "=" ("{" Ranges "}" | Range) "in" Block`
fn foreach<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Foreach<'a>> {
    let (start, variable) = terminated(name, token(Kind::Equals)).parse(input)?;
    let (rest, ranges) = match start.skip(Kind::OpenBrace) {
        Some(inside) => ranges(Kind::CloseBrace, inside)?,
        None => range.map(|range| start.alloc_slice(&[range])).parse(start)?,
    };
    let values = Expr { kind: ExprKind::Ranges(ranges), span: start.span_until(rest) };
    preceded(token(Kind::In), block).map(|body| Foreach { variable, values, body }).parse(rest)
}

/// `"if" Value "then" Block ("else" Block)?`
fn conditional<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, If<'a>> {
    (value, preceded(token(Kind::Then), block), after(Kind::Else, block))
        .map(|(condition, then, rest)| If { condition, then, otherwise: rest.unwrap_or_default() })
        .parse(input)
}

/// `("assert" Value "," | "dump") Value ";"`
fn effect<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Effect<'a>> {
    let condition = after(Kind::Assert, terminated(value, token(Kind::Comma)));
    let keyword = nom::branch::alt((token(Kind::Dump).map(|()| None), condition));
    terminated((keyword, value), token(Kind::Semicolon))
        .map(|(condition, message)| Effect { condition, message })
        .parse(input)
}

/// `"{" Statement* "}" | Statement`
fn block<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Statement<'a>]> {
    match input.kind() {
        Kind::OpenBrace => braced(input),
        _ => statement.map(|only| input.alloc_slice(&[only])).parse(input),
    }
}

fn braced<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Statement<'a>]> {
    let inside = |input| statements(Kind::CloseBrace, input);
    delimited(token(Kind::OpenBrace), inside, token(Kind::CloseBrace)).parse(input)
}

/// `("<" Declaration ("," Declaration)* ">")?`
fn parameters<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Declaration<'a>]> {
    after(Kind::Less, terminated(commas(declaration, None), token(Kind::Greater)))
        .map(Option::unwrap_or_default)
        .parse(input)
}

/// `(":" Call ("," Call)*)?`
fn parents<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Call<'a>]> {
    input.skip(Kind::Colon).map_or(Ok((input, &[])), commas(call, None))
}

/// `";" | "{" Member* "}"`
fn body<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Member<'a>]> {
    match input.kind() {
        Kind::Semicolon => Ok((input.next(), &[])),
        Kind::OpenBrace => {
            until(Kind::CloseBrace, member, input.next()).map(|(rest, body)| (rest.next(), body))
        }
        _ => input.fail(Problem::Expected("`;` or a body in `{ }`")),
    }
}

/// `Declaration ";" | "let" Let ";" | Defvar | Assert | Dump`
fn member<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Member<'a>> {
    let (rest, member) = match input.kind() {
        Kind::Defvar => return boxed(Member::Defvar, defvar(input.next())),
        Kind::Assert | Kind::Dump => return boxed(Member::Effect, effect(input)),
        Kind::Let => boxed(Member::Let, assignment(input.next()))?,
        Kind::Name if input.next().kind() == Kind::Equals => {
            return input.fail(Problem::Invalid("an assignment needs `let`, or a type, before it"));
        }
        _ => boxed(Member::Field, declaration(input))?,
    };
    Ok((token(Kind::Semicolon)(rest)?.0, member))
}

/// `"field"? Type Name ("=" Value)?`
fn declaration<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declaration<'a>> {
    let (named, (keyword, ty)) = (opt(token(Kind::Field)), ty).parse(input)?;
    let (rest, (name, value)) = (name, after(Kind::Equals, value)).parse(named)?;
    if name.text == "NAME" {
        return named.fail(Problem::Invalid("`NAME` is set by TableGen and cannot be declared"));
    }
    Ok((rest, Declaration { may_be_unresolved: keyword.is_some(), ty, name, value }))
}

/// `(("append" | "prepend") Name | Name ("{" Ranges "}" | "<" Ranges ">")?) "=" Value`
fn assignment<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Let<'a>> {
    let (rest, first) = name(input)?;
    let (rest, (name, mode)) = match (rest.kind(), first.text) {
        (Kind::Name, "append") => name.map(|name| (name, LetMode::Append)).parse(rest)?,
        (Kind::Name, "prepend") => name.map(|name| (name, LetMode::Prepend)).parse(rest)?,
        (open @ (Kind::OpenBrace | Kind::Less), _) => {
            let close = if open == Kind::Less { Kind::Greater } else { Kind::CloseBrace };
            ranges(close, rest.next()).map(|(rest, bits)| (rest, (first, LetMode::Bits(bits))))?
        }
        _ => (rest, (first, LetMode::Replace)),
    };
    let (rest, value) = value(token(Kind::Equals)(rest)?.0)?;
    Ok((rest, Let { name, mode, value }))
}
