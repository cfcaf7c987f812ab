//! Registers, with their sub-register indices, classes and ties.

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result, Span};
use tdreg_verify::{Flags, Operand, Reg, RegOperand, VirtReg};

use super::Reader;
use crate::cursor::Cursor;
use crate::function::{RegKind, VirtRegData};
use crate::keywords;

impl<'a> Reader<'a> {
    /// `flag* register (.index)? (:class)? ((type) | (tied-def N))?`
    pub(super) fn register_operand(
        &mut self,
        cursor: &mut Cursor<'a>,
        mut flags: Flags,
    ) -> Result<Operand> {
        while !matches!(cursor.peek(), Some(b'%' | b'$'))
            && let Some(flag) = keywords::register_flags(cursor.peek_name())
        {
            flags |= flag;
            cursor.name();
        }
        let reg = self.register(cursor)?;
        let sub_reg = cursor.eat(".").then(|| self.names.read_index(cursor)).transpose()?;
        if let (Some(Reg::Virt(reg)), [b':', next, ..]) = (reg, cursor.rest())
            && *next != b':'
        {
            cursor.advance(1);
            self.class_or_bank(cursor, reg)?;
        }
        let tied_to = if cursor.eat("(") { tie_or_type(cursor)? } else { None };
        Ok(reg.map_or(Operand::NoReg(flags), |reg| {
            Operand::Reg(RegOperand { reg, sub_reg, flags, tied_to })
        }))
    }

    /// `%name | $name | $noreg | _`
    pub(super) fn register(&mut self, cursor: &mut Cursor<'a>) -> Result<Option<Reg>> {
        let start = cursor.at;
        if cursor.eat("%") {
            let name = cursor.name();
            if name.is_empty() {
                return Err(cursor.expected("a register's name or number"));
            }
            return Ok(Some(self.virt_reg(name, cursor.since(start)).into()));
        }
        if matches!(cursor.peek_name(), "_" | "$noreg") {
            cursor.name();
            return Ok(None);
        }
        Ok(Some(remembered(&mut self.phys_regs, cursor, |it| self.names.read_reg(it))?.into()))
    }

    pub(super) fn virt_reg(&mut self, name: &'a str, span: Span) -> VirtReg {
        let known = &mut self.function.virt_regs;
        // `%07` is `%7`.
        let key = name.trim_start_matches('0');
        *self.virt_regs.entry(key).or_insert_with(|| {
            known.push(VirtRegData { name, kind: RegKind::Unknown, hint: None, span });
            VirtReg(known.len() as u32 - 1)
        })
    }

    pub(super) fn class_or_bank(&mut self, cursor: &mut Cursor<'a>, reg: VirtReg) -> Result<()> {
        let start = cursor.at;
        let kind = remembered(&mut self.kinds, cursor, |it| self.names.read_class_or_bank(it))?;
        let data = &mut self.function.virt_regs[reg.index()];
        if data.kind == RegKind::Unknown || data.kind == kind {
            data.kind = kind;
            return Ok(());
        }
        let earlier = match data.kind {
            RegKind::Class(class) => format!("the class {}", self.names.class(class)),
            _ => "`_` or a bank in place of a class".into(),
        };
        let message = format!("%{} already has {earlier}", data.name);
        Err(Diagnostic::error("conflicting-class", message)
            .at(cursor.since(start))
            .label(data.span, "it first appears here"))
    }
}

/// Reads a name, looking it up only the first time: a function uses few of the target's names.
#[inline]
fn remembered<'a, T: Copy>(
    known: &mut FxHashMap<&'a str, T>,
    cursor: &mut Cursor<'a>,
    read: impl FnOnce(&mut Cursor) -> Result<T>,
) -> Result<T> {
    let name = cursor.peek_name();
    if let Some(&meaning) = known.get(name) {
        cursor.advance(name.len());
        return Ok(meaning);
    }
    let meaning = read(cursor)?;
    known.insert(name, meaning);
    Ok(meaning)
}

/// What follows the `(` after a register.
fn tie_or_type(cursor: &mut Cursor) -> Result<Option<u16>> {
    if cursor.eat("tied-def") {
        let position = cursor.number()?;
        return cursor.expect(")").map(|()| Some(position));
    }
    cursor.skip_past_parenthesis().map(|()| None)
}
