//! Makes records, and names the anonymous ones.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;
use tdreg_source::{Result, Span};

use super::record::{Data, Definition, Origin, Record};
use crate::lower::Instance;
use crate::program::{Class, Place};
use crate::{Records, Value, limits};

/// The records that are written as `Class<1>`. Equal uses share one.
#[derive(Default)]
pub(super) struct InlineRecords<'a> {
    by_call: FxHashMap<(usize, &'a [u32], &'a [Value<'a>]), Record<'a>>,
    pub all: Vec<Record<'a>>,
}

impl<'a> Records<'a> {
    pub(crate) fn define(
        &'a self,
        name: Option<&'a str>,
        definition: Definition<'a>,
        place: Place,
    ) -> Result<Record<'a>> {
        let added = definition
            .expansions
            .flat_map(|expansion| expansion.site.parents)
            .map(|parent| parent.class);
        let mut classes = definition.site.classes;
        self.heap.spend(definition.expansions.count())?;
        if added.clone().next().is_some() {
            classes = self.heap.slice(&Vec::from_iter(classes.iter().copied().chain(added)));
        }
        let record = self.new_record(classes, Origin::Def(definition), place);
        if let Some(name) = name {
            record.0.name.get_or_init(|| name);
            self.register(record)?;
        }
        Ok(record)
    }

    pub(crate) fn instantiate(
        &'a self,
        instance: &'a Instance<'a>,
        arguments: &[Value<'a>],
        place: Place,
        span: Span,
    ) -> Result<Record<'a>> {
        let (class, slots) = (instance.class, instance.slots);
        if let Some(record) = find(&self.inline.borrow().by_call, (class.index, slots, arguments)) {
            record.0.place.set(record.place().min(place));
            return Ok(record);
        }
        self.count_record()?;
        let arguments = self.heap.slice(arguments);
        let record =
            self.new_record(class.alone(), Origin::Inline(instance, arguments, span), place);
        let mut inline = self.inline.borrow_mut();
        inline.by_call.insert((class.index, slots, arguments), record);
        inline.all.push(record);
        Ok(record)
    }

    pub(crate) fn count_record(&self) -> Result<()> {
        self.count.set(self.count.get() + 1);
        if self.count.get() > limits::RECORDS {
            Err(limits::exceeded("the number of records", limits::RECORDS))
        } else {
            Ok(())
        }
    }

    /// A name that does not depend on what else has been evaluated: from its place for a `def`, and
    /// from its class and arguments for an inline instance.
    pub(super) fn name_anonymous(&self, record: Record<'a>) -> &'a str {
        let name = self.heap.str(&match record.0.origin {
            Origin::Def(_) => record.place().anonymous_name(),
            Origin::Inline(instance, arguments, _) => {
                self.name_arguments(arguments);
                format!(
                    "anonymous_{}",
                    digest(&format!("{}{:?}{arguments:?}", instance.class.name, instance.slots))
                )
            }
        });
        self.names.borrow_mut().add_anonymous(name, record);
        name
    }

    /// Names the inline instances in `arguments`, innermost first, as a chain of them can be longer
    /// than the stack is deep.
    fn name_arguments(&self, arguments: &[Value<'a>]) {
        let mut pending = Vec::from_iter(arguments.iter().map(|&value| (value, false)));
        while let Some((value, is_ready)) = pending.pop() {
            let parts = match value {
                Value::Record(record) if is_ready => {
                    record.name();
                    continue;
                }
                Value::Record(Record(Data {
                    origin: Origin::Inline(_, arguments, _),
                    name,
                    ..
                })) if name.get().is_none() => {
                    pending.push((value, true));
                    arguments.to_vec()
                }
                _ => value.parts(),
            };
            pending.extend(parts.into_iter().map(|part| (part, false)));
        }
    }

    fn new_record(
        &'a self,
        classes: &'a [&'a Class<'a>],
        origin: Origin<'a>,
        place: Place,
    ) -> Record<'a> {
        let (name, layout) = (OnceCell::new(), OnceCell::new());
        Record(self.heap.alloc(Data {
            records: self,
            name,
            place: Cell::new(place),
            classes,
            origin,
            layout,
            is_opened: Cell::new(false),
            is_checked: Cell::new(false),
        }))
    }
}

impl Place {
    /// Places stay in order when their names are sorted with [`crate::natural_order`].
    pub fn anonymous_name(self) -> String {
        const PER_ITEM: u64 = 10_u64.pow(limits::RECORDS.ilog10() + 1);
        format!("anonymous_{}", u64::from(self.item.0) * PER_ITEM + u64::from(self.serial))
    }
}

/// Looks up a key that borrows for less long than those in the map.
fn find<K: Eq + std::hash::Hash, V: Copy>(map: &FxHashMap<K, V>, key: K) -> Option<V> {
    map.get(&key).copied()
}

/// FNV-1a, which unlike the standard hashers is the same on every machine and release. The top bit
/// keeps it clear of the numbers that places give.
fn digest(text: &str) -> u64 {
    1 << 63
        | text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
}
