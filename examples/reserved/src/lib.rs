//! One function's reserved registers, for a description that is read at run time.

use std::path::Path;

use tdreg_model::Options;
use tdreg_runtime::{Reserved, Word};
use tdreg_source::{Color, Disk, Sources};
use tdreg_tables::{Flat, Tables};

/// The tables of the description in `file`, or its error as text.
pub fn compile(file: &Path) -> Result<Tables, String> {
    let mut sources = Sources::default();
    let model = tdreg_model::compile(&Options::new(file), &Disk, &mut sources);
    model.map(|model| model.tables).map_err(|error| error.render(&sources, Color::Never))
}

/// What is reserved with `layers` added, each a condition, a register or a budget `CLASS=N`.
pub fn reserved_names<'t>(tables: &'t Tables, layers: &[&str]) -> Result<Vec<&'t str>, String> {
    let flat = Flat::new(tables);
    let info = flat.info();
    let mut reserved = Reserved::<Vec<Word>>::new(&info);
    for layer in layers {
        if let Some((class, count)) = layer.split_once('=') {
            let class = info.find_class(class).ok_or(format!("`{class}` is not a class"))?;
            reserved.budget(class, count.parse().map_err(|_| format!("`{count}` is not a count"))?);
        } else if let Some(condition) = info.find_condition(layer) {
            reserved.assume(condition);
        } else if let Some(reg) = info.find_reg(layer) {
            reserved.reserve(reg);
        } else {
            return Err(format!("`{layer}` is neither a condition nor a register"));
        }
    }
    Ok(reserved.regs().iter().map(|reg| &*tables.registers[reg].name).collect())
}
