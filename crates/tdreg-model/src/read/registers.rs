//! The fields of one `Register` record.

use tdreg_source::{Result, Span};
use tdreg_tablegen::{Record, Value};
use tdreg_tables::{Id, IndexId, List, RegId, Register};

use super::numbered::Numbered;
use super::{check_same_length, or_default};
use crate::limits;

/// What a register's fields refer to.
pub(super) struct Scope<'a, 'r> {
    pub registers: &'r Numbered<'a, RegId>,
    pub indices: &'r Numbered<'a, IndexId>,
    pub alt_name_indices: &'r [Record<'a>],
}

impl<'a> Scope<'a, '_> {
    pub(super) fn register(&self, record: Record<'a>) -> Result<Register> {
        let subs = self.registers.list(record, "SubRegs")?;
        let dwarf: Vec<i64> = or_default(record, "DwarfNumbers")?;
        let dwarf_alias = record.try_get("DwarfAlias")?;
        let register = Register {
            name: record.name().to_owned(),
            asm_name: or_default::<&str>(record, "AsmName")?.to_owned(),
            alt_names: self.alt_names(record)?,
            encoding: encoding(record)?,
            dwarf: dwarf.into_iter().map(|number| number.try_into().ok()).collect(),
            dwarf_alias: dwarf_alias
                .map(|alias| self.registers.require(record, alias))
                .transpose()?,
            cost_per_use: cost_per_use(record)?,
            constant: or_default(record, "isConstant")?,
            artificial: or_default(record, "isArtificial")?,
            covered_by_sub_regs: or_default(record, "CoveredBySubRegs")?,
            direct_sub_regs: sub_reg_indices(self.indices, record, subs.len())?
                .into_iter()
                .zip(subs)
                .collect(),
            ..Register::default()
        };
        check_limits(&register, record.span()).map(|()| register)
    }

    fn alt_names(&self, record: Record<'a>) -> Result<Vec<Option<String>>> {
        if self.alt_name_indices.is_empty() {
            return Ok(Vec::new());
        }
        let schemes: Vec<Record> = or_default(record, "RegAltNameIndices")?;
        let names: Vec<&str> = or_default(record, "AltNames")?;
        let name_in = |scheme| {
            let name = names.get(schemes.iter().position(|other| other == scheme)?)?;
            (!name.is_empty()).then(|| (*name).to_owned())
        };
        let names: Vec<_> = self.alt_name_indices.iter().map(name_in).collect();
        Ok(if names.iter().any(Option::is_some) { names } else { Vec::new() })
    }
}

/// Tuples and aliases copy these fields many times over.
fn check_limits(register: &Register, span: Span) -> Result<()> {
    limits::check(register.dwarf.len(), limits::VARIANTS, "DWARF flavours", span)?;
    limits::check(register.cost_per_use.len(), limits::VARIANTS, "cost models", span)?;
    let mut names = register.alt_names.iter().flatten().chain([&register.name, &register.asm_name]);
    names.try_for_each(|name| limits::check_name(name, span))
}

/// The `SubRegIndices` of a register or of tuples that have `sub_regs` entries in `SubRegs`.
pub(super) fn sub_reg_indices<'a>(
    indices: &Numbered<'a, IndexId>,
    record: Record<'a>,
    sub_regs: usize,
) -> Result<Vec<IndexId>> {
    let ids = indices.list(record, "SubRegIndices")?;
    check_same_length(record, [("SubRegs", sub_regs), ("SubRegIndices", ids.len())])?;
    let mut sorted = ids.clone();
    sorted.sort_unstable();
    if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        let message =
            format!("`{record}` uses `{}` for two sub-registers", indices.records[pair[0]]);
        return Err(record
            .error("index-twice", message)
            .help("give each part an index of its own"));
    }
    Ok(ids)
}

/// Gives every register a number or a gap in each flavour, and each alias its original's numbers.
pub(super) fn complete_dwarf_numbers(registers: &mut List<RegId, Register>) {
    let flavours = registers.iter().map(|register| register.dwarf.len()).max().unwrap_or(0);
    for reg in (0..registers.len()).map(RegId::at) {
        if let Some(original) = registers[reg].dwarf_alias {
            registers[reg].dwarf = registers[original].dwarf.clone();
        }
        registers[reg].dwarf.resize(flavours, None);
    }
}

fn encoding(record: Record<'_>) -> Result<u16> {
    let bits = record.try_get::<Value>("HWEncoding")?.and_then(Value::known_bits).unwrap_or(0);
    bits.try_into().map_err(|_| {
        record.error(
            "encoding-width",
            format!("the encoding {bits} of `{record}` does not fit in 16 bits"),
        )
    })
}

/// Old descriptions give one number, newer ones a number for each cost model.
fn cost_per_use(record: Record<'_>) -> Result<Vec<u8>> {
    match record.try_get("CostPerUse")? {
        None => Ok(vec![0]),
        Some(Value::Int(_)) => Ok(vec![record.get("CostPerUse")?]),
        Some(_) => record.get("CostPerUse"),
    }
}
