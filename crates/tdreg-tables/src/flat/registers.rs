//! One register's names, numbers and properties.

use std::collections::BTreeMap;

use tdreg_runtime::flat::RegFacts;

use super::writer::Writer;
use crate::{RegId, Register, Tables};

pub(super) fn write(tables: &Tables, out: &mut Writer) {
    let regs = || tables.registers.iter();
    let schemes = &tables.alt_name_indices;
    out.names("names", regs().map(|reg| reg.name.as_str()));
    out.names("asm_names", regs().map(|reg| reg.asm_name.as_str()));
    out.names("schemes", schemes.iter().map(String::as_str));
    let in_scheme = |scheme| regs().map(move |reg| alt_name(reg, scheme).unwrap_or_default());
    out.texts("alt_names", (0..schemes.len()).flat_map(in_scheme));
    out.column("encodings", regs().map(|reg| reg.encoding));
    let facts =
        |reg: &Register| RegFacts::new(reg.constant, reg.artificial, reg.covered_by_sub_regs);
    out.column("facts", regs().map(facts));
    out.slices("costs", regs().map(|reg| &reg.cost_per_use));
    out.slices("dwarf", regs().map(|reg| &reg.dwarf));
    let flavours = regs().map(|reg| reg.dwarf.len()).max().unwrap_or(0);
    out.lists("from_dwarf", (0..flavours).map(|flavour| from_dwarf(tables, flavour)));
}

fn alt_name(reg: &Register, scheme: usize) -> Option<&str> {
    reg.alt_names.get(scheme)?.as_deref()
}

/// The register that each DWARF number stands for: the last that claims it as its own.
fn from_dwarf(tables: &Tables, flavour: usize) -> BTreeMap<u32, RegId> {
    let owners = tables.registers.entries().filter(|(_, reg)| reg.dwarf_alias.is_none());
    owners.filter_map(|(id, reg)| Some(((*reg.dwarf.get(flavour)?)?, id))).collect()
}
