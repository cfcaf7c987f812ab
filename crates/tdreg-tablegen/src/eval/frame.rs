//! Where variables and computed fields are kept.

use std::cell::Cell;

use crate::Value;
use crate::heap::Heap;
use crate::lower::Code;

pub(crate) struct Frame<'a> {
    /// The frame that encloses it in the source.
    outer: Option<&'a Frame<'a>>,
    /// The arguments for its first slots, and the frame that they are computed in.
    call: Option<(&'a [Option<&'a Code<'a>>], &'a Frame<'a>)>,
    slots: &'a [Cell<Slot<'a>>],
}

#[derive(Clone, Copy)]
pub(super) enum Slot<'a> {
    Empty,
    /// A field that is being computed.
    Busy,
    /// A field that is being computed again, because it reads itself.
    Rereading,
    Full(Value<'a>),
}

impl<'a> Frame<'a> {
    /// The frame of the top level, which has no slots.
    pub fn top(heap: &Heap<'a>) -> &'a Self {
        heap.alloc(Self { outer: None, call: None, slots: &[] })
    }

    #[inline]
    pub fn inside(outer: &'a Self, heap: &Heap<'a>, slots: u32) -> &'a Self {
        heap.alloc(Self {
            outer: Some(outer),
            call: None,
            slots: heap.filled(slots as usize, Cell::new(Slot::Empty)),
        })
    }

    /// For a class or multiclass, which no frame encloses.
    #[inline]
    pub fn called(
        caller: &'a Self,
        arguments: &'a [Option<&'a Code<'a>>],
        heap: &Heap<'a>,
        slots: u32,
    ) -> &'a Self {
        let slots = heap.filled(slots as usize, Cell::new(Slot::Empty));
        heap.alloc(Self { outer: None, call: Some((arguments, caller)), slots })
    }

    #[inline]
    pub fn set(&self, slot: u32, value: Value<'a>) {
        self.slot(slot).set(Slot::Full(value));
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<Value<'a>> {
        if let Slot::Full(value) = self.slot(slot).get() { Some(value) } else { None }
    }

    #[inline]
    pub fn out(&'a self, hops: u32) -> &'a Self {
        let mut frame = self;
        for _ in 0..hops {
            frame = frame.outer.expect("frames nest as their scopes do");
        }
        frame
    }

    #[inline]
    pub(super) fn slot(&self, slot: u32) -> &'a Cell<Slot<'a>> {
        &self.slots[slot as usize]
    }

    #[inline]
    pub(super) fn argument(&self, slot: u32) -> Option<(&'a Code<'a>, &'a Self)> {
        let (arguments, caller) = self.call?;
        Some(((*arguments.get(slot as usize)?)?, caller))
    }
}
