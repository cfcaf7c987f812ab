//! Explains and draws a register description.

mod fold;

pub use fold::{Run, fold};
