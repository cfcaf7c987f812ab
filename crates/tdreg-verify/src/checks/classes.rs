//! Whether each register fits its sub-register index and its operand's class.

use tdreg_runtime::{ClassId, IndexId, OperandClass, RegId};

use super::{Check, Site};
use crate::{Flags, Function, Kind, Place, Problem, Reg, RegOperand, VirtReg};

impl<'a, F: Function> Check<'a, F> {
    pub(super) fn check_classes(&mut self, site: &Site) {
        let declared = self.info.operands(site.opcode, self.mode());
        for (position, operand) in site.registers() {
            let place = site.at(position);
            if let Some(index) = operand.sub_reg
                && let Some(problem) = self.index_problem(operand.reg, index, place)
            {
                self.report(problem);
            } else if let Some(declared) = declared.get(position)
                && !operand.flags.has(Flags::IMPLICIT)
                && !self.accepts(declared.class, operand)
            {
                self.check_other_modes(site, position, operand);
            }
        }
    }

    /// The class of the register or part that `operand` names.
    pub(super) fn class_of(&self, operand: &RegOperand) -> Option<ClassId> {
        match (operand.reg, operand.sub_reg) {
            (Reg::Phys(reg), _) => self.info.minimal_class(reg),
            (Reg::Virt(reg), None) => self.function.class(reg),
            (Reg::Virt(reg), Some(index)) => {
                self.info.sub_reg_class(self.function.class(reg)?, index)
            }
        }
    }

    fn accepts(&self, wanted: OperandClass, operand: &RegOperand) -> bool {
        match wanted {
            OperandClass::Any => true,
            OperandClass::Class(class) => self.fits(operand, class),
            OperandClass::Pointer(kind) => {
                let mut classes = self.pointer_classes(kind).peekable();
                classes.peek().is_none() || classes.any(|class| self.fits(operand, class))
            }
        }
    }

    fn pointer_classes(&self, kind: u16) -> impl Iterator<Item = ClassId> {
        let may_hold = |condition: &str| self.assumptions.holds(condition) != Some(false);
        let classes = self.info.pointer_classes(kind);
        classes.filter_map(move |(class, when)| when.is_none_or(may_hold).then_some(class))
    }

    fn fits(&self, operand: &RegOperand, wanted: ClassId) -> bool {
        match operand.reg {
            Reg::Phys(reg) => self.info.contains(wanted, reg),
            Reg::Virt(reg) => self.function.class(reg).is_some_and(|class| match operand.sub_reg {
                None => self.info.has_sub_class(wanted, class),
                Some(index) => (self.info.matching_super_class(class, wanted, index))
                    .is_some_and(|matching| self.info.has_sub_class(matching, class)),
            }),
        }
    }

    /// Reports an operand that one mode refuses, unless another that may hold accepts it.
    fn check_other_modes(&mut self, site: &Site, position: usize, operand: &RegOperand) {
        let declared =
            self.modes().filter_map(|mode| self.info.operands(site.opcode, mode).get(position));
        let declared: Vec<_> = declared.map(|declared| declared.class).collect();
        if declared.iter().any(|&class| self.accepts(class, operand)) {
            return;
        }
        let wanted = declared.iter().find_map(|&class| match class {
            OperandClass::Any => None,
            OperandClass::Class(class) => Some(class),
            OperandClass::Pointer(kind) => self.pointer_classes(kind).next(),
        });
        let Some(wanted) = wanted else { return };
        let (message, help) = match operand.reg {
            Reg::Phys(reg) => (self.describe_outsider(reg, wanted), None),
            Reg::Virt(reg) => self.describe_mismatch(reg, operand, wanted),
        };
        let help = help.or_else(|| self.advise_copy(operand, wanted));
        self.report(Problem::error(Kind::WrongClass, site.at(position), message).help(help));
    }

    /// Names the class nearest to `wanted` that does hold `reg`.
    fn describe_outsider(&self, reg: RegId, wanted: ClassId) -> String {
        let info = self.info;
        let size = |class| info.layout(class, self.mode()).size;
        let holders = info.classes_of(reg);
        let nearest = holders.iter().min_by_key(|&class| {
            let facts = info.class_facts(class);
            let is_wider_set = info.has_sub_class(class, wanted) && size(class) == size(wanted);
            let file = info.register_file(class);
            let stands_for_file = file
                .and_then(|file| info.equivalent_class(class, file, self.mode()))
                == Some(class);
            let is_unusual = (!stands_for_file, facts.inferred, !facts.allocatable);
            // The best-known class tends to have the plainest name.
            (!is_wider_set, is_unusual, info.class_name(class).len())
        });
        let home = nearest.map_or("no class", |class| info.class_name(class));
        format!("{} is not in {}; it is in {home}", info.reg_name(reg), info.class_name(wanted))
    }

    fn describe_mismatch(
        &self,
        reg: VirtReg,
        operand: &RegOperand,
        wanted: ClassId,
    ) -> (String, Option<String>) {
        let (info, name) = (self.info, self.name(reg));
        let takes = format!("but this operand takes {}", info.class_name(wanted));
        let Some(class) = self.function.class(reg) else {
            return (format!("{name} has no class, {takes}"), None);
        };
        let has = info.class_name(class);
        let (message, narrower) = match operand.sub_reg {
            None => {
                (format!("{name} has class {has}, {takes}"), info.common_sub_class(class, wanted))
            }
            Some(index) => (
                format!("{name}.{} is a part of class {has}, {takes}", info.index_name(index)),
                info.matching_super_class(class, wanted, index),
            ),
        };
        let help =
            self.advise_equivalent(class, wanted).or_else(|| self.advise_narrower(reg, narrower));
        (message, help)
    }

    fn advise_equivalent(&self, class: ClassId, wanted: ClassId) -> Option<String> {
        let info = self.info;
        let (file, wanted_file) = (info.register_file(class)?, info.register_file(wanted)?);
        let equivalent = info.equivalent_class(class, wanted_file, self.mode())?;
        (file != wanted_file).then(|| {
            format!(
                "{} holds {} registers; the equivalent {} class is {}",
                info.class_name(class),
                info.register_file_name(file),
                info.register_file_name(wanted_file),
                info.class_name(equivalent),
            )
        })
    }

    fn advise_narrower(&self, reg: VirtReg, narrower: Option<ClassId>) -> Option<String> {
        let class = self.info.class_name(self.info.allocatable_sub_class(narrower?)?);
        Some(format!("narrow the class of {} to {class}", self.name(reg)))
    }

    fn index_problem(&self, reg: Reg, index: IndexId, place: Place) -> Option<Problem> {
        let (info, part) = (self.info, self.info.index_name(index));
        let (message, help) = match reg {
            Reg::Phys(reg) => (
                format!("{} is a physical register, and takes no index", self.name(reg)),
                info.sub_reg(reg, index)
                    .map(|part| format!("name the part itself, {}", self.name(part))),
            ),
            Reg::Virt(reg) => match self.function.class(reg) {
                None => {
                    (format!("{} has no class yet, and so no part {part}", self.name(reg)), None)
                }
                Some(class) => match info.sub_class_with_sub_reg(class, index) {
                    Some(narrower) if narrower == class => return None,
                    Some(narrower) => (
                        format!(
                            "only some members of {} have a part {part}",
                            info.class_name(class)
                        ),
                        self.advise_narrower(reg, Some(narrower)),
                    ),
                    None => (
                        format!("no member of {} has a part {part}", info.class_name(class)),
                        self.list_indices(class),
                    ),
                },
            },
        };
        Some(Problem::error(Kind::InvalidSubReg, place, message).help(help))
    }

    fn list_indices(&self, class: ClassId) -> Option<String> {
        const MOST_LISTED: usize = 12;
        let has = |&index: &IndexId| self.info.sub_class_with_sub_reg(class, index) == Some(class);
        let names = self.info.indices().filter(has).map(|index| self.info.index_name(index));
        let names: Vec<_> = names.take(MOST_LISTED + 1).collect();
        match names.split_at_checked(MOST_LISTED) {
            Some((first, [_])) => Some(format!("its parts include {}", first.join(", "))),
            _ => (!names.is_empty()).then(|| format!("its parts are {}", names.join(", "))),
        }
    }
}
