//! What the readers of reservations, instructions, copies and spills work with.
//!
//! (Signatures only until tdreg-tablegen lands.)

pub(crate) struct Context<'a, 'm> {
    pub records: &'a Records<'a>,
    pub options: &'m Options,
    /// The `Target` record, if there is one.
    pub target: Option<Record<'a>>,
    /// Complete up to the hook that is running. The order is reserved, instructions, copies, spills.
    pub tables: Tables,
    /// Complete but for `sets` and `llvm_files`.
    pub origins: Origins,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Context<'a, '_> {
    pub fn register(&self, record: Record<'a>) -> Option<RegId>;
    pub fn class(&self, record: Record<'a>) -> Option<ClassId>;
    pub fn index(&self, record: Record<'a>) -> Option<IndexId>;
    pub fn mode(&self, record: Record<'a>) -> Option<ModeId>;
    /// The `Objects` of a `HwModeSelect`, for each mode; a mode that it lacks gets the default mode's.
    pub fn by_mode(&self, select: Record<'a>) -> Result<PerMode<Option<Record<'a>>>>;
    /// The registers of the set expression (dag, record or list) in `owner`'s `field`, in order.
    pub fn set(&mut self, owner: Record<'a>, field: &str) -> Result<Vec<RegId>>;
    /// Like `set`, but a string may name a register, tuple, class or tuples record, and names that do not
    /// exist (as strings or in a `sequence`) are passed over.
    pub fn lenient_set(&mut self, owner: Record<'a>, field: &str) -> Result<Vec<RegId>>;
    /// Whether the description builds on LLVM's Target.td.
    pub fn builds_on_llvm(&self) -> bool;
}
