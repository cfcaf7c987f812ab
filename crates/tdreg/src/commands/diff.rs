//! `tdreg diff`.

use std::io;
use std::path::{Path, PathBuf};

use tdreg_build::steps::inputs;
use tdreg_diff::{Both, Detail, Failure, Patches, Replaced, Report, Repository, Scope, Side};
use tdreg_model::{Instructions, Options};
use tdreg_source::{Color, Diagnostic, Disk, FileSystem, Result};

use crate::args::Reading;
use crate::context::{Context, Exit, USAGE};

const EXAMPLES: &str = "\
Examples:
  tdreg diff old/Toy.td new/Toy.td            Two descriptions; either may be saved JSON tables
  tdreg diff AMDGPU.td --patch fix.patch      What a patch would do
  tdreg diff Toy.td --git HEAD                What the edits in the work tree do
  tdreg diff Toy.td --new-define WIDE         What a preprocessor name does
  tdreg diff Toy.td --git main...HEAD --format markdown --fail-on breaking

Exit status: 0 the tables are the same, 1 they differ, 2 trouble.";

/// Show what a change does to the register tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The description's top-level file, or tables saved as JSON
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// The file to compare it with
    #[arg(value_name = "NEW.td", group = "change")]
    new: Option<PathBuf>,

    /// Compare it with itself after these patches; `-` is standard input
    #[arg(long, value_name = "PATCH", num_args = 1.., group = "change")]
    patch: Vec<PathBuf>,

    /// The files have the patches already
    #[arg(long, requires = "patch")]
    applied: bool,

    /// Compare a revision with the work tree, or two revisions; `A...B` starts at their merge base
    #[arg(long, value_name = "REV[..REV]", group = "change")]
    git: Option<String>,

    /// Compare it with the text of OLD and of NEW in place of the file PATH, for `git difftool`
    #[arg(long, num_args = 3, value_names = ["PATH", "OLD", "NEW"], group = "change")]
    #[arg(action = clap::ArgAction::Set)]
    versions: Vec<PathBuf>,

    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Spell out every change and every name
    #[arg(long)]
    unfold: bool,

    /// Which differences give exit status 1
    #[arg(long, value_enum, default_value_t, value_name = "WHAT")]
    fail_on: FailOn,

    /// Compare the instructions too, beyond which registers their operands accept
    #[arg(long)]
    instructions: bool,

    /// Do not read the instructions, and so name no operands
    #[arg(long, conflicts_with = "instructions")]
    no_operands: bool,

    /// Write the report to this file
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    by_side: BySide,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading one side only")]
struct BySide {
    /// Like -D, for the old side
    #[arg(long, value_name = "NAME")]
    old_define: Vec<String>,

    /// Like -D, for the new side
    #[arg(long, value_name = "NAME")]
    new_define: Vec<String>,

    /// Like -I, for the old side
    #[arg(long, value_name = "DIR")]
    old_include: Vec<PathBuf>,

    /// Like -I, for the new side
    #[arg(long, value_name = "DIR")]
    new_include: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// For a pull-request comment
    Markdown,
    /// One object, with the edits that turn the old tables into the new
    Json,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FailOn {
    /// Any difference
    #[default]
    Any,
    /// A difference that can break code compiled against the old module
    Breaking,
    /// None
    Never,
}

pub fn run(args: &Args, cx: &mut Context) -> Result<Exit> {
    // Never freed, since the process ends with them.
    let sides = Box::leak(Box::new(args.read_sides(cx)?));
    let lacks = |side: &&Side| side.origins.is_none() && side.tables.instructions.is_none();
    if let Some(side) = [&sides.old, &sides.new].into_iter().find(lacks)
        && args.instructions
    {
        let message = format!("{} holds no instructions", side.file.display());
        return Err(Diagnostic::error(USAGE, message).help("save it with `gen --instructions`"));
    }
    if args.no_operands {
        // Saved tables may hold them all the same.
        (sides.old.tables.instructions, sides.new.tables.instructions) = (None, None);
    }
    let scope = if args.instructions { Scope::Instructions } else { Scope::Registers };
    let report = Report::new(sides, scope);
    let detail = if args.unfold { Detail::Unfolded } else { Detail::Folded };
    let color = if args.output.is_some() { Color::Never } else { cx.color() };
    let text = match args.format {
        Format::Text => report.text(detail, color),
        Format::Markdown => report.markdown(detail),
        Format::Json => format!("{}\n", report.json()),
    };
    // So that `-o` overwrites no input.
    let read = [&sides.old, &sides.new].into_iter().flat_map(|side| inputs(&side.sources));
    for input in read.chain(args.patch.iter().map(PathBuf::as_path)) {
        cx.sources.add(input, "");
    }
    cx.output(args.output.as_deref(), text.as_bytes())?;
    let fails = match args.fail_on {
        FailOn::Any => !report.diff().is_empty() || report.is_breaking(),
        FailOn::Breaking => report.is_breaking(),
        FailOn::Never => false,
    };
    Ok(if fails { Exit::Faults } else { Exit::Fine })
}

impl Args {
    fn read_sides(&self, cx: &mut Context) -> Result<Both<Side>> {
        let BySide { old_define, new_define, old_include, new_include } = &self.by_side;
        let old = &self.options(&self.file, old_define, old_include);
        let new = &self.options(self.new.as_ref().unwrap_or(&self.file), new_define, new_include);
        let read = |before: &dyn FileSystem, after: &dyn FileSystem| {
            Side::read_both(Both { old: (old, before), new: (new, after) })
        };
        let sides = if !self.patch.is_empty() {
            return self.read_patched(Both { old, new }, cx);
        } else if let Some(range) = &self.git {
            match Repository::holding(&self.file)?.range(range)? {
                (before, Some(after)) => read(&before, &after),
                (before, None) => read(&before, &Disk),
            }
        } else if let [path, before, after] = &self.versions[..] {
            let mut version =
                |file| Ok::<_, Diagnostic>(Replaced::new(&Disk, path, read_text(file, cx)?));
            let (before, after) = (version(before)?, version(after)?);
            let sides = read(&before, &after);
            if sides.is_ok() && !before.is_read() && !after.is_read() {
                let message = format!("the description does not read {}", path.display());
                cx.report([&Diagnostic::warning("unread-version", message)])?;
            }
            sides
        } else if self.new.is_some() || old_define != new_define || old_include != new_include {
            read(&Disk, &Disk)
        } else {
            return Err(Diagnostic::error(USAGE, "there is nothing to compare the file with")
                .help("give a second file, `--patch`, `--git` or `--new-define`"));
        };
        sides.map_err(|failure| adopt(failure, cx))
    }

    fn read_patched(&self, options: Both<&Options>, cx: &mut Context) -> Result<Both<Side>> {
        let mut patches = Patches::default();
        for path in &self.patch {
            patches.add(path, read_text(path, cx)?).inspect_err(|_| {
                cx.sources = patches.sources().clone();
            })?;
        }
        let patches = if self.applied { patches.already_applied() } else { patches };
        let read = Side::read_patched(options, &Disk, &patches);
        let (sides, warning) = read.map_err(|failure| adopt(failure, cx))?;
        let warning = warning.map(|warning| adopt(warning, cx));
        cx.report(&warning)?;
        Ok(sides)
    }

    fn options(&self, file: &Path, defines: &[String], include_dirs: &[PathBuf]) -> Options {
        let mut options = self.reading.options(file);
        options.defines.extend_from_slice(defines);
        options.include_dirs.splice(..0, include_dirs.iter().cloned());
        options.instructions = match (self.instructions, self.no_operands) {
            (true, _) => Instructions::All,
            (_, true) => Instructions::None,
            _ => Instructions::Operands,
        };
        options
    }
}

/// The diagnostic, with `cx` made ready to report it.
fn adopt(failure: Failure, cx: &mut Context) -> Diagnostic {
    cx.sources = failure.sources;
    failure.diagnostic
}

fn read_text(path: &Path, cx: &mut Context) -> Result<String> {
    if path != Path::new("-") {
        let file = cx.read(path)?;
        return Ok(cx.sources[file].text.to_string());
    }
    let mut bytes = Vec::new();
    io::copy(&mut io::stdin(), &mut bytes).map_err(|error| {
        Diagnostic::error(Diagnostic::IO, format!("cannot read standard input: {error}"))
    })?;
    Ok(tdreg_source::decode(bytes))
}
