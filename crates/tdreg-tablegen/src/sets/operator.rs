//! What each set operator computes.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::union;

/// The operator of a set expression. It displays as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// The union of the operands.
    Add,
    /// The first operand without the others.
    Sub,
    /// The members of the first operand that are in the second.
    And,
    /// All but the first members.
    Shl,
    /// The first members.
    Trunc,
    /// The first members moved to the end.
    Rotl,
    /// The last members moved to the front.
    Rotr,
    /// Every n-th member.
    Decimate,
    /// One member of each operand in turn.
    Interleave,
    /// The records with numbered names.
    Sequence,
}

impl Operator {
    pub(super) const ALL: [Self; 10] = [
        Self::Add,
        Self::Sub,
        Self::And,
        Self::Shl,
        Self::Trunc,
        Self::Rotl,
        Self::Rotr,
        Self::Decimate,
        Self::Interleave,
        Self::Sequence,
    ];

    /// The name of its record.
    pub fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Sub => "sub",
            Self::And => "and",
            Self::Shl => "shl",
            Self::Trunc => "trunc",
            Self::Rotl => "rotl",
            Self::Rotr => "rotr",
            Self::Decimate => "decimate",
            Self::Interleave => "interleave",
            Self::Sequence => "sequence",
        }
    }

    /// The operands that it takes, in words.
    pub(super) fn usage(self) -> &'static str {
        match self {
            Self::Add | Self::Interleave => "any number of sets",
            Self::Sub => "two or more sets",
            Self::And => "two sets",
            Self::Shl | Self::Trunc => "a set and a count of 0 or more",
            Self::Rotl | Self::Rotr => "a set and a count",
            Self::Decimate => "a set and a step of 1 or more",
            Self::Sequence => {
                "a pattern such as \"R%u\", two bounds of 0 or more, and at most a step that is not 0"
            }
        }
    }

    /// Whether its operands are a set and a number.
    pub(super) fn takes_count(self) -> bool {
        matches!(self, Self::Shl | Self::Trunc | Self::Rotl | Self::Rotr | Self::Decimate)
    }

    /// Applies an operator on sets alone, or gives `None` if it takes other operands.
    pub(super) fn apply<E: Copy + Eq + Hash>(self, sets: &[&[E]]) -> Option<Vec<E>> {
        Some(match (self, sets) {
            (Self::Add, _) => union(sets),
            (Self::Sub, [first, others @ ..]) if !others.is_empty() => {
                let dropped: FxHashSet<E> = others.concat().into_iter().collect();
                first.iter().copied().filter(|member| !dropped.contains(member)).collect()
            }
            (Self::And, [first, second]) => {
                let kept: FxHashSet<E> = second.iter().copied().collect();
                first.iter().copied().filter(|member| kept.contains(member)).collect()
            }
            (Self::Interleave, _) => {
                let mut turns: Vec<_> = sets.iter().flat_map(|set| (0..).zip(*set)).collect();
                turns.sort_by_key(|&(turn, _): &(usize, _)| turn);
                distinct(turns.into_iter().map(|(_, &member)| member).collect())
            }
            _ => return None,
        })
    }

    /// Applies an operator on a set and a number, or gives `None` if it takes no such number.
    pub(super) fn apply_count<E: Copy>(self, set: &[E], count: i64) -> Option<Vec<E>> {
        let within = usize::try_from(count).ok().map(|count| count.min(set.len()));
        let turn = count.rem_euclid(set.len().max(1) as i64) as usize;
        let rotated = |start| [&set[start..], &set[..start]].concat();
        Some(match self {
            Self::Shl => set[within?..].to_vec(),
            Self::Trunc => set[..within?].to_vec(),
            Self::Rotl => rotated(turn),
            Self::Rotr => rotated(set.len() - turn),
            Self::Decimate if count > 0 => set.iter().copied().step_by(within?.max(1)).collect(),
            _ => return None,
        })
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// `members` without repeats.
pub(super) fn distinct<E: Copy + Eq + Hash>(mut members: Vec<E>) -> Vec<E> {
    let mut seen = FxHashSet::with_capacity_and_hasher(members.len(), Default::default());
    members.retain(|&member| seen.insert(member));
    members
}

#[cfg(test)]
mod tests {
    use super::Operator::*;

    #[test]
    fn operators_on_sets_keep_the_order_of_first_appearance() {
        assert_eq!(Add.apply(&[&[3, 1], &[2, 3]]), Some(vec![3, 1, 2]));
        assert_eq!(Sub.apply(&[&[4, 3, 2, 1], &[3], &[1, 9]]), Some(vec![4, 2]));
        assert_eq!(And.apply(&[&[3, 2, 1], &[1, 3]]), Some(vec![3, 1]));
        assert_eq!(Interleave.apply(&[&[1, 2, 3], &[7], &[8, 2]]), Some(vec![1, 7, 8, 2, 3]));
    }

    #[test]
    fn counts_may_exceed_the_set() {
        assert_eq!(Shl.apply_count(&[1, 2, 3], 9), Some(vec![]));
        assert_eq!(Trunc.apply_count(&[1, 2, 3], 9), Some(vec![1, 2, 3]));
        assert_eq!(Rotl.apply_count(&[1, 2, 3], 4), Some(vec![2, 3, 1]));
        assert_eq!(Rotr.apply_count(&[1, 2, 3], -1), Some(vec![2, 3, 1]));
        assert_eq!(Rotr.apply_count::<u8>(&[], i64::MIN), Some(vec![]));
        assert_eq!(Decimate.apply_count(&[1, 2, 3], 9), Some(vec![1]));
    }

    #[test]
    fn wrong_operands_are_refused() {
        assert_eq!(Sub.apply(&[&[1]]), None);
        assert_eq!(And.apply(&[&[1], &[1], &[1]]), None);
        assert_eq!(Shl.apply_count(&[1], -1), None);
        assert_eq!(Decimate.apply_count(&[1], 0), None);
    }
}
