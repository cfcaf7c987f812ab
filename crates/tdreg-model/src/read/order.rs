//! The order in which LLVM numbers registers.

/// Sorts registers into families: `D0`, `D1`, `S0`, `S1`, and only then `D0_D1`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RegisterKey {
    position_order: i64,
    /// How many runs of digits and of other bytes the name has.
    runs: usize,
    /// Every other run, starting with the first, each ended by a zero byte.
    letters: Vec<u8>,
    /// The runs between those, each after its length.
    numbers: Vec<u8>,
}

impl RegisterKey {
    pub(super) fn new(position_order: i64, name: &str) -> Self {
        let buffer = || Vec::with_capacity(name.len() + 1);
        let mut key = Self { position_order, runs: 0, letters: buffer(), numbers: buffer() };
        for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if key.runs.is_multiple_of(2) {
                key.letters.extend_from_slice(run);
                key.letters.push(0);
            } else {
                key.numbers.push(u8::try_from(run.len()).unwrap_or(u8::MAX));
                key.numbers.extend_from_slice(run);
            }
            key.runs += 1;
        }
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn registers_sort_by_form_then_letters_then_numbers() {
        let mut names = ["D0_D1", "S10", "S9", "SP", "D1", "S0_HI"];
        names.sort_by_key(|name| RegisterKey::new(0, name));
        assert_eq!(names, ["SP", "D1", "S9", "S10", "S0_HI", "D0_D1"]);
    }
}
