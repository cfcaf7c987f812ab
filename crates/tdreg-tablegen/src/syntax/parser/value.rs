//! Values and types.

use nom::Parser;
use nom::sequence::{delimited, separated_pair, terminated};

use super::{Input, Parsed, Problem, after, commas, commas_until, name, token};
use crate::limits;
use crate::syntax::Operator;
use crate::syntax::ast::{
    Argument, Bang, Call, DagItem, Expr, ExprKind, ListSlice, Name, Range, Type,
};
use crate::syntax::lexer::unescape;
use crate::syntax::operator::TypeArgument;
use crate::syntax::token::Kind;

/// What a `{` after a value means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Brace {
    SelectsBits,
    OpensBody,
}

#[inline]
pub(super) fn value<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    suffixed(Brace::SelectsBits, input)
}

/// The name of a `def` or `defm`, if it has one.
pub(super) fn object_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Expr<'a>>> {
    match input.kind() {
        Kind::Colon | Kind::Semicolon | Kind::OpenBrace => Ok((input, None)),
        _ => suffixed(Brace::OpensBody, input).map(|(rest, name)| (rest, Some(name))),
    }
}

/// `Name ("<" (Argument ("," Argument)*)? ">")?`
pub(super) fn call<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Call<'a>> {
    let (rest, name) = name(input)?;
    let (rest, arguments) = match rest.skip(Kind::Less) {
        Some(inside) => commas_until(argument, Kind::Greater)(inside)?,
        None => (rest, &[][..]),
    };
    Ok((rest, Call { name, arguments }))
}

/// `Range ("," Range)*`, then `close`.
pub(super) fn ranges<'t, 'a>(close: Kind, input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a [Range<'a>]> {
    terminated(commas(range, None), token(close)).parse(input)
}

/// `Value (("..." | "-") Value)?`. The lexer reads `1-3` as the numbers 1 and -3.
pub(super) fn range<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Range<'a>> {
    let (rest, first) = value(input)?;
    let (rest, last) = match rest.kind() {
        Kind::Ellipsis | Kind::Minus => value(rest.next())?,
        Kind::Int if rest.text().starts_with('-') => {
            let (after, negated) = integer(rest)?;
            (after, Expr { kind: ExprKind::Int(negated.wrapping_neg()), span: rest.span() })
        }
        _ => return Ok((rest, Range { first, last: None })),
    };
    Ok((rest, Range { first, last: Some(rest.alloc(last)) }))
}

/// `"bit" | "bits" "<" Int ">" | "int" | "string" | "code" | "dag" | "list" "<" Type ">" | Name`
pub(super) fn ty<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Type<'a>> {
    match input.kind() {
        Kind::BitType => Ok((input.next(), Type::Bit)),
        Kind::IntType => Ok((input.next(), Type::Int)),
        Kind::StringType | Kind::CodeType => Ok((input.next(), Type::String)),
        Kind::DagType => Ok((input.next(), Type::Dag)),
        Kind::BitsType => {
            let (rest, width) = angled(integer).parse(input.next())?;
            match u32::try_from(width) {
                Ok(width) if width as usize <= limits::BITS_WIDTH => Ok((rest, Type::Bits(width))),
                _ => input.next().next().fail(Problem::TooWide),
            }
        }
        Kind::ListType => input
            .next()
            .nested(|input| angled(ty).map(|item| Type::List(input.alloc(item))).parse(input)),
        Kind::Name => name.map(|name| Type::Named(input.alloc(name))).parse(input),
        _ => input.fail(Problem::Expected("a type")),
    }
}

fn angled<'t, 'a: 't, T>(
    inside: impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
) -> impl Parser<Input<'t, 'a>, Output = T, Error = super::Error> {
    delimited(token(Kind::Less), inside, token(Kind::Greater))
}

/// `Primary ("." Name | "[" Ranges ","? "]" | "{" Ranges "}" | "#" Value?)*`
fn suffixed<'t, 'a>(brace: Brace, start: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let (mut input, mut kind) = primary(start)?;
    loop {
        let base = Expr { kind, span: start.span_until(input) };
        (input, kind) = match input.kind() {
            Kind::Dot => {
                name.map(|field| ExprKind::Field(input.alloc((base, field)))).parse(input.next())?
            }
            Kind::OpenSquare => input.next().nested(|input| list_slice(base, input))?,
            Kind::OpenBrace if brace == Brace::SelectsBits => {
                let (rest, bits) = input.next().nested(|input| ranges(Kind::CloseBrace, input))?;
                (rest, ExprKind::BitSlice(rest.alloc((base, bits))))
            }
            Kind::Paste => {
                let (rest, right) = input.next().nested(object_name)?;
                (rest, ExprKind::Paste(rest.alloc((base, right))))
            }
            _ => return Ok((input, base)),
        };
    }
}

#[inline]
fn primary<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    let literal = match input.kind() {
        Kind::Name if input.next().kind() == Kind::Less => return input.nested(instance),
        Kind::Name => ExprKind::Name(input.text()),
        Kind::Int => return integer(input).map(|(rest, value)| (rest, ExprKind::Int(value))),
        Kind::String => return string(input).map(|(rest, text)| (rest, ExprKind::String(text))),
        Kind::Binary => {
            let digits = &input.text()[2..];
            match u64::from_str_radix(digits, 2) {
                Ok(value) if digits.len() <= limits::BITS_WIDTH => {
                    ExprKind::Binary { width: digits.len() as u32, value }
                }
                _ => return input.fail(Problem::Invalid(OUT_OF_RANGE)),
            }
        }
        Kind::Code => ExprKind::Code(code(input)),
        Kind::True => ExprKind::Int(1),
        Kind::False => ExprKind::Int(0),
        Kind::Question => ExprKind::Unset,
        Kind::OpenSquare => return input.next().nested(list),
        Kind::OpenParen => return input.next().nested(dag),
        Kind::OpenBrace => {
            let bits = input.next().nested(commas_until(value, Kind::CloseBrace));
            return bits.map(|(rest, bits)| (rest, ExprKind::Bits(bits)));
        }
        Kind::Bang => return input.nested(bang),
        _ => return input.fail(Problem::Expected("a value")),
    };
    Ok((input.next(), literal))
}

const OUT_OF_RANGE: &str = "this number does not fit in 64 bits";

fn integer<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, i64> {
    let (rest, ()) = token(Kind::Int)(input)?;
    let text = input.text();
    let value = match text.as_bytes() {
        [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
        [b'-', ..] => text.parse(),
        _ => text.parse().map(u64::cast_signed),
    };
    value.map_or_else(|_| input.fail(Problem::Invalid(OUT_OF_RANGE)), |value| Ok((rest, value)))
}

/// `String+`: adjacent literals are one string.
fn string<'t, 'a>(mut input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    let inside = |literal: &'a str| &literal[1..literal.len() - 1];
    if input.next().kind() != Kind::String && !input.text().contains('\\') {
        return Ok((input.next(), inside(input.text())));
    }
    let mut joined = String::new();
    while let Some(rest) = input.skip(Kind::String) {
        unescape(inside(input.text()), &mut joined);
        input = rest;
    }
    Ok((input, input.context.tree.alloc_str(&joined)))
}

/// The inside of `[{ }]`, whichever line ends the file was saved with.
fn code<'a>(input: Input<'_, 'a>) -> &'a str {
    let text = &input.text()[2..input.text().len() - 2];
    if text.contains('\r') {
        input.context.tree.alloc_str(&text.replace("\r\n", "\n"))
    } else {
        text
    }
}

/// `"[" (Value ("," Value)* ","?)? "]" ("<" Type ">")?`
fn list<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    let (rest, items) = commas_until(value, Kind::CloseSquare)(input)?;
    match rest.kind() {
        Kind::Less => angled(ty).map(|ty| ExprKind::TypedList(rest.alloc((items, ty)))).parse(rest),
        _ => Ok((rest, ExprKind::List(items))),
    }
}

fn list_slice<'t, 'a>(list: Expr<'a>, input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    let (close, ranges) = commas(range, Some(Kind::CloseSquare))(input)?;
    let trailing_comma = close.previous().kind() == Kind::Comma;
    let (rest, ()) = token(Kind::CloseSquare)(close)?;
    Ok((rest, ExprKind::ListSlice(rest.alloc(ListSlice { list, ranges, trailing_comma }))))
}

/// `"(" DagItem (DagItem ("," DagItem)*)? ")"`
fn dag<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    if !matches!(input.kind(), Kind::Name | Kind::Question | Kind::Bang | Kind::OpenSquare) {
        return input.fail(Problem::Expected("a record as the dag's operator"));
    }
    let (rest, operator) = dag_item(input)?;
    let (rest, arguments) = commas_until(dag_item, Kind::CloseParen)(rest)?;
    Ok((rest, ExprKind::Dag(rest.alloc((operator, arguments)))))
}

/// `Value (":" Label)? | Label`
fn dag_item<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, DagItem<'a>> {
    let label = |input: Input<'t, 'a>| Ok((token(Kind::Label)(input)?.0, Some(&input.text()[1..])));
    let (rest, value) = match input.kind() {
        Kind::Label => (input, Expr { kind: ExprKind::Unset, span: input.span() }),
        _ => match value(input)? {
            (rest, value) if rest.kind() == Kind::Colon => (rest.next(), value),
            (rest, value) => return Ok((rest, DagItem { value, label: None })),
        },
    };
    label(rest).map(|(rest, label)| (rest, DagItem { value, label }))
}

fn instance<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    input.context.scratch.instantiated.borrow_mut().push(input.token());
    call(input).map(|(rest, call)| (rest, ExprKind::Instance(rest.alloc(call))))
}

/// `((Name | String) "=")? Value`
#[inline]
fn argument<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Argument<'a>> {
    let (rest, first) = value(input)?;
    let Some(named) = rest.skip(Kind::Equals) else {
        return Ok((rest, Argument { name: None, value: first }));
    };
    let (ExprKind::Name(text) | ExprKind::String(text)) = first.kind else {
        return input.fail(Problem::Expected("a parameter's name before `=`"));
    };
    let name = Some(input.alloc(Name { text, span: first.span }));
    value(named).map(|(rest, value)| (rest, Argument { name, value }))
}

/// `Bang ("<" Type ">")? "(" Value ("," Value)* ")"`, or `"!cond" "(" Value ":" Value, ... ")"`
fn bang<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    let Some(operator) = Operator::named(input.text()) else {
        return input.fail(Problem::UnknownOperator);
    };
    let rest = input.next();
    let (rest, ty) = match operator.type_argument() {
        TypeArgument::Never => (rest, None),
        TypeArgument::Optional => {
            after(Kind::Less, terminated(ty, token(Kind::Greater))).parse(rest)?
        }
        TypeArgument::Required => angled(ty).map(Some).parse(rest)?,
    };
    if operator == Operator::Cast && input.next().next().kind() == Kind::CodeType {
        return input.next().next().fail(Problem::Invalid("cast to `string`, not to `code`"));
    }
    let (rest, ()) = token(Kind::OpenParen)(rest)?;
    let (rest, operands) = if operator == Operator::Cond {
        let case =
            |input| separated_pair(value, token(Kind::Colon), value).map(Into::into).parse(input);
        terminated(commas(case, Some(Kind::CloseParen)), token(Kind::CloseParen))
            .map(<[[Expr<'a>; 2]]>::as_flattened)
            .parse(rest)?
    } else {
        commas_until(value, Kind::CloseParen)(rest)?
    };
    if !operator.arity().contains(&operands.len()) {
        return input.fail(Problem::Arity(operator));
    }
    Ok((rest, ExprKind::Bang(rest.alloc(Bang { operator, ty, operands }))))
}
