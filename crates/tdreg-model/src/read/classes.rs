//! The register classes that a description defines.

use rustc_hash::FxHashSet;
use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::{Record, Records, Value};
use tdreg_tables::{Class, ClassId, Layout, List, PerMode, RegId};

use super::modes::Modes;
use super::value_types::ValueTypes;
use super::{Reader, or_default};
use crate::description::WrittenClass;
use crate::{ClassOrigin, limits};

/// Anonymous classes are numbered among themselves, so that an edit elsewhere renames none. Their
/// numbers have four digits, like most of LLVM's, since names are compared by length and as text.
const FIRST_ANONYMOUS: usize = 1000;

pub(super) fn read<'a>(
    records: &'a Records<'a>,
    reader: &mut Reader<'a>,
) -> Result<List<ClassId, WrittenClass>> {
    if reader.classes.records.is_empty() {
        let mut error =
            Diagnostic::error(super::NO_CLASSES, "the description defines no `RegisterClass`");
        error.span = records.instances("Register")?.first().map(|register| register.span());
        return Err(error
            .help("define one, as in `def GPR : RegisterClass<\"Toy\", [i32], 32, (add R0)>;`"));
    }
    let mut types = ValueTypes::new(records);
    let mut anonymous = FIRST_ANONYMOUS..;
    let class_records = reader.classes.records.clone();
    let read = |record: Record<'a>| {
        let name = match record.is_anonymous().then(|| anonymous.next()).flatten() {
            Some(number) => format!("anonymous_{number}"),
            None => record.name().to_owned(),
        };
        class(reader, &mut types, record, name)
    };
    class_records.into_iter().map(read).collect()
}

fn class<'a>(
    reader: &mut Reader<'a>,
    types: &mut ValueTypes<'a>,
    record: Record<'a>,
    name: String,
) -> Result<WrittenClass> {
    let (members, order) = reader.definition(record)?;
    let (span, defm) = (record.span(), record.defm_span());
    limits::check_name(&name, span)?;
    reader.origins.classes.push(ClassOrigin::Written { span, defm, members });
    let class = Class {
        name,
        alt_orders: alt_orders(reader, record, &order)?,
        order,
        layout: layout(&reader.modes, types, record)?,
        allocatable: record.try_get("isAllocatable")?.unwrap_or(true),
        allocation_priority: or_default(record, "AllocationPriority")?,
        global_priority: or_default(record, "GlobalPriority")?,
        copy_cost: record.try_get("CopyCost")?.unwrap_or(1),
        target_flags: record.try_get("TSFlags")?.and_then(Value::known_bits).unwrap_or(0),
        base_class_order: record.try_get("BaseClassOrder")?,
        ..Class::default()
    };
    Ok(WrittenClass {
        class,
        span: record.span(),
        weight: record.try_get("Weight")?,
        forms_pressure_set: record.try_get("GeneratePressureSet")?.unwrap_or(true),
    })
}

/// As in LLVM, the orders count only if the class has a way to select among them.
fn alt_orders<'a>(
    reader: &mut Reader<'a>,
    record: Record<'a>,
    members: &[RegId],
) -> Result<Vec<Vec<RegId>>> {
    let mut orders = Vec::new();
    let expressions: Vec<Value> = or_default(record, "AltOrders")?;
    limits::check(expressions.len(), limits::VARIANTS, "alternative orders", record.span())?;
    for expression in expressions {
        let order = reader.members(record, expression)?;
        let members: FxHashSet<_> = members.iter().collect();
        if let Some(&stray) = order.iter().find(|reg| !members.contains(reg)) {
            let stray = reader.registers.name(stray);
            let message = format!(
                "`{stray}` is in an alternative order of `{record}`, but is no member of it"
            );
            let mut error = record.error("order-non-member", message);
            error.span = Some(record.field_span("AltOrders"));
            return Err(
                error.help(format!("add `{stray}` to the class, or take it out of `AltOrders`"))
            );
        }
        orders.push(order);
    }
    Ok(if or_default::<&str>(record, "AltOrderSelect")?.is_empty() { Vec::new() } else { orders })
}

fn layout<'a>(
    modes: &Modes<'a>,
    types: &mut ValueTypes<'a>,
    record: Record<'a>,
) -> Result<PerMode<Layout>> {
    let mut by_mode = Vec::new();
    for ty in record.get::<Vec<Record>>("RegTypes")? {
        let mut selected =
            if ty.is_a("HwModeSelect") { modes.select(ty)? } else { modes.all(Some(ty)) };
        for ty in selected.iter_mut().flatten() {
            *ty = types.basic(*ty)?;
        }
        let count = (by_mode.len() + 1) * selected.len();
        limits::check(count, limits::VALUE_TYPES, "value types over all modes", record.span())?;
        by_mode.push(selected);
    }
    let Some(first_type) = by_mode.first() else {
        return Err(record.error("no-types", format!("`{record}` has no value type in `RegTypes`")));
    };
    let infos = modes.select_field(record, "RegInfos")?;
    let in_mode = |(mode, info): (_, &Option<Record>)| {
        let (size, spill_size, spill_align) = match info {
            Some(info) => {
                (info.get("RegSize")?, info.get("SpillSize")?, info.get("SpillAlignment")?)
            }
            None => {
                let size = size(record, first_type)?;
                (size, size, record.get("Alignment")?)
            }
        };
        let value_types =
            by_mode.iter().filter_map(|types| types[mode]).map(|ty| ty.to_string()).collect();
        Ok(Layout { size, spill_size, spill_align, value_types })
    };
    infos.entries().map(in_mode).collect()
}

/// The size that the class states, or else that of its first type.
fn size(record: Record<'_>, first_type: &[Option<Record<'_>>]) -> Result<u32> {
    match (or_default(record, "Size")?, first_type) {
        (0, [Some(ty), others @ ..]) if others.iter().all(|other| *other == Some(*ty)) => {
            ty.get("Size")
        }
        (0, _) => Err(record
            .error("size-unknown", format!("the size of `{record}` cannot be determined"))
            .help("its first type depends on the hardware mode; give it `RegInfos` or a `Size`")),
        (size, _) => Ok(size),
    }
}
