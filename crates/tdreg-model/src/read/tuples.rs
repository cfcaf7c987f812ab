//! The registers that a `RegisterTuples` record makes.

use tdreg_source::Result;
use tdreg_tablegen::Record;
use tdreg_tables::{IndexId, List, RegId, Register};

use super::numbered::Numbered;
use super::or_default;
use super::registers::sub_reg_indices;
use crate::limits;

/// A `RegisterTuples` record with its lists evaluated.
pub(super) struct Tuples<'a, 'l> {
    record: Record<'a>,
    indices: Vec<IndexId>,
    lists: &'l [&'l [RegId]],
    asm_names: Vec<&'a str>,
}

impl<'a, 'l> Tuples<'a, 'l> {
    pub(super) fn new(
        record: Record<'a>,
        lists: &'l [&'l [RegId]],
        indices: &Numbered<'a, IndexId>,
    ) -> Result<Self> {
        let indices = sub_reg_indices(indices, record, lists.len())?;
        if lists.len() < 2 {
            let message = format!("the tuples of `{record}` need at least two parts");
            return Err(record.error("list-lengths", message));
        }
        let tuples = Self { record, indices, lists, asm_names: or_default(record, "RegAsmNames")? };
        let (count, names) = (tuples.len(), tuples.asm_names.len());
        if (1..count).contains(&names) {
            let message =
                format!("`{record}` makes {count} tuples but has {names} in `RegAsmNames`");
            return Err(record.error("list-lengths", message).help("name every tuple, or none"));
        }
        Ok(tuples)
    }

    /// The shortest list decides.
    pub(super) fn len(&self) -> usize {
        self.lists.iter().map(|list| list.len()).min().unwrap_or(0)
    }

    /// The tuple at `position`. It takes after its first part.
    pub(super) fn make(
        &self,
        position: usize,
        registers: &List<RegId, Register>,
    ) -> Result<Register> {
        let parts = || self.lists.iter().map(|list| list[position]);
        let name = parts().map(|part| &*registers[part].name).collect::<Vec<_>>().join("_");
        limits::check_name(&name, self.record.span())?;
        let asm_name = self.asm_names.get(position).copied().unwrap_or_default();
        limits::check_name(asm_name, self.record.span())?;
        let first = &registers[self.lists[0][position]];
        Ok(Register {
            name,
            asm_name: asm_name.to_owned(),
            alt_names: first.alt_names.clone(),
            encoding: first.encoding,
            cost_per_use: first.cost_per_use.clone(),
            constant: first.constant,
            artificial: first.artificial,
            covered_by_sub_regs: true,
            direct_sub_regs: self.indices.iter().copied().zip(parts()).collect(),
            ..Register::default()
        })
    }
}
