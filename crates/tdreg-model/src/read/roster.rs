//! Gathers the registers, written and made as tuples, and numbers them.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, Result};
use tdreg_tablegen::sets::{Domain, Found, Meaning, Sets, union};
use tdreg_tablegen::{Record, Records, Value, natural_order};
use tdreg_tables::{ClassId, IndexId, List, RegId, Register};

use super::numbered::{Numbered, instances, instances_by_name};
use super::or_default;
use super::order::RegisterKey;
use super::registers::{Scope, complete_dwarf_numbers};
use super::tuples::Tuples;
use crate::{RegisterOrigin, SetId, limits};

/// Where the first register derives from this class, LLVM numbers tuples among the other registers
/// and not after them.
const SORTS_TUPLES_IN: &str = "X86Reg";

/// What records and names stand for in a set of registers.
pub(crate) struct Roster<'a> {
    ids: FxHashMap<Record<'a>, RegId>,
    by_name: FxHashMap<String, RegId>,
    /// The classes and the `RegisterTuples`.
    sets_by_name: FxHashMap<&'a str, Record<'a>>,
    alt_name_indices: Vec<Record<'a>>,
    /// The registers, until all tuples are made.
    draft: Option<Draft<'a>>,
}

/// The registers in their final order.
pub(super) struct Written {
    pub registers: List<RegId, Register>,
    pub origins: List<RegId, RegisterOrigin>,
    pub aliases: Vec<(RegId, RegId)>,
}

/// The registers in the order in which they are met.
struct Draft<'a> {
    registers: List<RegId, Register>,
    /// For each, its record or that of its tuples, and its `PositionOrder`.
    sources: List<RegId, (Record<'a>, i64)>,
    indices: Numbered<'a, IndexId>,
    parts: usize,
}

impl<'a> Roster<'a> {
    pub(super) fn read(
        records: &'a Records<'a>,
        indices: &Numbered<'a, IndexId>,
        classes: &Numbered<'a, ClassId>,
        sets: &mut Sets<'a, RegId>,
    ) -> Result<(Self, Written)> {
        let plain = Numbered::new(instances(records, "Register", limits::REGISTERS)?, "Register");
        let tuples = instances_by_name(records, "RegisterTuples", limits::REGISTERS)?;
        let mut file = Self::new(records, &plain, indices)?;
        file.sets_by_name =
            tuples.iter().chain(&classes.records).map(|&set| (set.name(), set)).collect();

        let mut groups = vec![plain.records.ids().collect::<Vec<_>>()];
        let mut tuple_sets = FxHashMap::default();
        for record in tuples {
            let set = sets.evaluate(&mut file, record, Value::Record(record))?;
            groups.push(sets[set].members.clone());
            tuple_sets.insert(record, SetId(set.0));
        }
        let first = plain.records.iter().min_by(|a, b| natural_order(a.name(), b.name()));
        if first.is_some_and(|first| first.is_a(SORTS_TUPLES_IN)) {
            groups = vec![groups.concat()];
        }

        let draft = file.draft.take().expect("only this function ends the draft");
        let order = draft.order(groups);
        let numbers = inverse(&order);
        sets.rename_elements(|reg| numbers[reg]);
        file.ids.values_mut().chain(file.by_name.values_mut()).for_each(|reg| *reg = numbers[*reg]);
        let mut aliases = Vec::new();
        for &reg in order.iter().filter(|reg| reg.position() < plain.records.len()) {
            let others = plain.list(plain.records[reg], "Aliases")?;
            aliases.extend(others.into_iter().map(|other| (numbers[reg], numbers[other])));
        }
        let origin = |&reg: &RegId| {
            let (record, _) = draft.sources[reg];
            let tuples = tuple_sets.get(&record).copied();
            RegisterOrigin { span: record.span(), defm: record.defm_span(), tuples }
        };
        let origins = order.iter().map(origin).collect();
        let registers = renumber(draft.registers, &numbers);
        Ok((file, Written { registers, origins, aliases }))
    }

    pub fn id(&self, record: Record<'a>) -> Option<RegId> {
        self.ids.get(&record).copied()
    }

    pub fn alt_name_indices(&self) -> Vec<String> {
        self.alt_name_indices.iter().map(Record::to_string).collect()
    }

    /// The name of `reg`. It takes a search, which is good enough for a message.
    pub(super) fn name(&self, reg: RegId) -> &str {
        self.by_name.iter().find(|&(_, &other)| other == reg).map_or("", |(name, _)| name)
    }

    fn new(
        records: &'a Records<'a>,
        plain: &Numbered<'a, RegId>,
        indices: &Numbered<'a, IndexId>,
    ) -> Result<Self> {
        let mut alt_name_indices = instances_by_name(records, "RegAltNameIndex", limits::VARIANTS)?;
        alt_name_indices.retain(|scheme| scheme.name() != "NoRegAltName");
        let scope = Scope { registers: plain, indices, alt_name_indices: &alt_name_indices };
        let source = |&record: &Record<'a>| Ok((record, or_default(record, "PositionOrder")?));
        let mut registers = List::default();
        // Room that stays unused costs nothing, where growing would copy every register.
        registers.reserve(limits::REGISTERS);
        for &record in &plain.records {
            registers.push(scope.register(record)?);
        }
        let draft = Draft {
            registers,
            sources: plain.records.iter().map(source).collect::<Result<_>>()?,
            indices: indices.clone(),
            parts: 0,
        };
        Ok(Self {
            ids: plain.records.entries().map(|(id, &record)| (record, id)).collect(),
            by_name: draft.registers.entries().map(|(id, reg)| (reg.name.clone(), id)).collect(),
            sets_by_name: FxHashMap::default(),
            alt_name_indices,
            draft: Some(draft),
        })
    }
}

impl<'a> Domain<'a> for Roster<'a> {
    type Element = RegId;

    const NOUN: &'static str = "register";

    fn meaning(&mut self, record: Record<'a>) -> Result<Option<Meaning<'a, RegId>>> {
        Ok(Some(match self.id(record) {
            Some(reg) => Meaning::Element(reg),
            None if record.is_a("RegisterTuples") && self.draft.is_some() => {
                Meaning::Set(record.get("SubRegs")?)
            }
            None if record.is_a("RegisterClass") => Meaning::Set(vec![record.get("MemberList")?]),
            None if record.is_a("CalleeSavedRegs") => Meaning::Set(vec![record.get("SaveList")?]),
            None => return Ok(None),
        }))
    }

    fn combine(&mut self, record: Record<'a>, lists: &[&[RegId]]) -> Result<Vec<RegId>> {
        match &mut self.draft {
            Some(draft) if record.is_a("RegisterTuples") => {
                draft.add_tuples(record, lists, &mut self.by_name)
            }
            _ => Ok(union(lists)),
        }
    }

    fn find(&self, name: &str) -> Option<Found<'a, RegId>> {
        let set = || self.sets_by_name.get(name).copied().map(Found::Record);
        self.by_name.get(name).copied().map(Found::Element).or_else(set)
    }
}

impl<'a> Draft<'a> {
    fn add_tuples(
        &mut self,
        record: Record<'a>,
        lists: &[&[RegId]],
        by_name: &mut FxHashMap<String, RegId>,
    ) -> Result<Vec<RegId>> {
        let tuples = Tuples::new(record, lists, &self.indices)?;
        self.parts += tuples.len() * lists.len();
        limits::check(
            self.registers.len() + tuples.len(),
            limits::REGISTERS,
            "registers",
            record.span(),
        )?;
        limits::check(self.parts, limits::SUB_REG_PAIRS, "sub-registers in all", record.span())?;
        by_name.reserve(tuples.len());
        let add = |position| {
            let tuple = tuples.make(position, &self.registers)?;
            match by_name.entry(tuple.name.clone()) {
                Entry::Occupied(taken) => {
                    Err(defined_twice(&tuple.name, self.sources[*taken.get()].0, record))
                }
                Entry::Vacant(free) => {
                    let (_, position_order) = self.sources[lists[0][position]];
                    self.sources.push((record, position_order));
                    Ok(*free.insert(self.registers.push(tuple)))
                }
            }
        };
        (0..tuples.len()).map(add).collect()
    }

    /// The registers group by group, each group sorted.
    fn order(&self, mut groups: Vec<Vec<RegId>>) -> List<RegId, RegId> {
        for group in &mut groups {
            group.sort_by_cached_key(|&reg| {
                RegisterKey::new(self.sources[reg].1, &self.registers[reg].name)
            });
        }
        groups.concat().into()
    }
}

fn defined_twice(name: &str, first: Record<'_>, second: Record<'_>) -> Diagnostic {
    second
        .error("register-twice", format!("`{second}` makes `{name}`, which `{first}` defines too"))
        .label(first.span(), "the other definition is here")
        .help(format!("to put `{name}` in another class, name `{first}` in that class's members"))
}

fn inverse(order: &List<RegId, RegId>) -> List<RegId, RegId> {
    let mut numbers = order.clone();
    for (new, &old) in order.entries() {
        numbers[old] = new;
    }
    numbers
}

fn renumber(
    mut registers: List<RegId, Register>,
    numbers: &List<RegId, RegId>,
) -> List<RegId, Register> {
    // Each swap puts one register in its place.
    let mut places = numbers.clone();
    for reg in numbers.ids() {
        while places[reg] != reg {
            let (from, to) = (reg.position(), places[reg].position());
            registers.swap(from, to);
            places.swap(from, to);
        }
    }
    for register in registers.iter_mut() {
        let subs = register.direct_sub_regs.iter_mut().map(|(_, sub)| sub);
        subs.chain(&mut register.dwarf_alias).for_each(|reg| *reg = numbers[*reg]);
    }
    complete_dwarf_numbers(&mut registers);
    registers
}
