//! What the user states about the machine that MIR files are for.

use tdreg_mir::{Machine, Module};
use tdreg_runtime::RegInfo;
use tdreg_source::{Diagnostic, Result};
use tdreg_verify::Assumptions;

use crate::context::USAGE;

/// Each of these overrules what a file's `RUN` lines and IR say.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The subtarget")]
pub struct Subtarget {
    /// The target triple
    #[arg(long)]
    triple: Option<String>,

    /// The processor
    #[arg(long)]
    cpu: Option<String>,

    /// Features to add or remove, as in `+avx512f,-fma`
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    features: Option<String>,

    /// The hardware mode
    #[arg(long)]
    mode: Option<String>,

    /// A condition of the description that holds
    #[arg(long, value_name = "CONDITION", value_delimiter = ',')]
    when: Vec<String>,

    /// A condition that does not hold
    #[arg(long, value_name = "CONDITION", value_delimiter = ',')]
    unless: Vec<String>,
}

impl Subtarget {
    /// The machines that `module` may be compiled for. There is at least one.
    pub fn machines(&self, module: &Module) -> Vec<Machine> {
        let overrule = |found: Machine| Machine {
            triple: self.triple.clone().unwrap_or(found.triple),
            cpu: self.cpu.clone().unwrap_or(found.cpu),
            features: self.features.clone().unwrap_or(found.features),
            ..found
        };
        module.machines().into_iter().map(overrule).collect()
    }

    /// The mode and the conditions, which must be the target's.
    pub fn assumptions(&self, info: &RegInfo) -> Result<Assumptions> {
        let modes = Vec::from_iter(info.modes().map(|mode| info.mode_name(mode)));
        let mode = self.mode.as_deref().map(|name| choose(info, "mode", name, &modes));
        let mode = mode.transpose()?.and_then(|name| info.find_mode(name));

        let reserving = info.conditions().map(|condition| info.condition_name(condition));
        let spilling = info.spill_rules().map(|rule| rule.when).filter(|it| !it.is_empty());
        let mut known = Vec::from_iter(reserving.chain(info.pointer_conditions()).chain(spilling));
        known.sort_unstable();
        known.dedup();
        let mut assumptions = Assumptions { mode, ..Assumptions::default() };
        for (names, holds) in [(&self.when, true), (&self.unless, false)] {
            for name in names {
                let name = choose(info, "condition", name, &known)?;
                if assumptions.conditions.insert(name.into(), holds) == Some(!holds) {
                    let message = format!("`{name}` is given to both --when and --unless");
                    return Err(Diagnostic::error(USAGE, message));
                }
            }
        }
        Ok(assumptions)
    }
}

fn choose<'a>(info: &RegInfo, what: &str, name: &str, known: &[&'a str]) -> Result<&'a str> {
    let alike = known.iter().copied().filter(|it| it.eq_ignore_ascii_case(name));
    alike.min_by_key(|&it| it != name).ok_or_else(|| {
        let listed = if known.is_empty() { "none".into() } else { known.join(", ") };
        Diagnostic::error(USAGE, format!("{} has no {what} `{name}`", info.name()))
            .help(format!("it has {listed}"))
    })
}
