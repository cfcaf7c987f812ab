//! Reads how values move between classes.

use tdreg_source::Result;

use crate::context::Context;

/// Fills the tables' `copies`.
pub(crate) fn read(_cx: &mut Context<'_, '_>) -> Result<()> {
    Ok(())
}
