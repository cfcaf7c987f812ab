//! Which entry of the old tables is which entry of the new ones.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Index;

use rustc_hash::FxHashMap;
use tdreg_json::{Entries, Ref, Value};
use tdreg_tables::{ClassId, Id, PressureSetId, Tables};

use super::Table;
use crate::both::{Both, End};

/// The pairs of one list. Entries are given by their positions.
#[derive(Default)]
pub(crate) struct Pairing<'t> {
    pub names: Both<Vec<Cow<'t, str>>>,
    twins: Both<Vec<Option<usize>>>,
}

/// The pairs of every list.
#[derive(Default)]
pub(crate) struct Pairings<'t>([Pairing<'t>; Table::ALL.len()]);

impl<'t> Pairing<'t> {
    fn by_name(names: Both<Vec<Cow<'t, str>>>) -> Self {
        let twins = names.as_ref().map(|names| vec![None; names.len()]);
        let mut pairing = Self { names, twins };
        let pairs = pairing.match_rest(|end, at| Some(&*pairing.names[end][at]));
        pairing.extend(pairs);
        pairing
    }

    /// The entry of the other side that entry `at` of side `end` is paired with.
    #[inline]
    pub fn twin(&self, end: End, at: usize) -> Option<usize> {
        self.twins[end][at]
    }

    /// The pairs, in the order of the new side.
    pub fn pairs(&self) -> impl Iterator<Item = Both<usize>> {
        self.twins.new.iter().enumerate().filter_map(|(new, &old)| Some(Both { old: old?, new }))
    }

    /// The entries that only side `end` has.
    pub fn only(&self, end: End) -> impl Iterator<Item = usize> {
        self.twins[end].iter().enumerate().filter(|(_, twin)| twin.is_none()).map(|(at, _)| at)
    }

    pub fn renamed(&self) -> impl Iterator<Item = Both<usize>> {
        self.pairs().filter(|&at| !self.keeps_name(at))
    }

    /// How many names stand for another number than before.
    pub fn renumbered(&self) -> usize {
        self.pairs().filter(|&at| at.old != at.new && self.keeps_name(at)).count()
    }

    /// Whether both sides have the same names in the same order.
    pub fn is_identity(&self) -> bool {
        self.names.old == self.names.new
    }

    /// The name that the entry has on the new side, or else on its own.
    pub fn latest_name(&self, end: End, at: usize) -> &str {
        match (end, self.twin(end, at)) {
            (End::Old, Some(new)) => &self.names.new[new],
            _ => &self.names[end][at],
        }
    }

    fn keeps_name(&self, at: Both<usize>) -> bool {
        self.names.old[at.old] == self.names.new[at.new]
    }

    /// Pairs up the entries left over whose `key` occurs once on each side.
    fn match_rest<K: Hash + Eq>(&self, key: impl Fn(End, usize) -> Option<K>) -> Vec<Both<usize>> {
        let Both { old, new } = Both::from_fn(|end| {
            let mut unique = FxHashMap::default();
            for (key, at) in self.only(end).filter_map(|at| Some((key(end, at)?, at))) {
                unique.entry(key).and_modify(|first| *first = None).or_insert(Some(at));
            }
            unique
        });
        old.into_iter().filter_map(|(key, old)| Both { old, new: *new.get(&key)? }.zip()).collect()
    }

    fn extend(&mut self, pairs: Vec<Both<usize>>) {
        for Both { old, new } in pairs {
            (self.twins.old[old], self.twins.new[new]) = (Some(new), Some(old));
        }
    }
}

impl<'t> Pairings<'t> {
    pub(super) fn new(tables: Both<&'t Tables>, lists: &[(Table, Both<Entries<'t>>)]) -> Self {
        let mut pairings = Self::default();
        for (table, entries) in lists {
            let names = Both::from_fn(|end| table.names(tables[end], &entries[end]));
            pairings.0[*table as usize] = Pairing::by_name(names);
        }
        pairings.find_renames(tables);
        pairings
    }

    /// Whether two values mean the same, whatever numbers their references have.
    pub fn same(&self, old: &Value, new: &Value) -> bool {
        let same_ref = |old, new| self.to_new(old) == Some(Table::locate(new));
        match (old, new) {
            (&Value::Ref(old), &Value::Ref(new)) => same_ref(old, new),
            (Value::List(old), Value::List(new)) => all_pairs(old, new, |a, b| self.same(a, b)),
            (Value::Object(old), Value::Object(new)) => {
                all_pairs(old, new, |a, b| a.0 == b.0 && self.same(&a.1, &b.1))
            }
            (Value::Set(old), Value::Set(new)) => {
                all_pairs(&self.in_new_order(old, |&it| it), new, |&&a, &b| same_ref(a, b))
            }
            (Value::Map(old), Value::Map(new)) => {
                let old = self.in_new_order(old, |(key, _)| *key);
                all_pairs(&old, new, |a, b| same_ref(a.0, b.0) && self.same(&a.1, &b.1))
            }
            _ => old == new,
        }
    }

    /// What is left of `value` without the entries that come, go or are renamed, if anything is.
    pub fn lasting<'v>(&self, end: End, value: &Value<'v>) -> Option<Value<'v>> {
        fn any<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
            Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
        }
        let lasts = |&entry: &Ref| {
            let (table, at) = Table::locate(entry);
            let Pairing { names, twins } = &self[table];
            twins[end][at].is_some_and(|twin| names[end.other()][twin] == names[end][at])
        };
        match value {
            Value::Ref(entry) => lasts(entry).then_some(Value::Ref(*entry)),
            Value::Set(set) => any(set.iter().copied().filter(lasts)).map(Value::Set),
            Value::List(items) => {
                any(items.iter().filter_map(|item| self.lasting(end, item))).map(Value::List)
            }
            Value::Map(map) => {
                let map = map.iter().filter(|(key, _)| lasts(key));
                any(map.filter_map(|(key, it)| Some((*key, self.lasting(end, it)?))))
                    .map(Value::Map)
            }
            Value::Object(fields) => {
                let field = |(key, it): &(_, Value<'v>)| match it {
                    Value::List(items) if items.is_empty() => Some((*key, it.clone())),
                    _ => Some((*key, self.lasting(end, it)?)),
                };
                fields.iter().map(field).collect::<Option<_>>().map(Value::Object)
            }
            _ => Some(value.clone()),
        }
    }

    #[inline]
    fn to_new(&self, old: Ref) -> Option<(Table, usize)> {
        let (table, at) = Table::locate(old);
        Some((table, self[table].twin(End::Old, at)?))
    }

    fn in_new_order<'a, T>(&self, old: &'a [T], key: impl Fn(&T) -> Ref) -> Vec<&'a T> {
        let mut items: Vec<_> = old.iter().collect();
        items.sort_by_key(|item| self.to_new(key(item)).map(|(_, at)| at));
        items
    }

    /// Inferred classes and pressure sets are named after other classes, so their names change
    /// for no reason of their own. What they hold tells which is which.
    fn find_renames(&mut self, tables: Both<&Tables>) {
        let class = |end, at| &tables[end].classes[ClassId::at(at)];
        let contents = |pairings: &Self, end, at| {
            let members = class(end, at).order.iter().map(|member| member.position());
            let size = class(end, at).layout.first().map(|it| (it.spill_size, it.spill_align));
            (pairings.shared(Table::Registers, end, members), size)
        };
        self.match_rest(Table::Classes, |pairings, end, at| {
            let contents = contents(pairings, end, at);
            (contents.0.len() == class(end, at).order.len()).then_some(contents)
        });
        // Registers that come or go change what such a class holds, but not what it stands for.
        self.match_rest(Table::Classes, |pairings, end, at| {
            let contents = contents(pairings, end, at);
            (class(end, at).inferred && !contents.0.is_empty()).then_some(contents)
        });
        self.match_rest(Table::PressureSets, |pairings, end, at| {
            let units = tables[end].units.iter().enumerate();
            let units =
                units.filter(|(_, unit)| unit.pressure_sets.contains(&PressureSetId::at(at)));
            let units = pairings.shared(Table::Units, end, units.map(|(at, _)| at));
            (!units.is_empty()).then_some(units)
        });
    }

    fn match_rest<K: Hash + Eq>(
        &mut self,
        table: Table,
        key: impl Fn(&Self, End, usize) -> Option<K>,
    ) {
        let pairs = self[table].match_rest(|end, at| key(self, end, at));
        self.0[table as usize].extend(pairs);
    }

    /// The new positions of those of `entries` that both sides have, ascending.
    fn shared(&self, table: Table, end: End, entries: impl Iterator<Item = usize>) -> Vec<usize> {
        let position =
            |at| self[table].twin(end, at).map(|twin| if end == End::New { at } else { twin });
        let mut shared: Vec<_> = entries.filter_map(position).collect();
        shared.sort_unstable();
        shared
    }
}

impl<'t> Index<Table> for Pairings<'t> {
    type Output = Pairing<'t>;

    #[inline]
    fn index(&self, table: Table) -> &Pairing<'t> {
        &self.0[table as usize]
    }
}

fn all_pairs<A, B>(old: &[A], new: &[B], same: impl Fn(&A, &B) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new))
}
