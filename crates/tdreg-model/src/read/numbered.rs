//! Records with the ids of their entries.

use rustc_hash::FxHashMap;
use tdreg_source::Result;
use tdreg_tablegen::{Record, Records, natural_order};
use tdreg_tables::{Id, List};

use super::or_default;
use crate::limits;

/// The records of one TableGen class, each with an id.
#[derive(Clone)]
pub(crate) struct Numbered<'a, I> {
    pub records: List<I, Record<'a>>,
    ids: FxHashMap<Record<'a>, I>,
    class: &'static str,
}

impl<'a, I: Id> Numbered<'a, I> {
    /// Numbers `records` in the order given.
    pub(super) fn new(records: Vec<Record<'a>>, class: &'static str) -> Self {
        let records = List::from(records);
        let ids = records.entries().map(|(id, &record)| (record, id)).collect();
        Self { records, ids, class }
    }

    /// Numbers the instances of `class` in the order of their names.
    pub(super) fn by_name(
        records: &'a Records<'a>,
        class: &'static str,
        limit: usize,
    ) -> Result<Self> {
        Ok(Self::new(instances_by_name(records, class, limit)?, class))
    }

    pub fn id(&self, record: Record<'a>) -> Option<I> {
        self.ids.get(&record).copied()
    }

    /// The id of a record that `owner` mentions.
    pub(super) fn require(&self, owner: Record<'a>, record: Record<'a>) -> Result<I> {
        self.id(record).ok_or_else(|| {
            let message = format!("in `{owner}`, `{record}` is not a `{}`", self.class);
            owner.error("wrong-record", message)
        })
    }

    /// The ids of the records in a list of `owner`'s.
    pub(super) fn list(&self, owner: Record<'a>, field: &str) -> Result<Vec<I>> {
        let records: Vec<Record> = or_default(owner, field)?;
        records.into_iter().map(|record| self.require(owner, record)).collect()
    }
}

/// The instances of `class` in the order of their names, if there are at most `limit`.
pub(super) fn instances_by_name<'a>(
    records: &'a Records<'a>,
    class: &str,
    limit: usize,
) -> Result<Vec<Record<'a>>> {
    let mut instances = instances(records, class, limit)?;
    // LLVM numbers anonymous records as it meets them, so these keep the order that they have.
    let name =
        |record: &Record<'a>| if record.is_anonymous() { "anonymous_0" } else { record.name() };
    instances.sort_by(|a, b| natural_order(name(a), name(b)));
    Ok(instances)
}

/// The instances of `class` in the order of their definitions, if there are at most `limit`.
pub(super) fn instances<'a>(
    records: &'a Records<'a>,
    class: &str,
    limit: usize,
) -> Result<Vec<Record<'a>>> {
    let instances = records.instances(class)?;
    match instances.get(limit) {
        Some(record) => {
            Err(limits::exceeded(limit, &format!("`{class}` records")).at(record.span()))
        }
        None => Ok(instances),
    }
}
