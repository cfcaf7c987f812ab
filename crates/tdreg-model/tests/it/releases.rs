//! Base classes differ between releases of LLVM.

use tdreg_source::Memory;

use crate::{FILE, tables_of};

/// Only the fields that every release has, and a cost that is a plain number.
const OLD_BASE: &str = r#"
    class ValueType<int size, int value> { int Size = size; int Value = value; }
    def i32 : ValueType<32, 5>;
    def add;
    class Register<string name> { string AsmName = name; int CostPerUse = 0; bits<16> HWEncoding = 0; }
    class RegisterClass<list<ValueType> types, dag members> {
      list<ValueType> RegTypes = types;
      dag MemberList = members;
      int Alignment = 32;
    }
    class PtrValueType<ValueType scalar> : ValueType<scalar.Size, scalar.Value>;
"#;

#[test]
fn missing_fields_take_their_defaults() {
    let text = r#"
        include "Base.td"
        def p0 : PtrValueType<i32>;
        def A : Register<"a"> { let CostPerUse = 3; }
        def G : RegisterClass<[p0], (add A)>;
    "#;
    let tables = tables_of(FILE, &Memory::default().with("Base.td", OLD_BASE).with(FILE, text));
    let (register, class) = (tables.registers.first().unwrap(), tables.classes.first().unwrap());
    assert_eq!(register.cost_per_use, [3]);
    assert!(!register.constant && !register.artificial);
    assert!(class.allocatable && class.copy_cost == 1 && class.pressure_sets.len() == 1);
    assert_eq!(class.layout.first().unwrap().value_types, ["i32"]);
}

#[test]
fn modes_take_features_or_predicates() {
    let tables = crate::tables(
        r#"def IsWide : Predicate<"true">;
           def Old : HwMode<"+old">;
           def Middle : HwMode<"+middle", [IsWide]>;
           def New : HwMode<[IsWide]>;
           def A : R; def G : RC<i32, (add A)>;"#,
    );
    assert_eq!(*tables.hw_modes, ["Default", "Middle", "New", "Old"]);
}

#[test]
fn a_class_named_as_in_llvm_brings_in_nothing_of_llvms() {
    let text = "class Intrinsic; def RISCV : Target; def X2 : R; def G : RC<i32, (add X2)>;";
    assert_eq!(crate::tables(text).reserved, []);
}
