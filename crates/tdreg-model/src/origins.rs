//! Where the tables come from.

use std::collections::BTreeSet;

use tdreg_source::{FileId, Span};
pub use tdreg_tablegen::sets::Operator as SetOperator;
use tdreg_tables::{CalleeSavedId, ClassId, Id, IndexId, List, RegId};

/// A place and a reason for everything in the tables. Each list follows its list in the tables.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// The `Target` record, if there is one.
    pub target: Option<Span>,
    /// Where each register is defined.
    pub registers: List<RegId, RegisterOrigin>,
    /// Why each sub-register index exists.
    pub sub_reg_indices: List<IndexId, IndexOrigin>,
    /// Why each class exists.
    pub classes: List<ClassId, ClassOrigin>,
    /// Where each callee-saved set is defined.
    pub callee_saved: List<CalleeSavedId, CalleeSavedOrigin>,
    /// Every set expression that was evaluated. Operands come before the sets that use them.
    pub sets: List<SetId, Set>,
    /// The reservations, in the order of their declarations.
    pub reservations: Vec<Reservation>,
    /// The lints that the description allows.
    pub allowances: Vec<Allowance>,
    /// The files that belong to an LLVM checkout.
    pub llvm_files: BTreeSet<FileId>,
}

/// Where a register is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegisterOrigin {
    /// Its record, or the `RegisterTuples` record that makes it.
    pub span: Span,
    /// The outermost `defm` that made that record, if one did.
    pub defm: Option<Span>,
    /// For a tuple, the [`SetKind::Tuples`] set that makes it.
    pub tuples: Option<SetId>,
}

/// Why a sub-register index exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IndexOrigin {
    /// The description defines it here.
    Written(Span),
    /// It names part `inner` of part `outer`.
    Composed {
        /// The larger part.
        outer: IndexId,
        /// The part within it.
        inner: IndexId,
    },
    /// It names these parts taken together.
    Concatenated(Vec<IndexId>),
}

/// Why a class exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassOrigin {
    /// The description defines it.
    Written {
        /// Its record.
        span: Span,
        /// The outermost `defm` that made the record, if one did.
        defm: Option<Span>,
        /// Its `MemberList`.
        members: SetId,
    },
    /// The analysis needs it.
    Inferred(Inference),
}

/// What an inferred class holds. It takes its sizes from `class`, and its other properties from its
/// nearest allocatable super-class, or else its nearest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// The members of one class that are in another too.
    Intersection {
        /// The class with the larger spill size.
        class: ClassId,
        /// The other class.
        other: ClassId,
    },
    /// The members of a class that have some sub-register.
    WithSubReg {
        /// The class.
        class: ClassId,
        /// The sub-register's index.
        index: IndexId,
    },
    /// The members of a class that have some sub-register in another class.
    WithSubRegIn {
        /// The class.
        class: ClassId,
        /// The sub-register's index.
        index: IndexId,
        /// The class that holds the sub-register.
        sub_reg_class: ClassId,
    },
}

impl Inference {
    /// The class that the inferred one is cut from.
    pub fn class(self) -> ClassId {
        let (Self::Intersection { class, .. }
        | Self::WithSubReg { class, .. }
        | Self::WithSubRegIn { class, .. }) = self;
        class
    }
}

/// Where a callee-saved set is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CalleeSavedOrigin {
    /// Its record.
    pub span: Span,
    /// Its `SaveList`.
    pub save_list: SetId,
}

/// An entry of [`Origins::sets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetId(pub u32);

impl Id for SetId {
    fn at(position: usize) -> Self {
        Self(position as u32)
    }

    fn position(self) -> usize {
        self.0 as usize
    }
}

/// One node of a set expression, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set {
    /// What kind of node it is.
    pub kind: SetKind,
    /// The dag, or the definition of the record that it names.
    pub span: Span,
    /// Its operands, as written.
    pub operands: Vec<SetOperand>,
    /// Its registers, in order.
    pub members: Vec<RegId>,
}

/// What kind of node a [`Set`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetKind {
    /// A dag with this operator.
    Operator(SetOperator),
    /// The class of this name. The one operand is its `MemberList`.
    Class(String),
    /// The callee-saved set of this name. The one operand is its `SaveList`.
    CalleeSaved(String),
    /// The `RegisterTuples` of this name. The operands are its lists of sub-registers.
    Tuples(String),
}

/// An operand of a [`Set`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetOperand {
    /// One register.
    Register(RegId),
    /// Another set.
    Set(SetId),
    /// A count, a bound or a step.
    Int(i64),
    /// The pattern of a `sequence`.
    Pattern(String),
}

/// One declaration of reserved registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reservation {
    /// The declaration, which may lie in a built-in file.
    pub span: Span,
    /// Why the registers are reserved; empty where the declaration does not say.
    pub reason: String,
    /// How far it reaches from the listed registers.
    pub extent: Extent,
    /// The condition under which it holds, if it does not always.
    pub condition: Option<String>,
    /// The registers that it lists.
    pub listed: Vec<RegId>,
    /// The registers that it reserves, ascending, with the extent applied.
    pub registers: Vec<RegId>,
}

/// How far a reservation reaches from a listed register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// Every register that overlaps it.
    Overlapping,
    /// The register and those that contain it.
    SuperRegs,
    /// The register alone.
    Exact,
}

/// A declaration that a lint is not to be reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// The declaration.
    pub span: Span,
    /// The lint's code.
    pub lint: String,
    /// The names of the records that it is allowed for; none means everywhere.
    pub subjects: Vec<String>,
}
