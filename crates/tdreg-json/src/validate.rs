//! What must hold between the entries of loaded tables.
//!
//! Reading has already made sure that every name exists and that per-mode lists are whole.

use rustc_hash::FxHashSet;
use tdreg_source::Diagnostic;
use tdreg_tables::{
    Class, ClassId, Id, Instruction, List, RegId, Register, SubRegIndex, Tables, Unit, UnitId,
};

use crate::reader::Node;
use crate::{copies, spills};

pub(crate) type Checked = Result<(), Fault>;

/// A broken rule, and the way from the document's root to the value that breaks it.
pub(crate) struct Fault {
    message: &'static str,
    /// Innermost first.
    path: Vec<Step>,
}

enum Step {
    Key(&'static str),
    Position(usize),
}

impl Fault {
    /// The same fault, in the object at `key`.
    pub fn within(mut self, key: &'static str) -> Self {
        self.path.push(Step::Key(key));
        self
    }

    pub fn locate(self, root: Node) -> Diagnostic {
        let place = self.path.iter().rev().fold(root, |node, step| {
            let child = match *step {
                Step::Key(key) => node.object().ok().and_then(|object| object.get(key)),
                Step::Position(position) => {
                    node.list().ok().and_then(|mut list| list.nth(position))
                }
            };
            child.unwrap_or(node)
        });
        place.error(self.message)
    }
}

/// Fails with `message` at `key`, unless the rule `holds`.
pub(crate) fn ensure(holds: bool, key: &'static str, message: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Fault { message, path: vec![Step::Key(key)] }) }
}

/// Checks each entry of the list at `key`.
pub(crate) fn each<T>(
    key: &'static str,
    list: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Checked,
) -> Checked {
    list.into_iter().enumerate().try_for_each(|(position, entry)| {
        check(entry).map_err(|mut fault| {
            fault.path.push(Step::Position(position));
            fault.within(key)
        })
    })
}

pub(crate) fn tables(tables: &Tables) -> Checked {
    let default_first = tables.hw_modes.first().is_some_and(|mode| mode == "Default");
    ensure(default_first, "hw_modes", "the first mode must be `Default`")?;
    ensure(distinct(&tables.hw_modes), "hw_modes", "a mode appears twice")?;
    let part_counts = tables.registers.iter().map(part_count).collect();
    each("registers", tables.registers.ids(), |id| register(tables, id, &part_counts))?;
    each("sub_reg_indices", &tables.sub_reg_indices, index)?;
    each("classes", tables.classes.entries(), |(id, it)| class(tables, id, it))?;
    each("units", tables.units.entries(), |(id, it)| unit(tables, id, it))?;
    unique_names("callee_saved", &tables.callee_saved, |set| &set.name)?;
    unique_names("banks", &tables.banks, |bank| &bank.name)?;
    unique_names("categories", &tables.categories, |category| &category.name)?;
    if let Some(instructions) = &tables.instructions {
        unique_names("instructions", instructions, |instruction| &instruction.name)?;
        each("instructions", instructions, instruction)?;
    }
    copies::validate(tables)?;
    spills::validate(tables)
}

fn part_count(register: &Register) -> usize {
    register.sub_regs.iter().map(|&(_, part)| part).collect::<FxHashSet<_>>().len()
}

fn register(tables: &Tables, id: RegId, part_counts: &List<RegId, usize>) -> Checked {
    let register = &tables.registers[id];
    let flavours = tables.registers[RegId::at(0)].dwarf.len();
    ensure(register.dwarf.len() == flavours, "dwarf", "every register needs as many flavours")?;
    let named = [0, tables.alt_name_indices.len()].contains(&register.alt_names.len());
    ensure(named, "alt_names", "expected no name, or one for each of `alt_name_indices`")?;
    let units = &register.units;
    ensure(!units.is_empty(), "units", "a register needs a unit")?;
    ensure(units.is_sorted_by(|a, b| a < b), "units", "units must be distinct and ascending")?;
    let paired = register.unit_lane_masks.len() == units.len();
    ensure(paired, "unit_lane_masks", "expected one lane mask for each of `units`")?;
    for &(_, part) in &register.sub_regs {
        // A part has fewer parts than its whole, which rules out every cycle.
        let smaller = part_counts[part] < part_counts[id];
        ensure(smaller, "sub_regs", "a sub-register must have fewer parts than this register")?;
        let within =
            tables.registers[part].units.iter().all(|unit| units.binary_search(unit).is_ok());
        ensure(within, "units", "a register must have all the units of its sub-registers")?;
    }
    let listed =
        register.direct_sub_regs.iter().all(|it| register.sub_regs.binary_search(it).is_ok());
    ensure(listed, "direct_sub_regs", "a direct sub-register must be in `sub_regs` too")
}

fn index(index: &SubRegIndex) -> Checked {
    each("lane_transform", &index.lane_transform, |shift| {
        let in_range = u32::from(shift.rotate_left) < u64::BITS;
        ensure(in_range, "rotate_left", "a rotation must be less than 64")
    })
}

fn class(tables: &Tables, id: ClassId, class: &Class) -> Checked {
    let members: FxHashSet<_> = class.order.iter().collect();
    let holds = |registers: &[RegId]| registers.iter().all(|register| members.contains(register));
    ensure(members.len() == class.order.len(), "order", "a member appears twice")?;
    let orders = class.alt_orders.iter().all(|order| holds(order));
    ensure(orders, "alt_orders", "an alternative order may list only members")?;
    ensure(class.sub_classes.contains(&id), "sub_classes", "a class is a sub-class of itself")?;
    let subsets = class.sub_classes.iter().all(|&sub| holds(&tables.classes[sub].order));
    ensure(subsets, "sub_classes", "a sub-class may hold only members of this class")?;
    // A class with alignment 0 has no other sub-class, not even those that are cut from it.
    let is_within = |&(_, sub): &(_, ClassId)| {
        class.sub_classes.binary_search(&sub).is_ok() || holds(&tables.classes[sub].order)
    };
    let narrowed = class.sub_class_with_sub_reg.iter().all(is_within);
    ensure(narrowed, "sub_class_with_sub_reg", "each of these may hold only members of this class")
}

fn unit(tables: &Tables, id: UnitId, unit: &Unit) -> Checked {
    ensure(matches!(unit.roots.len(), 1 | 2), "roots", "a unit has one root or two")?;
    let rooted = unit.roots.iter().all(|&root| tables.registers[root].units.contains(&id));
    ensure(rooted, "roots", "a root must list this unit among its own")
}

fn instruction(instruction: &Instruction) -> Checked {
    let count = instruction.operands.len();
    ensure(usize::from(instruction.defs) <= count, "defs", "there are fewer operands than this")?;
    each("operands", &instruction.operands, |operand| {
        let exists = operand.tied_to.is_none_or(|other| usize::from(other) < count);
        ensure(exists, "tied_to", "there is no such operand")
    })
}

fn unique_names<T>(key: &'static str, list: &[T], name: fn(&T) -> &String) -> Checked {
    let mut seen = FxHashSet::default();
    each(key, list, |entry| ensure(seen.insert(name(entry)), "name", "this name is taken"))
}

fn distinct(names: &[String]) -> bool {
    names.iter().collect::<FxHashSet<_>>().len() == names.len()
}
