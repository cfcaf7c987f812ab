//! How wide registers are.
//!
//! A description does not say. It follows from the classes and the sub-register indices.

use std::fmt;

use crate::{ClassId, IndexId, List, ModeId, RegId, SubRegIndex, Tables};

/// Some neighbouring bits of a register. They display as `32..63`, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits {
    /// The first bit.
    pub offset: u32,
    /// How many there are.
    pub size: u32,
}

impl Bits {
    /// The first bit after these.
    pub fn end(self) -> u32 {
        self.offset + self.size
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            0 | 1 => write!(f, "{}", self.offset),
            _ => write!(f, "{}..{}", self.offset, self.end() - 1),
        }
    }
}

/// What a description says about one register's width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Width {
    /// The widest index under which another register lists it, and that index's size.
    pub as_part: Option<(u32, IndexId)>,
    /// The widest written class that holds it, and that class's size.
    pub as_member: Option<(u32, ClassId)>,
}

impl Width {
    /// The register's width. An index counts first, since a class may be padded for spilling.
    pub fn bits(self) -> Option<u32> {
        self.as_part.map(|(size, _)| size).or(self.as_member.map(|(size, _)| size))
    }
}

impl SubRegIndex {
    /// The bits that the index names, if its offset and size are known.
    pub fn bits(&self, mode: ModeId) -> Option<Bits> {
        let size = self.size[mode].filter(|&size| size > 0)?;
        Some(Bits { offset: self.offset[mode]?.into(), size: size.into() })
    }
}

impl Tables {
    /// What is known of each register's width.
    pub fn widths(&self, mode: ModeId) -> List<RegId, Width> {
        fn widen<I>(widest: &mut Option<(u32, I)>, size: u32, source: I) {
            if size > widest.as_ref().map_or(0, |(size, _)| *size) {
                *widest = Some((size, source));
            }
        }
        let mut widths: List<RegId, Width> = vec![Width::default(); self.registers.len()].into();
        for &(index, part) in self.registers.iter().flat_map(|whole| &whole.direct_sub_regs) {
            let size = self.sub_reg_indices[index].size[mode].unwrap_or(0);
            widen(&mut widths[part].as_part, size.into(), index);
        }
        for (id, class) in self.classes.entries().filter(|(_, class)| !class.inferred) {
            for &member in &class.order {
                widen(&mut widths[member].as_member, class.layout[mode].size, id);
            }
        }
        widths
    }
}
