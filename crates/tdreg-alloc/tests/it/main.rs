//! Tests of the allocator and its checker.

mod cases;
mod faults;
mod ir;
mod property;
mod random;
#[cfg(feature = "regalloc2")]
mod regalloc2;
mod targets;
