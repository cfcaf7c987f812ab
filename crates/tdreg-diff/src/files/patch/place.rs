//! Which file a name in a patch means.
//!
//! A patch names files from some root of its author's, behind prefixes such as `a/` and `llvm/`.
//! A name is matched to a path by their common tail.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tdreg_source::FileSystem;

/// A tail of this many parts, such as `Target/X86/X86.td`, is not shared by chance.
const TELLING_TAIL: usize = 3;

/// How the names in a patch map to paths, given that one name means one path.
pub(super) struct Placement {
    root: PathBuf,
    /// How many leading parts of a name lie above `root`.
    strip: usize,
    /// Whether the name can hardly mean another file.
    pub certain: bool,
}

impl Placement {
    /// Matches `name` to the absolute `path`, unless another of `files` fits it better.
    pub fn find(name: &Path, path: &Path, files: &dyn FileSystem) -> Option<Self> {
        let parts = parts(name);
        let tail = parts.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| *a == b).count();
        let strip = parts.len() - tail;
        let has_rival = |strip: usize| {
            let rest: PathBuf = parts[strip..].iter().collect();
            let mut rivals = path.ancestors().skip(1).map(|folder| folder.join(&rest));
            rivals.any(|rival| rival != path && files.read(&rival).is_ok())
        };
        // An absolute name is that of the author's copy, which may well be on this machine too.
        if name.is_relative() && (0..strip).any(has_rival) {
            return None;
        }
        let only_prefixes = parts[..strip].iter().skip(1).all(|part| *part == "llvm");
        let certain = (only_prefixes || tail >= TELLING_TAIL) && !has_rival(strip);
        Some(Self { root: path.ancestors().nth(tail)?.to_owned(), strip, certain })
    }

    /// The path that another name from the same patch means.
    pub fn of(&self, name: &Path) -> PathBuf {
        self.root.iter().chain(parts(name).into_iter().skip(self.strip)).collect()
    }
}

fn parts(name: &Path) -> Vec<&OsStr> {
    name.iter().filter(|part| *part != "." && *part != "..").collect()
}
