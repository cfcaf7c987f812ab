//! Registers, indices, classes and what is derived from them.

use crate::{
    BankId, CalleeSavedId, ClassId, ConditionId, Copies, IndexId, InstrId, Instruction, LaneMask,
    List, ModeId, PressureSetId, RegId, Spills, UnitId,
};

/// One value for each hardware mode.
pub type PerMode<T> = List<ModeId, T>;

/// Everything that tdreg knows about a target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tables {
    /// The target's name.
    pub target: String,
    /// The hardware modes' names, `Default` first.
    pub hw_modes: PerMode<String>,
    /// The names of the alternate naming schemes, without the one that means "none".
    pub alt_name_indices: Vec<String>,
    /// The physical registers.
    pub registers: List<RegId, Register>,
    /// The sub-register indices.
    pub sub_reg_indices: List<IndexId, SubRegIndex>,
    /// The lanes whose registers are wholly covered by their sub-registers.
    pub covering_lanes: LaneMask,
    /// The register classes; a class comes before its sub-classes.
    pub classes: List<ClassId, Class>,
    /// The register units.
    pub units: List<UnitId, Unit>,
    /// The pressure sets.
    pub pressure_sets: List<PressureSetId, PressureSet>,
    /// The callee-saved sets.
    pub callee_saved: List<CalleeSavedId, CalleeSaved>,
    /// The register banks.
    pub banks: List<BankId, ClassGroup>,
    /// The register categories.
    pub categories: Vec<ClassGroup>,
    /// The registers that are always reserved, ascending, with extents applied.
    pub reserved: Vec<RegId>,
    /// The registers that are reserved only under a condition, ordered by its name.
    pub conditions: List<ConditionId, Condition>,
    /// How values move between classes.
    pub copies: Copies,
    /// How values move to and from the stack.
    pub spills: Spills,
    /// The instructions that were asked for, if any were: in opcode order, or in the order of
    /// their definition if only their operands were read.
    pub instructions: Option<List<InstrId, Instruction>>,
}

/// A physical register.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Register {
    /// The record's name.
    pub name: String,
    /// The name in assembly.
    pub asm_name: String,
    /// Its name in each scheme of [`Tables::alt_name_indices`]; empty where it has none at all.
    pub alt_names: Vec<Option<String>>,
    /// The hardware encoding.
    pub encoding: u16,
    /// The DWARF number in each flavour.
    pub dwarf: Vec<Option<u32>>,
    /// The register whose DWARF numbers it borrows; those numbers map back to that one.
    pub dwarf_alias: Option<RegId>,
    /// The cost of using it, in each cost model.
    pub cost_per_use: Vec<u8>,
    /// Whether its value never changes.
    pub constant: bool,
    /// Whether it only stands for bits that nothing can name.
    pub artificial: bool,
    /// Whether its sub-registers hold all of its bits.
    pub covered_by_sub_regs: bool,
    /// The sub-registers that the description lists, in that order.
    pub direct_sub_regs: Vec<(IndexId, RegId)>,
    /// Every sub-register, ascending by index.
    pub sub_regs: Vec<(IndexId, RegId)>,
    /// Its units, ascending.
    pub units: Vec<UnitId>,
    /// The lanes of the register that each of `units` holds.
    pub unit_lane_masks: Vec<LaneMask>,
}

/// A name for a part of a register.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SubRegIndex {
    /// The record's name, or a synthesised one.
    pub name: String,
    /// The lanes that it covers.
    pub lane_mask: LaneMask,
    /// Its first bit, where known.
    pub offset: PerMode<Option<u16>>,
    /// Its width in bits, where known.
    pub size: PerMode<Option<u16>>,
    /// Pairs `(inner, composed)`, ascending: part `inner` of this part is part `composed`.
    pub compositions: Vec<(IndexId, IndexId)>,
    /// How a lane mask of the part becomes a lane mask of the whole.
    pub lane_transform: Vec<LaneShift>,
}

/// One step of lane-mask composition: select some lanes and rotate them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LaneShift {
    /// The lanes to select.
    pub mask: LaneMask,
    /// How far to rotate them.
    pub rotate_left: u8,
}

/// A register class, written or inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// The record's name, or a synthesised one.
    pub name: String,
    /// Whether the analysis made it.
    pub inferred: bool,
    /// Every member, in allocation order.
    pub order: Vec<RegId>,
    /// The alternatives to `order`. LLVM selects among them with numbers from 1.
    pub alt_orders: Vec<Vec<RegId>>,
    /// Its sizes and value types.
    pub layout: PerMode<Layout>,
    /// Whether virtual registers can have this class.
    pub allocatable: bool,
    /// Higher is allocated earlier.
    pub allocation_priority: u8,
    /// Whether the priority outranks a live range's being global.
    pub global_priority: bool,
    /// The cost of a copy; negative where a copy is impossible or very dear.
    pub copy_cost: i32,
    /// Flags that the target defines.
    pub target_flags: u64,
    /// Its rank among base classes, if it is one. A register's base class is the lowest that holds it.
    pub base_class_order: Option<i32>,
    /// The lanes of a member.
    pub lane_mask: LaneMask,
    /// Whether a member has two sub-registers that do not overlap.
    pub has_disjunct_sub_regs: bool,
    /// Whether every member is covered by its sub-registers.
    pub covered_by_sub_regs: bool,
    /// Its sub-classes, itself too, ascending.
    pub sub_classes: Vec<ClassId>,
    /// For each index, the largest sub-class whose members all have it. Ascending.
    pub sub_class_with_sub_reg: Vec<(IndexId, ClassId)>,
    /// For each index, the class of that sub-register of the members. Ascending.
    pub sub_reg_class: Vec<(IndexId, ClassId)>,
    /// For each index, ascending, the classes whose members have that sub-register in this class.
    pub super_reg_classes: Vec<(IndexId, Vec<ClassId>)>,
    /// The pressure of one member.
    pub weight: u32,
    /// The pressure of all members.
    pub weight_limit: u32,
    /// The pressure sets that it counts against.
    pub pressure_sets: Vec<PressureSetId>,
}

/// A class's sizes in one hardware mode, in bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The size of a member.
    pub size: u32,
    /// The size of a spill slot.
    pub spill_size: u32,
    /// The alignment of a spill slot.
    pub spill_align: u32,
    /// The types that a member can hold.
    pub value_types: Vec<String>,
}

/// The smallest piece of the register file that can be live on its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    /// The leaf that it belongs to, or the two ad hoc aliases that share it.
    pub roots: Vec<RegId>,
    /// Its pressure.
    pub weight: u32,
    /// The pressure sets that it counts against.
    pub pressure_sets: Vec<PressureSetId>,
}

/// Units that compete for the same values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PressureSet {
    /// Its name.
    pub name: String,
    /// The weight of all its units.
    pub limit: u32,
}

/// What a calling convention keeps across a call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CalleeSaved {
    /// The record's name.
    pub name: String,
    /// The registers that a callee saves, in order.
    pub save_list: Vec<RegId>,
    /// Every register that keeps its value, ascending.
    pub preserved: Vec<RegId>,
}

/// A named group of classes: a register bank or a category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassGroup {
    /// The record's name.
    pub name: String,
    /// The name that MIR knows a bank by; for a category, the record's name.
    pub label: String,
    /// The classes that it covers, ascending.
    pub classes: Vec<ClassId>,
}

/// Registers that are reserved in some functions only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// A plain name such as `frame_pointer`.
    pub name: String,
    /// The registers, ascending, with extents applied.
    pub registers: Vec<RegId>,
}
