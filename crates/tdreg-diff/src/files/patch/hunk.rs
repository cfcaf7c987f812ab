//! Applies hunks one at a time, so that an error can point at its own.

use diffy::Patch;
use tdreg_source::{Diagnostic, Result, Sources};

use super::section::Section;

/// Editors trim the blank lines of context that a patch ends in. git writes up to this many.
const TRIMMED_CONTEXT: &str = "\n\n\n";

/// `text` with the hunks of `section` applied, each at the nearest place where its context fits.
pub(super) fn apply_all(sources: &Sources, section: &Section, text: &str) -> Result<String> {
    if section.hunks.is_empty() && sources.text(section.header).contains("\n+++ ") {
        let message = format!("the patch for {} has no hunk", section.name().display());
        return Err(Diagnostic::error("patch-failed", message).at(section.header));
    }
    section.hunks.iter().zip(1..).try_fold(tidy(text), |text, (&span, number)| {
        let fail = |problem: &str| {
            let message = format!("hunk {number} for {} {problem}", section.name().display());
            Diagnostic::error("patch-failed", message).at(span)
        };
        let hunk = without_newline_marks(&tidy(sources.text(span))) + TRIMMED_CONTEXT;
        let patch = Patch::from_str(&hunk).ok().filter(|patch| is_whole(patch, &hunk));
        let patch = patch.ok_or_else(|| fail("does not have the lines that its header counts"))?;
        let reverse = patch.reverse();
        let (patch, opposite) =
            if section.backwards { (&reverse, &patch) } else { (&patch, &reverse) };
        diffy::apply(&text, patch).map_err(|_| {
            fail("does not apply").help(match (diffy::apply(&text, opposite), section.backwards) {
                (Ok(_), false) => "the file seems to have this change already; see `--applied`",
                (Ok(_), true) => "the file does not seem to have this change yet",
                (Err(_), _) => "the file does not have the lines that the hunk expects",
            })
        })
    })
}

/// `text` without what editors and mailers change unasked: line ends, the space before them, and
/// a byte-order mark, which a patch quotes as part of a line. Every line keeps its number.
pub(super) fn tidy(text: &str) -> String {
    let lines: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    lines.replace('\u{feff}', "")
}

fn without_newline_marks(hunk: &str) -> String {
    hunk.split_inclusive('\n').filter(|line| !line.starts_with('\\')).collect()
}

/// Whether no edit follows the lines that the header counts. A mail's signature is not one.
fn is_whole(patch: &Patch<'_, str>, text: &str) -> bool {
    let [hunk] = patch.hunks() else { return false };
    let counted = 1 + hunk.lines().len();
    let mut rest = text.lines().skip(counted).take_while(|line| line.starts_with([' ', '+', '-']));
    !rest.any(|line| line.starts_with(['+', '-']) && !line.starts_with("--"))
}
