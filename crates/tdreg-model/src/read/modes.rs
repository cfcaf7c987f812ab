//! Hardware modes, and values that depend on them.

use tdreg_source::Result;
use tdreg_tablegen::{Record, Records};
use tdreg_tables::{Id, ModeId, PerMode};

use super::check_same_length;
use super::numbered::{Numbered, instances_by_name};
use crate::limits;

const DEFAULT_NAME: &str = "Default";
const DEFAULT_RECORD: &str = "DefaultMode";

pub(crate) struct Modes<'a> {
    /// All but the default mode, so each id is one too low.
    others: Numbered<'a, ModeId>,
}

impl<'a> Modes<'a> {
    pub(super) fn read(records: &'a Records<'a>) -> Result<Self> {
        let mut others = instances_by_name(records, "HwMode", limits::HW_MODES)?;
        others.retain(|mode| mode.name() != DEFAULT_RECORD);
        if let Some(mode) = others.iter().find(|mode| mode.name() == DEFAULT_NAME) {
            let message = format!("`{mode}` is what the tables call `{DEFAULT_RECORD}`");
            return Err(mode.error("mode-name", message).help("give this mode another name"));
        }
        Ok(Self { others: Numbered::new(others, "HwMode") })
    }

    pub fn names(&self) -> PerMode<String> {
        let others = self.others.records.iter().map(|mode| mode.name());
        std::iter::once(DEFAULT_NAME).chain(others).map(str::to_owned).collect()
    }

    fn id(&self, mode: Record<'a>) -> Option<ModeId> {
        match mode.name() {
            DEFAULT_RECORD => Some(ModeId::DEFAULT),
            _ => self.others.id(mode).map(|id| ModeId::at(id.position() + 1)),
        }
    }

    /// The `Objects` of a `HwModeSelect` in each mode. A mode that it lacks gets the default one's.
    pub fn select(&self, select: Record<'a>) -> Result<PerMode<Option<Record<'a>>>> {
        let (modes, objects): (Vec<Record>, Vec<Record>) =
            (select.get("Modes")?, select.get("Objects")?);
        check_same_length(select, [("Modes", modes.len()), ("Objects", objects.len())])?;
        let mut selected = self.all(None);
        for (mode, object) in modes.into_iter().zip(objects) {
            let id = self.id(mode).ok_or_else(|| {
                select.error("wrong-record", format!("`{mode}` is not a `HwMode`"))
            })?;
            selected[id].get_or_insert(object);
        }
        Ok(selected.iter().map(|object| object.or(selected[ModeId::DEFAULT])).collect())
    }

    /// What the `HwModeSelect` in `owner`'s `field` selects, which is nothing if there is none.
    pub(super) fn select_field(
        &self,
        owner: Record<'a>,
        field: &str,
    ) -> Result<PerMode<Option<Record<'a>>>> {
        owner.try_get(field)?.map_or_else(|| Ok(self.all(None)), |select| self.select(select))
    }

    /// The same value in every mode.
    pub(super) fn all<T: Clone>(&self, value: T) -> PerMode<T> {
        vec![value; self.others.records.len() + 1].into()
    }
}
