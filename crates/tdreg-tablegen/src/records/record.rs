//! One record.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ptr;

use tdreg_source::{Diagnostic, Result, Span};

use super::layout::Layout;
use crate::eval::{Evaluator, Expansion, Frame};
use crate::heap::Chain;
use crate::lower::Instance;
use crate::program::{Class, DefSite, Field, Place};
use crate::types::Type;
use crate::value::State;
use crate::{FromValue, Records, Value};

/// A record. It prints as its name, and records are ordered as they are defined.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub(super) &'a Data<'a>);

pub(super) struct Data<'a> {
    pub records: &'a Records<'a>,
    /// An anonymous record gets its name when that is first needed.
    pub name: OnceCell<&'a str>,
    /// For an inline instance, the earliest place that has asked for it.
    pub place: Cell<Place>,
    /// Its direct parents.
    pub classes: &'a [&'a Class<'a>],
    pub origin: Origin<'a>,
    pub layout: OnceCell<Layout<'a>>,
    /// Whether its `assert`s and `dump`s have been started on.
    pub is_opened: Cell<bool>,
    /// Whether computing all its fields has been started on.
    pub is_checked: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Def(Definition<'a>),
    Inline(&'a Instance<'a>, &'a [Value<'a>], Span),
}

/// One carrying out of a `def`.
#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub site: &'a DefSite<'a>,
    pub frame: &'a Frame<'a>,
    /// The `defm`s that led to it, innermost first.
    pub expansions: Chain<'a, Expansion<'a>>,
}

impl<'a> Record<'a> {
    /// Its name, which for an anonymous record is `anonymous_` and a number.
    pub fn name(self) -> &'a str {
        self.0.name.get_or_init(|| self.records().name_anonymous(self))
    }

    /// Where it is defined.
    pub fn span(self) -> Span {
        match self.0.origin {
            Origin::Def(definition) => definition.site.ast.span,
            Origin::Inline(.., span) => span,
        }
    }

    /// The outermost `defm` that made it, if one did.
    pub fn defm_span(self) -> Option<Span> {
        let Origin::Def(definition) = self.0.origin else { return None };
        definition.expansions.last().map(|expansion| expansion.site.span)
    }

    /// Whether it was defined without a name.
    pub fn is_anonymous(self) -> bool {
        !matches!(self.0.origin, Origin::Def(definition) if definition.site.name.is_some())
    }

    /// Whether it derives from the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        self.records()
            .class(class, Place::END.item)
            .is_some_and(|class| class.covers_any(self.0.classes))
    }

    /// The description that it is part of.
    #[inline]
    pub fn records(self) -> &'a Records<'a> {
        self.0.records
    }

    /// The value of a field that must be there and be set.
    pub fn get<T: FromValue<'a>>(self, field: &str) -> Result<T> {
        match self.field(field)? {
            Some(field) => self.read_as(field, self.read(field)?),
            None => Err(self.error("undefined-field", format!("`{self}` has no field `{field}`"))),
        }
    }

    /// The value of a field, or `None` if there is no such field or it is unset.
    pub fn try_get<T: FromValue<'a>>(self, field: &str) -> Result<Option<T>> {
        let Some(field) = self.field(field)? else { return Ok(None) };
        match self.read(field)? {
            Value::Unset => Ok(None),
            Value::Bits(bits) if bits.width() > 0 && bits.iter().all(|bit| bit == Value::Unset) => {
                Ok(None)
            }
            value => self.read_as(field, value).map(Some),
        }
    }

    /// Where a field was last given a value, or else where the record is defined.
    pub fn field_span(self, field: &str) -> Span {
        self.field(field).ok().flatten().map_or(self.span(), |field| field.assignment.code.span())
    }

    /// An error at the record, with the `defm`s that led to it.
    pub fn error(self, code: &'static str, message: impl Into<String>) -> Diagnostic {
        self.trace_definition(Diagnostic::error(code, message).at(self.span()))
    }

    #[inline]
    pub(crate) fn ty(self) -> Type<'a> {
        Type::Record(self.0.classes)
    }

    #[inline]
    pub(crate) fn place(self) -> Place {
        self.0.place.get()
    }

    #[inline]
    pub(crate) fn is_inline(self) -> bool {
        matches!(self.0.origin, Origin::Inline(..))
    }

    pub(crate) fn is_named(self, name: &str) -> bool {
        self.0.name.get() == Some(&name)
    }

    /// The value of `field` as others see it: with the record's `assert`s checked, and resolved
    /// where it has to be.
    #[inline]
    pub(crate) fn read(self, field: &'a Field<'a>) -> Result<Value<'a>> {
        self.open()?;
        let value = self.compute(field)?;
        if value.state() == State::Resolved || field.declared.may_be_unresolved || self.is_inline()
        {
            return Ok(value);
        }
        let is_at_fault =
            |bit: &Value<'a>| bit.state() != State::Resolved && bit.reference().is_none();
        let fault =
            if let Value::Bits(bits) = value { bits.iter().find(is_at_fault) } else { Some(value) };
        fault.map_or(Ok(value), |fault| Err(self.blame(field, self.records().explain(fault))))
    }

    #[inline]
    pub(super) fn open(self) -> Result<()> {
        if self.0.is_opened.replace(true) { Ok(()) } else { self.take_effects() }
    }

    /// Parents first, and a class once for each way to it.
    pub(super) fn superclasses(self) -> Result<impl Iterator<Item = &'a Class<'a>>> {
        let own = self.0.classes.iter().copied().filter(move |_| self.is_inline());
        Ok(self.body()?.superclasses().chain(own))
    }

    /// The record as `llvm-tblgen` prints it, without the `def`.
    pub(crate) fn definition(self) -> Result<String> {
        let (body, mut text) = (self.body()?, format!("{self} {{"));
        for (index, class) in self.superclasses()?.enumerate() {
            text.extend([if index == 0 { "\t// " } else { " " }, class.name]);
        }
        let mut fields = Vec::from_iter(body.all_fields());
        fields.sort_by_key(|field| (!field.declared.may_be_unresolved, field.position));
        for field in fields {
            let (declared, value) = (field.declared, self.compute(field)?);
            self.records().heap.spend(value.size())?;
            let keyword = if declared.may_be_unresolved { "field " } else { "" };
            let is_code = matches!(value, Value::String(text) if text.is_code);
            let ty: &dyn fmt::Display = if is_code { &"code" } else { &declared.ty };
            _ = write!(text, "\n  {keyword}{ty} {} = {value};", declared.name.text);
            crate::limits::check_string_size(text.len())?;
        }
        Ok(text + "\n}\n")
    }

    fn field(self, name: &str) -> Result<Option<&'a Field<'a>>> {
        let body = self.body()?;
        Ok(self.records().known_symbol(name).and_then(|symbol| body.field(symbol)))
    }

    fn read_as<T: FromValue<'a>>(self, field: &'a Field<'a>, value: Value<'a>) -> Result<T> {
        value.to().ok_or_else(|| {
            let span = field.assignment.code.span();
            let name = field.declared.name.text;
            let message =
                format!("`{name}` of `{self}` must be {}, but is `{}`", T::EXPECTED, value.brief());
            self.error("type", message).label(span, "it gets that value here")
        })
    }

    fn take_effects(self) -> Result<()> {
        let mut effects = self.body()?.effects.iter();
        effects.try_for_each(|&(frame, effect)| {
            let result = self
                .records()
                .heap
                .nested(|| Evaluator::of(self).effect(effect, self.frame(frame)));
            result.map_err(|error| self.trace(error.at(effect.message.span()), frame))
        })
    }
}

impl PartialEq for Record<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        ptr::hash(self.0, state);
    }
}

impl PartialOrd for Record<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Record<'_> {
    /// Inline instances come just before the record that asked for them, as they are written.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |record: &Self| (!record.is_inline(), record.span());
        let by_name =
            || if self == other { Ordering::Equal } else { self.name().cmp(other.name()) };
        self.place().cmp(&other.place()).then_with(|| key(self).cmp(&key(other))).then_with(by_name)
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
