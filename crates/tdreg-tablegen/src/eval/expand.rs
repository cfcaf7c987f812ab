//! Carries out statements. That names records, and computes none of their fields.

use tdreg_source::{Diagnostic, Result};

use super::{Evaluator, Frame};
use crate::heap::Chain;
use crate::lower::Code;
use crate::program::{DefSite, DefmSite, Item, ItemKind, Place, Plan};
use crate::records::{Definition, remark};
use crate::syntax::ast::StatementKind;
use crate::{Records, Value};

/// One carrying out of a `defm`.
#[derive(Clone, Copy)]
pub(crate) struct Expansion<'a> {
    pub site: &'a DefmSite<'a>,
    /// The frame that the `defm` stands in.
    pub frame: &'a Frame<'a>,
}

impl<'a> Records<'a> {
    /// Defines `item`'s records, unless that has begun already.
    pub(crate) fn expand(&'a self, item: &'a Item<'a>) -> Result<()> {
        let (ItemKind::Statement(statement, scope), None) = (item.kind, item.plans.get()) else {
            return Ok(());
        };
        let plans = self.plan(statement, scope)?;
        item.plans.set(Some(plans));
        let place = Place { item: item.id, serial: 1 };
        let is_defm = matches!(statement.kind, StatementKind::Defm(_));
        let mut expander =
            Expander { records: self, item, place, is_defm, expansions: Chain::EMPTY };
        self.heap.nested(|| expander.run(plans, self.top_frame))
    }
}

struct Expander<'a> {
    records: &'a Records<'a>,
    item: &'a Item<'a>,
    /// The next record's.
    place: Place,
    /// A top-level `defm` settles all its loops and names before it defines any record.
    is_defm: bool,
    expansions: Chain<'a, Expansion<'a>>,
}

impl<'a> Expander<'a> {
    fn run(&mut self, plans: &'a [Plan<'a>], frame: &'a Frame<'a>) -> Result<()> {
        let heap = &self.records.heap;
        for plan in plans {
            let (span, result) = match *plan {
                Plan::Value(_) => continue,
                Plan::Def(site) => (site.ast.span, heap.nested(|| self.def(site, frame))),
                Plan::Defm(site) => (site.span, heap.nested(|| self.defm(site, frame))),
                Plan::Foreach { values, slots, body } => {
                    (values.span(), heap.nested(|| self.foreach(values, slots, body, frame)))
                }
                Plan::If { condition, then, otherwise } => {
                    let holds = self.value(condition, frame, "a condition", Value::int)? != 0;
                    (
                        condition.span(),
                        heap.nested(|| self.run(if holds { then } else { otherwise }, frame)),
                    )
                }
                Plan::Effect(effect) => (
                    effect.message.span(),
                    Evaluator::new(self.records, self.place).effect(effect, frame),
                ),
            };
            result.map_err(|error| error.at(span))?;
        }
        Ok(())
    }

    fn foreach(
        &mut self,
        values: &'a Code<'a>,
        slots: u32,
        body: &'a [Plan<'a>],
        outer: &'a Frame<'a>,
    ) -> Result<()> {
        let items = |value| if let Value::List(list) = value { Some(list.items) } else { None };
        for &item in self.value(values, outer, "a list", items)? {
            self.records.heap.spend(slots as usize + body.len())?;
            let frame = Frame::inside(outer, &self.records.heap, slots);
            frame.set(0, item);
            self.run(body, frame)?;
        }
        Ok(())
    }

    fn def(&mut self, site: &'a DefSite<'a>, frame: &'a Frame<'a>) -> Result<()> {
        let name =
            site.name.map(|name| self.value(name, frame, "a name", Value::to)).transpose()?;
        let definition = Definition { site, frame, expansions: self.expansions };
        let record = self.records.define(name, definition, self.next_place()?)?;
        self.item.records.set(self.item.records.get().push(&self.records.heap, record));
        Ok(())
    }

    fn defm(&mut self, site: &'a DefmSite<'a>, caller: &'a Frame<'a>) -> Result<()> {
        let (heap, outer) = (&self.records.heap, self.expansions);
        let mut name: &str = self.value(site.name, caller, "a name", Value::to)?;
        if site.is_anonymous {
            name = heap.str(&format!("{name}{}", self.next_place()?.anonymous_name()));
        }
        self.expansions = outer.push(heap, Expansion { site, frame: caller });
        for call in site.calls {
            let (plans, slots) = self.records.multiclass_plans(call.multiclass)?;
            heap.spend(slots as usize + plans.len())?;
            let frame = Frame::called(caller, call.arguments, heap, slots);
            frame.set(call.arguments.len() as u32, heap.text(name, false));
            let traced =
                |error: Diagnostic| remark(error, site.span, || "in this `defm`".to_owned());
            self.run(&plans[..call.plans.min(plans.len())], frame).map_err(traced)?;
        }
        self.expansions = outer;
        Ok(())
    }

    /// Anonymous `defm`s take a place too, since they take a number from it.
    fn next_place(&mut self) -> Result<Place> {
        self.records.count_record()?;
        self.place.serial += 1;
        Ok(Place { serial: self.place.serial - 1, ..self.place })
    }

    fn value<T>(
        &self,
        code: &'a Code<'a>,
        frame: &'a Frame<'a>,
        expected: &str,
        read: fn(Value<'a>) -> Option<T>,
    ) -> Result<T> {
        let place = if self.is_defm { Place::before(self.item.id) } else { self.place };
        let value = Evaluator::new(self.records, place).code(code, frame)?;
        read(value).ok_or_else(|| self.records.unexpected(value, expected).at(code.span()))
    }
}
