//! What the layout of an LLVM checkout tells about a description in it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, FileId, FileSystem, Sources};

const INCLUDE: &str = "include";
const TARGETS: &str = "lib/Target";
const TARGET_TD: &str = "llvm/Target/Target.td";

/// `ROOT/include` and `ROOT/lib/Target`, if `file` lies in `ROOT/lib/Target/X`.
pub(crate) fn include_dirs(file: &Path) -> Vec<PathBuf> {
    let root =
        |dir: &Path| dir.file_name().and(strip_suffix(dir.parent()?, TARGETS)).map(Path::to_owned);
    let dir = file.parent().unwrap_or(file);
    let root = root(dir).or_else(|| root(&real(dir)));
    root.map_or_else(Vec::new, |root| vec![root.join(INCLUDE), root.join(TARGETS)])
}

/// The files that lie in the same checkout as LLVM's `Target.td`.
pub(crate) fn files(sources: &Sources) -> BTreeSet<FileId> {
    let include = sources.files().find_map(|file| strip_suffix(&file.path, TARGET_TD));
    let Some(include) = include.map(real) else { return BTreeSet::new() };
    let dirs = [include.join("llvm"), include.with_file_name(TARGETS)];
    let is_inside = |folder: &&Path| dirs.iter().any(|dir| real(folder).starts_with(dir));
    let mut known = FxHashMap::default();
    let belongs = |&id: &FileId| {
        let folder = sources[id].path.parent().filter(|_| !sources[id].built_in);
        folder.is_some_and(|folder| *known.entry(folder).or_insert_with_key(is_inside))
    };
    sources.ids().filter(belongs).collect()
}

/// If `file` failed for being only a part of a description, says what to pass instead.
pub(crate) fn suggest_top_level(
    error: Diagnostic,
    file: &Path,
    files: &dyn FileSystem,
    sources: &Sources,
) -> Diagnostic {
    let has_base = sources.files().any(|source| source.path.ends_with("Target.td"));
    if has_base || error.code == Diagnostic::IO {
        return error;
    }
    let stem = file.file_stem().and_then(OsStr::to_str).unwrap_or_default();
    let dir = real(file.parent().unwrap_or(file));
    // `R600RegisterInfo.td` belongs to `R600.td`, and `AMDGPU/SIRegisterInfo.td` to `AMDGPU.td`.
    let prefixes = stem.char_indices().skip(1).map(|(end, _)| &stem[..end]);
    let mut candidates = prefixes
        .chain(dir.file_name().and_then(OsStr::to_str).filter(|&name| name != stem))
        .map(|stem| file.with_file_name(format!("{stem}.td")));
    let is_top_level =
        |path: &PathBuf| files.read(path).is_ok_and(|text| text.contains("Target.td"));
    match candidates.find(is_top_level) {
        Some(top) => error.help(format!(
            "`{stem}.td` is only a part of a description; pass `{}` instead",
            top.display()
        )),
        None if sources.files().any(|source| source.text.contains("Target.td")) => error,
        None => error.help("a description starts with `include \"tdreg/Target.td\"`"),
    }
}

fn strip_suffix<'a>(path: &'a Path, suffix: &str) -> Option<&'a Path> {
    path.ancestors().nth(Path::new(suffix).iter().count()).filter(|_| path.ends_with(suffix))
}

/// `path` without links and `..`, as far as it is on the disk.
fn real(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_owned())
}
