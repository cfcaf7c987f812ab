use crate::check;

fn encoded(encodings: &[u16]) -> String {
    let define = |(i, it)| format!("def R{i} : Reg {{ let HWEncoding = {it}; }}");
    let registers: String = encodings.iter().enumerate().map(define).collect();
    format!("{registers}\ndef G : Class<i32, (sequence \"R%u\", 0, {})>;", encodings.len() - 1)
}

#[test]
fn equal_encodings_in_a_class() {
    check(&encoded(&[0, 1, 2]), &[]);
    check(
        &encoded(&[1, 1]),
        &["3: duplicate-encoding: `R0` and `R1` both have the encoding 1 in class `G`"],
    );
}

#[test]
fn zero_counts_only_where_encodings_are_given() {
    check(&encoded(&[0, 0, 0]), &[]);
    check(
        &encoded(&[0, 1, 0]),
        &["3: duplicate-encoding: `R0` and `R2` both have the encoding 0 in class `G`"],
    );
}

#[test]
fn a_reserved_placeholder_needs_no_encoding() {
    check(&(encoded(&[0, 1, 0]) + "def : Reserved<(add R2)>;"), &[]);
    check(
        &(encoded(&[0, 1, 1]) + "def : Reserved<(add R2)>;"),
        &["3: duplicate-encoding: `R1` and `R2` both have the encoding 1 in class `G`"],
    );
}

#[test]
fn ranges_of_dwarf_numbers_that_meet_are_one_mistake() {
    let body = "foreach i = 0...9 in def R#i : Reg, DwarfRegNum<[i]>;
        def A : Reg, DwarfRegNum<[1]>;
        def B : Reg, DwarfRegNum<[2]>;
        def C : Reg, DwarfRegNum<[9]>;
        def G : Class<i32, (add A)>;";
    check(
        body,
        &[
            "3: duplicate-dwarf-number: `A` claims DWARF number 1, which is `R1`'s (likewise `B`)",
            "5: duplicate-dwarf-number: `C` claims DWARF number 9, which is `R9`'s",
        ],
    );
}

#[test]
fn a_pair_is_reported_once_and_a_class_once() {
    check(
        &(encoded(&[1, 1, 2, 2]) + "def Again : Class<i32, (add R0, R1)>;"),
        &[
            "3: duplicate-encoding: `R0` and `R1` both have the encoding 1 in class `G` (likewise `R2` and `R3`)",
        ],
    );
}

#[test]
fn a_dwarf_number_claimed_twice() {
    let with = |second| {
        format!("def A : Reg, DwarfRegNum<[1, 7]>;\n{second}\ndef G : Class<i32, (add A)>;")
    };
    check(
        &with("def B : Reg, DwarfRegNum<[2, 7]>;"),
        &["3: duplicate-dwarf-number: `B` claims DWARF number 7 in flavour 1, which is `A`'s"],
    );
    check(&with("def B : Reg, DwarfRegNum<[7, 1]>;"), &[]);
    check(&with("def B : Reg, DwarfRegAlias<A>;"), &[]);
    check(&with("def lo : SubRegIndex<32>; def B : Reg<[A], [lo]>, DwarfRegNum<[1, 7]>;"), &[]);
}
