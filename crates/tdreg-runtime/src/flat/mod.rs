//! The flat form of the tables. Only the code that writes it needs this module.
//!
//! A target is one string of bytes: [`FORMAT`], then a series of tables. Each table is its label
//! and then its parts, and a label or part is a `u32` length and that many bytes. Integers are
//! little-endian, those in cells count from [`ZERO`], and nothing is aligned, so the same bytes serve
//! as a literal in generated code and as a buffer in memory, on any machine.

mod cell;
mod names;
mod sets;
mod table;

pub use cell::{Cell, ZERO};
pub(crate) use cell::{cell_struct, put, take};
pub(crate) use names::Names;
pub use names::probe;
pub(crate) use sets::{Matrix, Sets};
pub use table::Items;
pub(crate) use table::{Column, Grid, Lists};

pub use crate::overlap::index_bit;
pub use crate::registers::RegFacts;
pub use crate::runs::RegListPlace;

/// The version of the flat form and of the macros that generated code calls.
pub const FORMAT: u32 = 1;

/// Splits the bytes into tables.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self(bytes);
        require_match(reader.number() == FORMAT);
        reader
    }

    /// Steps past the label of the next table, which must be `expected`.
    pub(crate) const fn label(&mut self, expected: &str) {
        require_match(self.part().eq_ignore_ascii_case(expected.as_bytes()));
    }

    const fn part(&mut self) -> &'a [u8] {
        let length = self.number();
        self.bytes(length as usize)
    }

    const fn number(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes(4).as_chunks().0[0])
    }

    const fn bytes(&mut self, length: usize) -> &'a [u8] {
        require_match(length <= self.0.len());
        let (bytes, rest) = self.0.split_at(length);
        self.0 = rest;
        bytes
    }
}

const fn require_match(matches: bool) {
    assert!(matches, "these tables were not generated for this version of tdreg-runtime");
}

/// Declares a struct of tables, and reads them in that order, each labelled with its field's name.
macro_rules! tables {
    ($(#[$doc:meta])* $vis:vis struct $name:ident<$a:lifetime> {
        $($(#[$field_doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone)]
        $vis struct $name<$a> {
            $($(#[$field_doc])* $field_vis $field: $type,)*
        }

        impl<$a> $name<$a> {
            pub(crate) const fn read(reader: &mut $crate::flat::Reader<$a>) -> Self {
                Self {$($field: {
                    reader.label(stringify!($field));
                    <$type>::read(reader)
                },)*}
            }
        }
    };
}

pub(crate) use tables;
