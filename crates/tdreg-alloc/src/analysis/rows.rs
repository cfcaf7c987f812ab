//! Groups a block's instructions into rows, and finds where code may go between them.

use tdreg_runtime::RegInfo;
use tdreg_verify::{Block, Function, Inst, Insts};

use crate::operands::{Role, restores};

/// The rows of one block, before any copy is added for a tie.
pub(super) struct Outline {
    /// Each instruction or bundle, but for debug instructions.
    pub rows: Vec<Insts>,
    /// How many rows the prologue has.
    pub prologue: usize,
    /// How many rows come before the terminators.
    pub body: usize,
    /// How many rows come before the one that may leave for a landing pad.
    pub before_unwind: usize,
}

impl Outline {
    pub fn of(info: &RegInfo<'_>, roles: &[Role], function: &impl Function, block: Block) -> Self {
        let role = |inst: Inst| roles[inst.index()];
        let mut rows: Vec<Insts> = Vec::with_capacity(function.insts(block).len());
        for inst in function.insts(block) {
            match rows.last_mut() {
                Some(row) if function.is_bundled(inst) => row.0.end = inst.0 + 1,
                _ if role(inst) == Role::Debug => {}
                _ => rows.push(Insts(inst.0..inst.0 + 1)),
            }
        }
        let body = (rows.iter().position(|row| row.clone().any(|it| role(it) == Role::Terminator)))
            .unwrap_or(rows.len());

        let mut prologue = 0;
        for (count, row) in (1..).zip(&rows[..body]) {
            match role(Inst(row.0.start)) {
                Role::Label if function.is_landing_pad(block) && count == 1 => prologue = 1,
                Role::ImplicitDef => {}
                Role::Plain if row.clone().any(|it| restores(info, function, it)) => {
                    prologue = count;
                }
                _ => break,
            }
        }

        let calls = |inst| info.instr_facts(function.opcode(inst)).call;
        let has_pad = function.successors(block).iter().any(|&next| function.is_landing_pad(next));
        let unwind = rows[..body].iter().rposition(|row| has_pad && row.clone().any(calls));
        Self { before_unwind: unwind.map_or(body, |row| row.max(prologue)), rows, prologue, body }
    }
}
