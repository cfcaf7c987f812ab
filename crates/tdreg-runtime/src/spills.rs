//! How values move to and from the stack.

use crate::flat::{Column, tables};

tables! {
    /// Read in the order in which `flat/spills.rs` in tdreg-tables writes them.
    pub(crate) struct Spills<'a> {
        rules: Column<'a, u8>,
    }
}

/// Adds these queries to a generated module's enums.
#[doc(hidden)]
#[macro_export]
macro_rules! typed_spills {
    () => {};
}
