use crate::check;

const NESTED: &str = "def lo : SubRegIndex<16>; def H : Reg; def X : Reg<[H], [lo]>; def Y : Reg;
    def G : Class<i32, (add X, Y)>;\n";

#[test]
fn a_class_with_nothing_to_allocate() {
    check(
        &format!("{NESTED}def : Reserved<(add H, Y)>;"),
        &["3: all-members-reserved: class `G` is allocatable, but every member is reserved"],
    );
    check(&format!("{NESTED}def : Reserved<(add H)>;"), &[]);
    check(&format!("{NESTED}def : Reserved<(add H, Y)> {{ let When = \"small\"; }}"), &[]);
}

#[test]
fn a_reservation_that_stops_short() {
    let exact = format!("{NESTED}def : Reserved<(add H)> {{ let Extent = Exact; }}");
    let warning = "4: allocatable-super-register: `H` is reserved, but its super-register `X` can be \
        allocated in `G`";
    check(&exact, &[warning]);
    check(&exact.replace("Exact", "SuperRegs"), &[]);
    check(&format!("{exact} def : Reserved<(add X)>;"), &[]);
    check(&format!("{exact} def : Reserved<(add X)> {{ let When = \"small\"; }}"), &[warning]);
}

#[test]
fn an_alias_that_a_call_destroys() {
    let aliases =
        "def A : Reg; def B : Reg { let Aliases = [A]; } def G : Class<i32, (add A, B)>;\n";
    check(
        &format!("{aliases}def Saved : CalleeSavedRegs<(add A)>;"),
        &["3: alias-not-preserved: `Saved` preserves `A`, but not `B`, which overlaps it"],
    );
    check(&format!("{aliases}def Saved : CalleeSavedRegs<(add A, B)>;"), &[]);
}
