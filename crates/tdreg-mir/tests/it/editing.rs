//! Edits change what they name, and nothing else.

use tdreg_mir::{Editor, MirFunction, Module, Names, Point};
use tdreg_runtime::LaneMask;
use tdreg_source::Sources;
use tdreg_verify::{Block, Flags, Function, Inst, LiveIn, Operand, Reg};

use crate::TOY;

#[track_caller]
fn check(before: &str, after: &str, change: impl Fn(&MirFunction, &mut Editor)) {
    for text in [before, &before.replace('\n', "\r\n")] {
        let module = Module::parse(text, Sources::default().add("f.mir", text)).unwrap();
        let names = Names::new(&TOY);
        let function = module.functions()[0].resolve(&names).unwrap();
        let mut editor = function.edit();
        change(&function, &mut editor);
        assert_eq!(module.write([editor.finish()]), after);
    }
}

fn reg(name: &str, flags: Flags) -> Operand {
    Operand::reg(Reg::Phys(TOY.find_reg(name).unwrap()), flags)
}

#[test]
fn operands_are_rewritten_in_place() {
    let before = "name: f
body: |
  bb.0:
    %0:word(s32) = nsw ADD %1:word, 4, debug-location !1 ; why
    INLINEASM &\"\", 0, 10, def %0, 9, %0(tied-def 3)
    RET :: (load (s8))
";
    let after = "name: f
body: |
  bb.0:
    renamable $r0 = nsw ADD killed $r0, 4, implicit-def $p0, debug-location !1 ; why
    INLINEASM &\"\", 0, 10, def $r1, 9, $r1(tied-def 3)
    RET implicit $r0, implicit $r1 :: (load (s8))
";
    check(before, after, |function, editor| {
        editor.set_operand(Inst(0), 0, reg("r0", Flags::DEF | Flags::RENAMABLE));
        editor.set_operand(Inst(0), 1, reg("r0", Flags::KILL));
        editor.add_operand(Inst(0), reg("p0", Flags::DEF | Flags::IMPLICIT));
        for position in [3, 5] {
            let mut operand = *function.operands(Inst(1))[position].as_reg().unwrap();
            operand.reg = TOY.find_reg("r1").unwrap().into();
            editor.set_operand(Inst(1), position, Operand::Reg(operand));
        }
        editor.add_operand(Inst(2), reg("r0", Flags::IMPLICIT));
        editor.add_operand(Inst(2), reg("r1", Flags::IMPLICIT));
    });
}

#[test]
fn instructions_come_and_go() {
    let before = "name: f
body: |
  bb.0:
    successors: %bb.1
    liveins: $r5
    $r0 = LI 1, debug-instr-number 7, debug-location !1
    $r1 = COPY $r1 ; gone
    BUNDLE {
      USE
    }
  bb.1:";
    let after = "name: f
body: |
  bb.0:
    successors: %bb.1
    liveins: $r0, $p1:0x0000000000000002
    FIRST
    $r0 = LI 1, debug-instr-number 7, debug-location !1
    AFTER
    BEFORE
    $r2 = LI 1, debug-location !1
    BUNDLE {
      USE
    }
    OUTSIDE
  bb.1:
    LAST";
    check(before, after, |_, editor| {
        editor.insert(Point::Before(Inst(1)), "BEFORE");
        editor.insert(Point::After(Inst(0)), "AFTER");
        editor.insert(Point::Before(Inst(0)), "FIRST");
        editor.insert_clone(Point::After(Inst(1)), Inst(0), &[reg("r2", Flags::DEF)]);
        editor.add_operand(Inst(1), reg("r0", Flags::IMPLICIT));
        editor.remove(Inst(1));
        editor.insert(Point::After(Inst(3)), "OUTSIDE");
        editor.insert(Point::End(Block(1)), "LAST");
        let half = LiveIn { reg: TOY.find_reg("p1").unwrap(), lanes: LaneMask(2) };
        editor.set_live_ins(Block(0), &[LiveIn::whole(TOY.find_reg("r0").unwrap()), half]);
    });
}

#[test]
fn tables_grow_in_the_style_that_they_have() {
    let slot =
        |id| format!("{{ id: {id}, type: spill-slot, size: 4, alignment: 4, stack-id: default }}");
    let (first, fourth) = (slot(0), slot(4));
    let cases = [
        ("", format!("stack:\n  - {first}\n")),
        ("stack: []\n", format!("stack:\n  - {first}\n")),
        ("stack: [ { id: 3 } ]\n", format!("stack: [ {{ id: 3 }}, {fourth} ]\n")),
        (
            "stack:\n- id: 3\n  size: 1\n# c\n",
            format!("stack:\n- id: 3\n  size: 1\n- {fourth}\n# c\n"),
        ),
    ];
    for (before, after) in cases {
        check(&format!("name: f\n{before}"), &format!("name: f\n{after}"), |_, editor| {
            editor.add_spill_slot(4, 4, "default");
        });
    }
}

#[test]
fn fields_are_set() {
    let before = "name: f
noVRegs: false
registers:
  - { id: 0, class: word }
liveins:
  - { reg: '$r0', virtual-reg: '%0' }
machineFunctionInfo:
  old: 1
";
    let after = "name: f
isSSA: false
noVRegs: true
registers: []
liveins:
  - { reg: '$r0', virtual-reg: '' }
machineFunctionInfo:
  old: 2
  new: 3
";
    check(before, after, |_, editor| {
        editor.set_property("isSSA", false);
        editor.set_property("noVRegs", true);
        editor.drop_virtual_registers();
        editor.set_info("new", 3);
        editor.set_info("old", 2);
    });
}
