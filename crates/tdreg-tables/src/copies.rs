//! How values move between classes.

/// Copy rules, register files and pointer classes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Copies {}
