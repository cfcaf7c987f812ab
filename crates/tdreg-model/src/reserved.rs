//! Reads the declarations of reserved registers.

use tdreg_source::Result;

use crate::context::Context;

/// Fills the tables' `reserved` and `conditions`, and the origins' `reservations`.
pub(crate) fn read(_cx: &mut Context<'_, '_>) -> Result<()> {
    Ok(())
}
