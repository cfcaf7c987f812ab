//! The keys of registers, indices, classes and what is derived from them.

use tdreg_source::Result;
use tdreg_tables::{
    CalleeSaved, Class, ClassGroup, LaneShift, Layout, PerMode, PressureSet, Register, SubRegIndex,
    Unit,
};

use crate::Value;
use crate::codec::{Inline, Json, Map, Plain, Set, record};
use crate::reader::{Ids, Object};

record!(Register {
    name, encoding, dwarf, cost_per_use, constant, artificial, covered_by_sub_regs,
    sub_regs as Map, units, unit_lane_masks,
} extra { asm_name, alt_names, dwarf_alias, direct_sub_regs });

record!(SubRegIndex { name, lane_mask, offset, size } extra { compositions as Map, lane_transform });

record!(LaneShift { mask, rotate_left });

record!(Class {
    name, order, alt_orders, allocatable, allocation_priority, copy_cost, lane_mask,
    sub_classes as Set, sub_class_with_sub_reg as Map, sub_reg_class as Map, weight, weight_limit,
    pressure_sets as Set,
} inline { layout } extra {
    inferred, global_priority, target_flags, base_class_order, has_disjunct_sub_regs,
    covered_by_sub_regs, super_reg_classes as Map<Set>,
});

record!(Unit { roots, weight, pressure_sets as Set });

record!(PressureSet { name, limit });

record!(CalleeSaved { name, save_list, preserved as Set });

record!(ClassGroup { name, label, classes as Set });

/// Each field of a layout is a per-mode list of its own.
impl Inline for PerMode<Layout> {
    fn keys(&self) -> Vec<(&'static str, Value<'_>)> {
        let column = |field: fn(&Layout) -> Value| Value::List(self.iter().map(field).collect());
        vec![
            ("size", column(|layout| layout.size.value())),
            ("spill_size", column(|layout| layout.spill_size.value())),
            ("spill_align", column(|layout| layout.spill_align.value())),
            ("value_types", column(|layout| layout.value_types.value())),
        ]
    }

    fn read_keys(object: &Object, ids: &Ids) -> Result<Self> {
        let bits = |key| object.required::<Plain, PerMode<u32>>(key, ids);
        let (size, spill_size) = (bits("size")?, bits("spill_size")?);
        let spill_align = bits("spill_align")?;
        let types = object.required::<Plain, PerMode<Vec<String>>>("value_types", ids)?;
        let layouts = types.ids().zip(types).map(|(mode, value_types)| Layout {
            size: size[mode],
            spill_size: spill_size[mode],
            spill_align: spill_align[mode],
            value_types,
        });
        Ok(layouts.collect())
    }
}
