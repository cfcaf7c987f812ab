//! Register units: one for each register without sub-registers, and one for each ad hoc alias.

use tdreg_source::Result;
use tdreg_tables::{List, RegId, UnitId};

use super::tree::Walk;
use crate::description::Description;
use crate::limits;

pub(super) struct Units {
    /// The registers that each unit was made for.
    pub roots: List<UnitId, Vec<RegId>>,
    /// Each register's units, ascending.
    pub of: List<RegId, Vec<UnitId>>,
}

pub(super) fn assign(description: &Description, walk: &Walk) -> Result<Units> {
    let registers = &description.registers;
    let mut aliases: List<RegId, Vec<RegId>> = vec![Vec::new(); registers.len()].into();
    for &(a, b) in &description.aliases {
        aliases[a].push(b);
        aliases[b].push(a);
    }
    let mut units = Units { roots: List::default(), of: vec![Vec::new(); registers.len()].into() };
    let mut pairs = 0;
    for (finished, &reg) in walk.bottom_up.iter().enumerate() {
        let mut own = std::mem::take(&mut units.of[reg]);
        for &(_, sub) in &registers[reg].direct_sub_regs {
            own.extend_from_slice(&units.of[sub]);
        }
        if registers[reg].direct_sub_regs.is_empty() {
            own.push(units.roots.push(vec![reg]));
        }
        // An alias that the walk has reached has made the unit already, or contains this register.
        for &alias in aliases[reg].iter().filter(|&&alias| walk.reached_at[alias] > finished) {
            let unit = units.roots.push(vec![reg, alias]);
            own.push(unit);
            units.of[alias].push(unit);
        }
        own.sort_unstable();
        own.dedup();
        pairs += own.len();
        units.of[reg] = own;
        let span = description.register_spans[reg];
        limits::check(units.roots.len(), limits::UNITS, "register units", span)?;
        limits::check(pairs, limits::SUB_REG_PAIRS, "units in all registers", span)?;
    }
    Ok(units)
}
