//! Verifies machine code against tdreg's register tables.
//!
//! A backend implements [`Function`] for its IR and passes it to a [`Verifier`], together with the
//! `INFO` of a module that was generated with instructions. [`Kind`] lists what is checked.
//!
//! ```
//! use tdreg_runtime::{ClassId, InstrId};
//! use tdreg_verify::*;
//!
//! /// One block, with physical registers only.
//! struct Code(Vec<LiveIn>, Vec<(InstrId, Vec<Operand>)>);
//!
//! impl Function for Code {
//!     fn properties(&self) -> Properties {
//!         Properties { tracks_liveness: true, ssa: false, ties_rewritten: true }
//!     }
//!     fn block_count(&self) -> usize { 1 }
//!     fn successors(&self, _: Block) -> &[Block] { &[] }
//!     fn live_ins(&self, _: Block) -> &[LiveIn] { &self.0 }
//!     fn insts(&self, _: Block) -> Insts { Insts(0..self.1.len() as u32) }
//!     fn opcode(&self, inst: Inst) -> InstrId { self.1[inst.index()].0 }
//!     fn operands(&self, inst: Inst) -> &[Operand] { &self.1[inst.index()].1 }
//!     fn virt_reg_count(&self) -> usize { 0 }
//!     fn class(&self, _: VirtReg) -> Option<ClassId> { None }
//! }
//!
//! # let files = tdreg_source::Memory::default().with("Toy.td", r#"
//! #     include "tdreg/Target.td"
//! #     def Instructions : InstrInfo;
//! #     def Toy : Target { let InstructionSet = Instructions; }
//! #     def R0 : Register<"r0">;
//! #     def R1 : Register<"r1">;
//! #     def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;"#);
//! # let mut options = tdreg_model::Options::new("Toy.td");
//! # options.instructions = tdreg_model::Instructions::All;
//! # let model = tdreg_model::compile(&options, &files, &mut Default::default()).unwrap();
//! # let flat = tdreg_tables::Flat::new(&model.tables);
//! # let info = &flat.info();
//! let [r0, r1] = ["R0", "R1"].map(|name| info.find_reg(name).unwrap());
//! let copy = (info.find_instr("COPY").unwrap(), vec![Operand::def(r0), Operand::read(r1)]);
//! let code = Code(vec![LiveIn::whole(r0)], vec![copy]);
//!
//! let problems = Verifier::new(info).verify(&code, &Assumptions::default());
//! assert_eq!(problems[0].place, Place::Operand(Inst(0), 1));
//! assert_eq!(problems[0].message, "R1 is read but holds no value");
//! ```

mod checks;
mod function;
mod operand;
mod problem;
mod pseudo;
mod verifier;

pub use function::{Block, Function, Inst, Insts, LiveIn, Properties};
pub use operand::{Flags, Operand, Reg, RegMask, RegOperand, VirtReg};
pub use problem::{Kind, Place, Problem};
pub use pseudo::{Pseudo, Pseudos};
pub use verifier::{Assumptions, Verifier};
