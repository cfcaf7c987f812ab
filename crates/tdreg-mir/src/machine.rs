//! What a file is meant to be compiled for.

use memchr::memmem;

use crate::{Module, yaml};

/// The options of llc that choose a subtarget. An empty one is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Machine {
    /// The target triple, as for `-mtriple`.
    pub triple: String,
    /// The processor, as for `-mcpu`.
    pub cpu: String,
    /// Features with commas between them, as for `-mattr`.
    pub features: String,
    /// Which functions keep a frame pointer, as for `-frame-pointer`.
    pub frame_pointer: String,
}

impl Module<'_> {
    /// The machines that the `RUN: llc` lines of a test name, each once and in order. Any other file
    /// has one, with the triple of its IR.
    pub fn machines(&self) -> Vec<Machine> {
        let plain = Machine { triple: self.triple.into(), ..Machine::default() };
        let script = script(self.source);
        let mut seen = std::collections::BTreeSet::new();
        let machines = script.split(['\n', '|']).filter_map(|command| plain.after(command));
        let machines: Vec<_> = machines.filter(|it| seen.insert(it.clone())).collect();
        if machines.is_empty() { vec![plain] } else { machines }
    }
}

impl Machine {
    /// This machine with the options of `command`, if that runs llc.
    fn after(&self, command: &str) -> Option<Self> {
        let mut words = command.split_whitespace();
        words.find(|word| word.ends_with("llc"))?;
        let (mut machine, mut arch) = (self.clone(), None);
        while let Some(word) = words.next() {
            let (option, value) =
                word.split_once('=').map_or((word, None), |it| (it.0, Some(it.1)));
            let mut value =
                || value.or_else(|| words.next()).unwrap_or("").trim_matches(['"', '\'']);
            match option.trim_start_matches('-') {
                "mtriple" => machine.triple = value().into(),
                "march" => arch = Some(value()),
                "mcpu" => machine.cpu = value().into(),
                "mattr" => machine.features.extend([value(), ","]),
                "frame-pointer" => machine.frame_pointer = value().into(),
                _ => {}
            }
        }
        if arch.is_some_and(|arch| !machine.triple.starts_with(arch)) {
            machine.triple.clear();
        }
        Some(machine)
    }
}

/// What follows each `RUN:`, with continued lines joined.
fn script(source: &str) -> String {
    const MARKER: &str = "RUN:";
    let lines = memmem::find_iter(source.as_bytes(), MARKER).scan(0, |end, at| {
        let is_first_on_line = at >= *end;
        if is_first_on_line {
            *end = yaml::line_end(source.as_bytes(), at);
        }
        Some(is_first_on_line.then(|| source[at + MARKER.len()..*end].trim_ascii_end()))
    });
    let with_end = |line| str::strip_suffix(line, '\\').map_or([line, "\n"], |line| [line, " "]);
    lines.flatten().flat_map(with_end).collect()
}
