//! Immutable sets of registers or units, built for comparing each with every other.

/// A set of small numbers. Operations visit only the words that hold members, and most pairs of
/// unrelated sets are told apart by their summaries alone.
#[derive(Clone, Default)]
pub(super) struct BitSet {
    sparse: Sparse,
    /// Every word from the first to the last that holds a member.
    dense: Vec<u64>,
    first_word: usize,
    /// Bit `n % 128` is set if word `n` holds a member.
    summary: u128,
    len: usize,
}

/// The words of a set that hold members, ascending. Equal sets have equal words.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sparse(Vec<Word>);

/// The members of a set from `64 * position` on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Word {
    pub position: usize,
    pub bits: u64,
}

/// How much of one set lies in another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    None,
    Some,
    All,
}

impl BitSet {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn sparse(&self) -> &Sparse {
        &self.sparse
    }

    /// How many steps an operation on it takes.
    pub(super) fn cost(&self) -> usize {
        self.sparse.0.len()
    }

    /// How much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.sparse.0) + size_of_val(&*self.dense)
    }

    #[inline]
    pub(super) fn contains(&self, member: usize) -> bool {
        self.word(member / 64) >> (member % 64) & 1 != 0
    }

    /// The members, ascending.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.sparse.iter()
    }

    pub(super) fn first(&self) -> Option<usize> {
        self.iter().next()
    }

    pub(super) fn last(&self) -> Option<usize> {
        self.sparse.0.last().map(|word| word.position * 64 + word.bits.ilog2() as usize)
    }

    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.summary & !other.summary == 0
            && self.sparse.0.iter().all(|word| word.bits & !other.word(word.position) == 0)
    }

    /// How much of this set lies in `other`. None of an empty set does.
    #[inline]
    pub(super) fn share_in(&self, other: &Self) -> Share {
        if self.summary & other.summary == 0 {
            return Share::None;
        }
        let (mut inside, mut outside) = (0, 0);
        for word in &self.sparse.0 {
            let others = other.word(word.position);
            inside |= word.bits & others;
            outside |= word.bits & !others;
        }
        match (inside, outside) {
            (0, _) => Share::None,
            (_, 0) => Share::All,
            _ => Share::Some,
        }
    }

    /// Replaces `common` with the members of both sets.
    pub(super) fn intersect(&self, other: &Self, common: &mut Sparse) {
        common.0.clear();
        for &Word { position, bits } in &self.sparse.0 {
            let bits = bits & other.word(position);
            if bits != 0 {
                common.0.push(Word { position, bits });
            }
        }
    }

    pub(super) fn union(&self, other: &Self) -> Sparse {
        let mut both = Builder::default();
        both.insert_all(&self.sparse);
        both.insert_all(&other.sparse);
        both.take()
    }

    fn word(&self, position: usize) -> u64 {
        let position = position.wrapping_sub(self.first_word);
        if position < self.dense.len() { self.dense[position] } else { 0 }
    }
}

impl From<Sparse> for BitSet {
    fn from(sparse: Sparse) -> Self {
        let first_word = sparse.0.first().map_or(0, |word| word.position);
        let end = sparse.0.last().map_or(0, |word| word.position + 1);
        let (mut dense, mut summary) = (vec![0; end - first_word], 0);
        for word in &sparse.0 {
            dense[word.position - first_word] = word.bits;
            summary |= 1 << (word.position % 128);
        }
        Self { len: sparse.len(), sparse, dense, first_word, summary }
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut builder = Builder::default();
        members.into_iter().for_each(|member| builder.insert(member));
        builder.take().into()
    }
}

impl Sparse {
    pub(super) fn words(&self) -> &[Word] {
        &self.0
    }

    /// The members, ascending.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|word| ones(word.bits, word.position * 64))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.bits.count_ones() as usize).sum()
    }
}

/// Collects members in any order.
#[derive(Clone, Default)]
pub(super) struct Builder {
    words: Vec<u64>,
    /// The positions of the words that hold members.
    used: Vec<usize>,
}

impl Builder {
    #[inline]
    pub(super) fn insert(&mut self, member: usize) {
        self.insert_word(member / 64, 1 << (member % 64));
    }

    #[inline]
    pub(super) fn insert_all(&mut self, set: &Sparse) {
        for word in &set.0 {
            self.insert_word(word.position, word.bits);
        }
    }

    /// Inserts `first + n` for each bit `n` of `bits`.
    #[inline]
    pub(super) fn insert_from(&mut self, first: usize, bits: u64) {
        let spread = u128::from(bits) << (first % 64);
        self.insert_word(first / 64 + 1, (spread >> 64) as u64);
        self.insert_word(first / 64, spread as u64);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// The members so far. The builder is left empty.
    pub(super) fn take(&mut self) -> Sparse {
        self.used.sort_unstable();
        let word = |position| Word { position, bits: std::mem::take(&mut self.words[position]) };
        Sparse(self.used.drain(..).map(word).collect())
    }

    #[inline]
    fn insert_word(&mut self, position: usize, bits: u64) {
        if position >= self.words.len() {
            self.words.resize(position + 1, 0);
        }
        let word = &mut self.words[position];
        if *word == 0 && bits != 0 {
            self.used.push(position);
        }
        *word |= bits;
    }
}

/// The positions of the bits that are set, counted from `base`.
pub(super) fn ones(mut bits: u64, base: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| base + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
