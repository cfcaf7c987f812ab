//! Reads records into a [`Description`].
//!
//! Every release of LLVM from 13 on is read by the same code: a field that a release lacks takes
//! the value that later releases give it by default.

mod classes;
mod groups;
mod indices;
mod modes;
mod numbered;
mod order;
mod registers;
mod roster;
mod tuples;
mod value_types;

use tdreg_source::Result;
use tdreg_tablegen::sets::{Operand, Sets};
use tdreg_tablegen::{FromValue, Record, Records, Value};
use tdreg_tables::{ClassId, IndexId, RegId};

use crate::description::Description;
use crate::{Origins, SetId, limits};
use modes::Modes;
use numbered::Numbered;
use roster::Roster;

/// The code of the error for a description without a register class.
pub const NO_CLASSES: &str = "no-classes";

/// The records behind a description.
pub(crate) struct Reader<'a> {
    pub modes: Modes<'a>,
    pub indices: Numbered<'a, IndexId>,
    pub registers: Roster<'a>,
    pub classes: Numbered<'a, ClassId>,
    pub sets: Sets<'a, RegId>,
    /// Of the registers, the written classes and the callee-saved sets.
    pub origins: Origins,
}

pub(crate) fn description<'a>(records: &'a Records<'a>) -> Result<(Description, Reader<'a>)> {
    let modes = Modes::read(records)?;
    let indices = Numbered::by_name(records, "SubRegIndex", limits::SUB_REG_INDICES)?;
    let classes = Numbered::by_name(records, "RegisterClass", limits::CLASSES)?;
    let mut sets = Sets::default();
    let (registers, written) = Roster::read(records, &indices, &classes, &mut sets)?;
    let origins = Origins { registers: written.origins, ..Origins::default() };
    let mut reader = Reader { modes, indices, registers, classes, sets, origins };
    let description = Description {
        registers: written.registers,
        register_spans: reader.origins.registers.iter().map(|origin| origin.span).collect(),
        aliases: written.aliases,
        indices: indices::read(&reader)?,
        classes: classes::read(records, &mut reader)?,
        callee_saved: groups::callee_saved(records, &mut reader)?,
        banks: groups::banks(records, &reader)?,
        categories: groups::categories(records, &reader)?,
    };
    Ok((description, reader))
}

impl<'a> Reader<'a> {
    /// The registers of a set expression of `owner`'s, in order.
    pub fn members(&mut self, owner: Record<'a>, expression: Value<'a>) -> Result<Vec<RegId>> {
        let set = self.sets.evaluate(&mut self.registers, owner, expression)?;
        Ok(self.sets[set].members.clone())
    }

    /// The expression that defines a class or a callee-saved set, and its registers.
    fn definition(&mut self, record: Record<'a>) -> Result<(SetId, Vec<RegId>)> {
        let named = self.sets.evaluate(&mut self.registers, record, Value::Record(record))?;
        let expression = match self.sets[named].operands[..] {
            [Operand::Set(expression)] => expression,
            _ => named,
        };
        Ok((SetId(expression.0), self.sets[named].members.clone()))
    }
}

/// A field that may be absent or unset.
pub(crate) fn or_default<'a, T: FromValue<'a> + Default>(
    record: Record<'a>,
    field: &str,
) -> Result<T> {
    Ok(record.try_get(field)?.unwrap_or_default())
}

/// Refuses two lists that belong together but differ in length.
fn check_same_length(record: Record<'_>, lists: [(&str, usize); 2]) -> Result<()> {
    let [(first, first_len), (second, second_len)] = lists;
    if first_len == second_len {
        return Ok(());
    }
    let message = format!("`{record}` has {first_len} in `{first}` but {second_len} in `{second}`");
    Err(record.error("list-lengths", message).help("the two lists go together, entry by entry"))
}
