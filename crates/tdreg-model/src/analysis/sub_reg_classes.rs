//! Relates each class to the classes that hold the sub-registers of its members.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdreg_source::Result;
use tdreg_tables::{ClassId, Id, IndexId, List};

use super::bit_set::{Builder, Sparse};
use super::indices::Indices;
use super::lattice::Lattice;
use crate::description::Description;
use crate::limits;

/// For each index and class, the classes that hold that sub-register of every member.
pub(super) struct Holders {
    columns: List<IndexId, Column>,
    sets: ClassSets,
}

/// The holders for one index.
#[derive(Clone)]
struct Column {
    /// By the position of the class.
    holders: Vec<SetId>,
    /// The positions of the classes that have any.
    held: Vec<u16>,
}

/// An entry of [`ClassSets`].
type SetId = u32;
const EMPTY: SetId = 0;

/// Sets of classes. Few distinct ones come up, so each is kept once.
struct ClassSets {
    sets: IndexSet<Sparse, FxBuildHasher>,
    unions: FxHashMap<(SetId, SetId), SetId>,
    builder: Builder,
}

impl Holders {
    /// Adds to what inference saw: where a class holds a part of every member, the classes that
    /// hold a part of that part do too.
    ///
    /// Like LLVM, it takes each inner index once, and so misses the few that take a second round.
    pub(super) fn new(
        description: &Description,
        indices: &Indices,
        lattice: &Lattice,
    ) -> Result<Self> {
        let mut holders = Self::seen(lattice, indices.list.len());
        let order = indices.outermost_first();
        let mut steps = 0;
        for &inner in &order {
            let parts = holders.columns[inner].clone();
            let mut images = Vec::new();
            for &outer in order.iter().rev() {
                if let Some(composed) = indices[outer].compose(inner) {
                    steps += holders.compose(outer, &parts, composed, &mut images);
                }
            }
            limits::check(steps, limits::STEPS, "steps in relating classes", indices[inner].span)?;
        }
        let lens: Vec<usize> = holders.sets.sets.iter().map(Sparse::len).collect();
        let all = holders.columns.iter().flat_map(|column| &column.holders);
        let pairs = all.map(|&set| lens[set as usize]).sum();
        let span = description.classes[ClassId(0)].span;
        limits::check(pairs, limits::CLASS_PAIRS, "pairs of classes related by an index", span)?;
        Ok(holders)
    }

    /// For each class and index, the classes whose members have that sub-register in the class.
    pub(super) fn super_reg_classes(
        &self,
        classes: usize,
    ) -> List<ClassId, Vec<(IndexId, Vec<ClassId>)>> {
        let members: Vec<Vec<usize>> =
            self.sets.sets.iter().map(|set| set.iter().collect()).collect();
        let mut all = vec![Vec::new(); classes];
        let mut wholes = vec![Vec::new(); classes];
        for (index, column) in self.columns.entries() {
            for (class, &set) in column.holders.iter().enumerate() {
                for &holder in &members[set as usize] {
                    wholes[holder].push(ClassId::at(class));
                }
            }
            for (all, wholes) in all.iter_mut().zip(&mut wholes) {
                if !wholes.is_empty() {
                    all.push((index, wholes.clone()));
                    wholes.clear();
                }
            }
        }
        all.into()
    }

    /// For each index, the class that best describes that sub-register of the members of `class`.
    pub(super) fn best(&self, lattice: &Lattice, class: ClassId) -> Vec<(IndexId, ClassId)> {
        let len = |class: ClassId| lattice.classes[class].members.len();
        let rank = |other: ClassId| (Reverse(len(other)), other != class, other);
        let mut chosen = FxHashMap::default();
        let best = |&(index, having): &(IndexId, ClassId)| {
            let is_held = |whole: &ClassId| self.columns[index].holders[whole.position()] != EMPTY;
            // The largest class that has the index and a holder for it; `class` outranks all.
            let whole =
                Some(class).filter(|class| *class == having && is_held(class)).or_else(|| {
                    let sub_classes = lattice.sub_classes[having].iter().copied();
                    sub_classes.filter(is_held).min_by_key(|&whole| rank(whole))
                })?;
            // The largest holder with no more members than there are parts, or else the smallest.
            let set = self.columns[index].holders[whole.position()];
            let choose = || {
                let holders = || self.sets.get(set).iter().map(ClassId::at);
                let snug = holders().filter(|&holder| len(holder) <= len(whole));
                snug.min_by_key(|&holder| rank(holder))
                    .or_else(|| holders().max_by_key(|&holder| rank(holder)))
            };
            Some((index, (*chosen.entry((whole, set)).or_insert_with(choose))?))
        };
        lattice.classes[class].with_sub_reg.iter().filter_map(best).collect()
    }

    /// The classes that hold some sub-register of every member of `class`.
    pub(super) fn all_of(&self, class: ClassId) -> impl Iterator<Item = &Sparse> {
        self.columns.iter().map(move |column| self.sets.get(column.holders[class.position()]))
    }

    /// What inference saw.
    fn seen(lattice: &Lattice, indices: usize) -> Self {
        let empty = |_| Column { holders: vec![EMPTY; lattice.classes.len()], held: Vec::new() };
        let mut columns: List<IndexId, Column> = (0..indices).map(empty).collect();
        let mut sets = ClassSets::new();
        for (position, class) in lattice.classes.iter().enumerate() {
            for seen in class.sub_regs_in.chunk_by(|a, b| a.0 == b.0) {
                seen.iter().for_each(|(_, holder)| sets.builder.insert(holder.position()));
                let holders = sets.built();
                columns[seen[0].0].add(position, holders, &mut sets);
            }
        }
        Self { columns, sets }
    }

    /// Gives `composed` the holders in `parts` of the holders of `outer`, and says how many steps
    /// that took. `images` remembers what `parts` makes of each set.
    fn compose(
        &mut self,
        outer: IndexId,
        parts: &Column,
        composed: IndexId,
        images: &mut Vec<Option<SetId>>,
    ) -> usize {
        let Self { columns, sets } = self;
        let Ok([wholes, known]) = columns.get_disjoint_mut([outer.position(), composed.position()])
        else {
            return 0;
        };
        images.resize(sets.sets.len(), None);
        let mut steps = wholes.held.len();
        for &class in &wholes.held {
            let set = wholes.holders[class as usize];
            let image = match images[set as usize] {
                Some(image) => image,
                None => *images[set as usize].insert(sets.image(set, parts, &mut steps)),
            };
            if image != EMPTY && image != known.holders[class as usize] {
                known.add(class as usize, image, sets);
            }
        }
        steps
    }
}

impl Column {
    fn add(&mut self, class: usize, holders: SetId, sets: &mut ClassSets) {
        self.holders[class] = match self.holders[class] {
            EMPTY => {
                self.held.push(class as u16);
                holders
            }
            known => sets.union(known, holders),
        };
    }
}

impl ClassSets {
    fn new() -> Self {
        let sets = IndexSet::from_iter([Sparse::default()]);
        Self { sets, unions: FxHashMap::default(), builder: Builder::default() }
    }

    fn get(&self, set: SetId) -> &Sparse {
        &self.sets[set as usize]
    }

    /// The set that the builder holds.
    fn built(&mut self) -> SetId {
        if self.builder.is_empty() {
            EMPTY
        } else {
            self.sets.insert_full(self.builder.take()).0 as SetId
        }
    }

    fn union(&mut self, a: SetId, b: SetId) -> SetId {
        if let Some(&both) = self.unions.get(&(a, b)) {
            return both;
        }
        self.builder.insert_all(&self.sets[a as usize]);
        self.builder.insert_all(&self.sets[b as usize]);
        let both = self.built();
        self.unions.insert((a, b), both);
        both
    }

    /// All that `column` has for the classes of `set`.
    fn image(&mut self, set: SetId, column: &Column, steps: &mut usize) -> SetId {
        for class in self.sets[set as usize].iter() {
            let holders = &self.sets[column.holders[class] as usize];
            self.builder.insert_all(holders);
            *steps += 1 + holders.words().len();
        }
        self.built()
    }
}
