//! One class.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use tdreg_model::{ClassOrigin, Inference};
use tdreg_tables::{Class, ClassGroup, ClassId, IndexId, PressureSetId};

use crate::words::{count, lanes};
use crate::{Explainer, Page};

impl Explainer<'_> {
    pub(super) fn class(&self, id: ClassId) -> Page {
        let class = &self.tables.classes[id];
        let members = count(class.order.len(), "register");
        let mut page = self.page(format!("class {}, number {}, {members}", class.name, id.0));
        self.add_class_origin(&mut page, id);
        self.add_members(&mut page, class);
        self.add_properties(&mut page, class);
        let equals = self.info.classes().filter(|&other| other != id && self.are_equal(id, other));
        page.counted("same as", self.classes(equals));
        let shown = self.shown_classes();
        page.counted("super-classes", self.classes(self.nearest_above(id, &shown)));
        page.counted("sub-classes", self.classes(self.nearest_below(id, &shown)));
        self.add_part_classes(&mut page, id);
        page.lines("copies", self.copy(id, id));
        page.list(
            "register file",
            self.info.register_file(id).map(|it| self.info.register_file_name(it)),
        );
        let holding = |groups: &'_ [ClassGroup]| -> Vec<String> {
            groups.iter().filter(|it| it.classes.contains(&id)).map(|it| it.name.clone()).collect()
        };
        page.list("banks", holding(&self.tables.banks));
        page.list("categories", holding(&self.tables.categories));
        page
    }

    /// Where the class is written, or why it is inferred.
    pub(super) fn add_class_origin(&self, page: &mut Page, id: ClassId) {
        match self.origins.classes[id] {
            ClassOrigin::Written { span, defm, .. } => {
                page.lines("defined", self.definition(span, defm))
            }
            ClassOrigin::Inferred(inference) => {
                let (base, (test, purpose)) =
                    (self.class_name(inference.class()), self.inference(inference));
                page.lines(
                    "inferred",
                    [format!("the members of {base} {test},"), format!("for {purpose}")],
                );
            }
        }
    }

    pub(super) fn pressure_sets(
        &self,
        sets: impl IntoIterator<Item = PressureSetId>,
    ) -> Vec<String> {
        let sets = sets.into_iter().map(|set| &self.tables.pressure_sets[set]);
        sets.map(|set| format!("{} (limit {})", set.name, set.limit)).collect()
    }

    /// Which members an inference selects, and the values that need such a class.
    fn inference(&self, inference: Inference) -> (String, String) {
        match inference {
            Inference::Intersection { other, .. } => (
                format!("that are in {} too", self.class_name(other)),
                "a value that has to satisfy both classes".to_owned(),
            ),
            Inference::WithSubReg { index, .. } => (
                format!("that have the part {}", self.index_name(index)),
                "a value that is used through that index".to_owned(),
            ),
            Inference::WithSubRegIn { index, sub_reg_class, .. } => (
                format!(
                    "whose {} is in {}",
                    self.index_name(index),
                    self.class_name(sub_reg_class)
                ),
                "a value that has that part used where that class is required".to_owned(),
            ),
        }
    }

    fn add_members(&self, page: &mut Page, class: &Class) {
        let members = || class.order.iter().copied();
        page.counted("members", self.set(members()));
        if !class.order.is_sorted() {
            page.counted("order", self.sequence(members()));
        } else if class.order.len() > 1 {
            page.text("order", "by number");
        }
        for (position, order) in class.alt_orders.iter().enumerate() {
            let label = format!("other order {}", position + 1);
            if order.is_empty() {
                page.text(&*label, "empty");
            }
            page.counted(label, self.sequence(order.iter().copied()));
        }
        page.counted(
            "reserved",
            self.set(members().filter(|&it| self.info.reserved().contains(it))),
        );
    }

    fn add_properties(&self, page: &mut Page, class: &Class) {
        page.text("size", self.per_mode(|mode| count(class.layout[mode].size as usize, "bit")));
        page.text(
            "spill slot",
            self.per_mode(|mode| {
                let layout = &class.layout[mode];
                format!("{} bits, aligned to {}", layout.spill_size, layout.spill_align)
            }),
        );
        let types = self.per_mode(|mode| class.layout[mode].value_types.join(", "));
        page.list("value types", types.split(", "));
        page.text(
            "allocatable",
            match (class.allocatable, class.allocation_priority) {
                (false, _) => "no".to_owned(),
                (true, 0) => "yes".to_owned(),
                (true, priority) => format!("yes, with priority {priority}"),
            },
        );
        let remark = if class.copy_cost < 0 { " (impossible or very dear)" } else { "" };
        page.text("copy cost", format!("{}{remark}", class.copy_cost));
        page.text("lanes", lanes(class.lane_mask));
        page.text("weight", format!("{} each, {} in all", class.weight, class.weight_limit));
        page.list("pressure sets", self.pressure_sets(class.pressure_sets.iter().copied()));
    }

    /// The class of each part that members list, with the indices that lead to it.
    fn add_part_classes(&self, page: &mut Page, id: ClassId) {
        let members = self.info.order(id);
        let listed =
            members.flat_map(|member| self.info.direct_sub_regs(member)).map(|(index, _)| index);
        let mut indices = IndexMap::<ClassId, Vec<IndexId>>::new();
        for index in BTreeSet::from_iter(listed) {
            if let Some(part_class) = self.info.sub_reg_class(id, index) {
                indices.entry(part_class).or_default().push(index);
            }
        }
        page.lines(
            "parts",
            indices.into_iter().map(|(part_class, indices)| {
                let indices: Vec<_> =
                    self.index_set(indices).into_iter().map(|(range, _)| range).collect();
                format!("{} in {}", indices.join(", "), self.class_name(part_class))
            }),
        );
    }
}
