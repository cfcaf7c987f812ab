//! Changes to a function, as replacements in its text.

mod offsets;

use std::fmt::Display;
use std::ops::Range;

use rustc_hash::FxHashSet;
use tdreg_verify::{Block, Function, Inst, LiveIn, Operand};

use crate::statement::Kind;
use crate::yaml::{self, Entry, Node};
use crate::{MirFunction, Module};

/// Collects changes to one function. Instructions and operands keep their numbers meanwhile.
pub struct Editor<'a> {
    function: &'a MirFunction<'a>,
    changes: Vec<Change>,
    removed: Vec<bool>,
    insertions: Vec<Point>,
    /// The instructions that had no operand after their opcode, and now have one.
    gained_inputs: FxHashSet<Inst>,
    /// Rows to add to each table or mapping, by its key.
    additions: Vec<(&'static str, Vec<String>)>,
    next_stack_id: u64,
}

/// The finished changes to one function, for [`Module::write`].
#[derive(Debug, Default)]
pub struct Edits(Vec<Change>);

/// A place for a new instruction. Those put in one place keep the order in which they were put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    /// Just before an instruction.
    Before(Inst),
    /// Just after an instruction, and outside its bundle if it is the last in one.
    After(Inst),
    /// After everything in a block.
    End(Block),
}

#[derive(Debug)]
struct Change {
    range: Range<usize>,
    rank: Rank,
    /// The instruction whose removal makes this change pointless.
    within: Option<Inst>,
    text: String,
}

/// The order of insertions at the end of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    InLine,
    LiveIns,
    After,
    Before,
}

const STACK: &str = "stack";
const INFO: &str = "machineFunctionInfo";

impl Module<'_> {
    /// The file's text with `edits` made. Everything else stays as it was, but for CRLF line ends.
    pub fn write(&self, edits: impl IntoIterator<Item = Edits>) -> String {
        let mut changes: Vec<_> = edits.into_iter().flat_map(|edits| edits.0).collect();
        let text = splice(self.source, 0..self.source.len(), &mut changes);
        if text.contains('\r') { text.replace("\r\n", "\n") } else { text }
    }
}

impl<'a> MirFunction<'a> {
    /// Starts a set of changes.
    pub fn edit(&'a self) -> Editor<'a> {
        let ids = self.stack_objects(STACK, "id").filter_map(|id| id?.parse::<u32>().ok());
        Editor {
            function: self,
            changes: Vec::new(),
            removed: vec![false; self.insts.len()],
            insertions: Vec::new(),
            gained_inputs: FxHashSet::default(),
            additions: vec![(STACK, Vec::new()), (INFO, Vec::new())],
            next_stack_id: ids.max().map_or(0, |id| u64::from(id) + 1),
        }
    }
}

impl<'a> Editor<'a> {
    /// Replaces the operand at `position`. Each may be replaced once.
    pub fn set_operand(&mut self, inst: Inst, position: usize, operand: Operand) {
        self.changes.push(self.operand_change(inst, position, operand));
    }

    /// Replaces the opcode.
    pub fn set_opcode(&mut self, inst: Inst, opcode: &str) {
        self.replace(self.function.opcode_span(inst).range(), opcode.into());
    }

    /// Adds an operand after the last one.
    pub fn add_operand(&mut self, inst: Inst, operand: Operand) {
        let is_first = self.lacks_inputs(inst) && self.gained_inputs.insert(inst);
        self.changes.push(self.operand_addition(inst, operand, is_first));
    }

    /// Drops an instruction that is not the head of a bundle.
    pub fn remove(&mut self, inst: Inst) {
        if !std::mem::replace(&mut self.removed[inst.index()], true) {
            self.remove_statement(self.statement_of(inst));
        }
    }

    /// Adds an instruction, given as one line of MIR.
    pub fn insert(&mut self, point: Point, line: impl Display) {
        self.insertions.push(point);
        let statements = &self.function.statements;
        let (previous, rank) = match point {
            Point::Before(inst) => (self.statement_of(inst) - 1, Rank::Before),
            Point::After(inst) => {
                let position = self.statement_of(inst);
                let closes =
                    statements.get(position + 1).is_some_and(|it| it.kind == Kind::CloseBundle);
                (position + usize::from(closes), Rank::After)
            }
            Point::End(block) => {
                (self.function.blocks[block.index()].statements.end - 1, Rank::Before)
            }
        };
        let at = match point {
            Point::Before(_) => self.line_break_before(previous + 1),
            _ => None,
        };
        self.insert_line(at.unwrap_or_else(|| self.line_end(previous)), rank, line);
    }

    /// Adds a copy of `inst` whose register operands are those in `operands`, position by position.
    /// Any further ones are added.
    pub fn insert_clone(&mut self, point: Point, inst: Inst, operands: &[Operand]) {
        let pairs = self.function.operands(inst).iter().zip(operands).enumerate();
        let changed = pairs.filter(|(_, (old, new))| old != new);
        let mut changes: Vec<_> =
            changed.map(|(position, (_, &new))| self.operand_change(inst, position, new)).collect();
        let added = operands.iter().skip(self.function.operands(inst).len()).enumerate();
        changes.extend(added.map(|(number, &operand)| {
            self.operand_addition(inst, operand, number == 0 && self.lacks_inputs(inst))
        }));
        let mut line = splice(self.function.source, self.function.span(inst).range(), &mut changes);
        // The number identifies the original to the debugger, and must stay unique.
        const NUMBER: &str = " debug-instr-number ";
        if let Some((before, after)) = line.split_once(NUMBER) {
            let after = after.trim_start_matches(|it: char| it.is_ascii_digit());
            line = match before.strip_suffix(',') {
                Some(before) => format!("{before}{after}"),
                None => format!("{before}{}", after.trim_start_matches(',')),
            };
        }
        self.insert(point, line);
    }

    /// Replaces the block's live-ins.
    pub fn set_live_ins(&mut self, block: Block, live_ins: &[LiveIn]) {
        let mut last_header = 0;
        for position in self.function.blocks[block.index()].statements.clone() {
            match self.function.statements[position].kind {
                Kind::Label | Kind::Successors => last_header = position,
                Kind::LiveIns => self.remove_statement(position),
                _ => break,
            }
        }
        if !live_ins.is_empty() {
            let line = format!("liveins: {}", self.function.show_live_ins(live_ins));
            self.insert_line(self.line_end(last_header), Rank::LiveIns, line);
        }
    }

    /// Adds a spill slot, sized and aligned in bytes, and gives the `N` of its `%stack.N`.
    pub fn add_spill_slot(&mut self, size: u32, alignment: u32, stack_id: &str) -> u64 {
        let id = self.next_stack_id;
        self.next_stack_id += 1;
        self.additions[0].1.push(format!(
            "- {{ id: {id}, type: spill-slot, size: {size}, alignment: {alignment}, stack-id: {stack_id} }}"
        ));
        id
    }

    /// Sets a top-level field, such as `noVRegs`, to a YAML value. Each may be set once.
    pub fn set_property(&mut self, key: &str, value: impl Display) {
        match self.function.entry(&[key]) {
            Some(entry) => self.set_value(entry, format!(" {value}")),
            None => self.add_field(key, format!(" {value}")),
        }
    }

    /// Sets a field of `machineFunctionInfo` to a YAML value. Each may be set once.
    pub fn set_info(&mut self, key: &str, value: impl Display) {
        match self.function.entry(&[INFO, key]) {
            Some(entry) => self.set_value(entry, format!(" {value}")),
            None => self.additions[1].1.push(format!("{key}: {value}")),
        }
    }

    /// Empties the register table, and takes the virtual registers out of the function's live-ins.
    pub fn drop_virtual_registers(&mut self) {
        self.set_property("registers", "[]");
        let entries = self.function.items(&["liveins"]).flat_map(Node::entries);
        for entry in entries.filter(|entry| entry.key == "virtual-reg") {
            self.set_value(entry, " ''".into());
        }
    }

    /// The changes, ready to be written.
    pub fn finish(mut self) -> Edits {
        self.update_offsets();
        for (key, rows) in std::mem::take(&mut self.additions) {
            if !rows.is_empty() {
                self.append(key, &rows);
            }
        }
        self.changes.retain(|change| change.within.is_none_or(|inst| !self.removed[inst.index()]));
        // Making them now, and not once all functions are done, frees their memory for the next.
        let start = self.changes.iter().map(|change| change.range.start).min().unwrap_or(0);
        let end = self.changes.iter().map(|change| change.range.end).max().unwrap_or(0);
        let text = splice(self.function.source, start..end, &mut self.changes);
        Edits(vec![Change { range: start..end, rank: Rank::InLine, within: None, text }])
    }

    fn lacks_inputs(&self, inst: Inst) -> bool {
        self.function.insts[inst.index()].operands_end == self.function.opcode_span(inst).end
    }

    fn operand_addition(&self, inst: Inst, operand: Operand, is_first: bool) -> Change {
        let end = self.function.insts[inst.index()].operands_end as usize;
        let text =
            format!("{} {}", if is_first { "" } else { "," }, self.function.show(operand, false));
        Change { range: end..end, rank: Rank::InLine, within: Some(inst), text }
    }

    fn operand_change(&self, inst: Inst, position: usize, mut operand: Operand) -> Change {
        let range = self.function.operand_span(inst, position).range();
        if let Operand::Reg(operand) = &mut operand
            && !self.function.source[range.clone()].contains("tied-def")
        {
            operand.tied_to = None;
        }
        let is_result = range.start < self.function.opcode_span(inst).start as usize;
        let text = self.function.show(operand, is_result).to_string();
        Change { range, rank: Rank::InLine, within: Some(inst), text }
    }

    /// Adds `rows` to the sequence or mapping under `key`, in whichever style it is written.
    fn append(&mut self, key: &str, rows: &[String]) {
        let indented =
            |indent: &str| -> String { rows.iter().flat_map(|row| ["\n", indent, row]).collect() };
        let nested = format!("{}  ", self.function.name.whole.indent());
        let Some(entry) = self.function.entry(&[key]) else {
            return self.add_field(key, indented(&nested));
        };
        match entry.value.pieces().last() {
            None => self.set_value(entry, indented(&nested)),
            Some(last) if entry.value.is_flow() => {
                let rows = rows.iter().flat_map(|row| [", ", row.trim_start_matches("- ")]);
                self.replace(last.end..last.end, rows.collect());
            }
            Some(last) => self.replace(last.end..last.end, indented(last.indent())),
        }
    }

    fn set_value(&mut self, entry: Entry, value: String) {
        self.replace(entry.after_colon..entry.whole.end, value);
    }

    fn add_field(&mut self, key: &str, value: String) {
        let name = self.function.name.whole;
        self.replace(name.end..name.end, format!("\n{}{key}:{value}", name.indent()));
    }

    fn replace(&mut self, range: Range<usize>, text: String) {
        self.changes.push(Change { range, rank: Rank::InLine, within: None, text });
    }

    /// Adds a line after the one that ends at `at`, one step deeper than the first label.
    fn insert_line(&mut self, at: usize, rank: Rank, line: impl Display) {
        let label = Node::new(self.function.source, self.function.statements[0].range());
        let text = format!("\n{}  {line}", label.indent());
        self.changes.push(Change { range: at..at, rank, within: None, text });
    }

    fn remove_statement(&mut self, position: usize) {
        let range = self.function.statements[position].range();
        let whole_line =
            self.line_break_before(position).map(|start| start..self.line_end(position));
        self.replace(whole_line.unwrap_or(range), String::new());
    }

    fn statement_of(&self, inst: Inst) -> usize {
        self.function.insts[inst.index()].statement as usize
    }

    /// Where the line before the statement's ends, unless the statement shares its line.
    fn line_break_before(&self, position: usize) -> Option<usize> {
        let statements = &self.function.statements;
        let start = yaml::line_start(self.function.source, statements[position].start as usize);
        (start > statements[position - 1].start as usize).then(|| start - 1)
    }

    fn line_end(&self, position: usize) -> usize {
        yaml::line_end(
            self.function.source.as_bytes(),
            self.function.statements[position].end as usize,
        )
    }
}

/// The text of `range` with `changes` made. Of two that overlap, the later one is left out.
fn splice(source: &str, range: Range<usize>, changes: &mut [Change]) -> String {
    changes.sort_by_key(|change| (change.range.start, change.range.end, change.rank));
    let added: usize = changes.iter().map(|change| change.text.len()).sum();
    let mut text = String::with_capacity(range.len() + added);
    let mut copied = range.start;
    for change in changes {
        if let Some(kept) = source.get(copied..change.range.start) {
            text.extend([kept, &change.text]);
            copied = change.range.end;
        }
    }
    text + &source[copied..range.end]
}
