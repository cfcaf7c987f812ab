//! How values move between classes.

use super::writer::Writer;
use crate::Tables;

pub(super) fn write(_tables: &Tables, out: &mut Writer) {
    out.column::<u8>("rules", []);
}
