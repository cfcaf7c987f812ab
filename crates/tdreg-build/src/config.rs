//! The settings of a build script, and what it tells Cargo.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tdreg_model::{Instructions, Options};
use tdreg_source::{Diagnostic, Result, Severity, Sources, printable};

use crate::Error;
use crate::steps::{self, Replace, RuntimePath};

const CONFIG: &str = "config";

/// How to compile descriptions. One `Config` can compile several.
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    options: Options,
    out_dir: Option<PathBuf>,
    runtime_path: Option<String>,
    deny_warnings: bool,
    rerun_directives: bool,
}

/// What [`Config::generate`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The Rust module.
    pub code: String,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
    /// The warnings, each one line that starts with its place.
    pub warnings: Vec<String>,
}

impl Config {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            options: Options::new(""),
            out_dir: None,
            runtime_path: None,
            deny_warnings: false,
            rerun_directives: true,
        }
    }

    /// Adds a folder to search for includes, as `-I` does.
    pub fn include(mut self, folder: impl AsRef<Path>) -> Self {
        self.options.include_dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Defines a name for the preprocessor, as `-D` does.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.defines.push(name.into());
        self
    }

    /// Adds a file to read after the description, as `--with` does.
    pub fn with(mut self, file: impl AsRef<Path>) -> Self {
        self.options.with.push(file.as_ref().to_owned());
        self
    }

    /// Whether `Opcode` gets a variant for each instruction, with its register facts. Off by default.
    pub fn instructions(mut self, wanted: bool) -> Self {
        self.options.instructions = if wanted { Instructions::All } else { Instructions::None };
        self
    }

    /// Whether one of LLVM's targets gets the reservations that tdreg has for it. On by default.
    pub fn built_in_reservations(mut self, wanted: bool) -> Self {
        self.options.built_in_reservations = wanted;
        self
    }

    /// Whether a warning is an error. Off by default.
    pub fn deny_warnings(mut self, denied: bool) -> Self {
        self.deny_warnings = denied;
        self
    }

    /// Writes to this folder, and not to `OUT_DIR`. It is created if need be.
    pub fn out_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Where generated code finds the runtime, if that is not `::tdreg_runtime`.
    pub fn runtime_path(mut self, path: impl Into<String>) -> Self {
        self.runtime_path = Some(path.into());
        self
    }

    /// Whether Cargo is told to rerun the script when a file that was read changes. On by default.
    ///
    /// Once a script names any file, Cargo stops watching the rest of the package for it.
    pub fn rerun_directives(mut self, wanted: bool) -> Self {
        self.rerun_directives = wanted;
        self
    }

    /// Compiles the description in `file` to a module named after its stem, in lower case, and
    /// tells Cargo of the warnings and the files read. A module that is unchanged is not touched.
    pub fn compile(&self, file: impl AsRef<Path>) -> Result<(), Error> {
        let generated = self.generate(&file)?;
        for warning in &generated.warnings {
            println!("cargo::warning={warning}");
        }
        for input in generated.inputs.iter().filter(|_| self.rerun_directives) {
            // A path that cannot be printed becomes one that is missing, and so always reruns.
            println!("cargo::rerun-if-changed={}", printable(&input.to_string_lossy()));
        }
        (self.write(file.as_ref(), &generated.code))
            .map_err(|error| Error::new(&error, &Sources::default()))
    }

    /// Compiles the description in `file` to text. Nothing is printed or written.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<Generated, Error> {
        let mut sources = Sources::default();
        self.load_and_generate(file.as_ref(), &mut sources).map_err(|it| Error::new(&it, &sources))
    }

    fn load_and_generate(&self, file: &Path, sources: &mut Sources) -> Result<Generated> {
        let runtime = self.runtime_path.as_deref().map(parse_runtime_path).transpose()?;
        let model =
            steps::load(&Options { file: file.to_owned(), ..self.options.clone() }, sources)?;
        let first_warning = model.warnings.iter().find(|it| it.severity == Severity::Warning);
        if let Some(warning) = first_warning.filter(|_| self.deny_warnings) {
            let mut error = warning.clone().help("the build script denies warnings");
            error.severity = Severity::Error;
            return Err(error);
        }
        Ok(Generated {
            code: steps::generate(&model, runtime.as_ref()),
            inputs: steps::inputs(sources).into_iter().map(Path::to_owned).collect(),
            warnings: model.warnings.iter().map(|warning| warning.one_line(sources)).collect(),
        })
    }

    fn write(&self, file: &Path, code: &str) -> Result<()> {
        let folder = self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let folder = folder.ok_or_else(|| {
            Diagnostic::error(CONFIG, "`OUT_DIR` is not set, so this is not a build script")
                .help("name a folder with `Config::out_dir`")
        })?;
        fs::create_dir_all(&folder).map_err(|error| {
            Diagnostic::error(
                Diagnostic::IO,
                format!("cannot create {}: {error}", folder.display()),
            )
        })?;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        steps::write(&folder.join(stem + ".rs"), code.as_bytes(), Replace::IfChanged)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}

fn parse_runtime_path(path: &str) -> Result<RuntimePath> {
    path.parse().map_err(|error| {
        Diagnostic::error(CONFIG, format!("the runtime path {path:?} is no Rust path: {error}"))
    })
}
