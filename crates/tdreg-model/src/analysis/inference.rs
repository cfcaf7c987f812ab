//! Infers the classes that make every question about classes have one best answer.
//!
//! The classes are closed under three operations: intersection, keeping the members that have a
//! sub-register, and keeping the members that have a sub-register in another class. The first
//! operation to yield a set of registers names it, so the order of the visits is part of the result.

use rustc_hash::FxHashMap;
use tdreg_source::{Result, Span};
use tdreg_tables::{ClassId, Id, IndexId, Layout, List, ModeId, RegId};

use super::bit_set::{BitSet, Share, Sparse};
use super::indices::{Index, Indices};
use super::names::Names;
use super::sub_reg_map::SubRegs;
use super::super_regs::SuperRegs;
use crate::description::Description;
use crate::{Inference, limits};

/// What it costs to look a set up or to keep a fact.
const KEPT_STEPS: usize = 16;

/// A written or inferred class.
pub(super) struct Class {
    pub name: String,
    pub members: BitSet,
    pub size: Size,
    /// The class in the description that it is, or is cut from.
    pub written: ClassId,
    pub inference: Option<Inference>,
    /// Whether it has no real member.
    pub artificial: bool,
    /// For each index, ascending, the largest sub-class whose members all have it.
    pub with_sub_reg: Vec<(IndexId, ClassId)>,
    /// Classes that were seen to hold a sub-register of every member. Others follow from these.
    pub sub_regs_in: Vec<(IndexId, ClassId)>,
}

/// A class's sizes in the default mode, which alone decides how classes relate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    bits: u32,
    spill_bits: u32,
    spill_align: u32,
}

impl Size {
    fn of(layout: &Layout) -> Self {
        Self { bits: layout.size, spill_bits: layout.spill_size, spill_align: layout.spill_align }
    }

    /// Whether a class of size `sub` can stand in for one of this size.
    pub(super) fn admits(self, sub: Self) -> bool {
        self.bits <= sub.bits
            && self.spill_bits <= sub.spill_bits
            && sub.spill_align.checked_rem(self.spill_align) == Some(0)
    }

    fn spills_more_than(self, other: Self) -> bool {
        (self.spill_bits, self.spill_align) > (other.spill_bits, other.spill_align)
    }
}

/// The written classes, followed by the inferred ones.
pub(super) fn infer(
    description: &Description,
    indices: &Indices,
    sub_regs: &List<RegId, SubRegs>,
) -> Result<List<ClassId, Class>> {
    let mut closure = Closure::new(description, indices, sub_regs)?;
    // The classes before `matched` have been matched with each other.
    let mut matched = closure.classes.len();
    let mut visited = 0;
    while visited < closure.classes.len() {
        let class = ClassId::at(visited);
        visited += 1;
        if closure.classes[class].artificial {
            continue;
        }
        closure.split_by_index(class)?;
        closure.intersect(class)?;
        closure.match_sub_regs(class, ClassId(0))?;
        if visited == matched {
            matched = closure.classes.len();
            for old in (0..visited).map(ClassId::at) {
                closure.match_sub_regs(old, ClassId::at(visited))?;
            }
        }
    }
    Ok(closure.classes)
}

struct Closure<'a> {
    description: &'a Description,
    indices: &'a Indices,
    outermost_first: Vec<IndexId>,
    /// For each index, those that it composes into.
    inner_indices: List<IndexId, Vec<IndexId>>,
    real: BitSet,
    /// For each index, whether some register lists a real one under it, or is real and has one there.
    real_indices: List<IndexId, bool>,
    super_regs: SuperRegs,
    classes: List<ClassId, Class>,
    by_members: FxHashMap<Sparse, Vec<(Size, ClassId)>>,
    names: Names,
    /// For each index, ascending by class, the registers that have that sub-register in the class.
    wholes: List<IndexId, Vec<(ClassId, BitSet)>>,
    /// The members of the class that is being looked for.
    wanted: Sparse,
    members: usize,
    steps: usize,
}

impl<'a> Closure<'a> {
    fn new(
        description: &'a Description,
        indices: &'a Indices,
        sub_regs: &List<RegId, SubRegs>,
    ) -> Result<Self> {
        let real = description.registers.iter().enumerate().filter(|(_, reg)| !reg.artificial);
        let inner_indices = |index: &Index| index.compositions().map(|(_, inner)| inner).collect();
        let mut closure = Self {
            description,
            indices,
            outermost_first: indices.outermost_first(),
            inner_indices: indices.list.iter().map(inner_indices).collect(),
            real: real.map(|(position, _)| position).collect(),
            real_indices: indices.list.iter().map(|index| !index.artificial).collect(),
            super_regs: SuperRegs::new(sub_regs, indices.list.len()),
            classes: List::default(),
            by_members: FxHashMap::default(),
            names: description.classes.iter().map(|written| &written.class.name).collect(),
            wholes: vec![Vec::new(); indices.list.len()].into(),
            wanted: Sparse::default(),
            members: 0,
            steps: 0,
        };
        for (index, wholes) in closure.super_regs.of(closure.real.sparse(), &mut closure.steps) {
            closure.real_indices[index] |= wholes.share_in(&closure.real) != Share::None;
        }
        for (id, written) in description.classes.entries() {
            let members = written.class.order.iter().map(|reg| reg.position()).collect();
            closure.push(written.class.name.clone(), members, id, None)?;
        }
        Ok(closure)
    }

    /// Finds, for each index, the class of the real members that have it.
    fn split_by_index(&mut self, class: ClassId) -> Result<()> {
        self.classes[class].members.intersect(&self.real, &mut self.wanted);
        let real = BitSet::from(self.wanted.clone());
        let all_real = real.len() == self.classes[class].members.len();
        self.take_steps(class, self.indices.list.len() * real.cost())?;
        for index in self.indices.list.ids() {
            let sub_class = match real.share_in(self.super_regs.having(index)) {
                Share::None => continue,
                Share::All if all_real => class,
                _ if !self.real_indices[index] => continue,
                _ => {
                    real.intersect(self.super_regs.having(index), &mut self.wanted);
                    self.class_of_wanted(Inference::WithSubReg { class, index })?
                }
            };
            self.classes[class].with_sub_reg.push((index, sub_class));
        }
        Ok(())
    }

    fn intersect(&mut self, class: ClassId) -> Result<()> {
        self.take_steps(class, self.classes.len() * self.classes[class].members.cost())?;
        for other in self.classes.ids().filter(|&other| other != class) {
            let (ours, theirs) = (&self.classes[class], &self.classes[other]);
            if ours.members.share_in(&theirs.members) != Share::None {
                ours.members.intersect(&theirs.members, &mut self.wanted);
                self.class_of_wanted(match theirs.size.spills_more_than(ours.size) {
                    true => Inference::Intersection { class: other, other: class },
                    false => Inference::Intersection { class, other },
                })?;
            }
        }
        Ok(())
    }

    /// Matches the sub-registers of `class` with the classes from `first` on.
    ///
    /// Once a class holds a part of every member, the parts of that part are left out: the other
    /// class gets split by them, and its pieces are matched with this one.
    fn match_sub_regs(&mut self, class: ClassId, first: ClassId) -> Result<()> {
        let mut pending: List<IndexId, bool> = vec![false; self.indices.list.len()].into();
        for &(index, sub_class) in &self.classes[class].with_sub_reg {
            pending[index] = sub_class == class;
        }
        self.take_steps(class, pending.len())?;
        for position in 0..self.outermost_first.len() {
            let index = self.outermost_first[position];
            if pending[index] && self.match_index(class, index, first)? {
                for &composed in &self.inner_indices[index] {
                    pending[composed] = false;
                }
            }
        }
        Ok(())
    }

    /// Says whether some class holds the sub-register at `index` of every member.
    fn match_index(&mut self, class: ClassId, index: IndexId, first: ClassId) -> Result<bool> {
        let start = self.wholes[index].partition_point(|&(other, _)| other < first);
        let candidates = start..self.wholes[index].len();
        self.take_steps(class, candidates.len() * self.classes[class].members.cost())?;
        let mut held = false;
        for candidate in candidates {
            let (sub_reg_class, ref wholes) = self.wholes[index][candidate];
            let members = &self.classes[class].members;
            match members.share_in(wholes) {
                Share::None => {}
                Share::All => {
                    self.classes[class].sub_regs_in.push((index, sub_reg_class));
                    self.steps += KEPT_STEPS;
                    held = true;
                }
                Share::Some => {
                    members.intersect(wholes, &mut self.wanted);
                    self.class_of_wanted(Inference::WithSubRegIn { class, index, sub_reg_class })?;
                }
            }
        }
        Ok(held)
    }

    /// The class that has the wanted members and the size of the class that `inference` cuts.
    fn class_of_wanted(&mut self, inference: Inference) -> Result<ClassId> {
        let Class { size, written, .. } = self.classes[inference.class()];
        self.steps += KEPT_STEPS;
        if let Some(classes) = self.by_members.get(&self.wanted)
            && let Some(&(_, class)) = classes.iter().find(|&&(other, _)| other == size)
        {
            return Ok(class);
        }
        let short = self.shorten(inference);
        let mut name = self.name(short);
        if self.names.is_taken(&name) {
            name = self.name(inference);
        }
        let name = self.names.take(name, self.span(written))?;
        self.push(name, self.wanted.clone().into(), written, Some(short))
    }

    /// "With `a` in the class that has `b` in `C`" is "with the composition of `a` and `b` in `C`".
    fn shorten(&self, inference: Inference) -> Inference {
        if let Inference::WithSubRegIn { class, index: outer, sub_reg_class } = inference
            && let Some(Inference::WithSubRegIn { index: inner, sub_reg_class, .. }) =
                self.classes[sub_reg_class].inference
            && let Some(index) = self.indices[outer].compose(inner)
        {
            return Inference::WithSubRegIn { class, index, sub_reg_class };
        }
        inference
    }

    fn name(&self, inference: Inference) -> String {
        let name = |class: ClassId| &self.classes[class].name;
        let base = name(inference.class());
        match inference {
            Inference::Intersection { other, .. } => format!("{base}_and_{}", name(other)),
            Inference::WithSubReg { index, .. } => {
                format!("{base}_with_{}", self.indices[index].name)
            }
            Inference::WithSubRegIn { index, sub_reg_class, .. } => {
                format!("{base}_with_{}_in_{}", self.indices[index].name, name(sub_reg_class))
            }
        }
    }

    fn push(
        &mut self,
        name: String,
        members: BitSet,
        written: ClassId,
        inference: Option<Inference>,
    ) -> Result<ClassId> {
        self.members += members.len();
        self.check(self.classes.len() + 1, limits::CLASSES, "classes", written)?;
        self.check(self.members, limits::CLASS_MEMBERS, "members in all classes", written)?;
        self.check(self.steps, limits::STEPS, "steps in inferring classes", written)?;
        let id = ClassId::at(self.classes.len());
        let size = Size::of(&self.description.classes[written].class.layout[ModeId::DEFAULT]);
        let artificial = members.share_in(&self.real) == Share::None;
        if !artificial || inference.is_some() {
            self.by_members.entry(members.sparse().clone()).or_default().push((size, id));
        }
        if !artificial {
            for (index, wholes) in self.super_regs.of(members.sparse(), &mut self.steps) {
                self.wholes[index].push((id, wholes));
            }
        }
        let (with_sub_reg, sub_regs_in) = Default::default();
        let class = Class {
            name,
            members,
            size,
            written,
            inference,
            artificial,
            with_sub_reg,
            sub_regs_in,
        };
        Ok(self.classes.push(class))
    }

    fn take_steps(&mut self, class: ClassId, steps: usize) -> Result<()> {
        self.steps += steps;
        let written = self.classes[class].written;
        self.check(self.steps, limits::STEPS, "steps in inferring classes", written)
    }

    fn check(&self, count: usize, limit: usize, what: &str, written: ClassId) -> Result<()> {
        limits::check(count, limit, what, self.span(written)).map_err(|error| {
            error.help(
                "a class is inferred for every intersection of classes, and for every way in \
                 which the parts of tuples fall into classes; let fewer classes overlap in part",
            )
        })
    }

    fn span(&self, written: ClassId) -> Span {
        self.description.classes[written].span
    }
}
