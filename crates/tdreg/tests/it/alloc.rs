//! `tdreg alloc`.
