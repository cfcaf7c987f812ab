//! Reads the two things to compare.

use std::fmt;
use std::path::PathBuf;

use tdreg_model::{Options, Origins};
use tdreg_source::{Color, Diagnostic, FileSystem, Sources};
use tdreg_tables::Tables;

use crate::{Both, Patches, Replaced};

/// One side of a comparison: a compiled description, or saved tables.
#[derive(Clone, Debug, Default)]
pub struct Side {
    /// The top-level file.
    pub file: PathBuf,
    /// What it means.
    pub tables: Tables,
    /// Where each part of the tables is written. Saved tables do not know.
    pub origins: Option<Origins>,
    /// The files that were read.
    pub sources: Sources,
}

/// An error or warning, with the files that it points into.
#[derive(Clone)]
pub struct Failure {
    /// What is wrong.
    pub diagnostic: Diagnostic,
    /// The files that were read.
    pub sources: Sources,
}

impl Side {
    /// Reads both sides, each on a thread of its own. A file that opens with `{` is taken as
    /// tables saved in JSON, and any other is compiled.
    pub fn read_both(inputs: Both<(&Options, &dyn FileSystem)>) -> Result<Both<Self>, Failure> {
        let Both { old, new } = inputs.map_at_once(|(options, files)| Self::read(options, files));
        let (mut old, old_keys) = old.map_err(|failure| failure.on_side("old"))?;
        let (mut new, new_keys) = new.map_err(|failure| failure.on_side("new"))?;
        if old_keys == Keys::Core || new_keys == Keys::Core {
            for side in [&mut old, &mut new] {
                tdreg_json::keep_core(&mut side.tables);
            }
        }
        Ok(Both { old, new })
    }

    /// Reads a description without and with `patches`. A warning comes with the sides if some of
    /// the patches' hunks may have been meant for the description, but were passed over.
    pub fn read_patched(
        options: Both<&Options>,
        files: &dyn FileSystem,
        patches: &Patches,
    ) -> Result<(Both<Self>, Option<Failure>), Failure> {
        let patched = patches.over(files);
        let options_after = |options: &Options| Options {
            file: patched.follow_renames(&options.file),
            with: options.with.iter().map(|file| patched.follow_renames(file)).collect(),
            ..options.clone()
        };
        let Both { old, new } = options;
        let sides = if patches.are_applied() {
            Self::read_both(Both { old: (&options_after(old), &patched), new: (new, files) })
        } else {
            Self::read_both(Both { old: (old, files), new: (&options_after(new), &patched) })
        };
        let in_patch = |diagnostic| Failure { diagnostic, sources: patches.sources().clone() };
        let warning = patched.finish().map_err(in_patch)?;
        Ok((sides?, warning.map(in_patch)))
    }

    fn read(options: &Options, files: &dyn FileSystem) -> Result<(Self, Keys), Failure> {
        let mut side = Self { file: options.file.clone(), ..Self::default() };
        match side.fill(options, files) {
            Ok(keys) => Ok((side, keys)),
            Err(diagnostic) => Err(Failure { diagnostic, sources: side.sources }),
        }
    }

    fn fill(&mut self, options: &Options, files: &dyn FileSystem) -> Result<Keys, Diagnostic> {
        let text = files.read(&self.file).map_err(|error| {
            let message = format!("cannot read {}: {error}", self.file.display());
            Diagnostic::error(Diagnostic::IO, message)
        })?;
        if text.trim_start().starts_with('{') {
            let file = self.sources.add(&self.file, text);
            let saved = tdreg_json::load(&self.sources, file)?;
            self.tables = saved.tables;
            return Ok(if saved.core_only { Keys::Core } else { Keys::All });
        }
        // The file may be a pipe, which gives its text only once.
        let files = Replaced::new(files, &self.file, text);
        let model = tdreg_model::compile(options, &files, &mut self.sources)?;
        (self.tables, self.origins) = (model.tables, Some(model.origins));
        Ok(Keys::All)
    }
}

/// Which of the JSON format's keys a side has values for.
#[derive(PartialEq)]
enum Keys {
    All,
    Core,
}

impl Failure {
    fn on_side(mut self, side: &str) -> Self {
        self.diagnostic.message += &format!(" (on the {side} side)");
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.render(&self.sources, Color::Never))
    }
}

/// `?` in `main` prints this, so it is the rendered diagnostic too.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
