//! A report as text, Markdown or JSON.

mod json;
mod layout;
mod line;
mod markdown;
mod text;

/// How much of a report is spelled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Long lists fold into ranges and counts, and minor changes are only counted.
    Folded,
    /// Every change and every name.
    Unfolded,
}
