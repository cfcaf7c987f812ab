//! The instruction operands that now refuse or accept a register.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use tdreg_tables::{ClassId, ModeId, OperandClass, RegId, Tables};

use super::Tone;
use crate::Diff;
use crate::both::{Both, End};
use crate::diff::Table;

/// Operands that all refuse, or all accept, the same registers that they did not before.
pub(crate) struct Impact<'a> {
    /// [`Tone::Lost`] or [`Tone::Gained`].
    pub tone: Tone,
    pub registers: Vec<&'a str>,
    /// Inputs come first, since a register that cannot be read is what needs a new copy.
    pub operands: Vec<OperandRef<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OperandRef<'a> {
    is_result: bool,
    pub instruction: &'a str,
    pub position: usize,
}

/// Refusals first, then by the number of operands.
pub(super) fn impacts<'a>(diff: &Diff<'a>) -> Vec<Impact<'a>> {
    let mut impacts = IndexMap::<_, Vec<_>>::new();
    // For each class before and after, the positions in `impacts` that its operands go to.
    let mut outcomes = FxHashMap::<_, Vec<usize>>::default();
    for_each_operand(diff, |operand, classes| {
        let outcome = outcomes.entry(classes).or_insert_with(|| {
            let changes = [(End::Old, Tone::Lost), (End::New, Tone::Gained)];
            let changes = changes.map(|(end, tone)| (tone, accepted_only(diff, classes, end)));
            let changes = changes.into_iter().filter(|(_, registers)| !registers.is_empty());
            let position = |change| {
                let entry = impacts.entry(change);
                let at = entry.index();
                entry.or_default();
                at
            };
            changes.map(position).collect()
        });
        outcome.iter().for_each(|&at| impacts[at].push(operand));
    });
    let impact = |((tone, registers), mut operands): (_, Vec<_>)| {
        operands.sort_unstable();
        Impact { tone, registers, operands }
    };
    let mut impacts: Vec<_> = impacts.into_iter().map(impact).collect();
    impacts.sort_by_key(|impact| (impact.tone, Reverse(impact.operands.len()), impact.operands[0]));
    impacts
}

/// Visits the register operands that both sides have, with their class on each. An instruction
/// whose number of operands changes has none that can be told to be the same.
fn for_each_operand<'a>(
    diff: &Diff<'a>,
    mut visit: impl FnMut(OperandRef<'a>, Both<&'a OperandClass>),
) {
    let Some(instructions) = diff.tables.map(|tables| tables.instructions.as_ref()).zip() else {
        return;
    };
    let by_name: FxHashMap<_, _> = instructions.old.iter().map(|it| (&it.name, it)).collect();
    for new in instructions.new {
        let old = by_name.get(&new.name).filter(|old| old.operands.len() == new.operands.len());
        let operands = old.into_iter().flat_map(|old| &old.operands).zip(&new.operands);
        for (position, (old, operand)) in operands.enumerate() {
            if old.class != OperandClass::Any && operand.class != OperandClass::Any {
                let is_result = position < new.defs.into();
                let classes = Both { old: &old.class, new: &operand.class };
                visit(OperandRef { is_result, instruction: &new.name, position }, classes);
            }
        }
    }
}

/// The registers that an operand accepts only on side `end`, in some hardware mode of both sides.
/// A register that no longer exists is left out, as nothing can offer it.
fn accepted_only<'a>(diff: &Diff<'a>, classes: Both<&OperandClass>, end: End) -> Vec<&'a str> {
    let tables = diff.tables;
    let modes = tables.old.hw_modes.entries().filter_map(|(old, name)| {
        Some(Both { old, new: tables.new.hw_modes.entries().find(|(_, it)| *it == name)?.0 })
    });
    let mut only = BTreeSet::new();
    for mode in modes {
        let accepted = Both::from_fn(|end| accepted(tables[end], classes[end], mode[end])).zip();
        let Some(accepted) = accepted else { continue };
        only.extend(accepted[end].iter().copied().filter(|&register| {
            let twin = diff.twin(Table::Registers, end, register);
            twin.map_or(end == End::New, |twin| accepted[end.other()].binary_search(&twin).is_err())
        }));
    }
    only.into_iter().map(|register| &*tables[end].registers[register].name).collect()
}

/// The registers that an operand takes in `mode`, ascending, if that is known.
fn accepted(tables: &Tables, class: &OperandClass, mode: ModeId) -> Option<Vec<RegId>> {
    let classes: Vec<ClassId> = match class {
        OperandClass::Any => Vec::new(),
        OperandClass::Class(class) => vec![*class],
        OperandClass::ByMode(classes) => classes[mode].into_iter().collect(),
        OperandClass::Pointer(kind) => {
            let pointers = tables.copies.pointer_classes.iter().filter(|it| it.kind == *kind);
            pointers.map(|pointer| pointer.class).collect()
        }
    };
    let members = classes.iter().flat_map(|&class| &tables.classes[class].order);
    let mut members: Vec<_> = members.copied().collect();
    members.sort_unstable();
    (!classes.is_empty()).then_some(members)
}
