//! Derives a function's options from the description's cases.

use std::collections::BTreeMap;

use tdreg_mir::MirFunction;
use tdreg_runtime::RegId;
use tdreg_runtime::spills::Effect;
use tdreg_source::{Diagnostic, Result};

use super::Job;
use crate::Options;

pub(super) struct Setting<'a> {
    pub options: Options<'a>,
    pub stand_ins: StandIns<'a>,
}

/// Registers of templates, each with the name of the one that this function has in its place.
pub(super) type StandIns<'a> = Vec<(RegId, &'a str)>;

impl<'a> Setting<'a> {
    pub fn of(job: &Job<'a>, function: &MirFunction<'a>) -> Result<Self> {
        let info = job.info;
        let (mut options, mut stand_ins) = (Options::new(info), Vec::new());
        options.share_slots = function.flag(&["exposesReturnsTwice"]) != Some(true);
        let mut mode = job.stated.mode;
        let stated = job.stated.conditions.iter().map(|(name, &holds)| (name.as_str(), holds));
        let mut conditions = BTreeMap::from_iter(stated);
        for case in function.cases(job.machine) {
            match case.effect {
                Effect::Condition(name, holds) => _ = conditions.entry(name).or_insert(holds),
                Effect::Mode(found) => mode = mode.or(Some(found)),
                Effect::CalleeSaved(name) => {
                    options.callee_saved = options.callee_saved.or(info.find_callee_saved(name));
                }
                // A certain budget is only the least that any function gets.
                Effect::Budget(..) if case.certain => {}
                Effect::Budget(class, count) => options.reserved.budget(class, count.into()),
                Effect::SetAside(reg) => options.reserved.reserve(reg),
                Effect::StackAlignment(bytes) => {
                    options.stack_alignment.get_or_insert(bytes.into());
                }
                Effect::StandIn(reg, key) => {
                    let name = function.field(&["machineFunctionInfo", key]);
                    stand_ins.extend(name.filter(|it| it.starts_with('$')).map(|name| (reg, name)));
                }
                Effect::Refusal(reason) => {
                    let message = format!("cannot allocate `{}`: {reason}", function.name());
                    return Err(
                        Diagnostic::error("cannot-allocate", message).at(function.name_span())
                    );
                }
            }
        }
        options.mode = mode.unwrap_or(options.mode);
        // Leaving a register alone is always safe, so what is in doubt is reserved.
        for condition in info.conditions() {
            conditions.entry(info.condition_name(condition)).or_insert(true);
        }
        conditions.into_iter().filter(|it| it.1).for_each(|(name, _)| options.assume(name));
        Ok(Self { options, stand_ins })
    }
}
