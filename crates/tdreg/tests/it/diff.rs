//! `tdreg diff`.
