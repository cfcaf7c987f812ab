//! The sub-register indices that a description defines.

use tdreg_source::Result;
use tdreg_tablegen::Record;
use tdreg_tables::{IndexId, List};

use super::Reader;
use crate::description::{BitRange, WrittenIndex};

pub(super) fn read(reader: &Reader<'_>) -> Result<List<IndexId, WrittenIndex>> {
    reader.indices.records.iter().map(|&record| index(reader, record)).collect()
}

fn index<'a>(reader: &Reader<'a>, record: Record<'a>) -> Result<WrittenIndex> {
    let wrong_length = |field, len, wanted| {
        let message = format!("`{record}` has {len} in `{field}`, which takes {wanted}");
        Err(record.error("list-lengths", message))
    };
    let composed_of = match reader.indices.list(record, "ComposedOf")?[..] {
        [] => None,
        [outer, inner] => Some((outer, inner)),
        ref other => return wrong_length("ComposedOf", other.len(), "an outer and an inner index"),
    };
    let parts = reader.indices.list(record, "CoveringSubRegIndices")?;
    if parts.len() == 1 {
        return wrong_length("CoveringSubRegIndices", 1, "two or more indices");
    }
    let ranges = reader.modes.select_field(record, "SubRegRanges")?;
    Ok(WrittenIndex {
        name: record.name().to_owned(),
        span: record.span(),
        range: ranges
            .iter()
            .map(|range| bit_range(range.unwrap_or(record)))
            .collect::<Result<_>>()?,
        composed_of,
        parts,
    })
}

fn bit_range(record: Record<'_>) -> Result<BitRange> {
    let bits = |field| record.get(field).map(BitRange::known);
    Ok(BitRange { offset: bits("Offset")?, size: bits("Size")? })
}
