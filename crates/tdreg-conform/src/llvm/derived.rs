//! The rest of the tables, as llvm-tblgen 21 writes them.

use tdreg_tables::{
    BankId, ClassGroup, ClassId, Id, IndexId, LaneMask, LaneShift, Layout, List, PerMode,
    PressureSet, PressureSetId, RegId, Tables, Unit, UnitId,
};

use super::cpp::{Array, Cpp, number};
use super::dump::{Dump, Entry};

/// Completes `tables`, which hold the written part.
pub(super) fn read(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let modes = dump.classes.entries.first()?.by_mode("SpillSize:")?;
    tables.hw_modes = modes.into_iter().map(|(mode, _)| mode.to_owned()).collect();
    let covering = cpp.text.split_once("SubRegIndexLaneMaskTable,\n")?.1.split_once(',')?.0;
    tables.covering_lanes = LaneMask(*Array(covering).numbers()?.first()?);
    registers(cpp, dump, tables)?;
    classes(cpp, dump, tables)?;
    layouts(cpp, tables)?;
    pressure(cpp, dump, tables)?;
    if !tables.sub_reg_indices.is_empty() {
        indices(cpp, dump, tables)?;
        sub_reg_classes(cpp, dump, tables)?;
    }
    for set in tables.callee_saved.iter_mut() {
        let mask = cpp.get(&format!("{}_RegMask", set.name))?;
        set.preserved = ones(mask)?.into_iter().map(|reg| RegId(reg as u16)).collect();
    }
    Some(())
}

/// The banks in the output of `-gen-register-bank`.
pub(super) fn banks(cpp: &Cpp<'_>, dump: &Dump<'_>) -> Option<List<BankId, ClassGroup>> {
    let bank = |(name, coverage): (&str, Array)| {
        let names = coverage
            .0
            .lines()
            .filter_map(|line| line.split_once("RegClassID")?.0.rsplit([':', '(']).next());
        let mut classes = dump.classes.ids(names)?;
        classes.sort_unstable();
        Some(ClassGroup { name: name.to_owned(), label: String::new(), classes })
    };
    cpp.ending("CoverageData").map(bank).collect()
}

fn registers(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let lanes: Vec<u64> = cpp.find("LaneMaskLists")?.numbers()?;
    let descriptors = cpp.find("RegDesc")?.rows();
    let rows = dump.registers.entries.iter().zip(descriptors.get(1..)?);
    for (register, (entry, descriptor)) in tables.registers.iter_mut().zip(rows) {
        let &[.., first_lanes, constant, artificial] = &descriptor[..] else { return None };
        register.cost_per_use =
            entry.get("CostPerUse:")?.split_whitespace().map(number).collect::<Option<_>>()?;
        register.covered_by_sub_regs = entry.flag("CoveredBySubregs:")?;
        (register.constant, register.artificial) = (constant == "1", artificial == "1");
        register.units =
            entry.all("RegUnit ").map(|unit| number(unit).map(UnitId)).collect::<Option<_>>()?;
        let own = lanes.get(number(first_lanes)?..)?.get(..register.units.len())?;
        register.unit_lane_masks = own.iter().copied().map(LaneMask).collect();
    }
    Some(())
}

fn indices(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let compose = cpp.function("::composeSubRegIndicesImpl(")?;
    let rows = compose.get("Rows")?.rows();
    let row_of: Vec<usize> = compose.get("RowMap").unwrap_or_default().numbers()?;
    let shifts = cpp.get("LaneMaskComposeSequences")?.rows();
    let first_shift: Vec<usize> = cpp.get("CompositeSequences")?.numbers()?;
    let bits = |entry: &Entry, key| -> Option<PerMode<Option<u16>>> {
        Some(
            entry
                .by_mode(key)?
                .into_iter()
                .map(|(_, bits)| number(bits).filter(|&bits| bits != u16::MAX))
                .collect(),
        )
    };
    let shift = |row: &Vec<&str>| {
        Some(LaneShift { mask: LaneMask(number(row.first()?)?), rotate_left: number(row.get(1)?)? })
    };
    for (position, (index, entry)) in
        tables.sub_reg_indices.iter_mut().zip(&dump.indices.entries).enumerate()
    {
        index.lane_mask = lane_mask(entry)?;
        (index.offset, index.size) = (bits(entry, "Offset:")?, bits(entry, "Size:")?);
        let row = rows.get(row_of.get(position).copied().unwrap_or(0))?;
        index.compositions = by_index(row, |composed| dump.indices.id(composed));
        index.lane_transform =
            shifts.get(*first_shift.get(position)?..)?.iter().map_while(shift).collect();
    }
    Some(())
}

fn classes(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let rows = dump.classes.entries.iter().zip(cpp.find("MCRegisterClasses")?.rows());
    for (class, (entry, row)) in tables.classes.iter_mut().zip(rows) {
        let &[.., copy_cost, _, _] = &row[..] else { return None };
        class.copy_cost = number(copy_cost)?;
        class.allocatable = entry.flag("Allocatable:")?;
        class.allocation_priority = number(entry.get("AllocationPriority:")?)?;
        class.lane_mask = lane_mask(entry)?;
        class.has_disjunct_sub_regs = entry.flag("HasDisjunctSubRegs:")?;
        class.covered_by_sub_regs = entry.flag("CoveredBySubRegs:")?;
        class.sub_classes = dump.classes.ids(entry.get("SubClasses:")?.split_whitespace())?;
        if let Some(orders) = cpp.function(&format!(" {}GetRawAllocationOrder(", class.name)) {
            let count = orders.get("Order")?.0.matches("ArrayRef").count();
            let order =
                |number| orders.get(&format!("AltOrder{number}")).unwrap_or_default().items();
            class.alt_orders = (1..count)
                .map(|number| dump.registers.ids(order(number)))
                .collect::<Option<_>>()?;
        }
    }
    Some(())
}

fn layouts(cpp: &Cpp<'_>, tables: &mut Tables) -> Option<()> {
    let types = cpp.get("VTLists")?.items();
    let record_name = |&name: &&str| if name == "Untyped" { "untyped" } else { name }.to_owned();
    for (row, class) in cpp
        .get("RegClassInfos")?
        .rows()
        .into_iter()
        .zip(tables.classes.ids().collect::<Vec<_>>().into_iter().cycle())
    {
        let &[size, spill_size, spill_align, first_type] = &row[..] else { return None };
        let own = types.get(number(first_type)?..)?.iter().take_while(|&&name| name != "Other");
        tables.classes[class].layout.push(Layout {
            size: number(size)?,
            spill_size: number(spill_size)?,
            spill_align: number(spill_align)?,
            value_types: own.map(record_name).collect(),
        });
    }
    Some(())
}

fn sub_reg_classes(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let table = |function| Some(cpp.function(function)?.get("Table")?.rows());
    let rows = table("::getSubClassWithSubReg(")?.into_iter().zip(table("::getSubRegisterClass(")?);
    let class_after = |item: &str| number::<u16>(item)?.checked_sub(1).map(ClassId);
    let super_regs = |(mask, index): (&str, &str)| {
        Some((dump.indices.id(index)?, ones(Array(mask))?.into_iter().map(ClassId::at).collect()))
    };
    for (class, (with_sub_reg, of_sub_reg)) in tables.classes.iter_mut().zip(rows) {
        class.sub_class_with_sub_reg = by_index(&with_sub_reg, class_after);
        class.sub_reg_class = by_index(&of_sub_reg, class_after);
        let masks = cpp.get(&format!("{}SubClassMask", class.name))?.0.lines();
        class.super_reg_classes = masks
            .filter_map(|line| line.split_once("// "))
            .map(super_regs)
            .collect::<Option<_>>()?;
    }
    Some(())
}

fn pressure(cpp: &Cpp<'_>, dump: &Dump<'_>, tables: &mut Tables) -> Option<()> {
    let limits = cpp.get("PressureLimitTable")?.numbers()?;
    let set = |(name, limit): (&str, u32)| PressureSet { name: name.to_owned(), limit };
    tables.pressure_sets =
        cpp.get("PressureNameTable")?.items().into_iter().zip(limits).map(set).collect();
    let lists: Vec<i32> = cpp.get("RCSetsTable")?.numbers()?;
    let lists_at = |starts| -> Option<Vec<Vec<PressureSetId>>> {
        let list = |start| {
            Some(
                lists
                    .get(start..)?
                    .iter()
                    .map_while(|&set| set.try_into().ok().map(PressureSetId))
                    .collect(),
            )
        };
        cpp.get(starts)?.numbers::<usize>()?.into_iter().map(list).collect()
    };
    let weights: Vec<u32> = cpp.get("RCWeightTable")?.numbers()?;
    let rows = weights.chunks_exact(2).zip(lists_at("RCSetStartTable")?);
    for (class, (weights, sets)) in tables.classes.iter_mut().zip(rows) {
        (class.weight, class.weight_limit, class.pressure_sets) = (weights[0], weights[1], sets);
    }
    let mut weights = cpp.get("RUWeightTable").unwrap_or_default().numbers()?.into_iter();
    for (roots, pressure_sets) in
        cpp.find("RegUnitRoots")?.rows().into_iter().zip(lists_at("RUSetStartTable")?)
    {
        tables.units.push(Unit {
            roots: dump.registers.ids(roots)?,
            weight: weights.next().unwrap_or(1),
            pressure_sets,
        });
    }
    Some(())
}

fn lane_mask(entry: &Entry<'_>) -> Option<LaneMask> {
    u64::from_str_radix(entry.get("LaneMask:")?, 16).ok().map(LaneMask)
}

/// The entries of a row that has an item for each index.
fn by_index<T>(row: &[&str], entry: impl Fn(&str) -> Option<T>) -> Vec<(IndexId, T)> {
    row.iter()
        .enumerate()
        .filter_map(|(position, item)| Some((IndexId::at(position), entry(item)?)))
        .collect()
}

/// The bits that are set in an array of 32-bit words.
fn ones(words: Array<'_>) -> Option<Vec<usize>> {
    let words: Vec<u32> = words.numbers()?;
    Some((0..words.len() * 32).filter(|bit| words[bit / 32] >> (bit % 32) & 1 == 1).collect())
}
