use crate::check;

/// A covered register of `bits` bits, whose parts have the indices `lo` and `hi`.
fn halves(lo: &str, hi: &str, bits: u32) -> String {
    format!(
        "def lo : SubRegIndex<{lo}>;
        def hi : SubRegIndex<{hi}>;
        def L : Reg; def H : Reg;
        def W : Reg<[L, H], [lo, hi]> {{ let CoveredBySubRegs = 1; }}
        def G : Class<i{bits}, (add W)>;"
    )
}

#[test]
fn parts_that_tile_their_register_are_fine() {
    check(&halves("16", "16, 16", 32), &[]);
}

#[test]
fn unknown_places_are_not_judged() {
    check(&halves("16, -1", "16, -1", 64), &[]);
    check(&halves("-1", "-1", 64), &[]);
}

#[test]
fn an_index_past_the_end() {
    check(
        &halves("16", "32, 16", 32),
        &["3: index-overrun: index `hi` names bits 16..47, but `W` has only 32"],
    );
}

#[test]
fn an_index_past_the_end_in_one_mode() {
    let body = r#"def Big : HwMode<"+big", []>;
        def hi : SubRegIndex<16, 16> {
          let SubRegRanges = SubRegRangeByHwMode<[DefaultMode, Big], [SubRegRange<16, 16>, SubRegRange<32, 32>]>;
        }
        def H : Reg; def W : Reg<[H], [hi]>;
        def G : Class<i32, (add W)>;"#;
    check(
        body,
        &["3: index-overrun: index `hi` names bits 32..63, but `W` has only 32 in mode `Big`"],
    );
}

#[test]
fn bits_that_no_part_covers() {
    let warning = |bits| {
        format!(
            "5: uncovered-bits: `W` sets `CoveredBySubRegs`, but bits {bits} of its 64 are uncovered"
        )
    };
    check(&halves("16", "16, 16", 64), &[&warning("32..63")]);
    check(&halves("16", "32, 32", 64), &[&warning("16..31")]);
    check(&halves("16", "16, 16", 64).replace("SubRegs = 1", "SubRegs = 0"), &[]);
}

#[test]
fn a_forgotten_offset() {
    check(
        &halves("16", "16", 32),
        &[
            "3: overlapping-parts: indices `lo` and `hi` both name bit 0 of `W`, but `L` and `H` do not overlap",
        ],
    );
    let allowance = "include \"tdreg/Lints.td\" def : AllowLint<\"overlapping-parts\", (add W)>;";
    check(&(halves("16", "16", 32) + allowance), &[]);
}

#[test]
fn a_nested_part_that_keeps_its_index() {
    let body = "def top8 : SubRegIndex<8, 8>;
        def top16 : SubRegIndex<16, 16>;
        def B : Reg; def H : Reg<[B], [top8]>; def W : Reg<[H], [top16]>;
        def G : Class<i32, (add W)>;";
    check(
        body,
        &[
            "3: misplaced-part: part `top8` of `top16` starts at bit 24, but keeps the index `top8`, whose offset is 8",
        ],
    );
    check(&body.replace("<16, 16>", "<16>"), &[]);
    check(&format!("{body} def top : ComposedSubRegIndex<top16, top8>;"), &[]);
}
