//! A sub-register index, alone and with other subjects.

use tdreg_model::IndexOrigin;
use tdreg_tables::{CalleeSavedId, ClassId, IndexId, LaneMask, RegId};

use crate::words::{bits, count, lanes, or_unknown, ranges};
use crate::{Explainer, Page};

impl Explainer<'_> {
    pub(super) fn index(&self, id: IndexId) -> Page {
        let index = &self.tables.sub_reg_indices[id];
        let mut page = self.page(format!("index {}, number {}", index.name, id.0));
        match &self.origins.sub_reg_indices[id] {
            IndexOrigin::Written(span) => page.text("defined", self.place(*span)),
            &IndexOrigin::Composed { outer, inner } => {
                let [outer, inner] = [outer, inner].map(|it| self.index_name(it));
                page.text("inferred", format!("for the part {inner} of the part {outer}"));
            }
            IndexOrigin::Concatenated(parts) => {
                let parts: Vec<_> = parts.iter().map(|&it| self.index_name(it)).collect();
                page.text("inferred", format!("for {} taken together", parts.join(", ")));
            }
        }
        page.text("offset", self.per_mode(|mode| or_unknown(index.offset[mode])));
        page.text("size", self.per_mode(|mode| or_unknown(index.size[mode])));
        page.text("lanes", lanes(index.lane_mask));
        let inner = index.compositions.iter().map(|&(_, composed)| composed).filter(|&it| it != id);
        page.counted("holds", self.index_set(inner));
        let is_outer = |&outer: &IndexId| outer != id && self.info.decompose(outer, id).is_some();
        page.counted("part of", self.index_set(self.info.indices().filter(is_outer)));
        let owners = self.info.regs().filter(|&it| self.info.sub_reg(it, id).is_some());
        page.counted("registers", self.set(owners));
        let have_it = |&class: &ClassId| self.info.sub_class_with_sub_reg(class, id) == Some(class);
        page.counted("classes", self.classes(self.info.classes().filter(have_it)));
        page
    }

    pub(super) fn two_indices(&self, a: IndexId, b: IndexId) -> Page {
        let [lanes_a, lanes_b] = [a, b].map(|index| self.info.index_lanes(index));
        let [name_a, name_b] = [a, b].map(|index| self.index_name(index));
        let shared = lanes_a & lanes_b;
        let mut page = self.page(match () {
            () if shared == LaneMask(0) => format!("{name_a} and {name_b} share no lane"),
            () if lanes_a == lanes_b => format!("{name_a} and {name_b} have the same lanes"),
            () if shared == lanes_b => format!("{name_a} has all the lanes of {name_b}"),
            () if shared == lanes_a => format!("{name_b} has all the lanes of {name_a}"),
            () => format!("{name_a} and {name_b} share the lanes {}", lanes(shared)),
        });
        for (outer, inner) in [(a, b), (b, a)].into_iter().take(if a == b { 1 } else { 2 }) {
            let index = &self.tables.sub_reg_indices[outer];
            let place = self.per_mode(|mode| bits(index.bits(mode)));
            let composed = self.info.compose(outer, inner).map(|composed| {
                format!("its part {} is {}", self.index_name(inner), self.index_name(composed))
            });
            let facts = format!("{place}, lanes {}", lanes(index.lane_mask));
            page.lines(&*index.name, [facts].into_iter().chain(composed));
        }
        page
    }

    pub(super) fn register_and_index(&self, register: RegId, index: IndexId) -> Page {
        let (name, index_name) = (self.register_name(register), self.index_name(index));
        let mut page;
        if let Some(part) = self.info.sub_reg(register, index) {
            page = self
                .page(format!("the part {index_name} of {name} is {}", self.register_name(part)));
            page.text("position", self.per_mode(|mode| bits(self.position(register, part, mode))));
        } else {
            page = self.page(format!("{name} has no part {index_name}"));
            page.counted(
                "it has",
                self.index_set(self.info.sub_regs(register).map(|(index, _)| index)),
            );
        }
        let wholes = self.info.super_regs(register);
        let wholes = wholes.filter(|&whole| self.info.sub_reg(whole, index) == Some(register));
        page.counted(format!("is the {index_name} of"), self.set(wholes));
        page
    }

    pub(super) fn class_and_index(&self, class: ClassId, index: IndexId) -> Page {
        let (name, index_name) = (self.class_name(class), self.index_name(index));
        let members = self.info.members(class);
        let (with, without): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|&it| self.info.sub_reg(it, index).is_some());
        let mut page = self.page(match (with.len(), without.len()) {
            (0, _) => format!("no member of {name} has the part {index_name}"),
            (_, 0) => format!("every member of {name} has the part {index_name}"),
            (some, _) => format!("{name} has {} with the part {index_name}", count(some, "member")),
        });
        if !with.is_empty() && !without.is_empty() {
            page.counted("with it", self.set(with.iter().copied()));
            page.counted("without", self.set(without));
            let narrowed = self.info.sub_class_with_sub_reg(class, index);
            page.list("sub-class with it", narrowed.map(|it| self.class_name(it)));
        }
        page.counted(
            "the parts",
            self.set(with.iter().filter_map(|&it| self.info.sub_reg(it, index))),
        );
        page.list(
            "their class",
            self.info.sub_reg_class(class, index).map(|it| self.class_name(it)),
        );
        let mut wholes = self.tables.classes[class].super_reg_classes.iter();
        let wholes =
            wholes.find(|(it, _)| *it == index).into_iter().flat_map(|(_, classes)| classes);
        page.counted(format!("holds the {index_name} of"), self.classes(wholes.copied()));
        page
    }

    pub(super) fn index_and_callee_saved(&self, index: IndexId, set: CalleeSavedId) -> Page {
        let (name, index_name) = (self.info.callee_saved_name(set), self.index_name(index));
        let preserved = self.info.preserved(set);
        let keeps_part =
            |it| self.info.sub_reg(it, index).is_some_and(|part| preserved.contains(part));
        let partly: Vec<_> =
            self.info.regs().filter(|&it| !preserved.contains(it) && keeps_part(it)).collect();
        let registers = count(partly.len(), "register");
        let mut page =
            self.page(format!("{name} preserves the {index_name}, but not all, of {registers}"));
        page.counted("registers", self.set(partly));
        page
    }

    pub(super) fn index_set(
        &self,
        indices: impl IntoIterator<Item = IndexId>,
    ) -> Vec<(String, usize)> {
        let indices = std::collections::BTreeSet::from_iter(indices);
        ranges(indices.into_iter().map(|index| self.index_name(index)))
    }
}
