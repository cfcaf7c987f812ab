//! A backend for Octet: it builds a function, allocates and verifies it, and prints its assembly.

mod assembly;
mod ir;
mod lower;
mod program;

mod octet {
    tdreg_runtime::include_target!("octet");
}

use std::error::Error;

use tdreg_alloc::Options;
use tdreg_verify::{Assumptions, Verifier};

use crate::ir::Ir;
use crate::octet::{CalleeSaved, INFO};

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", compile(&program::checksum())?);
    Ok(())
}

fn compile(function: &Ir) -> Result<String, Box<dyn Error>> {
    verify(function)?;
    let mut options = Options::new(INFO);
    options.callee_saved = Some(CalleeSaved::CalleeSaved.id());
    let allocation = tdreg_alloc::allocate(function, &options)?;
    tdreg_alloc::check(function, &options, &allocation)?;

    let (allocated, frame_size) = lower::apply(function, &allocation);
    verify(&allocated)?;
    Ok(assembly::print(&allocated, frame_size))
}

fn verify(function: &Ir) -> Result<(), String> {
    let problems = Verifier::new(INFO).verify(function, &Assumptions::default());
    problems.into_iter().next().map_or(Ok(()), |problem| Err(problem.message))
}

#[cfg(test)]
mod tests {
    use tdreg_verify::Operand;

    use super::*;
    use crate::octet::{Opcode, RegClass};

    #[test]
    fn the_checksum_compiles_and_keeps_values_across_its_call() {
        let assembly = compile(&program::checksum()).unwrap();
        for expected in ["checksum:", "push w2", "sts", "call 64", "lds", "bnz", "pop w2", "ret"] {
            assert!(assembly.contains(expected), "no `{expected}` in\n{assembly}");
        }
    }

    #[test]
    fn a_load_through_the_wrong_class_is_refused() {
        let mut function = Ir::new("wrong");
        function.block(&[], &[]);
        let [address, byte] = [RegClass::Word, RegClass::Byte].map(|class| function.reg(class));
        function.push(Opcode::IMPLICIT_DEF, [Operand::def(address)]);
        function.push(Opcode::LD, [Operand::def(byte), Operand::read(address)]);
        function.push(Opcode::RET, []);
        assert!(compile(&function).unwrap_err().to_string().contains("Pointer"));
    }
}
