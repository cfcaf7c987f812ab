//! Finds and opens a description's files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, FileId, FileSystem, Result, Sources, Span};
use typed_arena::Arena;

use super::preprocessor::Macros;
use super::token::Text;
use crate::{Input, limits};

/// What syntax trees borrow from.
#[derive(Default)]
pub(crate) struct Storage {
    texts: Arena<Arc<String>>,
    pub(super) trees: Arena<Bump>,
}

pub(crate) struct Loader<'a> {
    pub input: &'a Input,
    pub files: &'a dyn FileSystem,
    pub sources: &'a mut Sources,
    pub(super) storage: &'a Storage,
    opened: FxHashMap<(PathBuf, Origin), Text<'a>>,
    pub(super) macros: Macros,
    includes: usize,
    /// How much source has been read.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    FileSystem,
    BuiltIn,
}

impl<'a> Loader<'a> {
    pub fn new(
        input: &'a Input,
        files: &'a dyn FileSystem,
        sources: &'a mut Sources,
        storage: &'a Storage,
    ) -> Result<Self> {
        let (macros, opened) = (Macros::new(&input.defines)?, FxHashMap::default());
        Ok(Self { input, files, sources, storage, opened, macros, includes: 0, bytes: 0 })
    }

    /// The main file, then the files that go with it.
    pub fn open_input(&mut self) -> Result<Vec<Text<'a>>> {
        let roots = std::iter::once(&self.input.file).chain(&self.input.with).map(|path| {
            let missing = || unreadable(path, "there is no such file");
            self.open(path, Origin::FileSystem, None)?.ok_or_else(missing)
        });
        roots.collect()
    }

    /// The file that `include "name"` reads at `include`, or else at the end of the main file.
    pub fn find(&mut self, name: &str, include: Option<Span>) -> Result<Text<'a>> {
        let input = self.input;
        let beside = |file: &Path| file.parent().map(Path::to_owned);
        let includer = include.map(|span| &self.sources[span.file]);
        let folders: Vec<PathBuf> = if includer.is_some_and(|file| file.built_in) {
            Vec::new()
        } else {
            (std::iter::once(PathBuf::new()).chain(input.include_dirs.iter().cloned()))
                .chain(includer.and_then(|file| beside(&file.path)))
                .chain(beside(&input.file))
                .chain(input.fallback_dirs.iter().cloned())
                .collect()
        };
        let on_disk = folders.iter().map(|folder| (folder.join(name), Origin::FileSystem));
        for (path, origin) in on_disk.chain([(name.into(), Origin::BuiltIn)]) {
            if let Some(file) = self.open(&path, origin, include)? {
                return Ok(file);
            }
        }
        let error = Diagnostic::error("include-not-found", format!("cannot find `{name}`"));
        let mut searched = indexmap::IndexSet::new();
        searched.extend(folders.iter().map(|folder| folder.join(".").display().to_string()));
        Err(error.suggest(name, input.built_in.iter().map(|&(name, _)| name)).help(format!(
            "looked in {}; add a folder with -I",
            Vec::from_iter(searched).join(", ")
        )))
    }

    fn open(
        &mut self,
        path: &Path,
        origin: Origin,
        from: Option<Span>,
    ) -> Result<Option<Text<'a>>> {
        let key = (path.to_owned(), origin);
        if let Some(&file) = self.opened.get(&key) {
            return Ok(Some(file));
        }
        let text = match origin {
            Origin::BuiltIn => {
                let found = self.input.built_in.iter().find(|(name, _)| Path::new(name) == path);
                found.map(|&(_, text)| text.to_owned())
            }
            Origin::FileSystem => match self.files.read(path) {
                Ok(text) => Some(text),
                Err(error) if is_absent(error.kind()) => None,
                Err(error) => return Err(unreadable(path, error)),
            },
        };
        Ok(text.map(|text| {
            let id = self.sources.add(path, text);
            let source = self.sources.file_mut(id);
            (source.included_from, source.built_in) = (from, origin == Origin::BuiltIn);
            let file = Text { id, text: self.storage.texts.alloc(source.text.clone()) };
            self.opened.insert(key, file);
            file
        }))
    }

    /// Counts one more reading of `file` against the limits.
    pub(super) fn admit(&mut self, file: Text<'a>, open: &[FileId]) -> Result<()> {
        self.includes += 1;
        self.bytes += file.text.len();
        if open.len() >= limits::INCLUDE_DEPTH && open.contains(&file.id) {
            let path = self.sources[file.id].path.display();
            Err(Diagnostic::error("include-cycle", format!("`{path}` includes itself without end")))
        } else if open.len() >= limits::INCLUDE_DEPTH {
            Err(limits::exceeded("the depth of includes", limits::INCLUDE_DEPTH))
        } else if self.includes > limits::INCLUDES {
            Err(limits::exceeded("the number of includes", limits::INCLUDES))
        } else if self.bytes > limits::SOURCE_BYTES {
            Err(limits::exceeded("the size of the source in bytes", limits::SOURCE_BYTES))
        } else {
            Ok(())
        }
    }
}

fn is_absent(error: ErrorKind) -> bool {
    matches!(error, ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn unreadable(path: &Path, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Diagnostic::IO, format!("cannot read `{}`: {reason}", path.display()))
}
