//! Finds records by name, expanding as few statements as it can.

use std::cmp::Ordering;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tdreg_source::{Result, Span};

use crate::heap::Chain;
use crate::program::{Class, Item, ItemId, ItemKind, Place, redefined};
use crate::syntax::ast::{Expr, ExprKind, Name, Statement, StatementKind};
use crate::types::Type;
use crate::{Record, Records};

/// No longer piece of a name is looked for among the fragments.
const LONGEST_FRAGMENT: usize = 64;
/// About how much source there is to each named `def`. Growing the map reads every name again.
const BYTES_PER_NAME: usize = 200;

#[derive(Default)]
pub(crate) struct Names<'a> {
    known: FxHashMap<&'a str, Named<'a>>,
    /// The statements that must be expanded to learn their records' names.
    deferred: Vec<&'a Item<'a>>,
    /// For the first `indexed` of those, the text that is written in their names.
    fragments: FxHashMap<&'a str, Chain<'a, &'a Item<'a>>>,
    indexed: usize,
    /// For a class, or for none, the statements that may yield its records. The earliest is last,
    /// and is dropped once it is expanded.
    waiting: FxHashMap<Option<usize>, Vec<&'a Item<'a>>>,
}

#[derive(Clone, Copy)]
enum Named<'a> {
    /// By a plain `def` that is not expanded yet.
    Promised(&'a Item<'a>),
    Record(Record<'a>),
}

impl<'a> Names<'a> {
    /// Makes ready for more statements, which bring the source to `bytes` in all.
    pub fn prepare(&mut self, bytes: usize) {
        self.known.reserve((bytes / BYTES_PER_NAME).saturating_sub(self.known.len()));
        self.waiting.clear();
    }

    pub fn defer(&mut self, item: &'a Item<'a>) {
        self.deferred.push(item);
        self.waiting.clear();
    }

    /// Where the record with this name is defined, if that is known without any work.
    pub fn span(&self, name: &str) -> Option<Span> {
        self.known.get(name).map(|named| named.span())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &'a str> {
        self.known.keys().copied()
    }

    pub(super) fn add_anonymous(&mut self, name: &'a str, record: Record<'a>) {
        self.known.entry(name).or_insert(Named::Record(record));
    }
}

impl Named<'_> {
    fn span(self) -> Span {
        match self {
            Self::Promised(item) => match item.kind {
                ItemKind::Statement(Statement { kind: StatementKind::Def(def), .. }, _) => def.span,
                _ => unreachable!("only a `def` promises a name"),
            },
            Self::Record(record) => record.span(),
        }
    }

    fn item(self) -> ItemId {
        match self {
            Self::Promised(item) => item.id,
            Self::Record(record) => record.place().item,
        }
    }
}

impl<'a> Records<'a> {
    pub(crate) fn promise(&self, name: Name<'a>, item: &'a Item<'a>) -> Result<()> {
        let earlier = self.names.borrow_mut().known.insert(name.text, Named::Promised(item));
        earlier.map_or(Ok(()), |earlier| Err(redefined("record", name, earlier.span())))
    }

    pub(super) fn register(&self, record: Record<'a>) -> Result<()> {
        let (text, new) = (record.name(), Named::Record(record));
        match self.names.borrow_mut().known.insert(text, new) {
            None => Ok(()),
            Some(Named::Promised(item)) if item.id == new.item() => Ok(()),
            Some(old) => {
                let (first, second) =
                    if old.item() <= new.item() { (old, new) } else { (new, old) };
                Err(redefined("record", Name { text, span: second.span() }, first.span()))
            }
        }
    }

    /// The record with this name, if it comes before `place`. One that is no `ty` may be missed.
    pub(crate) fn find(
        &'a self,
        name: &str,
        place: Place,
        ty: Type<'a>,
    ) -> Result<Option<Record<'a>>> {
        self.heap.spend(1 + name.len() / crate::limits::BYTES_PER_STEP)?;
        let known = || self.names.borrow().known.get(name).copied();
        let class = if let Type::Record([class, ..]) = ty { Some(*class) } else { None };
        let mut likely = None;
        loop {
            let item = match known() {
                Some(Named::Record(record)) => {
                    return Ok(Some(record).filter(|record| record.place() < place));
                }
                Some(Named::Promised(item)) if item.id < place.item && !item.is_started() => item,
                Some(Named::Promised(..)) => return Ok(None),
                None => {
                    let Some(earliest) =
                        self.first_waiting(class).filter(|item| item.id < place.item)
                    else {
                        return Ok(None);
                    };
                    likely
                        .get_or_insert_with(|| self.likely(name, place.item))
                        .pop()
                        .unwrap_or(earliest)
                }
            };
            self.expand(item)?;
        }
    }

    fn first_waiting(&'a self, class: Option<&'a Class<'a>>) -> Option<&'a Item<'a>> {
        let names = &mut *self.names.borrow_mut();
        let waiting = match names.waiting.entry(class.map(|class| class.index)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let is_deferred = |item: &&Item<'a>| {
                    names.deferred.binary_search_by_key(&item.id, |item| item.id).is_ok()
                };
                let items = class.map_or_else(
                    || names.deferred.clone(),
                    |class| self.sources_of(class).statements,
                );
                new.insert(items.into_iter().rev().filter(is_deferred).collect())
            }
        };
        while waiting.pop_if(|item| item.is_started()).is_some() {}
        waiting.last().copied()
    }

    /// The statements before `end` that have a piece of `name` in theirs, the longest piece last.
    fn likely(&self, name: &str, end: ItemId) -> Vec<&'a Item<'a>> {
        let names = &mut *self.names.borrow_mut();
        for &item in &names.deferred[std::mem::replace(&mut names.indexed, names.deferred.len())..]
        {
            if let (ItemKind::Statement(statement, _), false) = (item.kind, item.is_started()) {
                each_fragment(statement, &mut |fragment| {
                    let items = names.fragments.entry(fragment).or_insert(Chain::EMPTY);
                    *items = items.push(&self.heap, item);
                });
            }
        }
        let name = &name[..name.floor_char_boundary(LONGEST_FRAGMENT)];
        let pieces = (1..=name.len()).flat_map(|length| {
            (0..=name.len() - length).rev().filter_map(move |at| name.get(at..at + length))
        });
        let items =
            pieces.filter_map(|piece| names.fragments.get(piece).copied()).flatten().copied();
        items.filter(|item| item.id < end && !item.is_started()).collect()
    }
}

fn each_fragment<'a>(statement: &Statement<'a>, visit: &mut dyn FnMut(&'a str)) {
    statement.children().for_each(|child| each_fragment(child, visit));
    let (StatementKind::Def(def) | StatementKind::Defm(def)) = statement.kind else { return };
    let mut rest = def.name;
    while let Some(name) = rest {
        let first: Expr<'a>;
        (first, rest) = if let ExprKind::Paste(&pair) = name.kind { pair } else { (name, None) };
        if let ExprKind::Name(text) | ExprKind::String(text) = first.kind {
            visit(text);
        }
    }
}

/// The order in which TableGen lists records by name: where a run of digits starts at one place
/// in both, the longer run is the greater.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let digits = |text: &[u8]| text[same..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let in_number = same > 0 && a[same - 1].is_ascii_digit() || digits(a) > 0 && digits(b) > 0;
    let by_length = if in_number { digits(a).cmp(&digits(b)) } else { Ordering::Equal };
    by_length.then_with(|| a.cmp(b))
}
