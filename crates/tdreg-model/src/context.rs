//! What the readers of reservations, instructions, copies and spills work with.

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::sets::{Kind, Node, Operand};
use tdreg_tablegen::{Record, Records};
use tdreg_tables::{ClassId, List, PerMode, RegId, Tables};

use crate::analysis::Analysis;
use crate::read::Reader;
use crate::{ClassOrigin, Model, Options, Origins, Set, SetId, SetKind, SetOperand};

/// The finished register tables, and the way from records to their entries.
pub(crate) struct Context<'a, 'm> {
    pub records: &'a Records<'a>,
    pub options: &'m Options,
    /// Complete up to the reader that is running.
    pub tables: Tables,
    /// Complete up to the reader that is running, but for `sets` and `llvm_files`.
    pub origins: Origins,
    pub warnings: Vec<Diagnostic>,
    reader: Reader<'a>,
    /// For each class of the description, its number in the tables.
    renumbered: List<ClassId, ClassId>,
}

impl<'a, 'm> Context<'a, 'm> {
    pub fn new(
        records: &'a Records<'a>,
        options: &'m Options,
        mut reader: Reader<'a>,
        analysis: Analysis,
    ) -> Result<Self> {
        let target = target(records)?;
        let stem = || options.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let tables = Tables {
            target: target.map_or_else(stem, |target| target.name().to_owned()),
            hw_modes: reader.modes.names(),
            alt_name_indices: reader.registers.alt_name_indices(),
            ..analysis.tables
        };
        let written = std::mem::take(&mut reader.origins);
        let class = |&(class, inference): &(ClassId, Option<_>)| {
            inference.map_or(written.classes[class], ClassOrigin::Inferred)
        };
        let origins = Origins {
            target: target.map(Record::span),
            sub_reg_indices: analysis.indices,
            classes: analysis.classes.iter().map(class).collect(),
            ..written
        };
        let Analysis { warnings, renumbered, .. } = analysis;
        Ok(Self { records, options, tables, origins, warnings, reader, renumbered })
    }

    pub fn register(&self, record: Record<'a>) -> Option<RegId> {
        self.reader.registers.id(record)
    }

    pub fn class(&self, record: Record<'a>) -> Option<ClassId> {
        self.reader.classes.id(record).map(|class| self.renumbered[class])
    }

    /// Every class by its name, and an anonymous one by its record's name too.
    pub fn classes_by_name(&self) -> FxHashMap<&str, ClassId> {
        let written = self.reader.classes.records.entries();
        let by_record = written.map(|(id, record)| (record.name(), self.renumbered[id]));
        let all = self.tables.classes.entries().map(|(id, class)| (class.name.as_str(), id));
        by_record.chain(all).collect()
    }

    /// The `Objects` of a `HwModeSelect` in each mode. A mode that it lacks gets the default one's.
    pub fn by_mode(&self, select: Record<'a>) -> Result<PerMode<Option<Record<'a>>>> {
        self.reader.modes.select(select)
    }

    /// The registers of the set expression in `owner`'s `field`, in order.
    pub fn set(&mut self, owner: Record<'a>, field: &str) -> Result<Vec<RegId>> {
        self.reader.members(owner, owner.get(field)?)
    }

    /// Like [`set`](Self::set), but a string may name a register, a tuple, a class or a
    /// `RegisterTuples`, and names that do not exist are passed over, in a `sequence` too.
    pub fn lenient_set(&mut self, owner: Record<'a>, field: &str) -> Result<Vec<RegId>> {
        let Reader { sets, registers, .. } = &mut self.reader;
        let set = sets.evaluate_leniently(registers, owner, owner.get(field)?)?;
        Ok(sets[set].members.clone())
    }

    /// Whether the description builds on LLVM's `Target.td`, which alone brings in intrinsics.
    pub fn builds_on_llvm(&self) -> bool {
        self.records.has_class("Intrinsic") && self.records.has_read("Target.td")
    }

    pub fn finish(mut self) -> Model {
        let nodes = std::mem::take(&mut self.reader.sets).into_nodes();
        let sets = nodes.into_iter().map(|node| self.origin_of_set(node)).collect();
        let mut warnings = self.records.take_notes();
        warnings.extend(self.warnings);
        Model { tables: self.tables, origins: Origins { sets, ..self.origins }, warnings }
    }

    fn origin_of_set(&self, node: Node<'a, RegId>) -> Set {
        let kind = match node.kind {
            Kind::Operator(operator) => SetKind::Operator(operator),
            Kind::Named(record) if record.is_a("RegisterTuples") => {
                SetKind::Tuples(record.to_string())
            }
            Kind::Named(record) if let Some(class) = self.class(record) => {
                SetKind::Class(self.tables.classes[class].name.clone())
            }
            Kind::Named(record) => SetKind::CalleeSaved(record.to_string()),
        };
        let operand = |operand| match operand {
            Operand::Element(reg) => SetOperand::Register(reg),
            Operand::Set(set) => SetOperand::Set(SetId(set.0)),
            Operand::Int(number) => SetOperand::Int(number),
            Operand::Pattern(pattern) => SetOperand::Pattern(String::from(pattern)),
        };
        let operands = node.operands.into_iter().map(operand).collect();
        Set { kind, span: node.span, operands, members: node.members }
    }
}

fn target<'a>(records: &'a Records<'a>) -> Result<Option<Record<'a>>> {
    match records.instances("Target")?[..] {
        [first, second, ..] => Err(second
            .error("two-targets", format!("`{second}` is a second target; a description has one"))
            .label(first.span(), format!("the first is `{first}`"))),
        ref targets => Ok(targets.first().copied()),
    }
}
