//! Reads, edits and writes LLVM's MIR.
//!
//! Reading has two steps. [`Module::parse`] needs no target and yields the names of the
//! instructions in use, so that only those need be evaluated. [`FunctionText::resolve`] then gives a
//! [`MirFunction`], which the verifier and the allocator accept. An [`Editor`] records changes as
//! replacements in the text, so whatever is not interpreted is written back as it was.
//!
//! ```
//! use tdreg_mir::Module;
//! use tdreg_source::Sources;
//!
//! let text = "
//! name: twice
//! body: |
//!   bb.0:
//!     %0:gpr = ADD $x10, $x10
//!     RET implicit %0
//! ";
//! let file = Sources::default().add("twice.mir", text);
//! let module = Module::parse(text, file)?;
//! assert_eq!(module.functions()[0].name(), "twice");
//! assert_eq!(module.opcodes(), ["ADD", "RET"]);
//! assert_eq!(module.write([]), text);
//! # Ok::<(), tdreg_source::Diagnostic>(())
//! ```

mod cases;
mod cursor;
mod edit;
mod escapes;
mod function;
mod ir;
mod keywords;
mod machine;
mod module;
mod names;
mod print;
mod report;
mod resolve;
mod statement;
mod yaml;

pub use edit::{Editor, Edits, Point};
pub use function::MirFunction;
pub use machine::Machine;
pub use module::{FunctionText, Module};
pub use names::{Name, Names};
