//! What the doc comment of each variant says.

use std::fmt::{self, Display, Result, Write};

use tdreg_runtime::{OperandClass, RegInfo};
use tdreg_tables::{
    BankId, CalleeSavedId, CategoryId, ClassId, ConditionId, IndexId, InstrId, List, ModeId,
    PressureSetId, RegId, Tables, fold,
};

use crate::Reason;
use crate::markdown::{Code, Prose};

/// How many names or ranges a comment lists before it only counts the rest.
const MOST_RANGES: usize = 32;

/// Writes doc comments, in Markdown.
pub(crate) struct Describer<'a> {
    tables: &'a Tables,
    info: &'a RegInfo<'a>,
    /// For each register, the first reason that lists it and always holds.
    reasons: List<RegId, &'a str>,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(tables: &'a Tables, info: &'a RegInfo<'a>, given: &[Reason<'a>]) -> Self {
        let mut reasons: List<RegId, _> = vec![""; tables.registers.len()].into();
        for reason in given.iter().rev().filter(|reason| reason.condition.is_none()) {
            reason.registers.iter().for_each(|&reg| reasons[reg] = reason.text);
        }
        Self { tables, info, reasons }
    }

    pub(crate) fn register(&self, id: RegId, out: &mut String) -> Result {
        let reg = &self.tables.registers[id];
        match reg.asm_name.as_str() {
            "" => out.push_str("A register"),
            name => write!(out, "{}", Code(name))?,
        }
        for (_, name) in self.info.alt_names(id).filter(|&(_, name)| name != reg.asm_name) {
            write!(out, " or {}", Code(name))?;
        }
        let written = |class| !self.tables.classes[class].inferred;
        if let Some(class) = self.info.minimal_class_where(id, written) {
            write!(out, " in {}", Code(&self.tables.classes[class].name))?;
        }
        write!(out, ". Encoding {}.", reg.encoding)?;
        if let Some(number) = self.info.dwarf(id, 0) {
            write!(out, " DWARF {number}.")?;
        }
        let parts = || reg.direct_sub_regs.iter().map(|&(_, part)| self.name(part));
        // A tuple's name lists its parts already.
        if parts().next().is_some_and(|first| !reg.name.starts_with(first)) {
            write!(out, " Holds {}.", Ranges(parts().collect()))?;
        }
        for (holds, remark) in [(reg.constant, " Constant."), (reg.artificial, " Artificial.")] {
            out.push_str(if holds { remark } else { "" });
        }
        match self.reasons[id] {
            _ if !self.info.reserved().contains(id) => Ok(()),
            "" => write!(out, " Reserved."),
            reason => write!(out, " Reserved: {}.", Prose(reason.trim_end_matches('.'))),
        }
    }

    pub(crate) fn class(&self, id: ClassId, out: &mut String) -> Result {
        let class = &self.tables.classes[id];
        let origin = if class.inferred { "An inferred class" } else { "A class" };
        write!(out, "{origin} of {}", Count(class.order.len(), "register"))?;
        self.per_mode(out, |mode| format!(" of {} bits", class.layout[mode].size))?;
        out.push_str(if class.allocatable { "." } else { ", not allocatable." });
        // An inferred class's name says what it holds.
        if !class.inferred && !class.order.is_empty() {
            write!(out, " In allocation order: {}.", Ranges::of(self.tables, &class.order))?;
        }
        Ok(())
    }

    pub(crate) fn index(&self, id: IndexId, out: &mut String) -> Result {
        let index = &self.tables.sub_reg_indices[id];
        out.push_str("A part");
        self.per_mode(out, |mode| match (index.size[mode], index.offset[mode]) {
            (Some(size), Some(offset)) => format!(" of {size} bits from bit {offset}"),
            (Some(size), None) => format!(" of {size} bits"),
            (None, _) => " of unknown size".to_owned(),
        })?;
        write!(out, ". Lanes `{:#x}`.", index.lane_mask.0)
    }

    pub(crate) fn mode(&self, id: ModeId, out: &mut String) -> Result {
        match id {
            ModeId::DEFAULT => write!(out, "The mode that holds where no other does."),
            _ => write!(out, "The mode {}.", Code(&self.tables.hw_modes[id])),
        }
    }

    pub(crate) fn pressure_set(&self, id: PressureSetId, out: &mut String) -> Result {
        let set = &self.tables.pressure_sets[id];
        write!(out, "{}, with a limit of {}.", Code(&set.name), set.limit)
    }

    pub(crate) fn callee_saved(&self, id: CalleeSavedId, out: &mut String) -> Result {
        let saved = &self.tables.callee_saved[id].save_list;
        write!(out, "The callee saves {}.", Ranges::of(self.tables, saved))
    }

    pub(crate) fn bank(&self, id: BankId, out: &mut String) -> Result {
        self.group(&self.tables.banks[id].classes, out)
    }

    pub(crate) fn category(&self, id: CategoryId, out: &mut String) -> Result {
        self.group(&self.tables.categories[id.position()].classes, out)
    }

    pub(crate) fn condition(&self, id: ConditionId, out: &mut String) -> Result {
        let registers = &self.tables.conditions[id].registers;
        write!(out, "Reserves {}.", Ranges::of(self.tables, registers))
    }

    /// An instruction as `(results) <- (inputs)`, with `_` for an operand that has no class.
    pub(crate) fn instruction(&self, id: InstrId, out: &mut String) -> Result {
        let defs = usize::from(self.info.instr_facts(id).defs);
        let classes = self.info.operands(id, ModeId::DEFAULT).map(|operand| match operand.class {
            OperandClass::Any => "_",
            OperandClass::Class(class) => &self.tables.classes[class].name,
            OperandClass::Pointer(_) => "pointer",
        });
        let classes = Vec::from_iter(classes);
        let (results, inputs) = classes.split_at(defs.min(classes.len()));
        write!(out, "{}", Code(&format!("({}) <- ({})", results.join(", "), inputs.join(", "))))
    }

    fn name(&self, reg: RegId) -> &'a str {
        &self.tables.registers[reg].name
    }

    fn group(&self, classes: &[ClassId], out: &mut String) -> Result {
        let classes = classes.iter().map(|&class| &self.tables.classes[class]);
        let written = classes.filter(|class| !class.inferred).map(|class| class.name.as_str());
        write!(out, "Covers {}.", Ranges(written.collect()))
    }

    /// Writes what holds in the default mode, then each mode in which something else does.
    fn per_mode(&self, out: &mut String, phrase: impl Fn(ModeId) -> String) -> Result {
        let default = phrase(ModeId::DEFAULT);
        out.push_str(&default);
        for (mode, name) in self.tables.hw_modes.entries() {
            let phrase = phrase(mode);
            if phrase != default {
                write!(out, " (in {},{phrase})", Code(name))?;
            }
        }
        Ok(())
    }
}

/// A number and a noun.
pub(crate) struct Count(pub usize, pub &'static str);

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Names, with those whose numbers step evenly shown as ranges.
pub(crate) struct Ranges<'a>(Vec<&'a str>);

impl<'a> Ranges<'a> {
    pub(crate) fn of(tables: &'a Tables, regs: &[RegId]) -> Self {
        Self(regs.iter().map(|&reg| tables.registers[reg].name.as_str()).collect())
    }
}

impl Display for Ranges<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> Result {
        let runs = fold(self.0.iter().copied());
        let (shown, rest) = runs.split_at(runs.len().min(MOST_RANGES));
        let Some((first, others)) = shown.split_first() else { return f.write_str("nothing") };
        write!(f, "{}", Code(&first.to_string()))?;
        others.iter().try_for_each(|run| write!(f, ", {}", Code(&run.to_string())))?;
        match rest.iter().map(|run| run.count).sum() {
            0_usize => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
