//! Compares two sets of tables by the names in them.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};

use tdreg_tables::{Class, ClassId, IndexId, PressureSetId, RegId, Register, Tables};

/// How much of the tables must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// What llvm-tblgen writes, but for base classes, target flags, global priorities, categories
    /// and the map from DWARF numbers. This holds for LLVM 21.
    Everything,
    /// What no release derives in its own way: written classes and their orders, sub-registers,
    /// encodings, DWARF numbers and callee-saved lists.
    Written,
}

/// One fact on which the two sides differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The entry and its field.
    pub fact: String,
    /// LLVM's value, if it has the entry.
    pub llvm: Option<String>,
    /// tdreg's value, if it has the entry.
    pub tdreg: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [llvm, tdreg] =
            [&self.llvm, &self.tdreg].map(|side| side.as_deref().unwrap_or("nothing"));
        write!(f, "{}\n    LLVM:  {llvm:.400}\n    tdreg: {tdreg:.400}", self.fact)
    }
}

/// The facts within `scope` on which the tables differ.
pub fn differences(llvm: &Tables, tdreg: &Tables, scope: Scope) -> Vec<Difference> {
    let mut theirs = Facts::of(llvm, tdreg, scope);
    let mut found = Vec::new();
    for (fact, ours) in Facts::of(tdreg, tdreg, scope) {
        let llvm = theirs.remove(&fact);
        if llvm.as_ref() != Some(&ours) {
            found.push(Difference { fact, llvm, tdreg: Some(ours) });
        }
    }
    found.extend(theirs.into_iter().map(|(fact, llvm)| Difference {
        fact,
        llvm: Some(llvm),
        tdreg: None,
    }));
    found
}

struct Facts<'t> {
    tables: &'t Tables,
    subject: String,
    values: BTreeMap<String, String>,
}

impl<'t> Facts<'t> {
    /// `tdreg` tells what LLVM's output does not: which classes are written, and which indices
    /// compose at all.
    fn of(tables: &'t Tables, tdreg: &Tables, scope: Scope) -> BTreeMap<String, String> {
        let mut facts = Self { tables, subject: String::new(), values: BTreeMap::new() };
        facts.written(tdreg);
        if scope == Scope::Everything {
            facts.numbering();
            tables.registers.iter().for_each(|register| facts.register(register));
            tables.sub_reg_indices.ids().for_each(|index| facts.index(index, tdreg));
            tables.classes.iter().for_each(|class| facts.class(class));
            facts.groups();
        }
        facts.values
    }

    fn written(&mut self, tdreg: &Tables) {
        let tables = self.tables;
        for register in &tables.registers {
            self.about("register", &register.name);
            self.add("encoding", register.encoding);
            self.add("DWARF numbers", &register.dwarf);
            let mut sub_regs =
                self.by_index(&register.sub_regs, |&sub| &tables.registers[sub].name);
            sub_regs.sort_unstable();
            self.add("sub-registers", sub_regs);
        }
        let is_written = |class: &&Class| {
            tdreg
                .classes
                .iter()
                .any(|ours| !ours.inferred && plain(&ours.name) == plain(&class.name))
        };
        for class in tables.classes.iter().filter(is_written) {
            self.about("class", &class.name);
            self.add("order", self.registers(&class.order));
        }
        for set in &tables.callee_saved {
            self.about("callee-saved set", &set.name);
            self.add("save list", self.registers(&set.save_list));
        }
    }

    fn numbering(&mut self) {
        let tables = self.tables;
        self.about("target", &tables.target);
        self.add("modes", &*tables.hw_modes);
        self.add("registers", Vec::from_iter(tables.registers.iter().map(|entry| &entry.name)));
        self.add("indices", Vec::from_iter(tables.sub_reg_indices.iter().map(|entry| &entry.name)));
        self.add("classes", Vec::from_iter(tables.classes.iter().map(|entry| &entry.name)));
        self.add(
            "callee-saved sets",
            Vec::from_iter(tables.callee_saved.iter().map(|entry| &entry.name)),
        );
        self.add("pressure sets", &*tables.pressure_sets);
        self.add("covering lanes", tables.covering_lanes);
    }

    fn register(&mut self, register: &Register) {
        self.about("register", &register.name);
        self.add("costs", &register.cost_per_use);
        self.add("constant", register.constant);
        self.add("artificial", register.artificial);
        self.add("covered", register.covered_by_sub_regs);
        self.add("units", &register.units);
        // LLVM's masks slip out of place where a straddling part has an alias, and so a unit, that
        // the whole lacks.
        let mut part_units =
            register.sub_regs.iter().flat_map(|&(_, sub)| &self.tables.registers[sub].units);
        if part_units.all(|unit| register.units.binary_search(unit).is_ok()) {
            self.add("unit lanes", &register.unit_lane_masks);
        }
    }

    fn index(&mut self, id: IndexId, tdreg: &Tables) {
        let indices = &self.tables.sub_reg_indices;
        let index = &indices[id];
        self.about("index", &index.name);
        self.add("lanes", index.lane_mask);
        self.add("offset", &*index.offset);
        self.add("size", &*index.size);
        let ours =
            tdreg.sub_reg_indices.get(id.position()).map_or(&[][..], |ours| &ours.compositions);
        let is_lane = |id: IndexId| tdreg.sub_reg_indices[id].compositions.is_empty();
        // LLVM's transform is undefined where a lane composes into an index that has parts.
        if ours.iter().all(|&(inner, composed)| !is_lane(inner) || is_lane(composed)) {
            self.add("lane transform", &index.lane_transform);
        }
        // LLVM packs the rows of its table together, which fills their gaps with other rows' entries.
        let mut defined = index.compositions.clone();
        defined.retain(|(inner, _)| ours.binary_search_by_key(inner, |&(inner, _)| inner).is_ok());
        self.add("compositions", self.by_index(&defined, |&composed| &indices[composed].name));
    }

    fn class(&mut self, class: &Class) {
        let tables = self.tables;
        let name = |&class: &ClassId| &tables.classes[class].name;
        self.about("class", &class.name);
        self.add("order", self.registers(&class.order));
        self.add(
            "other orders",
            Vec::from_iter(class.alt_orders.iter().map(|order| self.registers(order))),
        );
        self.add("layout", &*class.layout);
        self.add("allocatable", class.allocatable);
        self.add("priority", class.allocation_priority);
        self.add("copy cost", class.copy_cost);
        self.add("lanes", class.lane_mask);
        self.add("disjunct sub-registers", class.has_disjunct_sub_regs);
        self.add("covered", class.covered_by_sub_regs);
        self.add("sub-classes", self.classes(&class.sub_classes));
        self.add("sub-class with sub-register", self.by_index(&class.sub_class_with_sub_reg, name));
        self.add("sub-register class", self.by_index(&class.sub_reg_class, name));
        self.add(
            "super-register classes",
            self.by_index(&class.super_reg_classes, |all| self.classes(all)),
        );
        self.add("weight and limit", (class.weight, class.weight_limit));
        self.add("pressure sets", self.pressure_sets(&class.pressure_sets));
    }

    fn groups(&mut self) {
        let tables = self.tables;
        for (number, unit) in tables.units.iter().enumerate() {
            self.about("unit", &number.to_string());
            self.add("roots", self.registers(&unit.roots));
            self.add("weight", unit.weight);
            self.add("pressure sets", self.pressure_sets(&unit.pressure_sets));
        }
        for set in &tables.callee_saved {
            self.about("callee-saved set", &set.name);
            self.add("preserved", self.registers(&set.preserved));
        }
        for bank in &tables.banks {
            self.about("bank", &bank.name);
            self.add("classes", self.classes(&bank.classes));
        }
    }

    fn about(&mut self, kind: &str, name: &str) {
        self.subject = format!("{kind} {}", plain(name));
    }

    /// Anonymous records share a name here, so their values are joined.
    fn add(&mut self, field: &str, value: impl Debug) {
        let text = plain(&format!("{value:?}").replace('"', ""));
        *self.values.entry(format!("{}: {field}", self.subject)).or_default() += &text;
    }

    fn registers(&self, regs: &[RegId]) -> Vec<&'t String> {
        regs.iter().map(|&reg| &self.tables.registers[reg].name).collect()
    }

    fn classes(&self, classes: &[ClassId]) -> Vec<&'t String> {
        classes.iter().map(|&class| &self.tables.classes[class].name).collect()
    }

    fn pressure_sets(&self, sets: &[PressureSetId]) -> Vec<&'t String> {
        sets.iter().map(|&set| &self.tables.pressure_sets[set].name).collect()
    }

    fn by_index<T, N>(
        &self,
        entries: &[(IndexId, T)],
        name: impl Fn(&T) -> N,
    ) -> Vec<(&'t String, N)> {
        let indices = &self.tables.sub_reg_indices;
        entries.iter().map(|(index, entry)| (&indices[*index].name, name(entry))).collect()
    }
}

/// `text` without the numbers of anonymous records, which the two sides count differently.
fn plain(text: &str) -> String {
    let mut pieces = text.split("anonymous_");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        text + "anonymous" + piece.trim_start_matches(|c: char| c.is_ascii_digit())
    })
}
