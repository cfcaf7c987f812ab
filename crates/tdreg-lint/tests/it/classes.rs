use crate::check;

#[test]
fn an_empty_class() {
    check(
        "def A : Reg; def G : Class<i32, (add A)>;\ndef None : Class<i32, (sub G, A)>;",
        &["3: empty-class: class `None` is empty"],
    );
}

#[test]
fn members_of_two_sizes() {
    let registers = "def A : Reg; def D : Reg; def Wide : Class<i64, (add D)>;\n";
    check(
        &format!("{registers}def G : Class<i32, (add A, D)>;"),
        &["3: mixed-sizes: the 32-bit class `G` mixes sizes: `A` has 32 bits and `D` has 64"],
    );
    // A narrow view of wide registers is how scalars live in vector registers.
    check(&format!("{registers}def G : Class<i32, (add D)>;"), &[]);
}

const PAIR: &str = "def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>; \
    foreach i = 0...5 in def X#i : Reg;";

#[test]
fn a_register_with_its_own_half() {
    let body = "def P : Reg<[X0, X1], [lo, hi]>; def Wide : Class<i64, (add P)>;
        def G : Class<i32, (add X0, P)>;";
    check(
        &format!("{PAIR}{body}"),
        &[
            "3: nested-members: the 32-bit class `G` holds both `P` (64 bits) and its part `X0` (32 bits), \
         which overlap at different sizes",
        ],
    );
}

#[test]
fn tuples_may_overlap_and_their_lists_may_differ_in_length() {
    let body = r#"def G : Class<i32, (sequence "X%u", 0, 5)>;
        def T : RegisterTuples<[lo, hi], [(add G), (shl G, 1)]>;
        def P : Class<i64, (add T)>;"#;
    check(&format!("{PAIR}{body}"), &[]);
}

#[test]
fn a_register_that_nothing_can_copy() {
    let flags = "def A : Reg; def F : Reg; def G : Class<i32, (add A)>;
        def Flags : Class<i32, (add F)> { let CopyCost = -1; }";
    let warning = "3: uncopyable-register: `F` can be allocated in `Flags`, but no class has a way to copy it";
    check(flags, &[warning]);
    check(&flags.replace("-1;", "-1; let isAllocatable = 0;"), &[]);
    check(&format!("{flags} def Both : Class<i32, (add A, F)>;"), &[]);
    check(&format!("{flags} def : CopyThrough<[Flags], [Flags], G>;"), &[]);
    check(&(flags.replace("-1", "1") + r#"def : NoCopy<[Flags], [Flags], "no">;"#), &[warning]);
}
