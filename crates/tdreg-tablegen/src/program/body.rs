//! The layout that all records of one class, or of one `def`, share.

use std::cell::OnceCell;

use tdreg_source::Span;

use super::fields::search;
use super::{Assignment, Class, Field, Hint, Symbol, Variable};
use crate::lower::Code;

pub(crate) struct Body<'a> {
    pub parameters: &'a [&'a Variable<'a>],
    /// One frame for each superclass, parents first, and last the body's own. A frame that belongs
    /// to no class is `None`.
    pub frames: &'a [Option<Inherited<'a>>],
    /// The size of its own frame.
    pub slots: u32,
    /// Has the fields that are not in `fields`. A class has no base, so that searches stay short.
    pub base: Option<&'a Body<'a>>,
    /// Sorted by symbol.
    pub fields: &'a [Field<'a>],
    /// The `assert`s and `dump`s, with the frames that they are computed in.
    pub effects: &'a [(u32, &'a Effect<'a>)],
    /// Every expression that is written in the body itself.
    pub codes: &'a [&'a Code<'a>],
    /// Its own assignments to some bits of a field.
    pub bit_assignments: &'a [&'a Assignment<'a>],
    /// Those of `fields` that can differ between records, or fail.
    pub unsettled: OnceCell<&'a [&'a Field<'a>]>,
    /// One more than the greatest position of a field.
    pub positions: u32,
    /// Has the bit of each symbol in `fields`.
    pub filter: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Inherited<'a> {
    pub parent: &'a Parent<'a>,
    /// The frame of the body that names this parent, which its arguments are computed in.
    pub heir: u32,
}

/// A class where it is named as a parent.
pub(crate) struct Parent<'a> {
    pub class: &'a Class<'a>,
    pub body: &'a Body<'a>,
    pub arguments: &'a [Option<&'a Code<'a>>],
    pub span: Span,
}

/// An `assert`, or a `dump`, which has no condition.
pub(crate) struct Effect<'a> {
    pub condition: Option<&'a Code<'a>>,
    pub message: &'a Code<'a>,
}

impl<'a> Body<'a> {
    #[inline]
    pub fn field(&self, symbol: Symbol) -> Option<&'a Field<'a>> {
        self.field_near(symbol, &Hint::default())
    }

    #[inline]
    pub fn field_near(&self, symbol: Symbol, hint: &Hint) -> Option<&'a Field<'a>> {
        let mut body = self;
        loop {
            match body.own_field(symbol, hint) {
                None => body = body.base?,
                found => return found,
            }
        }
    }

    #[inline]
    fn own_field(&self, symbol: Symbol, Hint(hint): &Hint) -> Option<&'a Field<'a>> {
        if self.filter & symbol.filter_bit() == 0 {
            return None;
        }
        let hinted = self.fields.get(hint.get()).filter(|field| field.symbol == symbol);
        hinted.or_else(|| {
            search(self.fields, symbol).ok().map(|index| {
                hint.set(index);
                &self.fields[index]
            })
        })
    }

    /// Itself and its bases.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |body| body.base)
    }

    /// Whether `field`, of one of its layers, is not overridden by a later one.
    #[inline]
    pub fn has(&self, field: &Field<'a>, layer: &Self) -> bool {
        let mut later = self.layers().take_while(|&body| !std::ptr::eq(body, layer));
        later.all(|body| body.own_field(field.symbol, &Hint::default()).is_none())
    }

    /// Every field, in no useful order.
    pub fn all_fields(&self) -> impl Iterator<Item = &'a Field<'a>> {
        self.layers().flat_map(|layer| layer.fields.iter().filter(|field| self.has(field, layer)))
    }

    pub fn field_names(&self) -> impl Iterator<Item = &'a str> {
        self.all_fields().map(|field| field.declared.name.text)
    }

    pub fn superclasses(&self) -> impl Iterator<Item = &'a Class<'a>> + use<'a> {
        self.frames.iter().flatten().map(|inherited| inherited.parent.class)
    }

    pub fn own_frame(&self) -> u32 {
        self.frames.len() as u32 - 1
    }
}

impl<'a> Effect<'a> {
    pub fn codes(&self) -> impl Iterator<Item = &'a Code<'a>> + use<'a> {
        self.condition.into_iter().chain([self.message])
    }
}
