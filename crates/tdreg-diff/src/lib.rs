//! Compares two register descriptions by meaning.

mod files;

pub use files::{Patched, Patches, Replaced, Repository, Revision};
