//! Generates Rust from tdreg's register tables.
