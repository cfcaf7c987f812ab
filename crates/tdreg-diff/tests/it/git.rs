//! Revisions of a scratch repository.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use tdreg_diff::Repository;
use tdreg_source::FileSystem;
use tempfile::TempDir;

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        git(&scratch.path(""), "init --quiet --initial-branch=main");
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn commit(&self, name: &str, text: &str) {
        self.write(name, text);
        commit(&self.path(""));
    }

    fn repository(&self) -> Repository {
        Repository::holding(&self.path("td/Toy.td")).unwrap()
    }

    fn read(&self, revision: &str, name: &str) -> Result<String, ErrorKind> {
        let files = self.repository().revision(revision).unwrap();
        files.read(&self.path(name)).map_err(|error| error.kind())
    }
}

fn git(folder: &Path, args: &str) {
    let mut git = Command::new("git");
    git.args("-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false".split(' '));
    git.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    let output = git.current_dir(folder).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn commit(folder: &Path) {
    git(folder, "add --all");
    git(folder, "commit --quiet --message=change");
}

#[test]
#[ignore = "needs git"]
fn a_revision_has_its_own_files() {
    let scratch = Scratch::new();
    scratch.commit("td/caf\u{e9} 1.td", "first");
    scratch.commit("td/caf\u{e9} 1.td", "second");
    scratch.commit("td/Later.td", "later");
    fs::remove_dir_all(scratch.path("td")).unwrap();
    assert_eq!(scratch.read("HEAD~2", "td/caf\u{e9} 1.td").unwrap(), "first");
    assert_eq!(scratch.read("HEAD", "td/../td/./caf\u{e9} 1.td").unwrap(), "second");
    assert_eq!(scratch.read("HEAD~1", "td/Later.td"), Err(ErrorKind::NotFound));
    assert_eq!(scratch.read("HEAD", "td"), Err(ErrorKind::NotFound));
}

#[test]
#[ignore = "needs git"]
fn only_files_without_a_history_come_from_the_disk() {
    let scratch = Scratch::new();
    scratch.commit(".gitignore", "build/");
    scratch.write("build/Generated.td", "generated");
    scratch.write("td/New.td", "new");
    assert_eq!(scratch.read("HEAD", "build/Generated.td").unwrap(), "generated");
    assert_eq!(scratch.read("HEAD", "td/New.td"), Err(ErrorKind::NotFound));
    let outside = Scratch(TempDir::new().unwrap());
    outside.write("Target.td", "outside");
    assert_eq!(
        scratch.read("HEAD", outside.path("Target.td").to_str().unwrap()).unwrap(),
        "outside"
    );
}

#[test]
#[ignore = "needs git"]
fn a_submodule_is_read_at_the_recorded_commit() {
    let scratch = Scratch::new();
    scratch.write("llvm/Target.td", "");
    git(&scratch.path("llvm"), "init --quiet");
    for text in ["first", "second"] {
        scratch.write("llvm/Target.td", text);
        commit(&scratch.path("llvm"));
        commit(&scratch.path(""));
    }
    assert_eq!(scratch.read("HEAD~1", "llvm/Target.td").unwrap(), "first");
}

#[cfg(unix)]
#[test]
#[ignore = "needs git"]
fn links_lead_where_they_did_at_the_time() {
    let scratch = Scratch::new();
    for version in ["v1", "v2"] {
        _ = fs::remove_file(scratch.path("include"));
        std::os::unix::fs::symlink(version, scratch.path("include")).unwrap();
        scratch.commit(&format!("{version}/Base.td"), version);
    }
    assert_eq!(scratch.read("HEAD~1", "include/Base.td").unwrap(), "v1");
    std::os::unix::fs::symlink("v1", scratch.path("untracked")).unwrap();
    assert_eq!(scratch.read("HEAD", "untracked/Base.td").unwrap(), "v1");
}

#[test]
#[ignore = "needs git"]
fn ranges_read_as_in_git_diff() {
    let scratch = Scratch::new();
    scratch.commit("Toy.td", "base");
    git(&scratch.path(""), "branch topic");
    scratch.commit("Toy.td", "main");
    git(&scratch.path(""), "checkout --quiet topic");
    scratch.commit("Toy.td", "topic");
    let ends = |range| {
        let (old, new) = scratch.repository().range(range).unwrap();
        [Some(old), new].map(|end| end.map(|end| end.read(&scratch.path("Toy.td")).unwrap()))
    };
    assert_eq!(ends("main"), [Some("main".into()), None]);
    assert_eq!(ends("main.."), [Some("main".into()), Some("topic".into())]);
    assert_eq!(ends("main...topic"), [Some("base".into()), Some("topic".into())]);
    for wrong in ["nowhere", "--output=x"] {
        let error = scratch.repository().range(wrong).unwrap_err();
        assert!(error.message.starts_with(&format!("`{wrong}` is not a revision")), "{error}");
    }
}
