//! Replacing a file.

use std::fs;

use tdreg_build::steps::{Replace, write as replace};
use tempfile::tempdir;

#[test]
fn a_failure_names_the_file_and_leaves_nothing() {
    let folder = tempdir().unwrap();
    let error = replace(&folder.path().join("no/toy.rs"), b"new", Replace::Always).unwrap_err();
    assert!(error.message.contains("toy.rs"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_open_readers_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let (file, link) = (crate::write(&folder, "toy.rs", "old"), folder.path().join("link.rs"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("toy.rs", &link).unwrap();
    let reader = fs::File::open(&file).unwrap();

    replace(&link, b"new", Replace::IfChanged).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
