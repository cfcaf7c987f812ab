//! The bang operators and the shape of their calls.

use std::fmt;
use std::ops::RangeInclusive;

/// Whether an operator is followed by `<type>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypeArgument {
    Never,
    Optional,
    Required,
}

const ANY: usize = usize::MAX;

macro_rules! operators {
    ($($operator:ident $name:literal $(| $old_name:literal)?, $operands:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Operator {
            $($operator,)*
        }

        impl Operator {
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $old_name)? => Some(Self::$operator),)*
                    _ => None,
                }
            }

            /// How many operands it takes.
            pub fn arity(self) -> RangeInclusive<usize> {
                match self {
                    $(Self::$operator => $operands,)*
                }
            }
        }
    };
}

operators! {
    Add "!add", 2..=ANY;
    And "!and", 2..=ANY;
    Cast "!cast", 1..=1;
    Con "!con", 2..=ANY;
    Cond "!cond", 2..=ANY;
    Dag "!dag", 3..=3;
    Div "!div", 2..=2;
    Empty "!empty", 1..=1;
    Eq "!eq", 2..=2;
    Exists "!exists", 1..=1;
    Filter "!filter", 3..=3;
    Find "!find", 2..=3;
    Foldl "!foldl", 5..=5;
    Foreach "!foreach", 3..=3;
    Ge "!ge", 2..=2;
    GetDagArg "!getdagarg", 2..=2;
    GetDagName "!getdagname", 2..=2;
    GetDagOp "!getdagop" | "!getop", 1..=1;
    GetDagOpName "!getdagopname", 1..=1;
    Gt "!gt", 2..=2;
    Head "!head", 1..=1;
    If "!if", 3..=3;
    Initialized "!initialized", 1..=1;
    Instances "!instances", 0..=1;
    Interleave "!interleave", 2..=2;
    IsA "!isa", 1..=1;
    Le "!le", 2..=2;
    ListConcat "!listconcat", 2..=ANY;
    ListFlatten "!listflatten", 1..=1;
    ListRemove "!listremove", 2..=2;
    ListSplat "!listsplat", 2..=2;
    LogTwo "!logtwo", 1..=1;
    Lt "!lt", 2..=2;
    Match "!match", 2..=2;
    Mul "!mul", 2..=ANY;
    Ne "!ne", 2..=2;
    Not "!not", 1..=1;
    Or "!or", 2..=ANY;
    Range "!range", 1..=3;
    Repr "!repr", 1..=1;
    SetDagArg "!setdagarg", 3..=3;
    SetDagName "!setdagname", 3..=3;
    SetDagOp "!setdagop" | "!setop", 2..=2;
    SetDagOpName "!setdagopname", 2..=2;
    Shl "!shl", 2..=2;
    Size "!size", 1..=1;
    Sra "!sra", 2..=2;
    Srl "!srl", 2..=2;
    StrConcat "!strconcat", 2..=ANY;
    Sub "!sub", 2..=2;
    Subst "!subst", 3..=3;
    Substr "!substr", 2..=3;
    Tail "!tail", 1..=1;
    ToLower "!tolower", 1..=1;
    ToUpper "!toupper", 1..=1;
    Xor "!xor", 2..=ANY;
}

impl Operator {
    pub fn type_argument(self) -> TypeArgument {
        match self {
            Self::Cast | Self::Exists | Self::GetDagArg | Self::Instances | Self::IsA => {
                TypeArgument::Required
            }
            Self::GetDagOp => TypeArgument::Optional,
            _ => TypeArgument::Never,
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize])
    }
}
