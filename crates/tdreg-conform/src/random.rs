//! Seeded random descriptions.

mod classes;
mod irregular;
mod registers;

use std::fmt::Display;
use std::ops::RangeInclusive;

use fastrand::Rng;

/// A description of the target `Random`, on `tdreg/Target.td`, with one statement on each line.
///
/// It has registers with and without parts, tuples, aliases, artificial and constant registers,
/// hardware modes, overlapping classes, callee-saved sets and banks. Members of an allocatable
/// class mostly have the same width. The same seed always gives the same text.
pub fn description(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), ..Generator::default() };
    generator.line("include \"tdreg/Target.td\"");
    generator.line("def Instructions : InstrInfo;");
    generator.line("def Random : Target { let InstructionSet = Instructions; }");
    for mode in 0..generator.pick(&[0, 0, 1, 2]) {
        generator.line(format!("def Mode{mode} : HwMode<\"+mode{mode}\", []>;"));
        generator.modes.push(format!("Mode{mode}"));
    }
    // LLVM numbers the tuples of a target with such registers in another order.
    generator.line("class X86Reg<string name> : Register<name>;");
    generator.register_class = if generator.one_in(8) { "X86Reg" } else { "Register" };
    generator.registers();
    generator.classes();
    generator.text
}

#[derive(Default)]
struct Generator {
    rng: Rng,
    text: String,
    register_class: &'static str,
    modes: Vec<String>,
    indices: Vec<String>,
    rows: Vec<Row>,
}

/// Registers of one kind.
#[derive(Clone)]
struct Row {
    /// A set expression for them all.
    set: String,
    /// Their names, unless they are tuples.
    names: Vec<String>,
    len: usize,
    bits: usize,
    artificial: bool,
}

impl Row {
    /// The letter that its registers share with their parts.
    fn family(&self) -> Option<char> {
        self.set.chars().find(char::is_ascii_uppercase)
    }
}

impl Generator {
    fn line(&mut self, line: impl Display) {
        self.text += &format!("{line}\n");
    }

    /// A record with a `let` for each of `fields`.
    fn def(&mut self, name: &str, parents: impl Display, fields: &[String]) {
        let lets: String = fields.iter().map(|field| format!(" let {field};")).collect();
        self.line(format!("def {name} : {parents} {{{lets} }}"));
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    /// Drawn as 32 bits, so that a seed means the same on every machine.
    fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.number(0..=choices.len() - 1)].clone()
    }

    /// Some of `choices`, at least one, in random order.
    fn some(&mut self, choices: &[String]) -> Vec<String> {
        self.shuffled(choices)[..self.number(1..=choices.len())].to_vec()
    }

    fn shuffled(&mut self, choices: &[String]) -> Vec<String> {
        let mut left = choices.to_vec();
        choices.iter().map(|_| left.swap_remove(self.number(0..=left.len() - 1))).collect()
    }

    /// A `HwModeSelect` of class `class` with a value for one mode, and maybe for the default one.
    fn by_mode(&mut self, class: &str, default: &str, other: &str) -> String {
        let mode = self.pick(&self.modes.clone());
        match self.one_in(4) {
            true => format!("{class}<[{mode}], [{other}]>"),
            false => format!("{class}<[DefaultMode, {mode}], [{default}, {other}]>"),
        }
    }
}
