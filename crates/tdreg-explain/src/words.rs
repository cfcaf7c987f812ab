//! Phrases that many answers share.

use std::borrow::Cow;
use std::fmt::Display;

use tdreg_source::Span;
use tdreg_tables::{Bits, Class, ClassId, IndexId, LaneMask, ModeId, RegId, fold};

use crate::{Detail, Explainer, Page};

/// A tuple's name loses its middle when it is longer than this. Digits do not count, so that like
/// tuples fare alike.
const LONGEST_TUPLE_NAME: usize = 14;

impl<'a> Explainer<'a> {
    pub(crate) fn page(&self, title: String) -> Page {
        Page::new(title, self.detail)
    }

    /// A register's name. In a brief answer a long tuple is `VGPR0_…_VGPR31`.
    pub(crate) fn register_name(&self, id: RegId) -> Cow<'a, str> {
        let register = &self.tables.registers[id];
        let is_tuple = self.origins.registers[id].tuples.is_some();
        let length = register.name.bytes().filter(|byte| !byte.is_ascii_digit()).count();
        let is_long = self.detail == Detail::Brief && length > LONGEST_TUPLE_NAME;
        match register.direct_sub_regs[..] {
            [(_, first), _, _, .., (_, last)] if is_tuple && is_long => {
                format!("{}_…_{}", self.info.reg_name(first), self.info.reg_name(last)).into()
            }
            _ => register.name.as_str().into(),
        }
    }

    pub(crate) fn class_name(&self, id: ClassId) -> &'a str {
        &self.tables.classes[id].name
    }

    pub(crate) fn index_name(&self, id: IndexId) -> &'a str {
        &self.tables.sub_reg_indices[id].name
    }

    /// Registers as ranges, in the given order, each with its length.
    pub(crate) fn sequence(
        &self,
        registers: impl IntoIterator<Item = RegId>,
    ) -> Vec<(String, usize)> {
        let names: Vec<_> = registers.into_iter().map(|id| self.register_name(id)).collect();
        ranges(names.iter().map(|name| &**name))
    }

    /// Registers as ranges, in the order of their numbers, and then those that are in no range.
    pub(crate) fn set(&self, registers: impl IntoIterator<Item = RegId>) -> Vec<(String, usize)> {
        let mut registers = Vec::from_iter(registers);
        registers.sort_unstable();
        registers.dedup();
        let mut ranges = self.sequence(registers);
        ranges.sort_by_key(|&(_, length)| length == 1);
        ranges
    }

    /// Classes by name. A brief answer only counts the inferred ones.
    pub(crate) fn classes(
        &self,
        classes: impl IntoIterator<Item = ClassId>,
    ) -> Vec<(String, usize)> {
        let (shown, hidden): (Vec<_>, Vec<_>) = classes.into_iter().partition(|&it| self.shows(it));
        let names = shown.into_iter().map(|class| (self.class_name(class).to_owned(), 1));
        let rest =
            (!hidden.is_empty()).then(|| (format!("{} inferred", hidden.len()), hidden.len()));
        names.chain(rest).collect()
    }

    /// How many members a class has, and of what size: `16 × 64 bits`.
    pub(crate) fn shape(&self, class: &Class) -> String {
        format!("{} × {}", class.order.len(), count(class.layout[self.mode].size as usize, "bit"))
    }

    /// Whether lists and graphs name the class.
    pub(crate) fn shows(&self, class: ClassId) -> bool {
        self.detail == Detail::Full || !self.tables.classes[class].inferred
    }

    pub(crate) fn place(&self, span: Span) -> String {
        let location = self.sources.locate(span);
        let origin = if self.sources[span.file].built_in { "built-in " } else { "" };
        format!("{origin}{}:{}", location.path.display(), location.line)
    }

    /// Where a record is defined: in a multiclass, that takes two places.
    pub(crate) fn definition(&self, span: Span, defm: Option<Span>) -> Vec<String> {
        match defm {
            Some(defm) => vec![self.place(defm), format!("  through {}", self.place(span))],
            None => vec![self.place(span)],
        }
    }

    /// The default mode's value, and those of the modes that differ: `32 (RV64: 64)`.
    pub(crate) fn per_mode<T: Display + PartialEq>(&self, value: impl Fn(ModeId) -> T) -> String {
        let usual = value(ModeId(0));
        let values = self.tables.hw_modes.entries().map(|(mode, name)| (name, value(mode)));
        let others =
            values.filter(|(_, it)| *it != usual).map(|(name, it)| format!("{name}: {it}"));
        match others.collect::<Vec<_>>().join("; ") {
            others if others.is_empty() => usual.to_string(),
            others => format!("{usual} ({others})"),
        }
    }

    /// Where `part` lies in `whole`, if the description says.
    pub(crate) fn position(&self, whole: RegId, part: RegId, mode: ModeId) -> Option<Bits> {
        let bits = self.info.sub_reg_bits(whole, part, mode).filter(|bits| !bits.is_empty())?;
        Some(Bits { offset: bits.start, size: bits.end - bits.start })
    }

    /// The register's width: what the description gives it, or else as far as its parts reach.
    pub(crate) fn width(&self, register: RegId, mode: ModeId) -> Option<u32> {
        let parts = self.tables.registers[register].direct_sub_regs.iter();
        let reach =
            parts.filter_map(|&(_, part)| self.position(register, part, mode)).map(Bits::end);
        self.tables.widths(mode)[register].bits().or(reach.max())
    }
}

/// Names folded into ranges, each with its length.
pub(crate) fn ranges<'n>(names: impl IntoIterator<Item = &'n str>) -> Vec<(String, usize)> {
    fold(names).iter().map(|run| (run.to_string(), run.count)).collect()
}

/// `1 register`, `2 registers`, `2 classes`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// `bits 8..15`, `bit 3` or `unknown bits`.
pub(crate) fn bits(bits: Option<Bits>) -> String {
    match bits {
        Some(bits @ Bits { size: 1, .. }) => format!("bit {bits}"),
        Some(bits) => format!("bits {bits}"),
        None => "unknown bits".to_owned(),
    }
}

pub(crate) fn lanes(lanes: LaneMask) -> String {
    format!("{:#x}", lanes.0)
}

pub(crate) fn or_unknown(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "unknown".to_owned(), |value| value.to_string())
}
