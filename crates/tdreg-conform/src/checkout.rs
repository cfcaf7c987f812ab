//! The targets of an LLVM checkout.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tdreg_source::decode;

/// The files in `root/lib/Target/*/` that define a target, or those of them that `names` lists.
pub fn top_level_files(root: &Path, names: &[String]) -> io::Result<Vec<PathBuf>> {
    let entries = |dir: &Path| -> io::Result<Vec<PathBuf>> {
        fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect()
    };
    let targets = root.join("lib/Target");
    let in_targets = |error| io::Error::other(format!("{}: {error}", targets.display()));
    let mut files = Vec::new();
    for dir in entries(&targets).map_err(in_targets)?.into_iter().filter(|dir| dir.is_dir()) {
        for file in entries(&dir)?
            .into_iter()
            .filter(|file| file.extension().is_some_and(|end| end == "td"))
        {
            let wanted = names.is_empty()
                || names.iter().any(|name| file.file_stem() == Some(name.as_ref()));
            if wanted && decode(fs::read(&file)?).contains(": Target {") {
                files.push(file);
            }
        }
    }
    if files.len() < names.len().max(1) {
        return Err(in_targets(io::Error::other("a target is missing")));
    }
    files.sort();
    Ok(files)
}
