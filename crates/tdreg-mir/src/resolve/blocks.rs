//! Block labels, successors, live-ins and bundles.

use tdreg_runtime::LaneMask;
use tdreg_source::{Diagnostic, Result};
use tdreg_verify::{Block, Function, Inst, Insts, LiveIn, Operand, Pseudo};

use super::Reader;
use crate::cursor::{Cursor, SYNTAX};
use crate::function::BlockData;
use crate::statement::Kind;

impl<'a> Reader<'a> {
    pub(super) fn read_blocks(&mut self) {
        let mut start = 0;
        for statements in self.text.statements.chunk_by(|_, next| next.kind != Kind::Label) {
            let block =
                BlockData { statements: start..start + statements.len(), ..BlockData::default() };
            start = block.statements.end;
            self.function.blocks.push(block);
            self.attempt(|reader| reader.label(reader.text.cursor(statements[0].range())));
        }
        for block in Block::all(&self.function) {
            self.read_block(block);
        }
    }

    /// `bb.N(.name)? ((attribute, ...))? :`, for the last block so far.
    fn label(&mut self, mut cursor: Cursor) -> Result<()> {
        let start = cursor.at;
        if !cursor.eat("bb.") {
            return Err(cursor.expected("a block's label, such as `bb.0:`"));
        }
        let number = cursor.number()?;
        let last = self.function.blocks.len() - 1;
        if let Some(earlier) = self.blocks.insert(number, Block(last as u32)) {
            return Err(Diagnostic::error(SYNTAX, format!("two blocks are numbered {number}"))
                .at(cursor.since(start))
                .label(self.function.block_span(earlier), "the other is here"));
        }
        let block = &mut self.function.blocks[last];
        block.number = number;
        cursor.skip_suffix();
        if cursor.eat("(") {
            while !cursor.eat(")") {
                block.is_landing_pad |=
                    matches!(cursor.peek_name(), "landing-pad" | "inlineasm-br-indirect-target");
                cursor.skip_item();
                if cursor.peek() != Some(b')') {
                    cursor.expect(",")?;
                }
            }
        }
        cursor.expect(":")
    }

    fn read_block(&mut self, block: Block) {
        let range = self.function.blocks[block.index()].statements.clone();
        let first = self.function.insts.len() as u32;
        let mut open_bundle = None;
        let mut lists_successors = false;
        for position in range.skip(1) {
            let statement = self.text.statements[position];
            let cursor = self.text.cursor(statement.range());
            let follows_inst = self.text.statements[position - 1].opcode().is_some();
            self.attempt(|reader| match statement.kind {
                Kind::Inst { opcode: (start, end) } => reader.instruction(
                    position,
                    start as usize..end as usize,
                    open_bundle.is_some(),
                ),
                Kind::Successors => {
                    lists_successors = true;
                    reader.list(cursor, |reader, cursor| reader.successor(cursor, block))
                }
                Kind::LiveIns => {
                    reader.list(cursor, |reader, cursor| reader.live_in(cursor, block))
                }
                Kind::OpenBundle if follows_inst && open_bundle.replace(cursor).is_none() => Ok(()),
                Kind::CloseBundle if open_bundle.take().is_some() => Ok(()),
                _ => Err(cursor.expected("an instruction")),
            });
        }
        self.errors.extend(open_bundle.map(|brace| brace.expected("a `}` to close this bundle")));
        self.function.blocks[block.index()].insts = Insts(first..self.function.insts.len() as u32);
        if !lists_successors {
            let successors = self.infer_successors(block);
            let data = &mut self.function.blocks[block.index()];
            (data.weights, data.successors) = (vec![0; successors.len()], successors);
        }
    }

    /// `keyword: (item, ...)?`
    fn list(
        &mut self,
        mut cursor: Cursor<'a>,
        item: impl Fn(&mut Self, &mut Cursor<'a>) -> Result<()>,
    ) -> Result<()> {
        cursor.name();
        cursor.expect(":")?;
        while cursor.peek().is_some() {
            item(self, &mut cursor)?;
            if !cursor.eat(",") {
                break;
            }
        }
        cursor.expect_end()
    }

    /// `%bb.N((weight))?`
    fn successor(&mut self, cursor: &mut Cursor, block: Block) -> Result<()> {
        let successor = self.block_reference(cursor)?;
        let mut weight = 0;
        if cursor.eat("(") {
            weight = cursor.number()?;
            cursor.expect(")")?;
        }
        let data = &mut self.function.blocks[block.index()];
        data.successors.push(successor);
        data.weights.push(weight);
        Ok(())
    }

    /// `$register(:lanes)?`
    fn live_in(&mut self, cursor: &mut Cursor, block: Block) -> Result<()> {
        let start = cursor.at;
        if cursor.eat("$noreg") {
            return Ok(());
        }
        let mut live_in = LiveIn::whole(self.names.read_reg(cursor)?);
        if cursor.eat(":") {
            live_in.lanes = LaneMask(cursor.number()?);
        }
        let data = &mut self.function.blocks[block.index()];
        data.live_ins.push(live_in);
        data.live_in_spans.push(cursor.since(start));
        Ok(())
    }

    /// `%bb.N(.name)?`
    pub(super) fn block_reference(&self, cursor: &mut Cursor) -> Result<Block> {
        let start = cursor.at;
        cursor.expect("%bb.")?;
        let number: u32 = cursor.number()?;
        cursor.skip_suffix();
        self.blocks.get(&number).copied().ok_or_else(|| {
            let message = format!("this function has no block numbered {number}");
            Diagnostic::error("unknown-block", message).at(cursor.since(start))
        })
    }

    /// The blocks that the instructions name, and the next one unless control cannot fall through.
    fn infer_successors(&self, block: Block) -> Vec<Block> {
        let function = &self.function;
        let is = |inst: Inst, pseudo| self.names.pseudos.get(function.opcode(inst)) == Some(pseudo);
        let heads = function.insts(block).filter(|&inst| !function.is_bundled(inst));
        let branches = heads.clone().filter(|&inst| !is(inst, Pseudo::Phi));
        let named = branches.flat_map(|inst| function.operands(inst)).filter_map(|it| match it {
            Operand::Block(named) => Some(*named),
            _ => None,
        });
        let last = heads.rev().find(|&inst| !is(inst, Pseudo::Debug));
        let is_barrier = last.is_some_and(|last| {
            let mut bundle = Insts(last.0..function.insts(block).0.end);
            bundle.any(|inst| self.names.info.instr_facts(function.opcode(inst)).barrier)
        });
        let next = Some(Block(block.0 + 1))
            .filter(|next| !is_barrier && next.index() < function.block_count());
        let mut seen = rustc_hash::FxHashSet::default();
        named.chain(next).filter(|&successor| seen.insert(successor)).collect()
    }
}
