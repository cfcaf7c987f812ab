//! What memory operands say about the memory that an instruction touches.

use rustc_hash::FxHashSet;
use tdreg_mir::MirFunction;
use tdreg_verify::Inst;

use crate::Memory;

pub(super) fn of(function: &MirFunction<'_>) -> impl Fn(Inst) -> Memory {
    let [ids, flags] = ["id", "isImmutable"].map(|key| function.stack_objects("fixedStack", key));
    let immutable: FxHashSet<_> =
        ids.zip(flags).filter_map(|(id, flag)| id.filter(|_| flag == Some("true"))).collect();
    move |inst| match function.memory_operands(inst) {
        None => Memory::AsDescribed,
        Some(operands) if is_invariant(operands, &immutable) => Memory::Invariant,
        Some(_) => Memory::Varying,
    }
}

/// Whether `operands` is one plain load, as in `(invariant load (s32) from %ir.a, align 8)`, of
/// something that can always be read and never changes.
fn is_invariant(operands: &str, immutable: &FxHashSet<&str>) -> bool {
    let Some((flags, rest)) = operands.split_once("load (") else { return false };
    let Some((_, source)) = rest.split_once(") from ") else { return false };
    let source = source.split([',', ')', ' ']).next().unwrap_or(source);
    let is_plain = !flags.contains("volatile") && !operands.contains("), (");
    is_plain
        && (flags.contains("dereferenceable invariant")
            || ["constant-pool", "got", "jump-table"].contains(&source)
            || source.strip_prefix("%fixed-stack.").is_some_and(|id| immutable.contains(id)))
}
