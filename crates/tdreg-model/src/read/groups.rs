//! Callee-saved sets, register banks and register categories.

use tdreg_source::Result;
use tdreg_tablegen::{Record, Records};
use tdreg_tables::{BankId, CalleeSavedId, ClassGroup, List};

use super::Reader;
use super::numbered::instances_by_name;
use crate::description::WrittenCalleeSaved;
use crate::{CalleeSavedOrigin, limits};

pub(super) fn callee_saved<'a>(
    records: &'a Records<'a>,
    reader: &mut Reader<'a>,
) -> Result<List<CalleeSavedId, WrittenCalleeSaved>> {
    let read = |record: Record<'a>| {
        let (expression, save_list) = reader.definition(record)?;
        reader
            .origins
            .callee_saved
            .push(CalleeSavedOrigin { span: record.span(), save_list: expression });
        let other = record.try_get("OtherPreserved")?.map(|other| reader.members(record, other));
        let other_preserved = other.transpose()?.unwrap_or_default();
        Ok(WrittenCalleeSaved { name: record.name().to_owned(), save_list, other_preserved })
    };
    instances_by_name(records, "CalleeSavedRegs", limits::GROUPS)?.into_iter().map(read).collect()
}

pub(super) fn banks<'a>(
    records: &'a Records<'a>,
    reader: &Reader<'a>,
) -> Result<List<BankId, ClassGroup>> {
    let read = |record: Record<'a>| group(reader, record, record.get("Name")?, "RegisterClasses");
    instances_by_name(records, "RegisterBank", limits::GROUPS)?.into_iter().map(read).collect()
}

pub(super) fn categories<'a>(
    records: &'a Records<'a>,
    reader: &Reader<'a>,
) -> Result<Vec<ClassGroup>> {
    let read = |record: Record<'a>| group(reader, record, record.name(), "Classes");
    instances_by_name(records, "RegisterCategory", limits::GROUPS)?.into_iter().map(read).collect()
}

fn group<'a>(
    reader: &Reader<'a>,
    record: Record<'a>,
    label: &str,
    field: &str,
) -> Result<ClassGroup> {
    let classes = reader.classes.list(record, field)?;
    Ok(ClassGroup { name: record.name().to_owned(), label: label.to_owned(), classes })
}
