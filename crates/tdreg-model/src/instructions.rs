//! Reads what instructions require of registers.

use tdreg_source::Result;

use crate::context::Context;

/// Fills the tables' `instructions`, as the options ask.
pub(crate) fn read(_cx: &mut Context<'_, '_>) -> Result<()> {
    Ok(())
}
