//! Names for what the analysis makes.

use rustc_hash::FxHashSet;
use tdreg_source::{Result, Span};

use crate::limits;

/// The names that are taken among one kind of thing.
#[derive(Clone, Default)]
pub(super) struct Names(FxHashSet<String>);

impl Names {
    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Takes `wanted`, or if that is taken, `wanted` with the first free number after it.
    pub(super) fn take(&mut self, wanted: String, span: Span) -> Result<String> {
        limits::check_name(&wanted, span)?;
        let mut name = wanted.clone();
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        Ok(name)
    }
}

impl<'a> FromIterator<&'a String> for Names {
    fn from_iter<I: IntoIterator<Item = &'a String>>(names: I) -> Self {
        Self(names.into_iter().cloned().collect())
    }
}
