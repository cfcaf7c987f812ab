//! Computes register tables from TableGen records.
