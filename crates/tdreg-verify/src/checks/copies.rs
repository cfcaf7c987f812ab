//! Whether a value can get from one class to another.

use tdreg_runtime::ClassId;
use tdreg_runtime::copies::CopyMethod;

use super::{Check, Site};
use crate::{Function, Kind, Operand, Problem, RegOperand};

impl<F: Function> Check<'_, F> {
    pub(super) fn check_copy(&mut self, site: &Site) {
        let [Operand::Reg(to), Operand::Reg(from), ..] = site.operands else { return };
        let (Some(source), Some(destination)) = (self.class_of(from), self.class_of(to)) else {
            return;
        };
        if let Some(CopyMethod::Impossible(reason)) = self.info.copy_method(source, destination) {
            let message =
                format!("{} cannot be copied to {}", self.describe(from), self.describe(to));
            let problem = Problem::error(Kind::ImpossibleCopy, site.at(1), message);
            self.report(self.graded(problem.help(reason.to_owned()), true));
        }
    }

    /// How a register of class `wanted` could stand in for `operand`.
    pub(super) fn advise_copy(&self, operand: &RegOperand, wanted: ClassId) -> Option<String> {
        let class = self.class_of(operand)?;
        let (from, to, advice) = match operand.is_def() {
            true => (wanted, class, "write a register of that class, and copy it"),
            false => (class, wanted, "copy it to that class first"),
        };
        Some(match self.info.copy_method(from, to)? {
            CopyMethod::Instruction(name) | CopyMethod::InParts(name) => {
                format!("{advice}, with {name}")
            }
            CopyMethod::Through(class) => {
                format!("{advice}, by way of {}", self.info.class_name(class))
            }
            CopyMethod::Impossible(reason) => format!("no copy can help: {reason}"),
        })
    }

    fn describe(&self, operand: &RegOperand) -> String {
        match self.class_of(operand).and_then(|class| self.info.register_file(class)) {
            Some(file) => format!(
                "the {} register {}",
                self.info.register_file_name(file),
                self.name(operand.reg)
            ),
            None => self.name(operand.reg),
        }
    }
}
