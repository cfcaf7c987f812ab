//! Disjoint sets of small numbers.

/// The numbers below some limit, in groups that can be joined.
pub(crate) struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The member that stands for the group of `member`.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Moves the group of `member` into that of `other`, whose leader stays.
    pub fn join(&mut self, member: usize, other: usize) {
        let leader = self.leader(member);
        self.0[leader] = self.leader(other);
    }
}
