//! Reads how values move to and from the stack.

use tdreg_source::Result;

use crate::context::Context;

/// Fills the tables' `spills`.
pub(crate) fn read(_cx: &mut Context<'_, '_>) -> Result<()> {
    Ok(())
}
