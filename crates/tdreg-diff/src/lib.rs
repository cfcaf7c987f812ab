//! Compares two register descriptions by meaning.
