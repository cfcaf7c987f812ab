//! The set operators.
