//! Gives out spill slots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::analysis::{Failure, Program, ValueId};
use crate::point::Point;
use crate::{ErrorKind, Options, Slot, SlotId};

/// The slots for `values`, and which one each gets. A slot is free again once its value is dead.
pub(super) fn assign<'a>(
    options: &Options<'a>,
    program: &Program<'_>,
    mut values: Vec<ValueId>,
) -> Result<(Vec<Slot<'a>>, FxHashMap<ValueId, SlotId>), Failure> {
    let range = |value: ValueId| &program.values[value].range;
    values.sort_by_key(|&value| range(value)[0].span.start);
    let (mut slots, mut assigned) = (Vec::new(), FxHashMap::default());
    // For each rule and alignment, its slots by the point at which they come free.
    let mut pools: FxHashMap<_, BinaryHeap<Reverse<(Point, SlotId)>>> = FxHashMap::default();
    for value in values {
        let class = program.class(value);
        let rule = class.rule.and_then(|number| options.info.spill_rules().nth(number));
        let access = program.values[value].accesses[0];
        let rule = rule.ok_or(Failure { access, kind: ErrorKind::CannotSpill(class.id) })?;
        let layout = options.info.layout(class.id, options.mode);
        let natural = layout.spill_align.div_ceil(u8::BITS).next_power_of_two();
        let align = natural.min(options.stack_alignment.unwrap_or(u32::MAX));

        let pool = pools.entry((class.rule, align)).or_default();
        let (start, end) =
            (range(value)[0].span.start, range(value)[range(value).len() - 1].span.end);
        let slot = match pool.peek() {
            Some(&Reverse((free, slot))) if options.share_slots && free <= start => {
                pool.pop();
                slot
            }
            _ => {
                slots.push(Slot { size: layout.spill_size.div_ceil(u8::BITS), align, rule });
                SlotId(slots.len() as u32 - 1)
            }
        };
        pool.push(Reverse((end, slot)));
        assigned.insert(value, slot);
    }
    Ok((slots, assigned))
}
