//! Asks for everything, so that every error is found.

use std::ops::Range;

use tdreg_source::Result;

use super::assistant::Progress;
use crate::lower::Code;
use crate::program::{Body, Field, Item, ItemId, ItemKind, Plan};
use crate::{Record, Records};

impl<'a> Records<'a> {
    /// Checks every class and multiclass, and computes every field of every record. The error, if
    /// there is one, is that of the earliest statement.
    pub fn evaluate_all(&'a self) -> Result<()> {
        self.evaluate_all_after(|| Ok(()))
    }

    /// Does `work` and then [`Self::evaluate_all`], which another thread starts on meanwhile. Files
    /// that `work` includes are left out.
    pub fn evaluate_all_after<T>(&'a self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let items = self.unchecked.get()..self.next_item();
        self.with_assistant(items.end.0 - items.start.0, |progress| {
            let result = work()?;
            self.check_items(items.clone(), progress)?;
            self.unchecked.set(items.end);
            Ok(result)
        })
    }

    pub(super) fn check_items(&'a self, items: Range<ItemId>, progress: &Progress) -> Result<()> {
        let mut inline = 0;
        for item in (items.start.0..items.end.0).map(|id| self.item(ItemId(id))) {
            // Even where the assistant has been, a name may clash with one that it has not seen.
            if progress.claim(item.id) {
                self.check_item(item)?
            } else {
                self.expand(item)?
            }
            inline = self.check_inline(inline, |record| record.place().item <= item.id)?;
        }
        // This takes in those that an earlier question made for a later statement.
        self.check_inline(0, |_| true).map(drop)
    }

    pub(super) fn check_item(&'a self, item: &'a Item<'a>) -> Result<()> {
        if item.is_checked.replace(true) {
            return Ok(());
        }
        match item.kind {
            ItemKind::Value(code) => self.check_codes([code]),
            ItemKind::Class(class) => self.check_body(self.class_body(class, item.id)?),
            ItemKind::Multiclass(multiclass) => {
                self.check_plans(self.multiclass_plans(multiclass)?.0)
            }
            ItemKind::Statement(..) => {
                let records = self.records_of(item.id..ItemId(item.id.0 + 1))?;
                self.check_plans(item.plans.get().unwrap_or_default())?;
                records.into_iter().try_for_each(|record| self.check_record(record))
            }
        }
    }

    /// Checks the `wanted` inline instances from number `start` on, and those that they lead to.
    /// Returns how many there are in all.
    pub(super) fn check_inline(
        &'a self,
        start: usize,
        wanted: impl Fn(Record<'a>) -> bool,
    ) -> Result<usize> {
        let all = (start..).map_while(|index| self.inline.borrow().all.get(index).copied());
        all.filter(|&record| wanted(record)).try_for_each(|record| self.check_record(record))?;
        Ok(self.inline.borrow().all.len())
    }

    fn check_record(&'a self, record: Record<'a>) -> Result<()> {
        if record.0.is_checked.replace(true) {
            return Ok(());
        }
        record.open()?;
        let body = record.body()?;
        for layer in body.layers() {
            let unsettled =
                self.unsettled(layer).map_err(|error| record.trace_definition(error))?;
            self.heap.spend(1 + unsettled.len()).map_err(|error| error.at(record.span()))?;
            for &field in unsettled.iter().filter(|field| body.has(field, layer)) {
                record.read(field)?;
            }
        }
        Ok(())
    }

    fn unsettled(&'a self, body: &'a Body<'a>) -> Result<&'a [&'a Field<'a>]> {
        if let Some(fields) = body.unsettled.get() {
            return Ok(fields);
        }
        let mut fields = smallvec::SmallVec::<[_; 32]>::new();
        for field in body.fields {
            if self.settled(field)?.is_none() {
                fields.push(field);
            }
        }
        Ok(body.unsettled.get_or_init(|| self.heap.slice(&fields)))
    }

    fn check_plans(&'a self, plans: &'a [Plan<'a>]) -> Result<()> {
        plans.iter().try_for_each(|plan| match *plan {
            Plan::Value(code) => self.check_codes([code]),
            Plan::Effect(effect) => self.check_codes(effect.codes()),
            Plan::Def(site) => {
                self.check_codes(site.name).and_then(|()| self.check_body(self.def_body(site)?))
            }
            Plan::Defm(site) => {
                let calls = site.calls.iter().map(|call| call.arguments);
                let arguments = calls.chain(site.parents.iter().map(|parent| parent.arguments));
                self.check_codes(arguments.flatten().flatten().copied().chain([site.name]))
            }
            Plan::Foreach { values, body, .. } => {
                self.check_codes([values]).and_then(|()| self.check_plans(body))
            }
            Plan::If { condition, then, otherwise } => {
                self.check_codes([condition])?;
                self.check_plans(then)?;
                self.check_plans(otherwise)
            }
        })
    }

    fn check_body(&'a self, body: &'a Body<'a>) -> Result<()> {
        self.check_codes(body.codes.iter().copied())?;
        body.bit_assignments
            .iter()
            .try_for_each(|assignment| self.assigned_bits(assignment).map(drop))
    }

    fn check_codes(&'a self, codes: impl IntoIterator<Item = &'a Code<'a>>) -> Result<()> {
        codes.into_iter().try_for_each(|code| self.lower(code).map(drop))
    }
}
