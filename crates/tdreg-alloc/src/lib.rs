//! A greedy register allocator for any target that tdreg describes.
//!
//! [`allocate`] reads a [`Function`], the trait that the verifier reads too, and leaves it as it
//! is. The [`Allocation`] lists what to emit for each block. [`check()`] proves an allocation
//! right, and uses none of the allocator's live ranges.
//!
//! ```
//! use tdreg_alloc::{Options, Step, allocate, check};
//! use tdreg_runtime::RegInfo;
//! use tdreg_verify::{Block, Function};
//!
//! fn list(info: &RegInfo, function: &impl Function) -> Result<(), Box<dyn std::error::Error>> {
//!     let options = Options::new(info);
//!     let allocation = allocate(function, &options)?;
//!     check(function, &options, &allocation)?;
//!     for step in Block::all(function).flat_map(|block| allocation.steps(block)) {
//!         match *step {
//!             Step::Keep(inst) => println!("{:?}", allocation.rewrite(info, function, inst)),
//!             other => println!("{other:?}"),
//!         }
//!     }
//!     Ok(())
//! }
//! ```

mod allocation;
mod analysis;
mod check;
mod cut;
mod emit;
mod error;
mod greedy;
mod groups;
#[cfg(feature = "mir")]
pub mod mir;
mod operands;
mod options;
mod point;
#[cfg(feature = "regalloc2")]
pub mod regalloc2;

use tdreg_verify::Function;

pub use allocation::{Allocation, Counts, Slot, SlotId, Step};
pub use check::{Fault, FaultKind, check};
pub use error::{Error, ErrorKind};
pub use options::{Memory, Options};

/// Finds a register for every virtual operand of `function`, which must have no `PHI`. Each block
/// must list the physical registers that are live into it.
///
/// # Panics
///
/// If the function holds a number that names nothing in itself or in the target.
pub fn allocate<'a>(
    function: &impl Function,
    options: &Options<'a>,
) -> Result<Allocation<'a>, Error> {
    let program = analysis::Program::of(options, function)?;
    let allocation = greedy::assign(&program)
        .and_then(|assignment| emit::emit(options, function, &program, &assignment));
    allocation.map_err(|failure| program.explain(function, failure))
}
