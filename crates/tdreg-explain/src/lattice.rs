//! A class's neighbours in the sub-class relation.

use tdreg_tables::ClassId;

use crate::Explainer;

impl Explainer<'_> {
    /// The classes that lists and graphs name.
    pub(crate) fn shown_classes(&self) -> Vec<ClassId> {
        self.info.classes().filter(|&class| self.shows(class)).collect()
    }

    /// Whether each is a sub-class of the other.
    pub(crate) fn are_equal(&self, a: ClassId, b: ClassId) -> bool {
        self.info.has_sub_class(a, b) && self.info.has_sub_class(b, a)
    }

    /// Whether `inner` is a sub-class of `outer`, and not the other way round as well.
    pub(crate) fn is_above(&self, outer: ClassId, inner: ClassId) -> bool {
        self.info.has_sub_class(outer, inner) && !self.info.has_sub_class(inner, outer)
    }

    /// The largest sub-classes of `class` among some classes.
    pub(crate) fn nearest_below(&self, class: ClassId, among: &[ClassId]) -> Vec<ClassId> {
        nearest(class, among, |outer, inner| self.is_above(outer, inner))
    }

    /// The smallest super-classes of `class` among some classes.
    pub(crate) fn nearest_above(&self, class: ClassId, among: &[ClassId]) -> Vec<ClassId> {
        nearest(class, among, |inner, outer| self.is_above(outer, inner))
    }
}

/// What `start` leads to directly: with nothing else of `among` on the way.
pub(crate) fn nearest<T: Copy>(start: T, among: &[T], leads_to: impl Fn(T, T) -> bool) -> Vec<T> {
    let reached: Vec<_> = among.iter().copied().filter(|&it| leads_to(start, it)).collect();
    let is_direct = |&far: &T| !reached.iter().any(|&between| leads_to(between, far));
    reached.iter().copied().filter(is_direct).collect()
}
