//! `tdreg verify`.
