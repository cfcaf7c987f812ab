//! Keeps up the tables that name an instruction by its block and its offset there.

use rustc_hash::FxHashMap;
use tdreg_verify::Inst;

use super::{Editor, Point};
use crate::yaml::Node;

const TABLES: [&str; 2] = ["callSites", "calledGlobals"];

impl Editor<'_> {
    pub(super) fn update_offsets(&mut self) {
        let function = self.function;
        let rows = Vec::from_iter(TABLES.iter().flat_map(|&table| function.items(&[table])));
        if rows.is_empty() {
            return;
        }
        let offsets = self.new_offsets();
        let blocks = FxHashMap::from_iter(function.blocks.iter().map(|it| (it.number, &it.insts)));
        let number = |node: Node| node.text().parse::<u32>().ok();
        let moved = |row: Node| {
            let (block, offset) = (row.get("bb")?.scalar(), row.get("offset")?.scalar());
            let insts = &blocks.get(&number(block)?)?.0;
            let inst = insts.start.checked_add(number(offset)?).filter(|it| insts.contains(it))?;
            Some((offset.range(), offsets[Inst(inst).index()]))
        };
        for (range, offset) in rows.into_iter().filter_map(moved) {
            self.replace(range, offset.to_string());
        }
    }

    /// For each instruction, how many come before it in its block once the changes are made.
    fn new_offsets(&self) -> Vec<usize> {
        let mut offsets = vec![0; self.removed.len()];
        let mut afters = offsets.clone();
        for point in &self.insertions {
            match point {
                Point::Before(inst) => offsets[inst.index()] += 1,
                Point::After(inst) => afters[inst.index()] += 1,
                Point::End(_) => {}
            }
        }
        for block in &self.function.blocks {
            let mut count = 0;
            for inst in block.insts.clone().map(Inst::index) {
                offsets[inst] += count;
                count = offsets[inst] + usize::from(!self.removed[inst]) + afters[inst];
            }
        }
        offsets
    }
}
