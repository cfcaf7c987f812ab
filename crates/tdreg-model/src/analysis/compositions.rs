//! Completes the composition of indices from what they name in the registers.

use rustc_hash::FxHashSet;
use tdreg_source::{Diagnostic, Result};
use tdreg_tables::{IndexId, List, RegId};

use super::indices::Indices;
use super::shapes::Shapes;
use super::sub_reg_map::{SubRegMap, SubRegs};
use crate::description::Description;
use crate::limits;

/// Gives a warning for each pair of indices whose composition differs between registers.
pub(super) fn complete(
    description: &Description,
    sub_regs: &List<RegId, SubRegs>,
    indices: &mut Indices,
) -> Result<Vec<Diagnostic>> {
    let mut smallest_first: Vec<RegId> = sub_regs.ids().collect();
    smallest_first.sort_by_key(|&reg| sub_regs[reg].len());
    let shapes = Shapes::new(&smallest_first, sub_regs);
    let mut seen = FxHashSet::default();
    let mut map = SubRegMap::new(sub_regs.len());
    let mut inferred = FxHashSet::default();
    let mut warnings = Vec::new();
    let mut steps = 0;
    for reg in sub_regs.ids().filter(|&reg| seen.insert(shapes.of(reg))) {
        let span = description.register_spans[reg];
        map.load(&sub_regs[reg]);
        for &(outer, part) in &sub_regs[reg] {
            steps += 4 * sub_regs[part].len();
            limits::check(steps, limits::STEPS, "steps in composing indices", span)?;
            for &(inner, sub) in &sub_regs[part] {
                let composed =
                    map.index_of(sub).ok_or_else(|| unnamed(description, reg, part, sub))?;
                if indices[outer].compose(inner).is_none() {
                    inferred.insert((outer, inner));
                }
                // A composition that the description states settles the matter.
                if let Some(first) = indices.add_composition(outer, inner, composed)
                    && inferred.remove(&(outer, inner))
                {
                    let register = &description.registers[reg].name;
                    warnings.push(
                        ambiguous(indices, [outer, inner, first, composed], register).at(span),
                    );
                }
            }
        }
    }
    Ok(warnings)
}

/// The error for a register `reg` that holds `part`, but has no index for that one's `sub`.
pub(super) fn unnamed(
    description: &Description,
    reg: RegId,
    part: RegId,
    sub: RegId,
) -> Diagnostic {
    let [whole, part_name, sub_name] = [reg, part, sub].map(|reg| &description.registers[reg].name);
    let (error, other) = if sub == reg {
        let message = format!("`{whole}` and `{part_name}` are made of the same parts");
        let help = "each would be a sub-register of the other; keep one of them";
        (Diagnostic::error("same-parts", message).help(help), part)
    } else {
        let message =
            format!("`{whole}` holds `{part_name}`, but has no index for its part `{sub_name}`");
        let help = "only a register with `CoveredBySubRegs` gets indices for parts that straddle \
                    the listed ones";
        let error = Diagnostic::error("sub-reg-unnamed", message);
        (if description.registers[reg].covered_by_sub_regs { error } else { error.help(help) }, sub)
    };
    let defined = format!("`{}` is defined here", description.registers[other].name);
    error.at(description.register_spans[reg]).label(description.register_spans[other], defined)
}

fn ambiguous(indices: &Indices, ids: [IndexId; 4], register: &str) -> Diagnostic {
    let [outer, inner, first, second] = ids.map(|id| &indices[id].name);
    let message = format!(
        "part `{inner}` of part `{outer}` is `{second}` in `{register}`, but `{first}` elsewhere"
    );
    Diagnostic::warning("ambiguous-composition", message)
        .help(format!("the tables compose them as `{first}`"))
}
