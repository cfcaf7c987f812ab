//! File systems that show a description as it was, or as it would be. None of them writes.

mod git;
mod patch;

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use tdreg_source::FileSystem;

pub use git::{Repository, Revision};
pub use patch::{Patched, Patches};

/// A tree in which one file has the text of another, as `git difftool` hands versions over.
pub struct Replaced<'a> {
    base: &'a dyn FileSystem,
    path: &'a Path,
    text: String,
    was_read: OnceLock<()>,
}

impl<'a> Replaced<'a> {
    /// `base`, with `text` at `path`.
    pub fn new(base: &'a dyn FileSystem, path: &'a Path, text: String) -> Self {
        Self { base, path, text, was_read: OnceLock::new() }
    }

    /// Whether the replaced file has been read.
    pub fn is_read(&self) -> bool {
        self.was_read.get().is_some()
    }
}

impl FileSystem for Replaced<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        let same = path.file_name() == self.path.file_name() && resolve(path) == resolve(self.path);
        if !same {
            return self.base.read(path);
        }
        self.was_read.get_or_init(|| ());
        Ok(self.text.clone())
    }
}

/// The one absolute name of `path`, which need not exist.
fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in absolute(path).components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn not_found<T>() -> io::Result<T> {
    Err(io::ErrorKind::NotFound.into())
}
