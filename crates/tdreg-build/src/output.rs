//! Replaces a file so that a reader sees the old bytes or the new, never a part.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tdreg_source::{Diagnostic, Result};

/// When a file that exists is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// Always, so that it is newer than its inputs.
    Always,
    /// Only if its bytes differ, so that nothing is rebuilt without need.
    IfChanged,
}

/// Makes `bytes` the contents of the file at `path`. If that fails, the old file is left whole.
///
/// A symbolic link stays one, a file keeps its permissions, and a device or pipe is written to.
pub fn write(path: &Path, bytes: &[u8], replace: Replace) -> Result<()> {
    try_write(path, bytes, replace).map_err(|error| {
        Diagnostic::error(Diagnostic::IO, format!("cannot write {}: {error}", path.display()))
    })
}

fn try_write(path: &Path, bytes: &[u8], replace: Replace) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    if replace == Replace::IfChanged && fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let path = follow_links(path);
    let (mut file, temporary) = create_beside(&path)?;
    let written = file
        .write_all(bytes)
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| fs::rename(&temporary, &path));
    written.inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// The file that `path` leads to, which need not exist. Reading its metadata has ruled out a cycle.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path = path.with_file_name("").join(target);
    }
    path
}

/// A new file in the same folder as `path`, since a rename cannot cross file systems.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut attempt = 0_u64;
    loop {
        let temporary = path.with_file_name(format!(".tdreg-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&temporary) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((created?, temporary)),
        }
    }
}
