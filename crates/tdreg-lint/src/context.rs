//! What the lints look at, and how their findings become warnings.

use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use tdreg_model::{ClassOrigin, IndexOrigin, Model, Origins};
use tdreg_source::{Diagnostic, FileId, Label, Sources, Span};
use tdreg_tables::{
    Class, ClassId, IndexId, List, ModeId, PerMode, RegId, Register, Tables, Width,
};

/// How many further findings with one cause a warning names.
const MOST_NAMED: usize = 4;

/// The files in which findings are shown. tdreg's built-in files are never among them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllFiles,
    OwnFiles,
}

/// One instance of a lint.
pub(crate) struct Finding<'m> {
    span: Span,
    /// Findings with one cause make one warning. It is `span` unless set.
    cause: Span,
    message: String,
    /// The records that it is about. Allowing the lint for any of them silences it.
    subjects: Vec<&'m str>,
    /// How it is named when another with the same cause stands for it.
    brief: Option<String>,
    labels: Vec<Label>,
    help: &'static str,
}

impl<'m> Finding<'m> {
    /// A finding about `subjects`, of which the first tells it from others with its cause.
    pub fn new(span: Span, subjects: impl Into<Vec<&'m str>>, message: String) -> Self {
        let subjects = subjects.into();
        Self { span, cause: span, message, subjects, brief: None, labels: Vec::new(), help: "" }
    }

    pub fn cause(self, cause: Span) -> Self {
        Self { cause, ..self }
    }

    pub fn brief(self, brief: String) -> Self {
        Self { brief: Some(brief), ..self }
    }

    pub fn label(mut self, span: Span, message: String) -> Self {
        self.labels.push(Label { span, message });
        self
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}

pub(crate) struct Context<'m> {
    pub tables: &'m Tables,
    pub origins: &'m Origins,
    shown_files: FxHashSet<FileId>,
    widths: OnceLock<PerMode<List<RegId, Width>>>,
}

impl<'m> Context<'m> {
    pub fn new(model: &'m Model, sources: &Sources, scope: Scope) -> Self {
        let Model { tables, origins, .. } = model;
        let is_in_scope = |file: &_| scope == Scope::AllFiles || !origins.llvm_files.contains(file);
        let shown_files = sources.ids().filter(|&it| !sources[it].built_in).filter(is_in_scope);
        Self { tables, origins, shown_files: shown_files.collect(), widths: OnceLock::new() }
    }

    /// Whether a finding at `span` would be shown. Lints ask first, so hidden ones cost nothing.
    pub fn shows(&self, span: Span) -> bool {
        self.shown_files.contains(&span.file)
    }

    /// The registers whose definitions are in scope.
    pub fn registers(&self) -> impl Iterator<Item = (RegId, &'m Register, Span)> {
        let entries = self.tables.registers.entries().zip(&self.origins.registers);
        let located = entries.map(|((id, register), origin)| (id, register, origin.span));
        located.filter(|&(_, _, span)| self.shows(span))
    }

    /// The written classes whose definitions are in scope.
    pub fn classes(&self) -> impl Iterator<Item = (ClassId, &'m Class, Span)> {
        let entries = self.tables.classes.entries();
        let located = entries.filter_map(|(id, class)| Some((id, class, self.class_span(id)?)));
        located.filter(|&(_, _, span)| self.shows(span))
    }

    pub fn class_span(&self, class: ClassId) -> Option<Span> {
        match self.origins.classes[class] {
            ClassOrigin::Written { span, .. } => Some(span),
            ClassOrigin::Inferred(_) => None,
        }
    }

    pub fn index_span(&self, index: IndexId) -> Option<Span> {
        match self.origins.sub_reg_indices[index] {
            IndexOrigin::Written(span) => Some(span),
            _ => None,
        }
    }

    pub fn name(&self, register: RegId) -> &'m str {
        &self.tables.registers[register].name
    }

    pub fn width(&self, register: RegId, mode: ModeId) -> Width {
        let all = || self.tables.hw_modes.ids().map(|mode| self.tables.widths(mode)).collect();
        self.widths.get_or_init(all)[mode][register]
    }

    pub fn overlap(&self, a: RegId, b: RegId) -> bool {
        let [a, b] = [a, b].map(|register| &self.tables.registers[register].units);
        a.iter().any(|unit| b.binary_search(unit).is_ok())
    }

    pub fn is_reserved(&self, register: RegId) -> bool {
        self.tables.reserved.binary_search(&register).is_ok()
    }

    /// What `check` finds in the first mode in which it finds anything.
    pub fn in_any_mode<T>(&self, check: impl FnMut(ModeId) -> Option<T>) -> Option<T> {
        self.tables.hw_modes.ids().find_map(check)
    }

    /// The words that name a mode in a message. The default one goes without saying.
    pub fn in_mode(&self, mode: ModeId) -> String {
        match mode {
            ModeId::DEFAULT => String::new(),
            _ => format!(" in mode `{}`", self.tables.hw_modes[mode]),
        }
    }

    /// One warning for each cause with a finding that is not allowed.
    pub fn warnings(&self, code: &'static str, findings: Vec<Finding>) -> Vec<Diagnostic> {
        let mut by_cause = IndexMap::<Span, Vec<Finding>>::new();
        for finding in findings {
            if self.shows(finding.span) && !self.allows(code, &finding.subjects) {
                by_cause.entry(finding.cause).or_default().push(finding);
            }
        }
        by_cause.into_values().map(|findings| warning(code, &findings)).collect()
    }

    pub fn allows(&self, code: &str, subjects: &[&str]) -> bool {
        self.origins.allowances.iter().filter(|allowance| allowance.lint == code).any(|allowance| {
            let allowed = &allowance.subjects;
            allowed.is_empty() || allowed.iter().any(|name| subjects.contains(&name.as_str()))
        })
    }
}

/// The first of `findings` in full, and the others by name.
fn warning(code: &'static str, findings: &[Finding]) -> Diagnostic {
    let (first, others) = findings.split_first().expect("a cause has a finding");
    let mut warning = Diagnostic::warning(code, &first.message).at(first.span);
    warning.labels.clone_from(&first.labels);
    if !others.is_empty() {
        let brief =
            |it: &Finding| it.brief.clone().unwrap_or_else(|| format!("`{}`", it.subjects[0]));
        let mut named: Vec<_> = others.iter().take(MOST_NAMED).map(brief).collect();
        if others.len() > MOST_NAMED {
            named.push(format!("and {} more", others.len() - MOST_NAMED));
        }
        warning.message += &format!(" (likewise {})", named.join(", "));
    }
    warning.help(first.help)
}
