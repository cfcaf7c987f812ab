//! What the allocator needs to know of the classes that a function uses.

use rustc_hash::FxHashMap;
use tdreg_runtime::{ClassId, IndexId, LaneMask, RegId, RegInfo, Set, UnitId, Word};
use tdreg_verify::Function;

use crate::Options;
use crate::operands::RegSet;

pub(crate) type UnitSet = Set<UnitId, Vec<Word>>;

/// The classes that have been met so far.
pub(crate) struct Classes<'a> {
    pub options: Options<'a>,
    /// The units that the function must save if it uses them.
    pub callee_saved: UnitSet,
    classes: Vec<Option<Box<Class>>>,
    parts: FxHashMap<(ClassId, IndexId), Option<Part>>,
}

pub(crate) struct Class {
    pub id: ClassId,
    /// The registers that may be allocated, callee-saved ones last.
    pub order: Vec<RegId>,
    pub allowed: RegSet,
    /// The lanes of a whole value.
    pub lanes: LaneMask,
    /// Whether lanes are live each on their own.
    pub has_lanes: bool,
    pub priority: u8,
    pub can_copy: bool,
    /// The position of its spill rule.
    pub rule: Option<usize>,
}

/// What an operand with a sub-register index touches.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub lanes: LaneMask,
    /// Whether the lanes stand for no bits beyond the part. If they do, a write to the part must
    /// count as keeping the whole value.
    pub exact: bool,
}

impl<'a> Classes<'a> {
    pub fn new(options: &Options<'a>, function: &impl Function) -> Self {
        let info = options.info;
        let mut options = options.clone();
        function.reserved().iter().for_each(|&reg| options.reserved.reserve(reg));
        let mut callee_saved = UnitSet::with_capacity(info.unit_count());
        let saved = options.callee_saved.into_iter().flat_map(|set| info.save_list(set));
        callee_saved.extend(saved.flat_map(|reg| info.units(reg)));
        let classes = info.classes().map(|_| None).collect();
        Self { options, callee_saved, classes, parts: FxHashMap::default() }
    }

    /// A class that has been [met](Self::meet).
    pub fn get(&self, id: ClassId) -> &Class {
        self.classes[id.position()].as_ref().expect("lowering meets every class")
    }

    pub fn meet(&mut self, id: ClassId) -> &Class {
        self.classes[id.position()]
            .get_or_insert_with(|| Box::new(Class::new(&self.options, &self.callee_saved, id)))
    }

    /// The part at `index`, if every register of the class has one.
    pub fn part(&mut self, id: ClassId, index: IndexId) -> Option<Part> {
        if let Some(&part) = self.parts.get(&(id, index)) {
            return part;
        }
        let part = self.get(id).part(self.options.info, index);
        *self.parts.entry((id, index)).or_insert(part)
    }
}

impl Class {
    fn new(options: &Options<'_>, callee_saved: &UnitSet, id: ClassId) -> Self {
        let info = options.info;
        let mut order =
            Vec::from_iter(options.reserved.alt_allocation_order(id, info.chosen_order(id)));
        order.sort_by_cached_key(|&reg| info.units(reg).any(|unit| callee_saved.contains(unit)));
        let mut allowed = RegSet::with_capacity(info.reg_count());
        allowed.extend(order.iter().copied());
        let spill_size = |class| info.layout(class, options.mode).spill_size;
        let rule = info.spill_rules().position(|rule| {
            rule.size.unwrap_or_else(|| spill_size(rule.class)) == spill_size(id)
                && options.holds(rule.when)
                && order.iter().all(|&reg| info.contains(rule.class, reg))
        });
        let facts = info.class_facts(id);
        let has_lanes = facts.has_disjunct_sub_regs && !info.allocates_whole_registers();
        Self {
            id,
            order,
            allowed,
            lanes: if has_lanes { facts.lanes } else { LaneMask::ALL },
            has_lanes,
            priority: facts.allocation_priority,
            can_copy: facts.copy_cost >= 0,
            rule,
        }
    }

    fn part(&self, info: &RegInfo<'_>, index: IndexId) -> Option<Part> {
        let mut exact = self.has_lanes;
        for &whole in &self.order {
            let part = info.sub_reg(whole, index)?;
            exact = exact && !has_nameless_bits(info, whole, part);
        }
        let lanes = if self.has_lanes { info.index_lanes(index) & self.lanes } else { self.lanes };
        Some(Part { lanes, exact })
    }
}

/// Whether some register between `part` and `whole` has bits that no sub-register names. No lane
/// stands for those bits alone.
fn has_nameless_bits(info: &RegInfo<'_>, whole: RegId, part: RegId) -> bool {
    whole != part
        && (info.direct_sub_regs(whole).map(|(_, inner)| inner))
            .filter(|&inner| inner == part || info.has_sub_reg(inner, part))
            .any(|inner| {
                !info.is_covered_by_sub_regs(whole) || has_nameless_bits(info, inner, part)
            })
}
