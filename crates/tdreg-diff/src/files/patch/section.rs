//! Finds each file's part of a patch among the prose around it.

use std::path::PathBuf;

use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};
use tdreg_source::{Diagnostic, FileId, Result, Sources, Span};

use super::hunk::tidy;

const GIT_HEADER: &str = "diff --git ";

/// What a patch does to one file.
#[derive(Debug)]
pub(super) struct Section {
    pub action: Action,
    pub header: Span,
    /// Each hunk, with whatever follows it. They are parsed only if the file is read.
    pub hunks: Vec<Span>,
    /// The first section of its commit: git renames and copies files as they were before that.
    pub commit_start: usize,
    /// Whether the hunks run from new to old.
    pub backwards: bool,
}

#[derive(Debug)]
pub(super) enum Action {
    /// `diff -u` names two files, and either can be the one that a description reads.
    Edit([PathBuf; 2]),
    Create(PathBuf),
    Delete(PathBuf),
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    Copy {
        from: PathBuf,
        to: PathBuf,
    },
}

impl Section {
    /// The section that undoes this one, at `position` in its series.
    pub fn undone(self, position: usize) -> Self {
        let action = match self.action {
            Action::Edit(names) => Action::Edit(names),
            Action::Create(name) | Action::Copy { to: name, .. } => Action::Delete(name),
            Action::Delete(name) => Action::Create(name),
            Action::Rename { from, to } => Action::Rename { from: to, to: from },
        };
        Self { action, commit_start: position, backwards: !self.backwards, ..self }
    }

    /// The name of the file that the hunks lead to.
    pub fn name(&self) -> &PathBuf {
        match &self.action {
            Action::Edit([_, name]) | Action::Create(name) | Action::Delete(name) => name,
            Action::Rename { to, .. } | Action::Copy { to, .. } => to,
        }
    }
}

/// The sections of the patch `file`, which follows `earlier` sections of other patches.
pub(super) fn split(sources: &Sources, file: FileId, earlier: usize) -> Result<Vec<Section>> {
    let text = sources[file].text.as_str();
    let mut outlines: Vec<Outline> = Vec::new();
    let mut commit_start = earlier;
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let last = outlines.last_mut();
        let in_git_header = last.as_ref().is_some_and(|last| last.awaits_names(text, at));
        if line.starts_with(GIT_HEADER) || (starts_plain_diff(&text[at..]) && !in_git_header) {
            outlines.push(Outline { starts: vec![at], commit_start });
        } else if let Some(last) = last.filter(|_| line.starts_with("@@")) {
            last.starts.push(at);
        } else if line.starts_with("From ") || line.starts_with("commit ") {
            commit_start = earlier + outlines.len();
        }
        at += line.len();
    }
    if outlines.is_empty() && !text.trim().is_empty() {
        let message = format!("{} holds no unified diff", sources[file].path.display());
        return Err(Diagnostic::error("bad-patch", message)
            .help("make one with `git diff --no-color`, `git format-patch` or `diff -u`"));
    }
    let ends = outlines.iter().skip(1).map(|next| next.starts[0]).chain([text.len()]);
    outlines.iter().zip(ends).map(|(outline, end)| outline.section(sources, file, end)).collect()
}

/// Where a section's header and each of its hunks start.
struct Outline {
    starts: Vec<usize>,
    commit_start: usize,
}

impl Outline {
    /// Whether a `---` line at `at` belongs to this section's git header.
    fn awaits_names(&self, text: &str, at: usize) -> bool {
        let header = &text[self.starts[0]..at];
        self.starts.len() == 1 && header.starts_with(GIT_HEADER)
    }

    fn section(&self, sources: &Sources, file: FileId, end: usize) -> Result<Section> {
        let ends = self.starts.iter().skip(1).chain([&end]);
        let mut spans = self.starts.iter().zip(ends).map(|(&from, &to)| Span::new(file, from..to));
        let header = spans.next().expect("an outline starts with its header");
        let hunks: Vec<_> = spans.collect();
        let ranges = hunks.first().and_then(|&it| sources.text(it).lines().next());
        let action =
            action(&tidy(sources.text(header)), ranges.unwrap_or_default()).map_err(|error| {
                Diagnostic::error("bad-patch", format!("cannot read this file header: {error}"))
                    .at(header)
            })?;
        Ok(Section { action, header, hunks, commit_start: self.commit_start, backwards: false })
    }
}

fn starts_plain_diff(text: &str) -> bool {
    let mut lines = text.lines();
    ["--- ", "+++ ", "@@"].iter().all(|start| lines.next().is_some_and(|it| it.starts_with(start)))
}

/// What a file header says, given the line that starts its first hunk.
fn action(header: &str, ranges: &str) -> Result<Action, String> {
    let is_git = header.starts_with(GIT_HEADER);
    let format = if is_git { ParseOptions::gitdiff() } else { ParseOptions::unidiff() };
    // Windows tools write plain backslashes, where git would quote the name.
    let header = if header.contains('"') { header.to_owned() } else { header.replace('\\', "/") };
    let patch = PatchSet::parse(&header, format).next().ok_or("it names no file")?;
    let path = |name: &str| PathBuf::from(name);
    Ok(match patch.map_err(|error| error.to_string())?.operation() {
        // `diff -N` shows a missing file as an empty one, which it dates to 1970.
        FileOperation::Modify { modified, .. }
            if ranges.starts_with("@@ -0,0") && is_undated(&header, "--- ") =>
        {
            Action::Create(path(modified))
        }
        FileOperation::Modify { original, .. }
            if ranges.contains(" +0,0 @@") && is_undated(&header, "+++ ") =>
        {
            Action::Delete(path(original))
        }
        FileOperation::Modify { original, modified } => {
            Action::Edit([path(original), path(modified)])
        }
        FileOperation::Create(name) => Action::Create(path(name)),
        FileOperation::Delete(name) => Action::Delete(path(name)),
        FileOperation::Rename { from, to } => Action::Rename { from: path(from), to: path(to) },
        FileOperation::Copy { from, to } => Action::Copy { from: path(from), to: path(to) },
    })
}

/// Whether the file after `mark` has the first moment of 1970, in any time zone, or Subversion's
/// words for it.
fn is_undated(header: &str, mark: &str) -> bool {
    let date = header.lines().find_map(|line| line.strip_prefix(mark)?.split_once('\t'));
    let never = ["1970", "1969", "(nonexistent)", "(revision 0)"];
    date.is_some_and(|(_, date)| never.iter().any(|never| date.contains(never)))
}
