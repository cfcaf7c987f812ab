//! Which of a description's subtarget cases a function falls under.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tdreg_runtime::spills::{Case, Effect};
use tdreg_runtime::{CalleeSavedId, RegId};
use tdreg_verify::{Assumptions, Function, Operand, Reg, VirtReg};

use crate::yaml::Node;
use crate::{Machine, MirFunction};

/// What the certain cases say about a function on one machine.
#[derive(Default)]
struct Settled {
    assumptions: Assumptions,
    callee_saved: Option<CalleeSavedId>,
}

impl<'a> MirFunction<'a> {
    /// The cases whose probes the function passes on `machine`, in order.
    pub fn cases(&self, machine: &Machine) -> impl Iterator<Item = Case<'a>> {
        let mut known = FxHashMap::default();
        self.names.info.cases().filter(move |case| {
            case.applies(|key, pattern| {
                let values = known.entry(key).or_insert_with(|| self.values(key, machine));
                values.iter().any(|value| fits(value, pattern))
            })
        })
    }

    /// What is certain about the function, whichever of `machines` it is compiled for.
    pub fn assumptions(&self, machines: &[Machine]) -> Assumptions {
        let settled = machines.iter().map(|machine| self.settle(machine));
        let Settled { assumptions, callee_saved } =
            settled.reduce(Settled::meet).unwrap_or_default();
        Assumptions { pristine: self.pristine(callee_saved), ..assumptions }
    }

    fn settle(&self, machine: &Machine) -> Settled {
        let Settled { mut assumptions, mut callee_saved } = Settled::default();
        for case in self.cases(machine).filter(|case| case.certain) {
            match case.effect {
                Effect::Condition(name, holds) => {
                    assumptions.conditions.entry(name.into()).or_insert(holds);
                }
                Effect::Mode(mode) => assumptions.mode = assumptions.mode.or(Some(mode)),
                Effect::CalleeSaved(name) => {
                    callee_saved = callee_saved.or(self.names.info.find_callee_saved(name));
                }
                Effect::SetAside(reg) => assumptions.reserved.push(reg),
                Effect::Budget(class, count) => assumptions.budgets.push((class, count.into())),
                _ => {}
            }
        }
        Settled { assumptions, callee_saved }
    }

    /// Once the prologue is known, the callee-saved registers that it leaves alone stay live. If the
    /// function's set is not known, any set may be it.
    fn pristine(&self, set: Option<CalleeSavedId>) -> Vec<RegId> {
        let info = self.names.info;
        let Some(saved) = &self.saved_by_prologue else { return Vec::new() };
        let sets = info.callee_saved_sets().filter(|&it| set.is_none_or(|set| set == it));
        let listed = || sets.flat_map(|set| info.save_list(set)).collect();
        let mut pristine = self.callee_saved.clone().unwrap_or_else(listed);
        pristine.sort_unstable();
        pristine.dedup();
        pristine.retain(|&reg| !saved.iter().any(|&it| it == reg || info.has_sub_reg(it, reg)));
        pristine
    }

    /// The function's values at a probe's key.
    fn values(&self, key: &str, machine: &Machine) -> FxHashSet<String> {
        let (info, signature) = (self.names.info, &self.text.signature);
        match key {
            "triple" => distinct([machine.triple.as_str()]),
            "cpu" => distinct([signature.attribute("target-cpu").unwrap_or(&machine.cpu)]),
            "feature" => {
                features([signature.attribute("target-features"), Some(&machine.features)])
            }
            "convention" => distinct([signature.convention]),
            "attribute" => {
                let option = Some(&*machine.frame_pointer).filter(|it| !it.is_empty());
                let option = option.map(|value| ("frame-pointer", Some(value)));
                let spell = |(name, value): (&str, Option<&str>)| {
                    value.map_or_else(|| name.into(), |value| format!("{name}={value}"))
                };
                signature.attributes.iter().copied().chain(option).map(spell).collect()
            }
            "opcode" => distinct(self.insts.iter().map(|inst| info.instr_name(inst.opcode))),
            "class" => {
                let regs = (0..self.virt_reg_count() as u32).map(VirtReg);
                distinct(regs.filter_map(|reg| Some(info.class_name(self.class(reg)?))))
            }
            "register" => {
                let regs = self.operands.iter().filter_map(Operand::as_reg);
                distinct(regs.filter_map(|operand| match operand.reg {
                    Reg::Phys(reg) => Some(info.reg_name(reg)),
                    Reg::Virt(_) => None,
                }))
            }
            path => distinct(self.nodes_at(path).into_iter().map(|node| node.scalar().text())),
        }
    }

    /// The nodes under a dotted path of keys. A sequence on the way stands for each of its items.
    fn nodes_at(&self, path: &str) -> Vec<Node<'a>> {
        let spread = |node: Node<'a>| node.items().chain((!node.is_sequence()).then_some(node));
        let mut keys = path.split('.');
        let top = keys.next().and_then(|key| self.text.node(&[key]));
        keys.fold(top.into_iter().flat_map(spread).collect(), |nodes: Vec<_>, key| {
            nodes.into_iter().filter_map(|node| node.get(key)).flat_map(spread).collect()
        })
    }
}

impl Settled {
    /// What holds on both machines.
    fn meet(self, other: Self) -> Self {
        let (mut ours, theirs) = (self.assumptions, other.assumptions);
        ours.conditions.retain(|name, holds| theirs.holds(name) == Some(*holds));
        ours.mode = ours.mode.filter(|_| ours.mode == theirs.mode);
        ours.reserved.extend(theirs.reserved);
        ours.budgets.extend(theirs.budgets);
        let callee_saved = self.callee_saved.filter(|&set| Some(set) == other.callee_saved);
        Self { assumptions: ours, callee_saved }
    }
}

fn distinct<'a>(values: impl IntoIterator<Item = &'a str>) -> FxHashSet<String> {
    let values: FxHashSet<_> = values.into_iter().filter(|value| !value.is_empty()).collect();
    values.into_iter().map(String::from).collect()
}

/// Each feature with its sign. Of two mentions, the later one counts.
fn features(lists: [Option<&str>; 2]) -> FxHashSet<String> {
    let listed = lists.into_iter().flatten().flat_map(|list| list.split(','));
    let signed = listed.filter(|it| !it.is_empty()).map(|it| match it.strip_prefix('-') {
        Some(name) => (name, '-'),
        None => (it.trim_start_matches('+'), '+'),
    });
    let mut signs = BTreeMap::new();
    signs.extend(signed);
    signs.into_iter().map(|(name, sign)| format!("{sign}{name}")).collect()
}

/// Whether `value` fits `pattern`, in which `*` stands for any text.
fn fits(value: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return value == pattern };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = value.strip_prefix(first).and_then(|value| value.strip_suffix(last));
    let find_all =
        |inner| middle.split('*').try_fold(inner, |it: &str, word| Some(it.split_once(word)?.1));
    inner.and_then(find_all).is_some()
}
