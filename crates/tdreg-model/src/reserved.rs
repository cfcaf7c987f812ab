//! Reads the declarations of reserved registers.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use tdreg_source::{Diagnostic, Result, Severity};
use tdreg_tablegen::Record;
use tdreg_tables::{Condition, Id, RegId, Register, Tables};

use crate::context::Context;
use crate::{Extent, Reservation, built_in, limits};

/// The code of the note for a description that declares no reservation.
pub const NOTHING_RESERVED: &str = "nothing-reserved";

const EXTENTS: [(&str, Extent); 3] = [
    ("Overlapping", Extent::Overlapping),
    ("SuperRegs", Extent::SuperRegs),
    ("Exact", Extent::Exact),
];

/// Fills the tables' `reserved` and `conditions`, and the origins' `reservations`.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    if cx.options.built_in_reservations {
        built_in::include_for_target(cx, "reserved")?;
    }
    let records = cx.records.instances("TdregReserved")?;
    if let Some(last) = records.last() {
        limits::check(records.len(), limits::RESERVATIONS, "reservations", last.span())?;
    }
    let mut reservations: Vec<_> =
        records.into_iter().map(|record| declared(cx, record)).collect::<Result<_>>()?;
    if reservations.is_empty() {
        reservations.extend(constants(cx));
        cx.warnings.push(nothing_declared(cx, !reservations.is_empty()));
    }
    fill_tables(&mut cx.tables, &reservations);
    cx.origins.reservations = reservations;
    Ok(())
}

fn declared<'a>(cx: &mut Context<'a, '_>, record: Record<'a>) -> Result<Reservation> {
    let listed = match record.get("Lenient")? {
        true => cx.lenient_set(record, "Registers")?,
        false => cx.set(record, "Registers")?,
    };
    let extent = extent(record)?;
    let (reason, when): (&str, &str) = (record.get("Reason")?, record.get("When")?);
    // Generated code repeats these for each register.
    limits::check(reason.len(), limits::NAME_BYTES, "bytes in a reason", record.span())?;
    limits::check_name(when, record.span())?;
    Ok(Reservation {
        span: record.span(),
        reason: reason.to_owned(),
        extent,
        condition: (!when.is_empty()).then(|| when.to_owned()),
        registers: reach(&cx.tables, &listed, extent),
        listed,
    })
}

fn extent(record: Record<'_>) -> Result<Extent> {
    let name: &str = record.get("Extent")?;
    let known = EXTENTS.iter().find(|&&(known, _)| known == name);
    known.map(|&(_, extent)| extent).ok_or_else(|| {
        Diagnostic::error("unknown-extent", format!("no extent is named `{name}`"))
            .at(record.field_span("Extent"))
            .help("use `Overlapping`, `SuperRegs` or `Exact`")
    })
}

/// What is reserved where nothing is declared.
fn constants(cx: &Context<'_, '_>) -> Option<Reservation> {
    let registers = &cx.tables.registers;
    let listed: Vec<_> = registers.ids().filter(|&reg| registers[reg].constant).collect();
    Some(Reservation {
        span: cx.origins.registers[*listed.first()?].span,
        reason: "its value is constant".to_owned(),
        extent: Extent::Overlapping,
        condition: None,
        registers: reach(&cx.tables, &listed, Extent::Overlapping),
        listed,
    })
}

fn nothing_declared(cx: &Context<'_, '_>, has_constants: bool) -> Diagnostic {
    let message = match has_constants {
        true => "no reservation is declared: constant registers are reserved, and nothing else is",
        false => "no reservation is declared and no register is constant, so nothing is reserved",
    };
    let mut note = Diagnostic::new(Severity::Note, NOTHING_RESERVED, message)
        .help("after `include \"tdreg/Reserved.td\"`, write `def : Reserved<(add SP)>;`");
    note.span = cx.origins.target;
    note
}

/// The registers that `extent` reaches from `listed`, ascending.
fn reach(tables: &Tables, listed: &[RegId], extent: Extent) -> Vec<RegId> {
    let is_listed: FixedBitSet = listed.iter().map(|reg| reg.position()).collect();
    let units = listed.iter().flat_map(|&reg| &tables.registers[reg].units);
    let is_listed_unit: FixedBitSet = units.map(|unit| unit.position()).collect();
    let (low, high) = (is_listed_unit.minimum(), is_listed_unit.maximum());
    let overlaps = |reg: &Register| {
        // Units ascend, so the first and the last rule out most registers.
        let [first, last] = [reg.units.first(), reg.units.last()].map(|it| Some(it?.position()));
        first <= high && last >= low && reg.units.iter().any(|it| is_listed_unit[it.position()])
    };
    let contains = |reg: &Register| reg.sub_regs.iter().any(|(_, sub)| is_listed[sub.position()]);
    let reached = tables.registers.entries().filter(|&(id, reg)| match extent {
        Extent::Overlapping => overlaps(reg),
        Extent::SuperRegs => is_listed[id.position()] || overlaps(reg) && contains(reg),
        Extent::Exact => is_listed[id.position()],
    });
    reached.map(|(id, _)| id).collect()
}

fn fill_tables(tables: &mut Tables, reservations: &[Reservation]) {
    let mut by_condition: BTreeMap<Option<&String>, FixedBitSet> = BTreeMap::new();
    for Reservation { condition, registers, .. } in reservations {
        let set = by_condition.entry(condition.as_ref()).or_default();
        set.extend(registers.iter().map(|reg| reg.position()));
    }
    for (condition, set) in by_condition {
        let registers = set.ones().map(RegId::at).collect();
        match condition {
            None => tables.reserved = registers,
            Some(name) => _ = tables.conditions.push(Condition { name: name.clone(), registers }),
        }
    }
}
