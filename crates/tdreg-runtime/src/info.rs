//! The view that answers every query.

use core::fmt;

use crate::classes::Classes;
use crate::copies::Copies;
use crate::flat::{Lists, Names, Reader, tables};
use crate::groups::Groups;
use crate::id::ids;
use crate::indices::Indices;
use crate::instructions::Instructions;
use crate::overlap::Overlap;
use crate::pressure::Pressure;
use crate::registers::Registers;
use crate::reserved::Reservations;
use crate::spills::Spills;
use crate::{Ids, ModeId};

tables! {
    /// A target's tables, and every query on them, by id.
    ///
    /// Generated code has one as `INFO`, and `tdreg_tables::Flat` makes one at run time. It is
    /// large, so pass it by reference. A query panics if it is given an id that the target lacks.
    pub struct RegInfo<'a> {
        name: Lists<'a, u8>,
        modes: Names<'a>,
        pub(crate) registers: Registers<'a>,
        pub(crate) indices: Indices<'a>,
        pub(crate) classes: Classes<'a>,
        pub(crate) pressure: Pressure<'a>,
        pub(crate) groups: Groups<'a>,
        pub(crate) reservations: Reservations<'a>,
        pub(crate) instructions: Instructions<'a>,
        pub(crate) copies: Copies<'a>,
        pub(crate) spills: Spills<'a>,
        pub(crate) overlap: Overlap<'a>,
    }
}

impl<'a> RegInfo<'a> {
    /// Reads the [flat form](crate::flat). The time that this takes does not depend on the target.
    ///
    /// # Panics
    ///
    /// If the bytes were written for another version of this crate.
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self::read(&mut Reader::new(bytes))
    }

    /// The target's name.
    pub const fn name(&self) -> &'a str {
        self.name.text(0)
    }

    /// Every hardware mode, the default one first.
    pub fn modes(&self) -> Ids<ModeId> {
        ids(self.modes.len())
    }

    /// The name of a hardware mode.
    pub const fn mode_name(&self, mode: ModeId) -> &'a str {
        self.modes.get(mode.position())
    }

    /// The hardware mode with this name, in any letter case.
    pub fn find_mode(&self, name: &str) -> Option<ModeId> {
        self.modes.find_in_any_case(name)
    }

    /// The row for `mode` in a table that has one for each mode of each entry.
    #[inline]
    pub(crate) const fn row_in_mode(&self, position: usize, mode: ModeId) -> usize {
        assert!(mode.position() < self.modes.len(), "a mode of this target");
        position * self.modes.len() + mode.position()
    }
}

impl fmt::Debug for RegInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RegInfo").field("name", &self.name()).finish_non_exhaustive()
    }
}
