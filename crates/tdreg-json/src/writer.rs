//! Values as JSON text.

use std::io::{self, BufWriter, Write};

use tdreg_tables::{ClassId, Id, IndexId, List, PressureSetId, RegId, Tables};

use crate::{Ref, Section, Value};

const BUFFER_BYTES: usize = 64 << 10;

/// Prints [`Value`]s that refer to one set of tables.
pub struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    // Names are quoted once and written many times.
    registers: List<RegId, String>,
    indices: List<IndexId, String>,
    classes: List<ClassId, String>,
    pressure_sets: List<PressureSetId, String>,
}

impl<'a> Writer<'a> {
    /// A writer for values from `tables`. It buffers what it writes until [`Self::flush`].
    pub fn new(tables: &Tables, out: &'a mut dyn Write) -> Self {
        fn quote<I: Id, T>(list: &List<I, T>, name: fn(&T) -> &str) -> List<I, String> {
            list.iter().map(|entry| serde_json::Value::from(name(entry)).to_string()).collect()
        }
        Self {
            out: BufWriter::with_capacity(BUFFER_BYTES, out),
            registers: quote(&tables.registers, |register| &register.name),
            indices: quote(&tables.sub_reg_indices, |index| &index.name),
            classes: quote(&tables.classes, |class| &class.name),
            pressure_sets: quote(&tables.pressure_sets, |set| &set.name),
        }
    }

    /// Writes `value` on one line.
    pub fn value(&mut self, value: &Value) -> io::Result<()> {
        match value {
            Value::Null => self.raw("null"),
            Value::Bool(flag) => self.scalar(flag),
            Value::Int(number) => self.scalar(number),
            Value::Text(text) => self.scalar(text),
            Value::Lanes(lanes) => write!(self.out, "\"{:#x}\"", lanes.0),
            Value::Ref(entry) => self.reference(*entry),
            Value::List(items) => self.join(["[", ",", "]"], items, Self::value),
            Value::Set(set) => self.join(["[", ",", "]"], set.iter().copied(), Self::reference),
            Value::Map(map) => self.join(["{", ",", "}"], map, |out, (key, value)| {
                out.reference(*key)?;
                out.raw(":")?;
                out.value(value)
            }),
            Value::Object(fields) => self.join(["{", ",", "}"], fields, |out, (key, value)| {
                out.key(key)?;
                out.value(value)
            }),
        }
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub(crate) fn document(&mut self, sections: &[(&'static str, Section)]) -> io::Result<()> {
        self.join(["{", ",\n", "}\n"], sections, |out, (key, section)| {
            out.key(key)?;
            match section {
                Section::Value(value) => out.value(value),
                Section::Entries(entries) => {
                    out.join(["[", ",", "]"], entries.iter(), |out, entry| {
                        out.raw("\n")?;
                        out.value(&entry)
                    })
                }
            }
        })
    }

    fn join<T>(
        &mut self,
        [open, separator, close]: [&str; 3],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.raw(open)?;
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.raw(separator)?;
            }
            write(self, item)?;
        }
        self.raw(close)
    }

    #[inline]
    fn reference(&mut self, entry: Ref) -> io::Result<()> {
        let name = match entry {
            Ref::Register(id) => &self.registers[id],
            Ref::Index(id) => &self.indices[id],
            Ref::Class(id) => &self.classes[id],
            Ref::PressureSet(id) => &self.pressure_sets[id],
            Ref::Unit(id) => return self.scalar(&id.0),
        };
        self.out.write_all(name.as_bytes())
    }

    fn key(&mut self, key: &'static str) -> io::Result<()> {
        ["\"", key, "\":"].into_iter().try_for_each(|part| self.raw(part))
    }

    fn scalar(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.out, value)?)
    }

    #[inline]
    fn raw(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }
}
