//! Counts the accesses to spill slots in allocated MIR, whoever allocated it.

use std::collections::HashSet;
use std::fmt;
use std::ops::AddAssign;

/// Stores to spill slots and loads from them. Those folded into other instructions count too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub spills: usize,
    pub reloads: usize,
}

impl Traffic {
    pub fn of(mir: &str) -> Self {
        let mut traffic = Self::default();
        for function in functions(mir) {
            let objects = function.lines().filter(|line| line.contains("type: spill-slot"));
            let slots: HashSet<_> =
                objects.flat_map(|line| numbers_after(line, "{ id: ")).collect();
            let count =
                |marker| numbers_after(function, marker).filter(|it| slots.contains(it)).count();
            traffic += Self { spills: count("into %stack."), reloads: count("from %stack.") };
        }
        traffic
    }

    pub fn total(self) -> usize {
        self.spills + self.reloads
    }
}

/// The text of each function.
pub fn functions(mir: &str) -> impl Iterator<Item = &str> {
    mir.split("\nname:").skip(1)
}

fn numbers_after<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(marker).skip(1).filter_map(|rest| rest.split(|it: char| !it.is_ascii_digit()).next())
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, other: Self) {
        self.spills += other.spills;
        self.reloads += other.reloads;
    }
}

impl fmt::Display for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} spills + {} reloads = {}", self.spills, self.reloads, self.total())
    }
}

#[test]
fn only_spill_slots_count() {
    let mir = "---
name: f
stack:
  - { id: 1, type: default, size: 4 }
  - { id: 12, type: spill-slot, size: 4 }
body: |
  INC32m %stack.12 :: (store (s32) into %stack.12), (load (s32) from %stack.12)
  $eax = MOV32rm %stack.12 :: (load (s32) from %stack.12)
  $eax = MOV32rm %stack.1 :: (load (s32) from %stack.1)";
    assert_eq!(Traffic::of(mir), Traffic { spills: 1, reloads: 2 });
}
