//! What the queries are called on.

use std::fmt;

use fastrand::Rng;
use tdreg_runtime::Target;
use tdreg_runtime::typed::{Named, Register};

/// The operands of one call. Each query takes those that it needs.
#[derive(Debug)]
pub(crate) struct Operands<T: Target> {
    pub(crate) whole: T::Reg,
    pub(crate) part: T::Reg,
    pub(crate) index: T::SubRegIndex,
    pub(crate) class: T::RegClass,
    pub(crate) other_class: T::RegClass,
}

impl<T: Target> Operands<T> {
    /// Each is drawn on its own, from all that the target has.
    pub(crate) fn uniform(random: &mut Rng) -> Self {
        Self {
            whole: any(random),
            part: any(random),
            index: any(random),
            class: any(random),
            other_class: any(random),
        }
    }

    /// `part` is at `index` of `whole`, which is a member of both classes.
    pub(crate) fn related(random: &mut Rng) -> Self {
        let mut draw = || {
            let whole: T::Reg = any(random);
            let (index, part) = random.choice(whole.sub_regs())?;
            let classes = Vec::from_iter(whole.classes());
            let (class, other_class) = (*random.choice(&classes)?, *random.choice(&classes)?);
            Some(Self { whole, part, index, class, other_class })
        };
        std::iter::repeat_with(&mut draw).flatten().next().expect("the draws do not end")
    }
}

/// The numbers, as the peer reads them.
impl<T: Target> fmt::Display for Operands<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { whole, part, index, class, other_class } = self;
        write!(f, "{} {} {} ", whole.id().0, part.id().0, index.id().0)?;
        write!(f, "{} {}", class.id().0, other_class.id().0)
    }
}

fn any<N: Named>(random: &mut Rng) -> N {
    *random.choice(N::VARIANTS).expect("the target has one")
}
