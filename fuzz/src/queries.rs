//! Puts the runtime's queries to a target's tables.

use std::hint::black_box;

use tdreg_runtime::{ClassId, LaneMask, RegId, RegInfo, Reserved, Word};
use tdreg_tables::{Flat, Tables};

/// How many entries of each kind a query of two or three operands is tried on.
const SAMPLE: usize = 6;

/// Packs `tables` and queries them. No query may panic, and each must agree with the plain data.
pub fn ask_everything(tables: &Tables) {
    let flat = Flat::new(tables);
    let info = flat.info();
    info.regs().for_each(|reg| register(tables, &info, reg));
    info.classes().for_each(|class| self::class(tables, &info, class));
    indices(&info);
    reservations(&info);
    for (instr, mode) in info.instrs().zip(info.modes().cycle()) {
        assert_eq!(info.find_instr(info.instr_name(instr)), Some(instr));
        black_box((info.instr_facts(instr), info.operands(instr, mode).collect::<Vec<_>>()));
        black_box(info.implicit_uses(instr).chain(info.implicit_defs(instr)).collect::<Vec<_>>());
    }
    for set in info.callee_saved_sets() {
        black_box((info.save_list(set).collect::<Vec<_>>(), info.preserved(set).len()));
    }
    black_box((info.spill_rules().last(), info.cases().last(), info.prologue_regs().len()));
}

fn register(tables: &Tables, info: &RegInfo, reg: RegId) {
    let register = &tables.registers[reg];
    assert_eq!(info.reg_name(reg), register.name);
    assert!(info.units(reg).eq(register.units.iter().copied()));
    for &(index, part) in &register.sub_regs {
        assert_eq!(info.sub_reg(reg, index), Some(part));
        assert!(info.super_regs(part).any(|whole| whole == reg));
        black_box(info.modes().map(|mode| info.sub_reg_bits(reg, part, mode)).collect::<Vec<_>>());
    }
    for other in info.regs().take(SAMPLE) {
        let shared = tables.registers[other].units.iter().any(|it| register.units.contains(it));
        assert_eq!(info.overlaps(reg, other), shared);
        assert_eq!(info.aliases(reg).any(|alias| alias == other), shared);
        black_box((info.sub_reg_index(reg, other), info.common_minimal_class(reg, other)));
    }
    black_box((info.find_reg(&register.name), info.find_asm_name(info.asm_name(reg))));
    black_box((
        info.minimal_class(reg),
        info.base_class(reg),
        info.unit_lanes(reg).collect::<Vec<_>>(),
    ));
    black_box((info.alt_names(reg).last(), info.cost_per_use(reg, 1)));
    black_box(info.dwarf(reg, 0).map(|number| info.find_dwarf(number, 0)));
}

fn class(tables: &Tables, info: &RegInfo, class: ClassId) {
    assert!(info.order(class).all(|reg| info.contains(class, reg)));
    assert_eq!(info.members(class).len(), tables.classes[class].order.len());
    black_box((
        info.allocatable_sub_class(class),
        info.super_reg_classes(class).collect::<Vec<_>>(),
    ));
    for mode in info.modes() {
        black_box((info.layout(class, mode), info.value_types(class, mode).collect::<Vec<_>>()));
        black_box(
            info.register_files()
                .map(|it| info.equivalent_class(class, it, mode))
                .collect::<Vec<_>>(),
        );
    }
    for other in info.classes().take(SAMPLE) {
        black_box((info.common_sub_class(class, other), info.copy_method(class, other)));
        for (index, mode) in info.indices().take(SAMPLE).zip(info.modes().cycle()) {
            black_box(info.sub_class_with_sub_reg(class, index));
            black_box(info.sub_reg_class(class, index));
            black_box(info.matching_super_class(class, other, index));
            black_box(info.common_super_reg_class((class, index), (other, index), mode));
            black_box(info.order(other).next().map(|it| info.matching_super_reg(it, index, class)));
        }
    }
}

fn indices(info: &RegInfo) {
    for index in info.indices() {
        black_box(info.compose_lanes(index, !LaneMask(0)));
        black_box(info.decompose_lanes(index, info.index_lanes(index)));
        for other in info.indices().take(SAMPLE) {
            black_box((info.compose(index, other), info.decompose(index, other)));
        }
    }
}

fn reservations(info: &RegInfo) {
    let mut reserved = Reserved::<Vec<Word>>::new(info);
    info.conditions().for_each(|condition| reserved.assume(condition));
    info.regs().take(1).for_each(|reg| reserved.reserve(reg));
    info.classes().take(1).for_each(|class| reserved.budget(class, 2));
    for class in info.classes() {
        assert!(reserved.allocation_order(class).all(|reg| !reserved.contains(reg)));
    }
    black_box(info.pressure_sets().map(|set| reserved.pressure_limit(set)).collect::<Vec<_>>());
}
