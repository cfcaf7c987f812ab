//! The words that MIR gives a meaning.

use tdreg_verify::Flags;

/// The words that may stand before a register, other than those that say whether it is written or
/// implicit, in the order in which they are printed.
pub(crate) const MODIFIERS: [(&str, Flags); 7] = [
    ("internal", Flags::INTERNAL),
    ("dead", Flags::DEAD),
    ("killed", Flags::KILL),
    ("undef", Flags::UNDEF),
    ("early-clobber", Flags::EARLY_CLOBBER),
    ("renamable", Flags::RENAMABLE),
    ("debug-use", Flags::DEBUG),
];

/// What a word before a register says about it.
#[inline]
pub(crate) fn register_flags(word: &str) -> Option<Flags> {
    match word {
        "implicit" => Some(Flags::IMPLICIT),
        "implicit-def" => Some(Flags::IMPLICIT | Flags::DEF),
        "def" => Some(Flags::DEF),
        _ => MODIFIERS.iter().find(|(name, _)| *name == word).map(|&(_, flags)| flags),
    }
}

/// Whether the word may stand before an opcode.
#[rustfmt::skip]
pub(crate) fn is_instruction_flag(word: &str) -> bool {
    matches!(
        word,
        "frame-setup" | "frame-destroy" | "unpredictable" | "noconvergent" | "lr-split"
            | "nuw" | "nsw" | "nusw" | "exact" | "nneg" | "disjoint" | "samesign" | "inbounds"
            | "nonnull" | "nnan" | "ninf" | "nsz" | "arcp" | "contract" | "afn" | "reassoc"
            | "fpexcept" | "nofpexcept"
    )
}

/// Whether the word begins the annotations that follow the last operand.
#[rustfmt::skip]
pub(crate) fn is_annotation(word: &str) -> bool {
    matches!(
        word,
        "debug-location" | "debug-instr-number" | "pre-instr-symbol" | "post-instr-symbol"
            | "heap-alloc-marker" | "pcsections" | "cfi-type" | "mmra" | "deactivation-symbol"
    )
}
