//! How values move between classes.

use crate::ClassId;

/// Copy rules, register files and pointer classes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Copies {
    /// The rules. The first that fits a pair of classes decides; if none does, nothing is known.
    pub rules: Vec<CopyRule>,
    /// The register files. A class lies in the first that lists it or one of its super-classes.
    pub files: Vec<RegisterFile>,
    /// What the operands that take a pointer accept.
    pub pointer_classes: Vec<PointerClass>,
}

/// How to copy from any of some classes to any of some others, sub-classes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopyRule {
    /// Where the value is.
    pub from: Vec<ClassId>,
    /// Where it goes.
    pub to: Vec<ClassId>,
    /// How it gets there.
    pub method: CopyMethod,
}

/// How a value gets from one class to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CopyMethod {
    /// With the instruction of this name.
    Instruction(String),
    /// With the instruction of this name, once for each part that it can hold.
    InParts(String),
    /// By way of a register of this class.
    Through(ClassId),
    /// It cannot, for this reason.
    Impossible(String),
}

/// Registers of one kind, at each width.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RegisterFile {
    /// What the registers are called, such as `scalar`.
    pub name: String,
    /// Its classes. The first of each width is the equivalent of other files' classes of that width.
    pub classes: Vec<ClassId>,
}

/// A class that pointer operands of one kind accept. A kind may have several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointerClass {
    /// The number in [`OperandClass::Pointer`](crate::OperandClass::Pointer).
    pub kind: u16,
    /// The class.
    pub class: ClassId,
    /// The condition without which it is not accepted.
    pub when: Option<String>,
}
