//! A picture of which bits each part of a register holds.

use std::collections::BTreeSet;

use tdreg_tables::{Bits, RegId};

use crate::page::align;
use crate::{Detail, Explainer};

/// The characters that stand for the whole register.
const BAR_WIDTH: u32 = 32;
/// A brief diagram with more rows than this leaves out the parts of parts.
const MOST_ROWS: usize = 24;
/// Deeper parts are indented no further.
const DEEPEST_INDENT: usize = 8;

impl Explainer<'_> {
    /// A bar for the register and for each part, nested as the description lists them; and the
    /// sub-registers that have no bar.
    pub(super) fn diagram(&self, whole: RegId) -> (Vec<String>, Vec<RegId>) {
        let mut tree = self.part_tree(whole);
        if tree.is_empty() {
            return (Vec::new(), Vec::new());
        }
        if self.detail == Detail::Brief && tree.len() > MOST_ROWS {
            tree.retain(|&(_, depth)| depth == 1);
        }
        let bits: Vec<_> =
            tree.iter().map(|&(part, _)| self.position(whole, part, self.mode)).collect();
        let reach = bits.iter().flatten().map(|bits| bits.end()).max();
        let width = self.width(whole, self.mode).max(reach);
        let row = |register, depth: usize, bits: Option<Bits>| {
            let index =
                self.info.sub_reg_index(whole, register).map_or("", |it| self.index_name(it));
            [
                bar(bits.zip(width)),
                bits.map_or_else(|| "?".to_owned(), |bits| bits.to_string()),
                "  ".repeat(depth.min(DEEPEST_INDENT)) + &self.register_name(register),
                index.to_owned(),
            ]
        };
        let mut rows = vec![row(whole, 0, width.map(|size| Bits { offset: 0, size }))];
        rows.extend(tree.iter().zip(bits).map(|(&(part, depth), bits)| row(part, depth, bits)));
        let drawn: BTreeSet<_> = tree.iter().map(|&(part, _)| part).collect();
        let parts = self.tables.registers[whole].sub_regs.iter().map(|&(_, part)| part);
        let lines = width.map(scale).into_iter().chain(align(&rows));
        (lines.collect(), parts.filter(|part| !drawn.contains(part)).collect())
    }

    /// The listed parts and theirs in turn, each once, with how deep each is nested.
    fn part_tree(&self, whole: RegId) -> Vec<(RegId, usize)> {
        let (mut tree, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending = vec![(whole, 0)];
        while let Some((register, depth)) = pending.pop() {
            let parts = self.tables.registers[register].direct_sub_regs.iter().rev();
            pending.extend(
                parts.filter(|(_, part)| seen.insert(*part)).map(|&(_, part)| (part, depth + 1)),
            );
            tree.push((register, depth));
        }
        tree.split_off(1)
    }
}

/// The numbers of the highest and the lowest bit, above the ends of the bars.
fn scale(width: u32) -> String {
    format!("{:<1$}0", width.saturating_sub(1), BAR_WIDTH as usize - 1)
}

/// Some bits of a register of some width, highest bit first. No part is too thin to be seen.
fn bar(bits_and_width: Option<(Bits, u32)>) -> String {
    let Some((bits, width)) = bits_and_width else { return " ".repeat(BAR_WIDTH as usize) };
    let [offset, end, width, cells] = [bits.offset, bits.end(), width, BAR_WIDTH].map(u64::from);
    let filled = offset * cells / width..(end * cells).div_ceil(width);
    (0..cells).rev().map(|cell| if filled.contains(&cell) { '█' } else { '·' }).collect()
}
