//! Finds the records of a class, expanding only the statements that can yield one.

use std::ops::Range;

use rustc_hash::FxHashSet;
use tdreg_source::Result;

use crate::program::{Class, Item, ItemId, Place, User};
use crate::{Record, Records};

/// Where records of one class can come from.
pub(super) struct Sources<'a> {
    /// The statements that may define one, in order.
    pub statements: Vec<&'a Item<'a>>,
    /// Whatever may instantiate one inline, itself or through what it uses, in order.
    hosts: Vec<ItemId>,
}

impl<'a> Records<'a> {
    pub(crate) fn instances_before(
        &'a self,
        class: &'a Class<'a>,
        place: Place,
    ) -> Result<Vec<Record<'a>>> {
        let Sources { statements, hosts } = self.sources_of(class);
        let mut records = Vec::new();
        for item in statements.into_iter().take_while(|item| Place::before(item.id) < place) {
            self.append_records(item, &mut records)?;
        }
        if !hosts.is_empty() {
            for &host in hosts.iter().take_while(|&&host| host < place.item) {
                self.check_item(self.item(host))?;
            }
            let is_host = |class: &Class<'a>| hosts.binary_search(&class.declared).is_ok();
            self.check_inline(0, |record| {
                record.place() < Place::before(place.item) && is_host(record.0.classes[0])
            })?;
            records.extend(&self.inline.borrow().all);
        }
        self.heap.spend(records.len())?;
        records.retain(|record: &Record<'a>| {
            record.place() < place && class.covers_any(record.0.classes)
        });
        // Only the inline instances are out of order, which a merging sort makes use of.
        records.sort();
        Ok(records)
    }

    /// The records that these items define, in order.
    pub(crate) fn records_of(&'a self, items: Range<ItemId>) -> Result<Vec<Record<'a>>> {
        let mut records = Vec::new();
        for item in (items.start.0..items.end.0).map(|id| self.item(ItemId(id))) {
            self.append_records(item, &mut records)?;
        }
        Ok(records)
    }

    fn append_records(&'a self, item: &'a Item<'a>, records: &mut Vec<Record<'a>>) -> Result<()> {
        self.expand(item)?;
        let start = records.len();
        records.extend(item.records.get());
        records[start..].reverse();
        Ok(())
    }

    pub(super) fn sources_of(&self, class: &'a Class<'a>) -> Sources<'a> {
        let heirs = reach(vec![User::Class(class)], false);
        let inline_users = heirs.iter().flat_map(|heir| heir.uses()).filter(|usage| usage.inline);
        let hosts = reach(inline_users.map(|usage| usage.user).collect(), true);
        let statement = |heir| if let User::Item(item) = heir { Some(item) } else { None };
        Sources {
            statements: heirs.into_iter().filter_map(statement).collect(),
            hosts: hosts.into_iter().map(User::item).collect(),
        }
    }
}

/// `start` and all that use them, directly or not, in order.
fn reach(mut pending: Vec<User<'_>>, through_inline: bool) -> Vec<User<'_>> {
    let (mut seen, mut reached) = (FxHashSet::default(), Vec::new());
    while let Some(user) = pending.pop() {
        if seen.insert(user.item()) {
            reached.push(user);
            pending.extend(
                user.uses().filter(|usage| through_inline || !usage.inline).map(|usage| usage.user),
            );
        }
    }
    reached.sort_unstable_by_key(|user| user.item());
    reached
}
