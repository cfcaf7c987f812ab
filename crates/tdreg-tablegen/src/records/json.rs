//! Every record, in the format of `llvm-tblgen --dump-json`.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use tdreg_source::{Diagnostic, Result};

use super::assistant::Progress;
use super::record::Origin;
use crate::program::{Field, ItemId};
use crate::{Record, Records, Value};

const BUFFER_BYTES: usize = 1 << 16;

impl<'a> Records<'a> {
    /// Evaluates everything, and only then writes every record as `llvm-tblgen --dump-json` does.
    pub fn write_json(&'a self, out: &mut dyn Write) -> Result<()> {
        let items = ItemId(0)..self.next_item();
        self.check_items(items.clone(), &Progress::default())?;

        let mut records = self.records_of(items)?;
        records.extend(&self.inline.borrow().all);
        records.sort_by_cached_key(|record| record.name());

        let mut symbols =
            Vec::from_iter(self.symbols.borrow().iter().map(|(&name, &symbol)| (name, symbol)));
        symbols.sort_unstable();
        let mut ranks = vec![0; symbols.len()];
        (0..).zip(symbols).for_each(|(rank, (_, symbol))| ranks[symbol.0 as usize] = rank);

        let mut writer =
            Writer { out: BufWriter::with_capacity(BUFFER_BYTES, out), text: String::new() };
        let failed = |error: io::Error| {
            Diagnostic::error(Diagnostic::IO, format!("cannot write the records: {error}"))
        };
        writer.header(self.instances_by_class(&records)).map_err(failed)?;
        let mut fields = Vec::new();
        for record in records {
            let body = record.body()?;
            fields.clear();
            for field in body.all_fields() {
                fields.push((ranks[field.symbol.0 as usize], field, record.compute(field)?));
            }
            fields.sort_unstable_by_key(|&(rank, ..): &(u32, _, _)| rank);
            writer
                .record(record, record.superclasses()?.map(|class| class.name), &fields)
                .map_err(failed)?;
        }
        writer.raw("}\n").and_then(|()| writer.out.flush()).map_err(failed)
    }

    fn instances_by_class(&self, records: &[Record<'a>]) -> Vec<(&'a str, Vec<Record<'a>>)> {
        let classes = &self.declarations.borrow().classes;
        let mut lists = vec![("", Vec::new()); classes.len()];
        classes.values().for_each(|class| lists[class.index].0 = class.name);
        for &record in records {
            for class in record.0.classes.iter().flat_map(|parent| parent.lineage()) {
                let instances = &mut lists[class.index].1;
                if instances.last() != Some(&record) {
                    instances.push(record);
                }
            }
        }
        lists.sort_unstable_by_key(|&(name, _)| name);
        lists
    }
}

struct Writer<'w> {
    out: BufWriter<&'w mut dyn Write>,
    /// Reused for printed values.
    text: String,
}

impl Writer<'_> {
    fn header(&mut self, classes: Vec<(&str, Vec<Record<'_>>)>) -> io::Result<()> {
        self.raw(r#"{"!instanceof":"#)?;
        self.separated(["{", "}"], classes, |writer, (class, instances)| {
            writer.key(class)?;
            writer.strings(instances.iter().map(|record| record.name()))
        })?;
        self.raw(r#","!tablegen_json_version":1"#)
    }

    fn record<'a>(
        &mut self,
        record: Record<'a>,
        superclasses: impl Iterator<Item = &'a str>,
        fields: &[(u32, &Field<'a>, Value<'a>)],
    ) -> io::Result<()> {
        self.raw(",")?;
        self.key(record.name())?;
        self.raw(if record.is_anonymous() {
            r#"{"!anonymous":true"#
        } else {
            r#"{"!anonymous":false"#
        })?;
        self.raw(r#","!fields":"#)?;
        let mut marked = Vec::from_iter(
            fields
                .iter()
                .map(|&(_, field, _)| field)
                .filter(|field| field.declared.may_be_unresolved),
        );
        marked.sort_unstable_by_key(|field| field.position);
        self.strings(marked.iter().map(|field| field.declared.name.text))?;
        self.raw(r#","!locs":"#)?;
        self.strings(locations(record).iter().map(String::as_str))?;
        self.member("!name", record.name())?;
        self.raw(r#","!superclasses":"#)?;
        self.strings(superclasses)?;
        for &(_, field, value) in fields {
            // A field's name is an identifier, so it needs no escapes.
            [",\"", field.declared.name.text, "\":"]
                .into_iter()
                .try_for_each(|piece| self.raw(piece))?;
            self.value(value)?;
        }
        self.raw("}")
    }

    fn value(&mut self, value: Value<'_>) -> io::Result<()> {
        match value {
            Value::Unset => return self.raw("null"),
            Value::Bit(bit) => return self.raw(if bit { "1" } else { "0" }),
            Value::Int(number) => return Ok(serde_json::to_writer(&mut self.out, &number)?),
            Value::String(text) => return self.string(text),
            Value::Bits(bits) => return self.separated(["[", "]"], bits.iter(), Self::value),
            Value::List(list) => {
                return self.separated(["[", "]"], list.iter().copied(), Self::value);
            }
            Value::Record(record) => {
                self.raw(r#"{"def":"#)?;
                self.string(record.name())?;
                self.raw(r#","kind":"def""#)?;
            }
            Value::Dag(dag) => {
                self.raw(r#"{"args":"#)?;
                self.separated(["[", "]"], dag.args, |writer, arg| {
                    writer.raw("[")?;
                    writer.value(arg.value)?;
                    writer.raw(",")?;
                    serde_json::to_writer(&mut writer.out, &arg.name)?;
                    writer.raw("]")
                })?;
                self.raw(r#","kind":"dag""#)?;
                dag.name.map_or(Ok(()), |name| self.member("name", name))?;
                self.raw(r#","operator":"#)?;
                self.value(dag.operator)?;
            }
            Value::Unresolved(_) => match value.reference() {
                Some((_, Some(index))) => write!(self.out, r#"{{"index":{index},"kind":"varbit""#)?,
                Some((_, None)) => self.raw(r#"{"kind":"var""#)?,
                None => self.raw(r#"{"kind":"complex""#)?,
            },
        }
        self.raw(r#","printable":"#)?;
        self.text.clear();
        _ = write!(self.text, "{value}");
        serde_json::to_writer(&mut self.out, &self.text)?;
        value.reference().map_or(Ok(()), |(name, _)| self.member("var", name))?;
        self.raw("}")
    }

    fn separated<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.raw(open)?;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.raw(",")?;
            }
            write(self, item)?;
        }
        self.raw(close)
    }

    fn strings<'s>(&mut self, items: impl Iterator<Item = &'s str>) -> io::Result<()> {
        self.separated(["[", "]"], items, Self::string)
    }

    /// A string member that is not the first.
    fn member(&mut self, key: &str, text: &str) -> io::Result<()> {
        self.raw(",")?;
        self.key(key)?;
        self.string(text)
    }

    fn key(&mut self, key: &str) -> io::Result<()> {
        self.string(key)?;
        self.raw(":")
    }

    fn string(&mut self, text: &str) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.out, text)?)
    }

    #[inline]
    fn raw(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }
}

/// `file:line` of the record, and of each `defm` that led to it.
fn locations(record: Record<'_>) -> Vec<String> {
    let expansions = if let Origin::Def(definition) = record.0.origin {
        Some(definition.expansions)
    } else {
        None
    };
    let spans = [record.span()]
        .into_iter()
        .chain(expansions.into_iter().flatten().map(|expansion| expansion.site.span));
    let loader = record.records().loader.borrow();
    let locations = spans.map(|span| loader.sources.locate(span));
    locations
        .map(|at| format!("{}:{}", at.path.file_name().unwrap_or_default().display(), at.line))
        .collect()
}
