//! Numbers the classes and relates them.

use std::cmp::Reverse;

use tdreg_tables::{ClassId, Id, List};

use super::inference::Class;
use crate::Inference;
use crate::description::Description;

/// The classes in their final order, in which each comes before its sub-classes.
pub(super) struct Lattice {
    pub classes: List<ClassId, Class>,
    /// For each class of the description, its final number.
    pub renumbered: List<ClassId, ClassId>,
    /// For each class, ascending, its sub-classes and itself.
    pub sub_classes: List<ClassId, Vec<ClassId>>,
    /// For each class, the class of the description that gives it all but its members and sizes.
    pub template: List<ClassId, ClassId>,
}

impl Lattice {
    pub(super) fn new(description: &Description, classes: List<ClassId, Class>) -> Self {
        let (classes, numbers) = sort(classes);
        let sub_classes = classes.ids().map(|class| sub_classes(&classes, class)).collect();
        let template = templates(description, &classes, &sub_classes);
        let renumbered = description.classes.ids().map(|class| numbers[class]).collect();
        Self { classes, renumbered, sub_classes, template }
    }
}

/// Small registers first, then large classes first. Also gives each class's new number.
fn sort(classes: List<ClassId, Class>) -> (List<ClassId, Class>, List<ClassId, ClassId>) {
    fn key(class: &Class) -> impl Ord {
        (class.size, Reverse(class.members.len()), &class.name)
    }
    let mut sorted: Vec<(ClassId, Class)> = classes.ids().zip(classes).collect();
    sorted.sort_by(|(_, a), (_, b)| key(a).cmp(&key(b)));
    let mut numbers: List<ClassId, ClassId> = vec![ClassId(0); sorted.len()].into();
    for (position, &(old, _)) in sorted.iter().enumerate() {
        numbers[old] = ClassId::at(position);
    }
    let classes = sorted.into_iter().map(|(_, class)| renumber(class, &numbers)).collect();
    (classes, numbers)
}

fn renumber(mut class: Class, numbers: &List<ClassId, ClassId>) -> Class {
    let mentions = class.with_sub_reg.iter_mut().chain(&mut class.sub_regs_in);
    let causes = class.inference.iter_mut().flat_map(|inference| match inference {
        Inference::WithSubReg { class, .. } => vec![class],
        Inference::Intersection { class, other }
        | Inference::WithSubRegIn { class, sub_reg_class: other, .. } => vec![class, other],
    });
    for id in mentions.map(|(_, id)| id).chain(causes) {
        *id = numbers[*id];
    }
    class
}

fn sub_classes(classes: &List<ClassId, Class>, id: ClassId) -> Vec<ClassId> {
    let class = &classes[id];
    if class.artificial {
        return vec![id];
    }
    let is_sub_class = |other: &ClassId| {
        let other = &classes[*other];
        other.members.is_subset(&class.members) && class.size.admits(other.size)
    };
    // An earlier class is a sub-class only if it is the same but for its name.
    let twins = (0..id.position()).rev().map(ClassId::at).take_while(is_sub_class).count();
    let later = classes.ids().skip(id.position() + 1).filter(is_sub_class);
    (id.position() - twins..=id.position()).map(ClassId::at).chain(later).collect()
}

/// An inferred class takes after its nearest allocatable super-class, or else its nearest one.
fn templates(
    description: &Description,
    classes: &List<ClassId, Class>,
    sub_classes: &List<ClassId, Vec<ClassId>>,
) -> List<ClassId, ClassId> {
    let mut templates: List<ClassId, ClassId> = classes.iter().map(|class| class.written).collect();
    let mut from_allocatable: List<ClassId, bool> = vec![false; classes.len()].into();
    for class in classes.ids() {
        let template = templates[class];
        let allocatable = description.classes[template].class.allocatable;
        for &sub_class in sub_classes[class].iter().filter(|&&sub_class| sub_class > class) {
            if classes[sub_class].inference.is_some()
                && (allocatable || !from_allocatable[sub_class])
            {
                templates[sub_class] = template;
                from_allocatable[sub_class] = allocatable;
            }
        }
    }
    templates
}
