//! Sentences that keep our words apart from the description's, which must stay text.

use crate::diff::Table;

/// Words for one and for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Forms(pub &'static str, pub &'static str);

impl Forms {
    pub fn of(self, count: usize) -> &'static str {
        if count == 1 { self.0 } else { self.1 }
    }
}

/// What kind of entry a statement is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Noun {
    /// The tables as a whole.
    Target,
    Entry(Table),
    Tuple,
    SynthesisedIndex,
    InferredClass,
}

impl Noun {
    pub fn forms(self) -> Forms {
        match self {
            Self::Target => Forms("the target", "the target"),
            Self::Tuple => Forms("tuple", "tuples"),
            Self::SynthesisedIndex => Forms("synthesised index", "synthesised indices"),
            Self::InferredClass => Forms("inferred class", "inferred classes"),
            Self::Entry(Table::Registers) => Forms("register", "registers"),
            Self::Entry(Table::Indices) => Forms("index", "indices"),
            Self::Entry(Table::Classes) => Forms("class", "classes"),
            Self::Entry(Table::Units) => Forms("unit", "units"),
            Self::Entry(Table::PressureSets) => Forms("pressure set", "pressure sets"),
            Self::Entry(Table::CalleeSaved) => Forms("callee-saved set", "callee-saved sets"),
            Self::Entry(Table::Banks) => Forms("bank", "banks"),
            Self::Entry(Table::Categories) => Forms("category", "categories"),
            Self::Entry(Table::Reserved) => Forms("condition", "conditions"),
            Self::Entry(Table::Instructions) => Forms("instruction", "instructions"),
        }
    }

    /// The noun for every entry of the same list.
    pub fn general(self) -> Self {
        match self {
            Self::Tuple => Self::Entry(Table::Registers),
            Self::SynthesisedIndex => Self::Entry(Table::Indices),
            Self::InferredClass => Self::Entry(Table::Classes),
            _ => self,
        }
    }
}

/// What statements have in common that can stand in for one another when there are too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topic {
    pub noun: Noun,
    pub change: Change,
}

/// A kind of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Added,
    Removed,
    Renamed,
    /// The value under this key of the JSON tables.
    Field(&'static str),
    /// What these words say.
    Other(Forms),
}

impl Change {
    /// The change without its particulars.
    pub fn summary(self) -> Phrase {
        match self {
            Self::Added => Phrase::verb("is new", "are new"),
            Self::Removed => Phrase::verb("is removed", "are removed"),
            Self::Renamed => Phrase::verb("is renamed", "are renamed"),
            Self::Field(key) => Phrase::verb("changes its ", "change their ").words(label(key)),
            Self::Other(Forms(one, many)) => Phrase::verb(one, many),
        }
    }
}

/// What people call the value under `key`.
pub(crate) fn label(key: &str) -> String {
    let label = match key {
        "alt_name_indices" => "naming schemes",
        "alt_names" => "alternate names",
        "alt_orders" => "alternative orders",
        "asm_name" => "assembly name",
        "covered_by_sub_regs" => "CoveredBySubRegs flag",
        "direct_sub_regs" => "listed sub-registers",
        "dwarf" => "DWARF number",
        "dwarf_alias" => "DWARF alias",
        "has_disjunct_sub_regs" => "disjoint-parts flag",
        "hw_modes" => "hardware modes",
        "order" => "members",
        "preserved" => "preserved registers",
        "spill_align" => "spill alignment",
        "sub_class_with_sub_reg" => "sub-classes by index",
        "sub_classes" => "sub-classes",
        "sub_reg_class" => "sub-register classes",
        "sub_regs" => "sub-registers",
        "super_reg_classes" => "super-register classes",
        "allocatable" | "artificial" | "constant" | "inferred" => return format!("{key} flag"),
        _ => key,
    };
    label.replace('_', " ")
}

/// What is said of a subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Words(String),
    /// Words that agree with the subject.
    Verb(Forms),
    /// Names or values from the description.
    Names(Tone, Vec<String>),
}

/// Which side names belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Tone {
    Lost,
    Gained,
    Neutral,
}

impl Phrase {
    pub fn verb(one: &'static str, many: &'static str) -> Self {
        Self(vec![Piece::Verb(Forms(one, many))])
    }

    pub fn words(mut self, words: impl Into<String>) -> Self {
        self.0.push(Piece::Words(words.into()));
        self
    }

    pub fn names(mut self, tone: Tone, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.0.push(Piece::Names(tone, names.into_iter().map(Into::into).collect()));
        self
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    /// The phrases with "and" between them, if there are any.
    pub fn all(phrases: impl IntoIterator<Item = Self>) -> Option<Self> {
        phrases.into_iter().reduce(|first, next| first.words(" and ").then(next))
    }
}
