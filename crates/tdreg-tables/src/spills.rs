//! How values move to and from the stack.

/// Spill rules and block prologues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spills {}
