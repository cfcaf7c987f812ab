//! Patches, applied in memory to the files that a description reads.
//!
//! A file is patched when it is read. Whatever a patch does to other files, C++ and tests among
//! them, is never looked at.

mod hunk;
mod place;
mod section;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tdreg_source::{Diagnostic, FileSystem, Result, Sources};

use super::{not_found, resolve};
use place::Placement;
use section::{Action, Section};

/// A series of patches.
#[derive(Debug, Default)]
pub struct Patches {
    sources: Sources,
    sections: Vec<Section>,
    applied: bool,
}

/// A tree of files with [`Patches`] applied.
pub struct Patched<'a> {
    base: &'a dyn FileSystem,
    patches: &'a Patches,
    /// What became of each section whose file was read.
    outcomes: Vec<Outcome>,
}

#[derive(Default)]
struct Outcome {
    applied: OnceLock<()>,
    /// Why it does not apply to its file.
    failed: OnceLock<Diagnostic>,
    /// Why it does not apply to a file that may be only a namesake of its own.
    doubted: OnceLock<Diagnostic>,
}

impl Patches {
    /// Appends the patch `text`, which was read from `path`.
    pub fn add(&mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Result<()> {
        let file = self.sources.add(path, text);
        let sections = section::split(&self.sources, file, self.sections.len())?;
        self.sections.extend(sections);
        Ok(())
    }

    /// Says that the files have the patches already, so that they are undone instead.
    #[must_use]
    pub fn already_applied(mut self) -> Self {
        let undone = self.sections.into_iter().rev().enumerate();
        self.sections = undone.map(|(position, section)| section.undone(position)).collect();
        Self { applied: true, ..self }
    }

    pub(crate) fn are_applied(&self) -> bool {
        self.applied
    }

    /// The patches' text, which their diagnostics point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// `base` as it would be with the patches applied, or undone.
    pub fn over<'a>(&'a self, base: &'a dyn FileSystem) -> Patched<'a> {
        let outcomes = self.sections.iter().map(|_| Outcome::default()).collect();
        Patched { base, patches: self, outcomes }
    }
}

impl FileSystem for Patched<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.read_after(path, self.outcomes.len())
    }
}

impl Patched<'_> {
    /// The name that the file at `path` has once the patches are applied.
    pub fn follow_renames(&self, path: &Path) -> PathBuf {
        self.patches.sections.iter().fold(path.to_owned(), |path, section| match &section.action {
            Action::Rename { from, to } => match self.place(from, &path) {
                Some(placement) if placement.certain => placement.of(to),
                _ => path,
            },
            _ => path,
        })
    }

    /// To be called once the description is read. Gives the first hunk that did not apply, which
    /// explains any error in reading, or else a warning if the patches touched nothing.
    pub fn finish(self) -> Result<Option<Diagnostic>> {
        let first = |kind: fn(&Outcome) -> Option<&Diagnostic>| self.outcomes.iter().find_map(kind);
        if let Some(error) = first(|outcome| outcome.failed.get()) {
            return Err(error.clone());
        }
        let mut unused = self.outcomes.iter().filter(|outcome| outcome.applied.get().is_none());
        let doubt = unused.find_map(|outcome| outcome.doubted.get()).cloned();
        if self.outcomes.iter().any(|outcome| outcome.applied.get().is_some()) {
            return Ok(doubt.map(|doubt| {
                let message = format!("{doubt}, and is taken to be for another file of that name");
                Diagnostic::warning("patch-passed-over", message).at(doubt.span.expect("a hunk's"))
            }));
        }
        let message = "the patch changes no file that the description reads";
        doubt.map_or(Ok(Some(Diagnostic::warning("patch-passed-over", message))), Err)
    }

    /// The text at `path` after the first `count` sections.
    fn read_after(&self, path: &Path, count: usize) -> io::Result<String> {
        let mut text = self.base.read(path);
        for (section, outcome) in self.patches.sections[..count].iter().zip(&self.outcomes) {
            let Some((certain, result)) = self.apply(section, path, text.as_deref().ok()) else {
                continue;
            };
            match result {
                Ok(patched) => {
                    _ = outcome.applied.set(());
                    text = patched.map_or_else(not_found, Ok);
                }
                Err(error) if certain => {
                    _ = outcome.failed.set(error.clone());
                    return Err(io::Error::other(error));
                }
                Err(error) => _ = outcome.doubted.set(error),
            }
        }
        text
    }

    /// What `section` makes of `text`, if it names `path`, and whether it is sure to mean `path`.
    /// A file that is not there has no text.
    fn apply(
        &self,
        section: &Section,
        path: &Path,
        text: Option<&str>,
    ) -> Option<(bool, Result<Option<String>>)> {
        let edit = |text: &str| hunk::apply_all(&self.patches.sources, section, text).map(Some);
        let surely = |name| self.place(name, path).filter(|placement| placement.certain);
        match (&section.action, text) {
            (Action::Edit(names), Some(text)) => {
                let placements = names.iter().filter_map(|name| self.place(name, path));
                Some((placements.map(|placement| placement.certain).max()?, edit(text)))
            }
            (Action::Edit(_), None) => None,
            (Action::Create(name), None) => surely(name).map(|_| (true, edit(""))),
            (Action::Create(name), Some(_)) => {
                let message = format!("the patch creates {}, which exists", name.display());
                let error = Diagnostic::error("patch-failed", message).at(section.header);
                surely(name).map(|_| (true, Err(error)))
            }
            (Action::Delete(name), _) => surely(name).map(|_| (true, Ok(None))),
            (Action::Rename { from, .. }, Some(_)) if surely(from).is_some() => {
                Some((true, Ok(None)))
            }
            (Action::Rename { from, to } | Action::Copy { from, to }, _) => {
                let source = self.read_after(&surely(to)?.of(from), section.commit_start).ok()?;
                Some((true, edit(&source)))
            }
        }
    }

    fn place(&self, name: &Path, path: &Path) -> Option<Placement> {
        (name.file_name() == path.file_name())
            .then(|| Placement::find(name, &resolve(path), self.base))
            .flatten()
    }
}
