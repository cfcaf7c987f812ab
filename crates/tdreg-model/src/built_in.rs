//! The description files that are embedded in the crate.

/// Each file's include name and text.
pub const FILES: &[(&str, &str)] = &[];
