//! The differences as a reviewer needs them: what was written, what follows, and who is affected.
//!
//! Each module here notes findings, one for each entry and change. Findings that say the same of
//! several entries then become one [`Statement`].

mod describe;
mod entries;
mod fields;
mod hazards;
mod operands;
mod phrase;
mod reserved;
mod written;

use std::path::PathBuf;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::both::{Both, End};
use crate::diff::Table;
use crate::{Diff, Scope, Side};
pub(crate) use operands::Impact;
pub(crate) use phrase::{Change, Forms, Noun, Phrase, Piece, Tone, Topic, label};
use written::{Subject, Written};

/// What a change does to the tables, in order of cause and effect.
pub struct Report<'a> {
    pub(crate) sides: &'a Both<Side>,
    pub(crate) diff: Diff<'a>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) impacts: Vec<Impact<'a>>,
}

/// The parts of a report, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    /// What the author changed.
    Written,
    /// What follows from it.
    Derived,
    /// What follows from that in turn, such as look-up tables. It is only counted unless asked for.
    Minor,
    /// Why code that uses the old tables can break.
    Hazard,
}

/// Something that is true of one or more entries.
pub(crate) struct Statement {
    pub part: Part,
    pub topic: Topic,
    /// The entries. A statement about a top-level value has none.
    pub names: Vec<String>,
    pub predicate: Phrase,
    pub place: Option<Place>,
}

/// Lines of one file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub end: End,
    pub path: PathBuf,
    /// Ascending.
    pub lines: Vec<usize>,
}

impl<'a> Report<'a> {
    /// Compares the two sides. Operands are examined where both have instructions, in any scope.
    pub fn new(sides: &'a Both<Side>, scope: Scope) -> Self {
        let diff = Diff::new(&sides.old.tables, &sides.new.tables, scope);
        let (impacts, statements) =
            tdreg_threads::both(|| operands::impacts(&diff), || Findings::statements(sides, &diff));
        Self { sides, diff, statements, impacts }
    }

    /// Every difference between the tables.
    pub fn diff(&self) -> &Diff<'a> {
        &self.diff
    }

    /// Whether code that works with the old tables can fail to build, or be wrong, with the new.
    /// New numbers alone do not count.
    pub fn is_breaking(&self) -> bool {
        let refuses = self.impacts.iter().any(|impact| impact.tone == Tone::Lost);
        refuses || self.part(Part::Hazard).next().is_some()
    }

    pub(crate) fn part(&self, part: Part) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(move |statement| statement.part == part)
    }

    /// How many entries of each list have a new number.
    pub(crate) fn renumbered(&self) -> impl Iterator<Item = (Table, usize)> {
        let tables = self.diff.lists.iter().map(|list| list.table);
        let counts = tables.map(|table| (table, self.diff.pairings[table].renumbered()));
        counts.filter(|&(_, count)| count > 0)
    }
}

/// A report in the making.
struct Findings<'a> {
    diff: &'a Diff<'a>,
    written: Written<'a>,
    noted: IndexMap<Claim, (Vec<String>, Vec<usize>), FxBuildHasher>,
}

/// What the findings of one statement share.
#[derive(PartialEq, Eq, Hash)]
struct Claim {
    part: Part,
    topic: Topic,
    predicate: Phrase,
    file: Option<(End, PathBuf)>,
}

impl Findings<'_> {
    fn statements(sides: &Both<Side>, diff: &Diff) -> Vec<Statement> {
        let written = Written::new(sides, diff);
        let mut findings = Findings { diff, written, noted: IndexMap::default() };
        if !diff.is_empty() {
            findings.note_values();
            findings.note_lists();
            findings.note_hazards();
        }
        findings.into_statements()
    }

    fn note(&mut self, part: Part, subject: &Subject, change: Change, predicate: Phrase) {
        let span = subject.span.filter(|_| part == Part::Written);
        let place = span.map(|span| self.written.sides[subject.end].sources.locate(span));
        let file = place.map(|place| (subject.end, place.path.to_owned()));
        let topic = Topic { noun: subject.noun, change };
        let (names, lines) = self.noted.entry(Claim { part, topic, predicate, file }).or_default();
        names.extend(subject.name.map(str::to_owned));
        lines.extend(place.map(|place| place.line));
    }

    /// The statements by part, then by kind of entry, then by topic in order of place or first mention.
    fn into_statements(self) -> Vec<Statement> {
        let mut by_topic = IndexMap::<_, Vec<_>>::new();
        for (Claim { part, topic, predicate, file }, (names, mut lines)) in self.noted {
            lines.sort_unstable();
            lines.dedup();
            let place = file.map(|(end, path)| Place { end, path, lines });
            let statement = Statement { part, topic, names, predicate, place };
            by_topic.entry((part, topic)).or_default().push(statement);
        }
        for statements in by_topic.values_mut() {
            statements.sort_by(|a, b| a.place.cmp(&b.place));
        }
        // What happens to written entries causes what happens to the others.
        by_topic.sort_by_cached_key(|(part, Topic { noun, .. }), statements| {
            (*part, noun.general(), *noun, statements[0].place.clone())
        });
        by_topic.into_values().flatten().collect()
    }
}
