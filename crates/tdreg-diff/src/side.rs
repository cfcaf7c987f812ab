//! Reads the two things to compare.

use std::fmt;
use std::path::PathBuf;

use tdreg_json::Saved;
use tdreg_model::{Instructions, Model, Options, Origins};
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
        let opened = inputs.map_at_once(|(options, files)| Opened::new(options, files));
        let opened = Failure::of_either(opened)?;
        let saved = opened.old.saved.as_ref().or(opened.new.saved.as_ref());
        // Tables hold tdreg's own spill rules only along with the instructions, so a description
        // is compiled the way that the other side was saved.
        let instructions = saved.map(|saved| match saved.tables.instructions {
            Some(_) => Instructions::All,
            None => Instructions::None,
        });
        let core_only = [&opened.old, &opened.new].into_iter().any(Opened::is_core_only);
        let sides = opened.map_at_once(|opened| opened.finish(instructions.as_ref()));
        let mut sides = Failure::of_either(sides)?;
        let Both { old, new } = &mut sides;
        if old.tables.instructions.is_some() != new.tables.instructions.is_some() {
            (old.tables.spills, new.tables.spills) = Default::default();
        }
        if core_only {
            [old, new].into_iter().for_each(|side| tdreg_json::keep_core(&mut side.tables));
        }
        Ok(sides)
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
}

/// A side whose top-level file has been read.
struct Opened<'a> {
    options: &'a Options,
    /// The file may be a pipe, which gives its text only once.
    files: Replaced<'a>,
    sources: Sources,
    saved: Option<Saved>,
}

impl<'a> Opened<'a> {
    fn new(options: &'a Options, files: &'a dyn FileSystem) -> Result<Self, Failure> {
        let (path, mut sources) = (&options.file, Sources::default());
        let mut open = || {
            let text = files.read(path).map_err(|error| {
                let message = format!("cannot read {}: {error}", path.display());
                Diagnostic::error(Diagnostic::IO, message)
            })?;
            if !text.trim_start().starts_with('{') {
                return Ok((text, None));
            }
            let file = sources.add(path, text);
            Ok((String::new(), Some(tdreg_json::load(&sources, file)?)))
        };
        match open() {
            Ok((text, saved)) => {
                Ok(Self { options, files: Replaced::new(files, path, text), sources, saved })
            }
            Err(diagnostic) => Err(Failure { diagnostic, sources }),
        }
    }

    fn is_core_only(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.core_only)
    }

    fn finish(self, instructions: Option<&Instructions>) -> Result<Side, Failure> {
        let Self { options, files, mut sources, saved } = self;
        let file = options.file.clone();
        if let Some(Saved { tables, .. }) = saved {
            return Ok(Side { file, tables, origins: None, sources });
        }
        let instructions = instructions.unwrap_or(&options.instructions).clone();
        let options = Options { instructions, ..options.clone() };
        match tdreg_model::compile(&options, &files, &mut sources) {
            Ok(Model { tables, origins, .. }) => {
                Ok(Side { file, tables, origins: Some(origins), sources })
            }
            Err(diagnostic) => Err(Failure { diagnostic, sources }),
        }
    }
}

impl Failure {
    /// Both results, or the first failure, which then names its side.
    fn of_either<T>(results: Both<Result<T, Self>>) -> Result<Both<T>, Self> {
        let on = |side| {
            move |mut failure: Self| {
                failure.diagnostic.message += &format!(" (on the {side} side)");
                failure
            }
        };
        Ok(Both { old: results.old.map_err(on("old"))?, new: results.new.map_err(on("new"))? })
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
