//! The files of a git revision, read from the object store.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use tdreg_source::{Diagnostic, Disk, FileSystem, Result, decode};

use super::{absolute, not_found, resolve};

/// A git repository with a work tree.
#[derive(Clone, Debug)]
pub struct Repository {
    root: PathBuf,
}

/// The machine's files, with those of one repository as they are in a revision.
///
/// Files outside the repository and files that it ignores have no history, and come from the disk.
#[derive(Debug)]
pub struct Revision {
    repository: Repository,
    commit: String,
    objects: Mutex<Objects>,
}

impl Repository {
    /// The repository whose work tree holds, or once held, `file`.
    pub fn holding(file: &Path) -> Result<Self> {
        let file = resolve(file);
        let root = file.ancestors().find(|folder| is_root(folder)).ok_or_else(|| {
            Diagnostic::error("git", format!("{} is not in a git repository", file.display()))
        })?;
        Ok(Self { root: root.to_owned() })
    }

    /// The two ends of `range`, as `git diff` reads it: `A..B`, `A...B` from their merge base, or
    /// `A` alone, whose other end is the work tree and is given as `None`.
    pub fn range(&self, range: &str) -> Result<(Revision, Option<Revision>)> {
        let Some((from, to)) = range.split_once("..") else {
            return Ok((self.revision(range)?, None));
        };
        let (from, to) = match to.strip_prefix('.') {
            Some(to) => (self.merge_base(from, to)?, to),
            None => (from.to_owned(), to),
        };
        Ok((self.revision(&from)?, Some(self.revision(to)?)))
    }

    /// The files at the commit that `name` stands for.
    pub fn revision(&self, name: &str) -> Result<Revision> {
        let commit = self.commit(name)?;
        let objects = Objects::start(self.git()).map_err(cannot_run)?;
        Ok(Revision { repository: self.clone(), commit, objects: Mutex::new(objects) })
    }

    fn commit(&self, name: &str) -> Result<String> {
        let name = if name.is_empty() { "HEAD" } else { name };
        let commit = format!("{name}^{{commit}}");
        self.ask(["rev-parse", "--quiet", "--verify", "--end-of-options", &commit])?.ok_or_else(
            || {
                let message = format!("`{name}` is not a revision of {}", self.root.display());
                Diagnostic::error("git", message)
            },
        )
    }

    fn merge_base(&self, left: &str, right: &str) -> Result<String> {
        self.ask(["merge-base", &self.commit(left)?, &self.commit(right)?])?.ok_or_else(|| {
            Diagnostic::error("git", format!("`{left}...{right}` has no merge base"))
                .help("a shallow clone may lack it: fetch more history")
        })
    }

    /// What git prints, or `None` where its answer is a plain no.
    fn ask(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Option<String>> {
        let output = self.git().args(args).output().map_err(cannot_run)?;
        match output.status.code() {
            Some(0) => Ok(Some(decode(output.stdout).trim_end().to_owned())),
            Some(1) => Ok(None),
            _ => Err(Diagnostic::error("git", format!("git: {}", decode(output.stderr).trim()))),
        }
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        // Hooks and aliases set these, and they would outrank the folder.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").current_dir(&self.root);
        git
    }

    /// The name of `path` in the repository. Links inside it are left for git to follow, since
    /// they may have led elsewhere at the time.
    fn name_of(&self, path: &Path) -> Option<PathBuf> {
        let path = absolute(path);
        if !resolve(&path).starts_with(&self.root) {
            return None;
        }
        let folders: Vec<_> = path.ancestors().collect();
        folders.into_iter().rev().find_map(|folder| {
            let rest = path.strip_prefix(folder).ok().filter(|rest| !climbs(rest))?;
            Some(resolve(folder).strip_prefix(&self.root).ok()?.join(rest))
        })
    }
}

impl FileSystem for Revision {
    fn read(&self, path: &Path) -> io::Result<String> {
        let Some(name) = self.repository.name_of(path) else { return Disk.read(path) };
        let blob = self.objects.lock().expect("no reader panics").blob(&self.object(&name))?;
        match blob {
            Some(bytes) => Ok(decode(bytes)),
            None => self.read_untracked(&resolve(path), &name),
        }
    }
}

impl Revision {
    /// Reads a file that the commit does not hold under `name`.
    fn read_untracked(&self, path: &Path, name: &Path) -> io::Result<String> {
        let Self { repository, .. } = self;
        let ask = |args: &[&OsStr]| repository.ask(args).map_err(io::Error::other);
        if path != repository.root.join(name) {
            return self.read(path);
        }
        let submodules = name.ancestors().filter(|folder| *folder != Path::new(""));
        if let Some(folder) = submodules.filter(|it| is_root(&repository.root.join(it))).last() {
            let link = self.object(folder);
            return match ask(&["rev-parse", "--quiet", "--verify", &link].map(OsStr::new))? {
                Some(commit) => {
                    let submodule = Repository { root: repository.root.join(folder) };
                    submodule.revision(&commit).map_err(io::Error::other)?.read(path)
                }
                None => Disk.read(path),
            };
        }
        let ignored = path.exists() && ask(&["check-ignore".as_ref(), path.as_ref()])?.is_some();
        if ignored { Disk.read(path) } else { not_found() }
    }

    fn object(&self, name: &Path) -> String {
        let parts: Vec<_> = name.iter().map(OsStr::to_string_lossy).collect();
        format!("{}:{}", self.commit, parts.join("/"))
    }
}

/// A running `git cat-file`, so that a file costs a round trip and not a process.
#[derive(Debug)]
struct Objects {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Objects {
    fn start(mut git: Command) -> io::Result<Self> {
        git.args(["cat-file", "--batch", "--follow-symlinks"]);
        let mut process = git.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = process.stdin.take().expect("stdin is piped");
        let answers = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Self { process, requests, answers })
    }

    /// The bytes of `object`, if it is a file.
    fn blob(&mut self, object: &str) -> io::Result<Option<Vec<u8>>> {
        if object.contains('\n') {
            return Ok(None);
        }
        self.requests.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        if self.answers.read_line(&mut header)? == 0 {
            return Err(io::Error::other("git stopped while reading the revision"));
        }
        // A header ends in `KIND SIZE` exactly when a body follows.
        let mut words = header.split_whitespace().rev();
        let Some(Ok(size)) = words.next().map(str::parse::<usize>) else { return Ok(None) };
        let mut body = vec![0; size + 1];
        self.answers.read_exact(&mut body)?;
        body.pop();
        Ok((words.next() == Some("blob")).then_some(body))
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        // It only reads, so it can be stopped at any point, and may have stopped already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn is_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

fn climbs(path: &Path) -> bool {
    path.iter().any(|part| part == "..")
}

fn cannot_run(error: io::Error) -> Diagnostic {
    Diagnostic::error("git", format!("cannot run git: {error}"))
}
