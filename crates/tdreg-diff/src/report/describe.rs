//! Puts the change of one value into words.

use std::iter;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tdreg_json::Value;

use super::phrase::{Change, Phrase, Tone, label};
use crate::Diff;
use crate::both::{Both, End};
use crate::diff::Field;

/// The keys whose lists hold a value for each hardware mode.
const PER_MODE: [&str; 5] = ["size", "spill_size", "spill_align", "value_types", "offset"];

/// With more moves than this, a new order is told only by what moves.
const MOVES_TOLD: usize = 2;

/// Two lists of names or values.
#[derive(PartialEq)]
pub(super) struct Lists(pub Both<Vec<String>>);

impl Lists {
    /// The items that only side `end` has.
    pub fn only(&self, end: End) -> Vec<&str> {
        self.select(end, false).into_iter().collect()
    }

    /// "loses A and gains B", if anything comes or goes.
    pub fn turnover(&self) -> Option<Phrase> {
        let lost = (Phrase::verb("loses ", "lose "), Tone::Lost, self.only(End::Old));
        let gained = (Phrase::verb("gains ", "gain "), Tone::Gained, self.only(End::New));
        let moves = [lost, gained].into_iter().filter(|(_, _, names)| !names.is_empty());
        Phrase::all(moves.map(|(verb, tone, names)| verb.names(tone, names)))
    }

    /// "moves A, B after C", if the items that stay change places. As few as possible are said to move.
    pub fn reordering(&self) -> Option<Phrase> {
        let Both { old, new } = Both::from_fn(|end| self.select(end, true));
        let ranks = Vec::from_iter(new.iter().filter_map(|it| old.get_index_of(it)));
        let stays = longest_ascent(&ranks);
        let places = Vec::from_iter(0..new.len());
        let runs = places.chunk_by(|&a, &b| stays[a] == stays[b]).filter(|run| !stays[run[0]]);
        let runs: Vec<_> = runs.collect();
        let names = |phrase: Phrase, run: &[usize]| {
            phrase.names(Tone::Neutral, run.iter().map(|&at| new[at]))
        };
        if runs.len() > MOVES_TOLD {
            return Some(names(Phrase::verb("reorders ", "reorder "), &runs.concat()));
        }
        Phrase::all(runs.into_iter().map(|run| {
            let moves = names(Phrase::verb("moves ", "move "), run);
            match run[0].checked_sub(1) {
                Some(before) => names(moves.words(" after "), &[before]),
                None => moves.words(" to the front"),
            }
        }))
    }

    pub fn change(&self) -> Option<Phrase> {
        Phrase::all(self.turnover().into_iter().chain(self.reordering()))
    }

    /// Each item once: pointer types repeat among value types.
    fn select(&self, end: End, shared: bool) -> IndexSet<&str, FxBuildHasher> {
        let others: FxHashSet<_> = self.0[end.other()].iter().collect();
        self.0[end].iter().filter(|it| others.contains(it) == shared).map(|it| &**it).collect()
    }
}

/// Which of `ranks` make up a longest ascending subsequence.
fn longest_ascent(ranks: &[usize]) -> Vec<bool> {
    // For each length, where the subsequence with the lowest last rank ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::new();
    for (at, &rank) in ranks.iter().enumerate() {
        let length = ends.partition_point(|&end| ranks[end] <= rank);
        previous.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = at,
            None => ends.push(at),
        }
    }
    let mut chosen = vec![false; ranks.len()];
    iter::successors(ends.last().copied(), |&at| previous[at]).for_each(|at| chosen[at] = true);
    chosen
}

impl Diff<'_> {
    /// What happens to `field`, as in "changes its encoding from 1 to 2".
    pub(super) fn describe(&self, field: &Field) -> Phrase {
        let within = |phrase: Phrase| {
            phrase.then(Phrase::verb(" in its ", " in their ")).words(label(field.key))
        };
        let changes = Vec::from_iter(self.lists(field));
        if let [lists, in_other_modes @ ..] = &changes[..]
            && in_other_modes.iter().all(|other| other == lists)
            && let Some(change) = lists.change()
        {
            return if field.key == "order" { change } else { within(change) };
        }
        let Both { old, new } = self.texts(field);
        let summary = Change::Field(field.key).summary();
        if old == new {
            return summary;
        }
        summary.words(" from ").names(Tone::Lost, [old]).words(" to ").names(Tone::Gained, [new])
    }

    /// Whether `field` differs only because there are more or fewer hardware modes.
    pub(super) fn only_follows_modes(&self, field: &Field) -> bool {
        let same = |values: &Both<&Value>| self.pairings.same(values.old, values.new);
        self.by_mode(field).is_some_and(|modes| modes.iter().all(same))
    }

    /// The values as lists of items, if they are collections of names. A field that has a value for
    /// each mode gives those that differ.
    pub(super) fn lists(&self, field: &Field) -> impl Iterator<Item = Lists> {
        let differ = |values: &Both<&Value>| !self.pairings.same(values.old, values.new);
        let all = match self.by_mode(field) {
            Some(modes) => modes.into_iter().filter(differ).collect(),
            None => vec![field.values.as_ref()],
        };
        let items = |values: Both<&Value>| Both::from_fn(|end| self.items(end, values[end])).zip();
        all.into_iter().filter_map(items).map(Lists)
    }

    /// The values for each mode that both sides have, if `field` has one for each mode.
    fn by_mode<'f, 't>(&self, field: &'f Field<'t>) -> Option<Vec<Both<&'f Value<'t>>>> {
        let Both { old: Value::List(old), new: Value::List(new) } = &field.values else {
            return None;
        };
        let modes = self.tables.map(|tables| &tables.hw_modes);
        let shared = modes.old.iter().zip(old).filter_map(|(mode, old)| {
            Some(Both { old, new: new.get(modes.new.iter().position(|it| it == mode)?)? })
        });
        PER_MODE.contains(&field.key).then(|| shared.collect())
    }

    fn texts(&self, field: &Field) -> Both<String> {
        Both::from_fn(|end| match &field.values[end] {
            Value::List(items) if items.len() == 1 => self.text(end, &items[0]),
            Value::List(items) if PER_MODE.contains(&field.key) => {
                if items.array_windows().all(|[a, b]| a == b) {
                    return items.first().map(|it| self.text(end, it)).unwrap_or_default();
                }
                let modes = self.tables[end].hw_modes.iter().zip(items);
                let each = modes.map(|(mode, it)| format!("{mode}: {}", self.text(end, it)));
                format!("{{{}}}", each.collect::<Vec<_>>().join(", "))
            }
            value => self.text(end, value),
        })
    }

    fn items(&self, end: End, value: &Value) -> Option<Vec<String>> {
        // Lists of these are looked up by position.
        let is_scalar = |it: &Value| matches!(it, Value::Null | Value::Int(_) | Value::Lanes(_));
        match value {
            Value::List(items) if !items.iter().any(is_scalar) => {
                Some(items.iter().map(|item| self.text(end, item)).collect())
            }
            Value::Set(set) => Some(set.iter().map(|&it| self.name(end, it).into()).collect()),
            Value::Map(map) => {
                let entry = |(key, it): &(_, _)| {
                    format!("{}: {}", self.name(end, *key), self.text(end, it))
                };
                Some(map.iter().map(entry).collect())
            }
            _ => None,
        }
    }

    fn text(&self, end: End, value: &Value) -> String {
        let folded = |items: Vec<String>| {
            let runs = tdreg_tables::fold(items.iter().map(String::as_str));
            runs.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        };
        match value {
            Value::Null => "none".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text("") => "\"\"".into(),
            Value::Text(text) => (*text).into(),
            Value::Lanes(lanes) => format!("{:#x}", lanes.0),
            Value::Ref(entry) => self.name(end, *entry).into(),
            Value::Object(fields) => {
                let fields =
                    fields.iter().map(|(key, it)| format!("{key}: {}", self.text(end, it)));
                format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
            }
            Value::List(items) => match self.items(end, value) {
                Some(names) => format!("[{}]", folded(names)),
                None => {
                    let items = items.iter().map(|item| self.text(end, item));
                    format!("[{}]", items.collect::<Vec<_>>().join(", "))
                }
            },
            Value::Set(_) | Value::Map(_) => {
                format!("[{}]", folded(self.items(end, value).unwrap_or_default()))
            }
        }
    }
}
