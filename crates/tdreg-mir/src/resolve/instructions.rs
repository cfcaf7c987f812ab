//! Instructions and their operands.

use std::ops::Range;

use tdreg_runtime::{InstrId, ModeId};
use tdreg_source::Result;
use tdreg_verify::{Flags, Operand, Pseudo, RegMask};

use super::Reader;
use crate::cursor::Cursor;
use crate::function::InstData;
use crate::keywords;

impl<'a> Reader<'a> {
    /// `(result, ... =)? flag* OPCODE operand, ... annotation* (:: memory operands)?`
    pub(super) fn instruction(
        &mut self,
        statement: usize,
        name: Range<usize>,
        is_bundled: bool,
    ) -> Result<()> {
        let Range { start, end } = self.text.statements[statement].range();
        let first = self.function.operands.len();
        let mut cursor = self.text.cursor(start..end);
        if cursor.at < name.start && !keywords::is_instruction_flag(cursor.peek_name()) {
            self.results(&mut cursor)?;
        }
        let mut cursor = self.text.cursor(name.start..end);
        let opcode = self.names.read_opcode(&mut cursor)?;
        let pseudo = self.names.pseudos.get(opcode);
        let operands_end = self.inputs(&mut cursor, pseudo)?;
        self.complete(opcode, pseudo, first);
        self.function.insts.push(InstData {
            opcode,
            statement: statement as u32,
            operands: first as u32..self.function.operands.len() as u32,
            operands_end: operands_end as u32,
            is_bundled,
        });
        Ok(())
    }

    fn results(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        loop {
            let start = cursor.at;
            let result = self.register_operand(cursor, Flags::DEF)?;
            self.push(result, start..cursor.last_end);
            if !cursor.eat(",") {
                return cursor.expect("=");
            }
        }
    }

    /// Reads the operands after the opcode, and says where the last one ends.
    fn inputs(&mut self, cursor: &mut Cursor<'a>, pseudo: Option<Pseudo>) -> Result<usize> {
        let mut end = cursor.last_end;
        while !ends_operands(cursor) {
            if cursor.eat("target-flags") {
                cursor.expect("(")?;
                cursor.skip_past_parenthesis()?;
            }
            let start = cursor.at;
            let operand = match pseudo {
                Some(Pseudo::Cfi) => directive(cursor),
                _ => self.operand(cursor)?,
            };
            end = cursor.last_end;
            self.push(operand, start..end);
            if !cursor.eat(",") && !ends_operands(cursor) {
                cursor.expect_end()?;
            }
        }
        Ok(end)
    }

    fn operand(&mut self, cursor: &mut Cursor<'a>) -> Result<Operand> {
        match cursor.rest() {
            [b'%', b'0'..=b'9', ..] | [b'$', ..] => self.register_operand(cursor, Flags::NONE),
            [b'%', ..] => self.reference(cursor),
            [b'0'..=b'9' | b'-', ..] => immediate(cursor),
            [b'!' | b'<', ..] => Ok(skip(cursor, Operand::Metadata)),
            [b'@' | b'&' | b'.', ..] => Ok(skip(cursor, Operand::Other)),
            _ => self.word(cursor),
        }
    }

    /// An operand that begins with `%` and a letter.
    fn reference(&mut self, cursor: &mut Cursor<'a>) -> Result<Operand> {
        let mut ahead = *cursor;
        ahead.advance(1);
        match (ahead.name(), ahead.eat(".")) {
            ("bb", true) => self.block_reference(cursor).map(Operand::Block),
            ("subreg", true) => {
                *cursor = ahead;
                self.names.read_index(cursor).map(Operand::SubRegIndex)
            }
            ("stack" | "fixed-stack", true) => Ok(skip(cursor, Operand::StackSlot)),
            ("const" | "jump-table" | "ir" | "ir-block", true) => Ok(skip(cursor, Operand::Other)),
            _ => self.register_operand(cursor, Flags::NONE),
        }
    }

    /// An operand that begins with a word.
    fn word(&mut self, cursor: &mut Cursor<'a>) -> Result<Operand> {
        let mut ahead = *cursor;
        match ahead.name() {
            "" => Err(cursor.expected("an operand")),
            word if word == "_" || keywords::register_flags(word).is_some() => {
                self.register_operand(cursor, Flags::NONE)
            }
            "CustomRegMask" => {
                *cursor = ahead;
                self.custom_mask(cursor)
            }
            _ if ahead.peek() == Some(b',') || ends_operands(&ahead) => {
                Ok(Operand::Mask(RegMask::CalleeSaved(self.names.read_mask(cursor)?)))
            }
            // A typed constant such as `i32 0`, or a form such as `intpred(eq)`.
            _ => Ok(skip(cursor, Operand::Other)),
        }
    }

    /// `($register, ...)`
    fn custom_mask(&mut self, cursor: &mut Cursor) -> Result<Operand> {
        let mut preserved = Vec::new();
        cursor.expect("(")?;
        while !cursor.eat(")") {
            preserved.push(self.names.read_reg(cursor)?);
            cursor.eat(",");
        }
        let masks = &mut self.function.custom_masks;
        if masks.last() != Some(&preserved) {
            masks.push(preserved);
        }
        Ok(Operand::Mask(RegMask::Custom(masks.len() as u32 - 1)))
    }

    fn push(&mut self, operand: Operand, span: Range<usize>) {
        self.function.operands.push(operand);
        self.function.operand_spans.push(span.start as u32..span.end as u32);
    }

    /// Does to the operands from `first` on what LLVM does as it builds an instruction.
    fn complete(&mut self, opcode: InstrId, pseudo: Option<Pseudo>, first: usize) {
        let operands = &mut self.function.operands[first..];
        let is_implicit = |operand: &Operand| operand.flags().has(Flags::IMPLICIT);
        if pseudo != Some(Pseudo::InlineAsm) && !operands.is_sorted_by_key(is_implicit) {
            let spans = &mut self.function.operand_spans[first..];
            let mut pairs: Vec<_> = operands.iter().copied().zip(spans.to_vec()).collect();
            pairs.sort_by_key(|(operand, _)| is_implicit(operand));
            for (position, pair) in pairs.into_iter().enumerate() {
                (operands[position], spans[position]) = pair;
            }
        }
        let mut declared = self.names.info.operands(opcode, ModeId::DEFAULT);
        for operand in operands {
            let declared = declared.next();
            let Operand::Reg(operand) = operand else { continue };
            if let Some(declared) = declared {
                operand.constrain(&declared);
            }
            if pseudo == Some(Pseudo::Debug) && !operand.is_def() {
                operand.flags |= Flags::DEBUG;
            }
        }
    }
}

fn ends_operands(cursor: &Cursor) -> bool {
    match cursor.rest() {
        [] | [b':', b':', ..] => true,
        [b'c' | b'd' | b'h' | b'm' | b'p', ..] => keywords::is_annotation(cursor.peek_name()),
        _ => false,
    }
}

fn immediate(cursor: &mut Cursor) -> Result<Operand> {
    let text = cursor.peek_name();
    // The text may give the same 64 bits as a signed or an unsigned number.
    let value = text.parse().or_else(|_| text.parse().map(u64::cast_signed));
    let value = value.map_err(|_| cursor.expected("a 64-bit integer"))?;
    cursor.advance(text.len());
    Ok(Operand::Imm(value))
}

/// A call-frame directive is one operand, whatever commas it holds.
fn directive(cursor: &mut Cursor) -> Operand {
    while !ends_operands(cursor) {
        cursor.skip_item();
        if !cursor.eat(",") {
            break;
        }
    }
    Operand::Other
}

/// Passes over an operand that names no register.
fn skip(cursor: &mut Cursor, operand: Operand) -> Operand {
    cursor.skip_item();
    operand
}
