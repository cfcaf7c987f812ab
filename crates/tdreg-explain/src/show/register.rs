//! One register.

use tdreg_model::{Reservation, SetKind};
use tdreg_tables::{RegId, Register};

use crate::words::or_unknown;
use crate::{Explainer, Page};

impl Explainer<'_> {
    pub(super) fn register(&self, id: RegId) -> Page {
        let register = &self.tables.registers[id];
        let mut page = self.page(format!("register {}, number {}", register.name, id.0));
        page.lines("defined", self.register_origin(id));
        page.text(
            "size",
            self.per_mode(|mode| match self.width(id, mode) {
                Some(bits) => format!("{bits} bits"),
                None => or_unknown(None::<u32>),
            }),
        );
        self.add_numbers(&mut page, register);
        self.add_overlaps(&mut page, id);
        page.counted("classes", self.classes(self.info.classes_of(id)));
        let smallest = self.info.minimal_class_where(id, |class| self.shows(class));
        page.list("smallest class", smallest.map(|class| self.class_name(class)));
        let sets = self.tables.callee_saved.iter().filter(|set| set.preserved.contains(&id));
        page.list("preserved by", sets.map(|set| &set.name));
        self.add_reservations(&mut page, id);
        page
    }

    /// Why the register is reserved, by each declaration that reaches it.
    pub(super) fn add_reservations(&self, page: &mut Page, id: RegId) {
        let all = self.origins.reservations.iter();
        let reaching: Vec<_> = all.filter(|it| it.registers.binary_search(&id).is_ok()).collect();
        if reaching.is_empty() {
            page.text("reserved", "no");
        }
        page.lines("reserved", reaching.into_iter().flat_map(|it| self.reservation(it, id)));
    }

    fn reservation(&self, reservation: &Reservation, id: RegId) -> [String; 2] {
        let mut why = match &reservation.condition {
            Some(condition) => format!("when {condition}"),
            None => "always".to_owned(),
        };
        if !reservation.listed.contains(&id)
            && let Some(&listed) = reservation.listed.iter().find(|&&it| self.info.overlaps(it, id))
        {
            why += &format!(", as it overlaps {}", self.register_name(listed));
        }
        if !reservation.reason.is_empty() {
            why += &format!(": {}", reservation.reason);
        }
        [why, format!("  {}", self.place(reservation.span))]
    }

    fn register_origin(&self, id: RegId) -> Vec<String> {
        let origin = self.origins.registers[id];
        let mut lines = self.definition(origin.span, origin.defm);
        if let Some(SetKind::Tuples(name)) = origin.tuples.map(|it| &self.origins.sets[it].kind) {
            lines[0] += &format!(", by the tuples {name}");
        }
        lines
    }

    fn add_numbers(&self, page: &mut Page, register: &Register) {
        let schemes = self.tables.alt_name_indices.iter().zip(&register.alt_names);
        let alternates =
            schemes.filter_map(|(scheme, name)| Some(format!("{} ({scheme})", name.as_ref()?)));
        let usual = Some(register.asm_name.clone()).filter(|name| !name.is_empty());
        page.list("assembly", usual.into_iter().chain(alternates));
        page.text("encoding", format!("{0} ({0:#x})", register.encoding));
        let flavours = register.dwarf.iter().enumerate();
        let numbers = flavours.filter_map(|(flavour, number)| match register.dwarf.len() {
            1 => number.map(|number| number.to_string()),
            _ => number.map(|number| format!("{number} (flavour {flavour})")),
        });
        let lender =
            register.dwarf_alias.map(|it| format!("borrowed from {}", self.register_name(it)));
        page.list("DWARF", numbers.chain(lender));
        if register.cost_per_use.iter().any(|&cost| cost > 0) {
            page.list("cost per use", &register.cost_per_use);
        }
        let flags = [
            (register.constant, "constant"),
            (register.artificial, "artificial"),
            (register.covered_by_sub_regs && !register.sub_regs.is_empty(), "covered by its parts"),
        ];
        page.list("flags", flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag));
    }

    fn add_overlaps(&self, page: &mut Page, id: RegId) {
        let (diagram, undrawn) = self.diagram(id);
        page.lines("parts", diagram);
        page.counted("also holds", self.set(undrawn));
        page.counted("part of", self.set(self.info.super_regs(id)));
        let is_nested =
            |it| it == id || self.info.has_sub_reg(id, it) || self.info.has_sub_reg(it, id);
        page.counted("other aliases", self.set(self.info.aliases(id).filter(|&it| !is_nested(it))));
        let units: Vec<_> = self.info.units(id).map(|unit| unit.0.to_string()).collect();
        page.counted("units", crate::words::ranges(units.iter().map(String::as_str)));
    }
}
