//! The part of the tables that every release of llvm-tblgen writes alike.

use tdreg_tables::{CalleeSaved, Class, Register, SubRegIndex, Tables};

use super::cpp::{Cpp, number};
use super::dump::{Dump, Entry};

pub(super) fn read(cpp: &Cpp<'_>, dump: &Dump<'_>) -> Option<Tables> {
    let (target, encodings) = cpp.ending("RegEncodingTable").next()?;
    let register = |(entry, &encoding): (&Entry, &u16)| {
        let sub_reg = |line: &str| {
            let (index, sub) = line.split_once(" = ")?;
            dump.indices.id(index).zip(dump.registers.id(sub))
        };
        let sub_regs = entry.all("SubReg ").map(sub_reg).collect::<Option<_>>()?;
        Some(Register { name: entry.name.to_owned(), encoding, sub_regs, ..Register::default() })
    };
    let index =
        |entry: &Entry| SubRegIndex { name: entry.name.to_owned(), ..SubRegIndex::default() };
    let class = |entry: &Entry| {
        let order = dump.registers.ids(cpp.get(entry.name).unwrap_or_default().items())?;
        Some(Class { name: entry.name.to_owned(), order, ..Class::default() })
    };
    let callee_saved = |(name, list): (&str, super::cpp::Array)| {
        let save_list = dump.registers.ids(list.items().into_iter().filter(|&item| item != "0"))?;
        Some(CalleeSaved { name: name.to_owned(), save_list, preserved: Vec::new() })
    };
    let encodings = encodings.numbers()?;
    let mut tables = Tables {
        target: target.to_owned(),
        registers: dump
            .registers
            .entries
            .iter()
            .zip(encodings.get(1..)?)
            .map(register)
            .collect::<Option<_>>()?,
        sub_reg_indices: dump.indices.entries.iter().map(index).collect(),
        classes: dump.classes.entries.iter().map(class).collect::<Option<_>>()?,
        callee_saved: cpp.ending("_SaveList").map(callee_saved).collect::<Option<_>>()?,
        ..Tables::default()
    };
    for pairs in (0..).map_while(|flavour| cpp.find(&format!("DwarfFlavour{flavour}L2Dwarf"))) {
        tables.registers.iter_mut().for_each(|register| register.dwarf.push(None));
        for pair in pairs.rows() {
            *tables.registers[dump.registers.id(pair.first()?)?].dwarf.last_mut()? =
                number(pair.get(1)?);
        }
    }
    Some(tables)
}
