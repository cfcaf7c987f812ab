//! The classes that register banks and categories cover.

use tdreg_tables::{ClassGroup, ClassId, Id};

use super::bit_set::Builder;
use super::lattice::Lattice;
use super::sub_reg_classes::Holders;

/// A category covers the sub-classes of the classes that it lists.
pub(super) fn category(written: &ClassGroup, lattice: &Lattice) -> ClassGroup {
    let mut covered = Builder::default();
    for &class in &written.classes {
        for sub_class in &lattice.sub_classes[lattice.renumbered[class]] {
            covered.insert(sub_class.position());
        }
    }
    covering(written, covered)
}

/// A bank also covers the classes that hold their sub-registers.
pub(super) fn bank(written: &ClassGroup, lattice: &Lattice, holders: &Holders) -> ClassGroup {
    let mut covered = Builder::default();
    for class in category(written, lattice).classes {
        covered.insert(class.position());
        holders.all_of(class).for_each(|holders| covered.insert_all(holders));
    }
    covering(written, covered)
}

fn covering(written: &ClassGroup, mut covered: Builder) -> ClassGroup {
    ClassGroup { classes: covered.take().iter().map(ClassId::at).collect(), ..written.clone() }
}
