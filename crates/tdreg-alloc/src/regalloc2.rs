//! Describes a target to regalloc2, where it fits: three classes of up to 64 registers each, none
//! of which overlap.

use std::fmt;

use regalloc2::{MachineEnv, PReg, PRegSet, RegClass};
use tdreg_runtime::{CalleeSavedId, ClassId, RegId, RegInfo, SetRef};

/// The class that stands for each of regalloc2's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classes {
    /// For [`RegClass::Int`].
    pub int: Option<ClassId>,
    /// For [`RegClass::Float`].
    pub float: Option<ClassId>,
    /// For [`RegClass::Vector`].
    pub vector: Option<ClassId>,
}

/// A `MachineEnv`, and the way between its registers and the target's.
///
/// A register's number in regalloc2 is its hardware encoding.
#[derive(Clone, Debug)]
pub struct Environment {
    /// What `regalloc2::run` takes.
    pub machine: MachineEnv,
    regs: Vec<(PReg, RegId)>,
}

/// Why regalloc2 cannot describe the classes. Registers and classes are given by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// This class has no register to allocate.
    Empty(String),
    /// This register's encoding is beyond regalloc2's range.
    Encoding(String, u16),
    /// These two registers of one class have the same encoding.
    SameEncoding(String, String),
    /// These two registers overlap.
    Overlap(String, String),
}

impl Environment {
    /// Offers every member of `classes` that is not `reserved`. Those that overlap a member of
    /// `callee_saved` are not preferred.
    pub fn new(
        info: &RegInfo<'_>,
        classes: Classes,
        reserved: SetRef<'_, RegId>,
        callee_saved: Option<CalleeSavedId>,
    ) -> Result<Self, Misfit> {
        let machine = MachineEnv {
            preferred_regs_by_class: [PRegSet::empty(); 3],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let mut this = Self { machine, regs: Vec::new() };
        let saved = Vec::from_iter(callee_saved.into_iter().flat_map(|set| info.save_list(set)));
        let Classes { int, float, vector } = classes;
        let pairs = [(RegClass::Int, int), (RegClass::Float, float), (RegClass::Vector, vector)];
        for (kind, class) in pairs.into_iter().filter_map(|(kind, class)| Some((kind, class?))) {
            let mut free = info.order(class).filter(|&reg| !reserved.contains(reg)).peekable();
            if free.peek().is_none() || !info.is_allocatable(class) {
                return Err(Misfit::Empty(info.class_name(class).into()));
            }
            for reg in free {
                let preg = this.add(info, reg, kind)?;
                let sets = match saved.iter().any(|&it| info.overlaps(it, reg)) {
                    true => &mut this.machine.non_preferred_regs_by_class,
                    false => &mut this.machine.preferred_regs_by_class,
                };
                sets[kind as usize].add(preg);
            }
        }
        Ok(this)
    }

    /// The target's register for one that is offered.
    pub fn reg(&self, preg: PReg) -> Option<RegId> {
        self.regs.iter().find(|pair| pair.0 == preg).map(|pair| pair.1)
    }

    /// What regalloc2 calls `reg`, if it is offered.
    pub fn preg(&self, reg: RegId) -> Option<PReg> {
        self.regs.iter().find(|pair| pair.1 == reg).map(|pair| pair.0)
    }

    fn add(&mut self, info: &RegInfo<'_>, reg: RegId, kind: RegClass) -> Result<PReg, Misfit> {
        let name = |reg| info.reg_name(reg).to_owned();
        if let Some(&(_, other)) = self.regs.iter().find(|pair| info.overlaps(pair.1, reg)) {
            return Err(Misfit::Overlap(name(other), name(reg)));
        }
        let encoding = info.encoding(reg);
        if usize::from(encoding) > PReg::MAX {
            return Err(Misfit::Encoding(name(reg), encoding));
        }
        let preg = PReg::new(encoding.into(), kind);
        if let Some(other) = self.reg(preg) {
            return Err(Misfit::SameEncoding(name(other), name(reg)));
        }
        self.regs.push((preg, reg));
        Ok(preg)
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty(class) => write!(f, "class {class} has no register to allocate"),
            Self::Encoding(reg, encoding) => {
                write!(f, "{reg} has encoding {encoding}, and regalloc2's end at {}", PReg::MAX)
            }
            Self::SameEncoding(a, b) => {
                write!(f, "{a} and {b} have the same encoding, by which regalloc2 tells them apart")
            }
            Self::Overlap(a, b) => write!(f, "{a} overlaps {b}, which regalloc2 cannot describe"),
        }
    }
}

impl std::error::Error for Misfit {}
