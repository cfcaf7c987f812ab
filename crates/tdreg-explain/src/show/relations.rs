//! Two registers, two classes, and what a call preserves of them.

use tdreg_runtime::SetRef;
use tdreg_runtime::copies::CopyMethod;
use tdreg_tables::{CalleeSavedId, ClassId, RegId};

use crate::words::{bits, count};
use crate::{Explainer, Page};

impl Explainer<'_> {
    pub(super) fn two_registers(&self, a: RegId, b: RegId) -> Page {
        let mut page = if self.info.has_sub_reg(a, b) {
            self.nested(a, b)
        } else if self.info.has_sub_reg(b, a) {
            self.nested(b, a)
        } else {
            self.side_by_side(a, b)
        };
        let classes = self.info.classes_of(a).into_iter().filter(|&it| self.info.contains(it, b));
        page.counted("both in", self.classes(classes));
        page
    }

    pub(super) fn two_classes(&self, a: ClassId, b: ClassId) -> Page {
        let mut page = self.page(self.class_relation(a, b));
        let members = [a, b].map(|class| (self.class_name(class), self.info.members(class)));
        self.add_comparison(&mut page, members);
        if !self.info.has_sub_class(a, b) && !self.info.has_sub_class(b, a) {
            page.list(
                "common sub-class",
                self.info.common_sub_class(a, b).map(|it| self.class_name(it)),
            );
            let above_b = self.info.classes().filter(|&it| self.shows(it) && self.is_above(it, b));
            let above = self.nearest_above(a, &above_b.collect::<Vec<_>>());
            page.counted("common super-class", self.classes(above));
        }
        for (whole, part) in [(a, b), (b, a)] {
            let reaching = self.tables.classes[part].super_reg_classes.iter();
            let indices = reaching.filter(|(_, wholes)| wholes.contains(&whole)).map(|(it, _)| *it);
            let label = format!("parts of {} in {}", self.class_name(whole), self.class_name(part));
            page.counted(label, self.index_set(indices));
        }
        page.lines(
            "copies",
            [(a, b), (b, a)].into_iter().filter_map(|(from, to)| self.copy(from, to)),
        );
        let sets = self.info.class_pressure_sets(a);
        let shared = sets.filter(|set| self.tables.classes[b].pressure_sets.contains(set));
        page.list("compete in", self.pressure_sets(shared));
        page
    }

    pub(super) fn class_and_callee_saved(&self, class: ClassId, set: CalleeSavedId) -> Page {
        let members = &self.tables.classes[class].order;
        let (kept, lost): (Vec<_>, Vec<_>) =
            members.iter().partition(|&&it| self.info.preserved(set).contains(it));
        let mut page = self.page(format!(
            "{} preserves {} of the {} of {}",
            self.info.callee_saved_name(set),
            kept.len(),
            count(members.len(), "member"),
            self.class_name(class)
        ));
        page.counted("preserved", self.set(kept));
        page.counted("clobbered", self.set(lost));
        page
    }

    pub(super) fn two_callee_saved(&self, a: CalleeSavedId, b: CalleeSavedId) -> Page {
        let sets = [a, b].map(|set| (self.info.callee_saved_name(set), self.info.preserved(set)));
        let [(name_a, kept_a), (name_b, kept_b)] = sets;
        let mut page = self.page(match (kept_a.is_subset(&kept_b), kept_b.is_subset(&kept_a)) {
            (true, true) => format!("{name_a} and {name_b} preserve the same registers"),
            (true, false) => format!("{name_b} preserves all that {name_a} does"),
            (false, true) => format!("{name_a} preserves all that {name_b} does"),
            (false, false) => {
                format!("{name_a} and {name_b} each preserve what the other does not")
            }
        });
        self.add_comparison(&mut page, sets);
        page
    }

    fn nested(&self, whole: RegId, part: RegId) -> Page {
        let place = self.per_mode(|mode| bits(self.position(whole, part, mode)));
        let [outer, inner] = [whole, part].map(|it| self.register_name(it));
        let mut page = self.page(format!("{inner} is a sub-register of {outer}, at {place}"));
        let indices = self.info.sub_regs(whole).filter(|&(_, it)| it == part);
        page.counted("index", self.index_set(indices.map(|(index, _)| index)));
        let between = self.info.super_regs(part).filter(|&it| self.info.has_sub_reg(whole, it));
        page.counted("between them", self.set(between));
        page
    }

    fn side_by_side(&self, a: RegId, b: RegId) -> Page {
        let verb = if self.info.overlaps(a, b) { "overlap" } else { "do not overlap" };
        let mut page =
            self.page(format!("{} and {} {verb}", self.register_name(a), self.register_name(b)));
        let shared: Vec<_> = self
            .info
            .sub_regs(a)
            .map(|(_, it)| it)
            .filter(|&it| self.info.has_sub_reg(b, it))
            .collect();
        let is_outermost =
            |&part: &RegId| !shared.iter().any(|&it| self.info.has_sub_reg(it, part));
        page.counted("both hold", self.set(shared.iter().copied().filter(is_outermost)));
        let units = self.info.units(a).filter(|unit| self.tables.registers[b].units.contains(unit));
        let aliases = units.filter_map(|unit| match self.tables.units[unit].roots[..] {
            [x, y] => Some(format!("{} and {}", self.register_name(x), self.register_name(y))),
            _ => None,
        });
        page.list("declared aliases", aliases);
        let wholes = self.info.super_regs(a).filter(|&it| self.info.has_sub_reg(it, b));
        if let Some(whole) = wholes.min_by_key(|&it| self.tables.registers[it].sub_regs.len()) {
            let [in_a, in_b] = [a, b].map(|part| bits(self.position(whole, part, self.mode)));
            page.text(
                "both part of",
                format!("{}, at {in_a} and {in_b}", self.register_name(whole)),
            );
        }
        page
    }

    /// How a value gets from one class to another, if the description says.
    pub(super) fn copy(&self, from: ClassId, to: ClassId) -> Option<String> {
        let method = match self.info.copy_method(from, to)? {
            CopyMethod::Instruction(name) => format!("with {name}"),
            CopyMethod::InParts(name) => format!("in parts, with {name}"),
            CopyMethod::Through(class) => format!("through {}", self.class_name(class)),
            CopyMethod::Impossible(reason) => format!("impossible: {reason}"),
        };
        Some(format!("{} to {} {method}", self.class_name(from), self.class_name(to)))
    }

    fn class_relation(&self, a: ClassId, b: ClassId) -> String {
        let [name_a, name_b] = [a, b].map(|class| self.class_name(class));
        let [members_a, members_b] = [a, b].map(|class| self.info.members(class));
        let unrelated = |small: &str, large: &str| {
            format!(
                "every member of {small} is in {large}, but its sizes keep it from being a sub-class"
            )
        };
        match (self.info.has_sub_class(a, b), self.info.has_sub_class(b, a)) {
            (true, true) => format!("{name_a} and {name_b} are sub-classes of each other"),
            (true, false) => format!("{name_b} is a sub-class of {name_a}"),
            (false, true) => format!("{name_a} is a sub-class of {name_b}"),
            _ if members_a.is_disjoint(&members_b) => {
                format!("{name_a} and {name_b} share no member")
            }
            _ if members_a.is_subset(&members_b) => unrelated(name_a, name_b),
            _ if members_b.is_subset(&members_a) => unrelated(name_b, name_a),
            _ => format!("{name_a} and {name_b} share some members"),
        }
    }

    fn add_comparison(&self, page: &mut Page, [a, b]: [(&str, SetRef<RegId>); 2]) {
        page.counted("in both", self.set(a.1.into_iter().filter(|&it| b.1.contains(it))));
        for ((name, set), (_, other)) in [(a, b), (b, a)] {
            let own = set.into_iter().filter(|&it| !other.contains(it));
            page.counted(format!("only in {name}"), self.set(own));
        }
    }
}
