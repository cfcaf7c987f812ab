//! Verifies machine code against tdreg's register tables.
