//! A record's body and frames, which it gets when it is first read.

use std::cell::Cell;

use smallvec::SmallVec;
use tdreg_source::Result;

use super::record::{Definition, Origin, Record};
use crate::Value;
use crate::eval::Frame;
use crate::program::{Body, Scope, Symbol};

pub(super) struct Layout<'a> {
    body: &'a Body<'a>,
    /// As in the body. A superclass gets its frame when that is first needed.
    frames: &'a [Cell<Option<&'a Frame<'a>>>],
    /// The loops around it whose variables have the names of fields, innermost first.
    captured: &'a [(Symbol, Value<'a>)],
}

impl<'a> Record<'a> {
    #[inline]
    pub(crate) fn body(self) -> Result<&'a Body<'a>> {
        match self.0.layout.get() {
            Some(layout) => Ok(layout.body),
            None => self.lay_out().map_err(|error| self.trace_definition(error.at(self.span()))),
        }
    }

    /// One of its body's frames.
    #[inline]
    pub(crate) fn frame(self, index: u32) -> &'a Frame<'a> {
        let layout = self.0.layout.get().expect("frames are numbered by the body");
        layout.frames[index as usize]
            .get()
            .unwrap_or_else(|| self.make_frame(layout, index as usize))
    }

    /// TableGen puts a loop's value wherever the variable's name stands, even where that means
    /// a field, and even in the record's superclasses.
    #[inline]
    pub(crate) fn loop_value(self, field: Symbol) -> Option<Value<'a>> {
        self.0
            .layout
            .get()?
            .captured
            .iter()
            .find(|(name, _)| *name == field)
            .map(|&(_, value)| value)
    }

    fn lay_out(self) -> Result<&'a Body<'a>> {
        let (records, heap) = (self.records(), &self.records().heap);
        let mut own_frames = SmallVec::<[_; 4]>::new();
        let mut own_frame = |body: &'a Body<'a>, outer| {
            let frame = Frame::inside(outer, heap, body.slots);
            own_frames.push((body.own_frame(), frame));
            frame
        };
        let mut body;
        match self.0.origin {
            Origin::Inline(instance, arguments, _) => {
                body = instance.body;
                let frame = own_frame(body, records.top_frame);
                instance
                    .slots
                    .iter()
                    .zip(arguments)
                    .for_each(|(&slot, &value)| frame.set(slot, value));
            }
            Origin::Def(Definition { site, frame, expansions }) => {
                body = records.def_body(site)?;
                own_frame(body, frame);
                for expansion in expansions.filter(|expansion| expansion.site.extends_records()) {
                    body = records.extended_body(body, expansion.site)?;
                    own_frame(body, expansion.frame);
                }
            }
        }
        heap.spend(body.frames.len() + body.slots as usize)?;
        let frames = heap.filled(body.frames.len(), Cell::new(None));
        own_frames.iter().for_each(|&(index, frame)| frames[index as usize].set(Some(frame)));
        Ok(self
            .0
            .layout
            .get_or_init(|| Layout { body, frames, captured: self.captured_fields(body) })
            .body)
    }

    fn captured_fields(self, body: &Body<'a>) -> &'a [(Symbol, Value<'a>)] {
        let Origin::Def(Definition { site, frame, expansions }) = self.0.origin else { return &[] };
        let mut captured = SmallVec::<[_; 2]>::new();
        let mut visit = |scope: &Scope<'a>, frame: &'a Frame<'a>| {
            for variable in scope.loops {
                let field = self
                    .records()
                    .known_symbol(variable.name.text)
                    .and_then(|symbol| body.field(symbol));
                captured.extend(
                    field
                        .map(|field| field.symbol)
                        .zip(frame.out(scope.depth - variable.depth).get(variable.slot)),
                );
            }
        };
        visit(&site.scope, frame);
        expansions.for_each(|expansion| visit(&expansion.site.scope, expansion.frame));
        self.records().heap.slice(&captured)
    }

    fn make_frame(self, layout: &Layout<'a>, index: usize) -> &'a Frame<'a> {
        let inherited = layout.body.frames[index].expect("other frames come with the layout");
        let (parent, heir) = (inherited.parent, self.frame(inherited.heir));
        let frame = Frame::called(heir, parent.arguments, &self.records().heap, parent.body.slots);
        layout.frames[index].set(Some(frame));
        frame
    }
}
