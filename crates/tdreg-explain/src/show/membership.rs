//! Why a register is in a set, or is not: the chain of set expressions that decides it.

use std::collections::{BTreeMap, VecDeque};

use tdreg_model::{ClassOrigin, Inference, Set, SetId, SetKind, SetOperand, SetOperator};
use tdreg_tables::{CalleeSavedId, ClassId, RegId};

use crate::words::count;
use crate::{Detail, Explainer, Page};

/// How many of the classes that do hold a register are offered.
const MOST_NEAR_CLASSES: usize = 3;
/// The operands of one expression that a brief answer prints.
const MOST_OPERANDS: usize = 8;
/// How many levels of an expression are printed.
const DEEPEST_EXPRESSION: usize = 3;

impl Explainer<'_> {
    pub(super) fn register_and_class(&self, register: RegId, class: ClassId) -> Page {
        let is_member = self.info.contains(class, register);
        let verb = if is_member { "is in" } else { "is not in" };
        let mut page = self.page(format!(
            "{} {verb} {}",
            self.register_name(register),
            self.class_name(class)
        ));
        page.lines("because", self.class_chain(register, class));
        let order = &self.tables.classes[class].order;
        if let Some(position) = order.iter().position(|&member| member == register) {
            page.text("order", format!("{} of {}", position + 1, order.len()));
            self.add_reservations(&mut page, register);
        } else {
            page.lines("it is in", self.nearest_holders(register, class));
            let aliases = self.info.aliases(register).filter(|&it| self.info.contains(class, it));
            page.counted("members it overlaps", self.set(aliases));
        }
        page
    }

    pub(super) fn register_and_callee_saved(&self, register: RegId, id: CalleeSavedId) -> Page {
        let set = &self.tables.callee_saved[id];
        let is_kept = self.info.preserved(id).contains(register);
        let verb = if is_kept { "preserves" } else { "does not preserve" };
        let mut page = self.page(format!("{} {verb} {}", set.name, self.register_name(register)));
        let save_list = self.origins.callee_saved[id].save_list;
        page.lines("because", self.chain(register, &set.name, save_list));
        if !set.save_list.contains(&register) {
            let saved =
                set.save_list.iter().copied().filter(|&it| self.info.overlaps(it, register));
            page.counted("it overlaps the saved", self.set(saved));
            if is_kept && self.tables.registers[register].constant {
                page.text("constant", "so nothing can clobber it");
            }
        }
        page
    }

    /// The inferences that lead from `class` to a written class, and that one's expressions.
    fn class_chain(&self, register: RegId, mut class: ClassId) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.origins.classes[class] {
                ClassOrigin::Written { members, .. } => {
                    lines.extend(self.chain(register, self.class_name(class), members));
                    return lines;
                }
                ClassOrigin::Inferred(inference) => {
                    let base = inference.class();
                    lines.push(format!(
                        "{} is inferred from {}",
                        self.class_name(class),
                        self.class_name(base)
                    ));
                    if self.info.contains(base, register) {
                        lines.push(format!("  {}", self.inference_verdict(register, inference)));
                        if !self.info.contains(class, register) {
                            return lines;
                        }
                    }
                    class = base;
                }
            }
        }
    }

    /// How the register fares in the test by which an inferred class picks its members.
    fn inference_verdict(&self, register: RegId, inference: Inference) -> String {
        let name = self.register_name(register);
        let within = |register, class| {
            let verb = if self.info.contains(class, register) { "is" } else { "is not" };
            format!("{verb} in {}", self.class_name(class))
        };
        let (index, part_class) = match inference {
            Inference::Intersection { other, .. } => {
                return format!("{name} {}", within(register, other));
            }
            Inference::WithSubReg { index, .. } => (index, None),
            Inference::WithSubRegIn { index, sub_reg_class, .. } => (index, Some(sub_reg_class)),
        };
        let index_name = self.index_name(index);
        let Some(part) = self.info.sub_reg(register, index) else {
            return format!("{name} has no part {index_name}");
        };
        let class = part_class.map(|class| format!(", which {}", within(part, class)));
        format!(
            "the {index_name} of {name} is {}{}",
            self.register_name(part),
            class.unwrap_or_default()
        )
    }

    /// The expressions from `root`, which is `owner`'s, down to the one that decides.
    fn chain<'n>(&'n self, register: RegId, mut owner: &'n str, root: SetId) -> Vec<String> {
        // Where nothing drops the register, nothing brought it in.
        let path = self.deciding_path(register, root).unwrap_or_else(|| vec![root]);
        let mut lines = Vec::new();
        for (position, &id) in path.iter().enumerate() {
            let (set, next) = (&self.origins.sets[id], path.get(position + 1).copied());
            let expression = match &set.kind {
                SetKind::Class(name) | SetKind::CalleeSaved(name) => {
                    owner = name;
                    continue;
                }
                SetKind::Tuples(name) => format!("the tuples {name}"),
                SetKind::Operator(_) => {
                    let wanted = next.map_or(SetOperand::Register(register), SetOperand::Set);
                    let name = if owner.is_empty() { String::new() } else { format!("{owner} = ") };
                    name + &self.expression(set, Some(&wanted), DEEPEST_EXPRESSION)
                }
            };
            owner = "";
            let verdict = if next.is_none() { self.verdict(register, set) } else { String::new() };
            lines.extend([expression + &verdict, format!("  {}", self.place(set.span))]);
        }
        lines
    }

    /// The shortest way from `root` to the set that brings the register in, if `root` holds it, or
    /// else to one that drops it.
    fn deciding_path(&self, register: RegId, root: SetId) -> Option<Vec<SetId>> {
        let is_member = self.holds(&SetOperand::Set(root), register);
        let mut parents = BTreeMap::from([(root, None)]);
        let mut pending = VecDeque::from([root]);
        while let Some(id) = pending.pop_front() {
            let sources = sources(&self.origins.sets[id]);
            let mut holding = sources.iter().filter(|operand| self.holds(operand, register));
            let decides = if is_member {
                holding.clone().next().is_none()
                    || sources.contains(&SetOperand::Register(register))
            } else {
                holding.next().is_some()
            };
            if decides {
                let mut path: Vec<_> = std::iter::successors(Some(id), |it| parents[it]).collect();
                path.reverse();
                return Some(path);
            }
            for operand in sources.iter().filter(|it| self.holds(it, register) == is_member) {
                if let &SetOperand::Set(child) = operand {
                    parents.entry(child).or_insert_with(|| {
                        pending.push_back(child);
                        Some(id)
                    });
                }
            }
        }
        None
    }

    fn holds(&self, operand: &SetOperand, register: RegId) -> bool {
        match *operand {
            SetOperand::Register(listed) => listed == register,
            SetOperand::Set(set) => self.origins.sets[set].members.contains(&register),
            SetOperand::Int(_) | SetOperand::Pattern(_) => false,
        }
    }

    fn verdict(&self, register: RegId, set: &Set) -> String {
        let is_offered = sources(set).iter().any(|operand| self.holds(operand, register));
        let verb = match set.kind {
            _ if !set.members.contains(&register) && is_offered => "leaves out",
            _ if !set.members.contains(&register) => "never takes in",
            SetKind::Tuples(_) => "make",
            SetKind::Operator(SetOperator::Sequence) => "spells",
            _ => "lists",
        };
        format!(" {verb} {}", self.register_name(register))
    }

    /// A set as it would be written. A long list of operands keeps its start and `wanted`.
    fn expression(&self, set: &Set, wanted: Option<&SetOperand>, depth: usize) -> String {
        let operator = match &set.kind {
            SetKind::Class(name) | SetKind::CalleeSaved(name) | SetKind::Tuples(name) => {
                return name.clone();
            }
            SetKind::Operator(operator) if depth == 0 => return format!("({operator} …)"),
            SetKind::Operator(operator) => operator,
        };
        let is_long = self.detail == Detail::Brief && set.operands.len() > MOST_OPERANDS;
        let mut operands: Vec<_> = (set.operands.iter().enumerate())
            .map(|(position, operand)| match operand {
                _ if is_long && position >= 2 && Some(operand) != wanted => "…".to_owned(),
                SetOperand::Register(register) => self.register_name(*register).into_owned(),
                SetOperand::Set(inner) => {
                    self.expression(&self.origins.sets[*inner], None, depth - 1)
                }
                SetOperand::Int(number) => number.to_string(),
                SetOperand::Pattern(pattern) => format!("{pattern:?}"),
            })
            .collect();
        operands.dedup_by(|a, b| a == "…" && b == "…");
        format!("({operator} {})", operands.join(", "))
    }

    /// The classes that hold the register and differ from `class` in the fewest members.
    fn nearest_holders(&self, register: RegId, class: ClassId) -> Vec<String> {
        let wanted = self.info.members(class);
        let holders = self.info.classes_of(register).into_iter().filter(|&it| self.shows(it));
        let mut near: Vec<_> = holders
            .map(|holder| {
                let members = &self.tables.classes[holder].order;
                let shared = members.iter().filter(|&&member| wanted.contains(member)).count();
                (wanted.len() - shared, members.len() - shared, holder)
            })
            .collect();
        let size = |class: ClassId| self.tables.classes[class].layout[self.mode].size;
        near.sort_by_key(|&(lacks, adds, holder)| match lacks == wanted.len() {
            false => (false, lacks + adds, size(holder).abs_diff(size(class))),
            // Of classes that have nothing to do with it, the largest says the most.
            true => (true, usize::MAX - adds - usize::from(self.info.is_allocatable(holder)), 0),
        });
        if near.is_empty() {
            return vec!["no class".to_owned()];
        }
        let limit = if self.detail == Detail::Brief { MOST_NEAR_CLASSES } else { usize::MAX };
        let describe = |(lacks, adds, holder)| {
            let (name, adds) = (self.class_name(holder), count(adds, "register"));
            match lacks {
                0 => format!("{name}, which adds {adds}"),
                _ if lacks == wanted.len() => format!("{name}, which shares no member"),
                _ => format!("{name}, which adds {adds} and lacks {lacks}"),
            }
        };
        near.into_iter().take(limit).map(describe).collect()
    }
}

/// The operands that a set's members come from.
fn sources(set: &Set) -> &[SetOperand] {
    match set.kind {
        SetKind::Tuples(_) => &[],
        SetKind::Operator(SetOperator::Sub) => &set.operands[..set.operands.len().min(1)],
        _ => &set.operands,
    }
}
