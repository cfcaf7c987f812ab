//! A whole target on one page.

use tdreg_tables::{Class, ClassId};

use crate::page::align;
use crate::words::{count, ranges};
use crate::{Detail, Explainer, Page};

/// The rows of the class table in a brief answer.
const MOST_CLASS_ROWS: usize = 24;
/// The characters that a row of the class table has for members.
const MEMBERS_WIDTH: usize = 44;

impl Explainer<'_> {
    /// An overview of the target.
    pub fn summary(&self) -> Page {
        let tables = self.tables;
        let mut page = self.page(format!("target {}", tables.target));
        page.lines("defined", self.origins.target.map(|span| self.place(span)));
        page.list("modes", tables.hw_modes.iter().filter(|_| tables.hw_modes.len() > 1));
        let tuples = self.origins.registers.iter().filter(|it| it.tuples.is_some()).count();
        let units = count(tables.units.len(), "unit");
        page.text(
            "registers",
            format!("{}, in {units}", of_which(tables.registers.len(), tuples, "in tuples")),
        );
        let inferred = tables.classes.iter().filter(|class| class.inferred).count();
        page.text("classes", of_which(tables.classes.len(), inferred, "inferred"));
        page.lines("", self.class_table());
        page.text("indices", tables.sub_reg_indices.len());
        page.counted("", ranges(tables.sub_reg_indices.iter().map(|index| &*index.name)));
        let sets = tables.pressure_sets.iter();
        page.list("pressure sets", sets.map(|set| format!("{} ({})", set.name, set.limit)));
        page.list("callee-saved", tables.callee_saved.iter().map(|set| &set.name));
        page.list("banks", tables.banks.iter().map(|bank| &bank.name));
        page.list("categories", tables.categories.iter().map(|category| &category.name));
        page.text("reserved", count(tables.reserved.len(), "register"));
        page.counted("", self.set(tables.reserved.iter().copied()));
        let conditions = tables.conditions.iter();
        page.list(
            "conditions",
            conditions.map(|it| format!("{} ({})", it.name, it.registers.len())),
        );
        page
    }

    /// A row for each class. Where they are many, only for those that no other takes in.
    fn class_table(&self) -> Vec<String> {
        let mut classes = self.shown_classes();
        let total = classes.len();
        if self.detail == Detail::Brief && total > MOST_CLASS_ROWS {
            let all = classes.clone();
            classes.retain(|&class| self.is_principal(class, &all));
            classes.truncate(MOST_CLASS_ROWS);
        }
        let rows: Vec<_> =
            classes.iter().map(|&it| self.class_row(&self.tables.classes[it])).collect();
        let rest = (classes.len() < total).then(|| format!("and {} more", total - classes.len()));
        align(&rows).into_iter().chain(rest).collect()
    }

    /// Whether the class is allocatable, and no earlier allocatable one among `all` takes it in.
    fn is_principal(&self, class: ClassId, all: &[ClassId]) -> bool {
        let mut earlier = all.iter().filter(|&&it| it < class && self.info.is_allocatable(it));
        self.info.is_allocatable(class) && !earlier.any(|&it| self.info.has_sub_class(it, class))
    }

    fn class_row(&self, class: &Class) -> [String; 3] {
        let mut members = Vec::new();
        for (range, _) in self.set(class.order.iter().copied()) {
            if !members.is_empty() && members.join(", ").len() + range.len() > MEMBERS_WIDTH {
                members.push("…".to_owned());
                break;
            }
            members.push(range);
        }
        [class.name.clone(), self.shape(class), members.join(", ")]
    }
}

fn of_which(total: usize, some: usize, kind: &str) -> String {
    if some == 0 { total.to_string() } else { format!("{total} ({some} {kind})") }
}
