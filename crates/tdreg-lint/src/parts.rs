//! Lints about where sub-registers lie.

use rustc_hash::FxHashSet;
use tdreg_tables::{Bits, IndexId, ModeId, RegId, Register};

use crate::context::{Context, Finding};

/// An index names bits that a register which uses it does not have.
pub(crate) fn index_overrun<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (id, register, span) in cx.registers() {
        for &(index_id, _) in &register.direct_sub_regs {
            let index = &cx.tables.sub_reg_indices[index_id];
            findings.extend(cx.in_any_mode(|mode| {
                let (bits, width) = (index.bits(mode)?, widest(cx, id, mode)?);
                let (whole, part) = (&*register.name, &*index.name);
                (bits.end() > width).then(|| {
                    let message = format!(
                        "index `{part}` names bits {bits}, but `{whole}` has only {width}{}",
                        cx.in_mode(mode)
                    );
                    let at = cx.index_span(index_id).filter(|&at| cx.shows(at)).unwrap_or(span);
                    explain_width(cx, Finding::new(at, [whole, part], message), id, mode, width)
                        .help("correct the index's offset and size, or the register's size")
                })
            }));
        }
    }
}

/// A register claims to be covered by sub-registers that are too small for that.
pub(crate) fn uncovered_bits<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    for (id, register, span) in cx.registers().filter(|(_, it, _)| it.covered_by_sub_regs) {
        findings.extend(cx.in_any_mode(|mode| {
            let width = cx.width(id, mode).bits()?;
            let parts = parts(cx, register, mode).collect::<Option<Vec<_>>>()?;
            // Parts that are large enough, but badly placed, are another lint's.
            let total: u32 = parts.iter().map(|part| part.bits.size).sum();
            let gap = first_gap(parts, width).filter(|_| (1..width).contains(&total))?;
            let message = format!(
                "`{}` sets `CoveredBySubRegs`, but bits {gap} of its {width} are uncovered{}",
                register.name,
                cx.in_mode(mode)
            );
            let finding = Finding::new(span, [&*register.name], message)
                .help("add a sub-register for the rest, or clear `CoveredBySubRegs`");
            Some(explain_width(cx, finding, id, mode, width))
        }));
    }
}

/// Two sub-registers that share no unit are placed on the same bits.
pub(crate) fn overlapping_parts<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let mut seen = FxHashSet::default();
    for (_, register, span) in cx.registers() {
        findings.extend(cx.in_any_mode(|mode| {
            let mut parts: Vec<_> = parts(cx, register, mode).flatten().collect();
            parts.sort_by_key(|part| part.bits.offset);
            let [low, high] = parts.array_windows().find(|[low, high]| {
                high.bits.offset < low.bits.end() && !cx.overlap(low.register, high.register)
            })?;
            let is_allowed = cx.allows("overlapping-parts", &[&register.name]);
            if is_allowed || !seen.insert((low.index, high.index)) {
                return None;
            }
            let [a, b] = [low, high].map(|part| &*cx.tables.sub_reg_indices[part.index].name);
            let message = format!(
                "indices `{a}` and `{b}` both name bit {} of `{}`{}, but `{}` and `{}` do not overlap",
                high.bits.offset,
                register.name,
                cx.in_mode(mode),
                cx.name(low.register),
                cx.name(high.register),
            );
            let at = cx.index_span(high.index).filter(|&at| cx.shows(at)).unwrap_or(span);
            let help = "give each index its own offset, or -1 if it has none; the default is 0";
            Some(Finding::new(at, [b, a], message).help(help))
        }));
    }
}

/// A nested part inherits an index whose offset is right only one level further in.
pub(crate) fn misplaced_part<'m>(cx: &Context<'m>, findings: &mut Vec<Finding<'m>>) {
    let indices = &cx.tables.sub_reg_indices;
    for (id, outer) in indices.entries() {
        let Some(span) = cx.index_span(id).filter(|&span| cx.shows(span)) else { continue };
        for &(inner, _) in outer.compositions.iter().filter(|(inner, whole)| inner == whole) {
            let (outer_name, name) = (&*outer.name, &*indices[inner].name);
            findings.extend(cx.in_any_mode(|mode| {
                let (shift, stated) = (outer.bits(mode)?.offset, indices[inner].bits(mode)?.offset);
                (shift > 0).then(|| {
                    let message = format!(
                        "part `{name}` of `{outer_name}` starts at bit {}{}, but keeps the index \
                         `{name}`, whose offset is {stated}",
                        shift + stated,
                        cx.in_mode(mode)
                    );
                    Finding::new(span, [name, outer_name], message)
                        .help("define a `ComposedSubRegIndex` of the two, or nest a new index")
                })
            }));
        }
    }
}

/// A sub-register that the description lists.
struct Part {
    index: IndexId,
    register: RegId,
    bits: Bits,
}

/// Each listed sub-register, or `None` where its place is unknown.
fn parts(cx: &Context, whole: &Register, mode: ModeId) -> impl Iterator<Item = Option<Part>> {
    whole.direct_sub_regs.iter().map(move |&(index, register)| {
        Some(Part { index, register, bits: cx.tables.sub_reg_indices[index].bits(mode)? })
    })
}

/// The lowest bits below `width` that no part holds.
fn first_gap(mut parts: Vec<Part>, width: u32) -> Option<Bits> {
    parts.sort_by_key(|part| part.bits);
    let mut covered = 0;
    for bits in parts.iter().map(|part| part.bits) {
        if bits.offset > covered {
            return (covered < width)
                .then(|| Bits { offset: covered, size: bits.offset.min(width) - covered });
        }
        covered = covered.max(bits.end());
    }
    (covered < width).then(|| Bits { offset: covered, size: width - covered })
}

/// The most bits that anything in the description gives the register.
fn widest(cx: &Context, register: RegId, mode: ModeId) -> Option<u32> {
    let width = cx.width(register, mode);
    width.bits().max(width.as_member.map(|(size, _)| size))
}

/// Points at the index or class from which the register has `bits` bits.
pub(crate) fn explain_width<'m>(
    cx: &Context,
    finding: Finding<'m>,
    register: RegId,
    mode: ModeId,
    bits: u32,
) -> Finding<'m> {
    let width = cx.width(register, mode);
    let by_index = width.as_part.filter(|&(size, _)| size == bits).and_then(|(_, index)| {
        Some((cx.index_span(index)?, "the index", &cx.tables.sub_reg_indices[index].name))
    });
    let by_class = width.as_member.filter(|&(size, _)| size == bits).and_then(|(_, class)| {
        Some((cx.class_span(class)?, "the class", &cx.tables.classes[class].name))
    });
    let Some((span, kind, source)) = by_index.or(by_class) else { return finding };
    finding
        .label(span, format!("`{}` has its {bits} bits from {kind} `{source}`", cx.name(register)))
}
