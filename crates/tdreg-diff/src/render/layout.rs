//! Arranges a report into blocks of lines, for the text and Markdown forms alike.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use super::line::{Folding, Line};
use crate::Report;
use crate::both::End;
use crate::diff::Table;
use crate::report::{Change, Forms, Noun, Part, Place, Statement, Tone, Topic, label};

/// How many statements on one topic are shown before the rest are summed up.
const WRITTEN_PER_TOPIC: usize = 5;
const DERIVED_PER_TOPIC: usize = 3;
const IMPACTS_PER_KIND: usize = 4;
const LINES_PER_PLACE: usize = 3;

pub(super) struct Block {
    pub title: &'static str,
    pub lines: Vec<Line>,
}

impl Report<'_> {
    pub(super) fn headline(&self) -> Line {
        let line = match self.diff.tables.new.target.as_str() {
            "" => Line::default().words("The"),
            target => Line::default().name(Tone::Neutral, target).words(": the"),
        };
        line.words(match (self.diff.is_empty(), self.impacts.is_empty()) {
            (false, _) => " register tables differ",
            (true, true) => " register tables are the same",
            (true, false) => " register tables are the same, but some operands change class",
        })
    }

    /// The blocks in order, the empty ones too.
    pub(super) fn blocks(&self, folding: Folding) -> [Block; 4] {
        let knows_edits = self.sides.old.origins.is_some() && self.sides.new.origins.is_some();
        let written =
            if knows_edits { "Written" } else { "Written or derived (saved tables do not tell)" };
        let verdict = if self.is_breaking() {
            "Breaking: code compiled against the old module can break"
        } else {
            "Not breaking"
        };
        [
            (written, self.statements(Part::Written, WRITTEN_PER_TOPIC, folding)),
            ("Derived", self.derived(folding)),
            ("Affected", self.affected(folding)),
            (verdict, self.hazards(folding)),
        ]
        .map(|(title, lines)| Block { title, lines })
    }

    fn derived(&self, folding: Folding) -> Vec<Line> {
        let mut lines = self.statements(Part::Derived, DERIVED_PER_TOPIC, folding);
        lines.extend(self.inferred_by_name());
        let differs = |table| {
            self.diff.changed(table).next().is_some() || !self.diff.pairings[table].is_identity()
        };
        let pressure = [Table::PressureSets, Table::Units];
        if differs(Table::Classes) && !pressure.into_iter().any(differs) {
            lines.push(Line::default().words("pressure sets stay as they are"));
        }
        match folding {
            Folding::Count => lines.extend(self.minor_tally()),
            _ => lines.extend(self.statements(Part::Minor, 0, folding)),
        }
        let counts: Vec<_> = self.renumbered().collect();
        let each = counts.iter().map(|&(table, count)| counted(count, Noun::Entry(table).forms()));
        if !counts.is_empty() {
            let verb = Forms("is", "are").of(counts.iter().map(|(_, count)| count).sum());
            let each = each.collect::<Vec<_>>().join(", ");
            lines.push(Line::default().words(format!("{each} {verb} renumbered")));
        }
        lines
    }

    fn affected(&self, folding: Folding) -> Vec<Line> {
        let mut lines = Vec::new();
        for impacts in self.impacts.chunk_by(|a, b| a.tone == b.tone) {
            let (shown, rest) = split(impacts, IMPACTS_PER_KIND, folding);
            lines.extend(shown.iter().map(|impact| Line::default().impact(impact, folding)));
            if let Some(first) = rest.first() {
                let count: usize = rest.iter().map(|impact| impact.operands.len()).sum();
                let verb = if first.tone == Tone::Lost { "no longer" } else { "now" };
                let words = format!("{count} more operands {verb} accept other registers");
                lines.push(Line::default().words(words));
            }
        }
        lines
    }

    fn hazards(&self, folding: Folding) -> Vec<Line> {
        // The parts above have the names, so a count will do.
        let line = |statement: &Statement| match statement.names.len() {
            count @ 2.. if folding == Folding::Count => Line::default()
                .words(counted(count, statement.topic.noun.forms()) + " ")
                .phrase(&statement.predicate, count, folding),
            _ => self.statement(statement, folding),
        };
        let mut lines: Vec<_> = self.part(Part::Hazard).map(line).collect();
        let refusals = self.impacts.iter().filter(|impact| impact.tone == Tone::Lost);
        let refusing: usize = refusals.map(|impact| impact.operands.len()).sum();
        if refusing > 0 {
            let operands = counted(refusing, Forms("operand accepts", "operands accept"));
            lines.push(Line::default().words(format!("{operands} fewer registers")));
        }
        if !self.diff.is_empty() && !self.is_breaking() {
            lines.push(Line::default().words("the old module's names and guarantees all remain"));
            if self.diff.lists.iter().any(|it| it.table != Table::Units && !it.added.is_empty()) {
                lines.push(Line::default().words("a match on a whole enum needs new arms"));
            }
        }
        if self.renumbered().next().is_some() {
            lines.push(Line::default().words("numbers that were stored do not carry over"));
        }
        lines
    }

    fn statements(&self, part: Part, per_topic: usize, folding: Folding) -> Vec<Line> {
        let statements: Vec<_> = self.part(part).collect();
        let mut lines = Vec::new();
        for topic in statements.chunk_by(|a, b| a.topic == b.topic) {
            let (shown, rest) = split(topic, per_topic, folding);
            lines.extend(shown.iter().map(|statement| self.statement(statement, folding)));
            if let Some(Statement { topic, .. }) = rest.first() {
                let names: Vec<_> = rest.iter().flat_map(|statement| &statement.names).collect();
                let line = Line::default().words("also, ");
                let line = line.subject(topic.noun.forms(), &names, folding);
                lines.push(line.phrase(&topic.change.summary(), names.len(), folding));
            }
        }
        lines
    }

    fn statement(&self, statement: &Statement, folding: Folding) -> Line {
        let line = match &statement.place {
            Some(place) => Line::default().place(&self.place(place, folding)),
            None => Line::default(),
        };
        line.statement(statement, folding)
    }

    /// `file:line`, with the file named from the folder of the top-level one.
    fn place(&self, Place { end, path, lines }: &Place, folding: Folding) -> String {
        let folder = self.sides[*end].file.parent().unwrap_or(Path::new(""));
        let (shown, rest) = split(lines, LINES_PER_PLACE, folding);
        let shown: Vec<_> = shown.iter().map(usize::to_string).collect();
        format!(
            "{}:{}{}{}",
            path.strip_prefix(folder).unwrap_or(path).display(),
            shown.join(","),
            if rest.is_empty() { "" } else { ",\u{2026}" },
            if *end == End::Old { " (old)" } else { "" },
        )
    }

    /// How the names of inferred classes turn over, where renames hide that.
    fn inferred_by_name(&self) -> Option<Line> {
        let count = |change| {
            let topic = Topic { noun: Noun::InferredClass, change };
            let statements = self.part(Part::Derived).filter(|it| it.topic == topic);
            statements.map(|it| it.names.len()).sum::<usize>()
        };
        let [renamed, removed, added] =
            [Change::Renamed, Change::Removed, Change::Added].map(count);
        let go = counted(removed + renamed, Forms("inferred class goes", "inferred classes go"));
        let come = counted(added + renamed, Forms("comes", "come"));
        let line = Line::default().words(format!("by name, {go} and {come}"));
        (renamed > 0 && removed + added > 0).then_some(line)
    }

    /// How many entries of each kind have minor changes.
    fn minor_tally(&self) -> Option<Line> {
        let mut tally = IndexMap::<_, IndexSet<_>>::new();
        for Statement { topic, names, .. } in self.part(Part::Minor) {
            tally.entry(topic.noun.general()).or_default().extend(names);
        }
        tally.shift_remove(&Noun::Target);
        let each = tally.iter().map(|(noun, names)| counted(names.len(), noun.forms()));
        let of_target = self.part(Part::Minor).filter_map(|statement| match statement.topic {
            Topic { noun: Noun::Target, change: Change::Field(key) } => Some(key),
            _ => None,
        });
        let each = each.chain(of_target.map(|key| format!("the {}", label(key))));
        let each = each.collect::<Vec<_>>().join(", ");
        (!each.is_empty())
            .then(|| Line::default().words(format!("look-up tables follow for {each}")))
    }
}

fn counted(count: usize, noun: Forms) -> String {
    format!("{count} {}", noun.of(count))
}

/// The items to show, and those to sum up. A summary never stands for a single item.
fn split<T>(items: &[T], most: usize, folding: Folding) -> (&[T], &[T]) {
    let folds = folding == Folding::Count && items.len() > most + 1;
    items.split_at(if folds { most } else { items.len() })
}
