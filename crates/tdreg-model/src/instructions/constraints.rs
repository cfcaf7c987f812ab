//! Reads an instruction's `Constraints`: ties and early clobbers.

use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::Record;
use tdreg_tables::Operand;

use super::operands::OperandList;

const FIELD: &str = "Constraints";

/// Marks the operands in `list` as the constraints of `instruction` say.
pub(super) fn apply(instruction: Record<'_>, list: &mut OperandList<'_>) -> Result<()> {
    let constraints = instruction.get::<&str>(FIELD)?.split(',').map(str::trim);
    for constraint in constraints.filter(|constraint| !constraint.is_empty()) {
        apply_one(constraint, list).map_err(|error| {
            let context = format!("in the constraint `{constraint}` of `{instruction}`");
            error.at(instruction.field_span(FIELD)).label(instruction.span(), context)
        })?;
    }
    Ok(())
}

fn apply_one(constraint: &str, list: &mut OperandList<'_>) -> Result<()> {
    if let Some(name) = constraint.strip_prefix("@earlyclobber") {
        let clobbered = position(name, list)?;
        unconstrained(&mut list.operands[clobbered])?.early_clobber = true;
    } else if let Some((left, right)) = constraint.split_once('=') {
        let (left, right) = (position(left, list)?, position(right, list)?);
        tie(left.min(right), left.max(right), list)?;
    } else {
        return Err(error(format!("`{constraint}` is not a constraint"))
            .help("write `$input = $result` or `@earlyclobber $result`"));
    }
    Ok(())
}

fn tie(result: usize, input: usize, list: &mut OperandList<'_>) -> Result<()> {
    if !(result + 1..=input).contains(&usize::from(list.defs)) {
        return Err(error("a tie must join one result and one input"));
    }
    let tied_to = Some(result as u16);
    if list.operands.iter().any(|operand| operand.tied_to == tied_to) {
        return Err(error("a result can be tied to only one input"));
    }
    unconstrained(&mut list.operands[input])?.tied_to = tied_to;
    Ok(())
}

fn unconstrained(operand: &mut Operand) -> Result<&mut Operand> {
    match operand {
        Operand { tied_to: None, early_clobber: false, .. } => Ok(operand),
        _ => Err(error("this operand has a constraint already")),
    }
}

/// The position of the operand that `$name` or `$name.part` refers to.
fn position(reference: &str, list: &OperandList<'_>) -> Result<usize> {
    let reference = reference.trim();
    let Some(path) = reference.strip_prefix('$') else {
        return Err(error(format!("expected an operand such as `$dst`, found `{reference}`")));
    };
    let (name, part) = path.split_once('.').map_or((path, None), |(name, part)| (name, Some(part)));
    let Some(named) = list.names.iter().find(|named| named.name == name) else {
        return Err(error(format!("no operand is named `${name}`"))
            .suggest(name, list.names.iter().map(|named| named.name)));
    };
    let offset = match part {
        None if named.operands.len() == 1 => 0,
        None => {
            return Err(error(format!("`${name}` is a compound operand"))
                .help(format!("name one of its parts, as in `${name}.base`")));
        }
        Some(part) => named.parts.iter().position(|it| it.name == Some(part)).ok_or_else(|| {
            error(format!("`${name}` has no part named `{part}`"))
                .suggest(part, named.parts.iter().filter_map(|it| it.name))
        })?,
    };
    Ok(named.operands.start + offset)
}

fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-constraint", message)
}
