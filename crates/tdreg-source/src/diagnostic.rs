//! Errors and warnings, before they are rendered.

use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::{Span, near_names};

/// The result of a stage that stops at its first error.
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A remark, such as what the input asked to have printed. Nothing is wrong.
    Note,
    /// The result stands, but is probably not what was meant.
    Warning,
    /// There is no result, or the input is wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// A remark about a second place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// What a [`Diagnostic`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for this kind of problem, in kebab case.
    pub code: &'static str,
    /// The problem, in one line.
    pub message: String,
    /// The token at fault. Only a problem outside any file has none.
    pub span: Option<Span>,
    /// Other places that explain it, most relevant first.
    pub labels: Vec<Label>,
    /// What would be right.
    pub help: Vec<String>,
}

/// An error or warning. It is one pointer wide, so that a [`Result`] stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Report>);

impl Diagnostic {
    /// The code of the error for a file that cannot be read or written.
    pub const IO: &'static str = "io";

    /// A diagnostic that has no place yet.
    #[cold]
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Report { severity, code, message, span: None, labels: vec![], help: vec![] }))
    }

    /// An error that has no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A warning that has no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// Places it at `span`, unless it has a place already.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Adds a remark about another place.
    #[must_use]
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    /// Says what would be right.
    #[must_use]
    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.help.push(message.into());
        self
    }

    /// Suggests the `candidates` that `name` may be a misspelling of.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match near_names(name, candidates).as_slice() {
            [] => self,
            near => self.help(format!("did you mean `{}`?", near.join("` or `"))),
        }
    }
}

impl Deref for Diagnostic {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Report {
        &mut self.0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}
