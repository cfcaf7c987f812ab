//! Lists of numbered names as ranges.

use std::fmt;

/// Two names are no longer than the range that would stand for them.
const SHORTEST_RANGE: usize = 3;

/// One name, or several whose numbers step evenly.
///
/// It displays as `M0`, `SGPR0..SGPR105` or `R0_R1..R6_R7 by 2`. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameRun<'a> {
    /// The first name.
    pub first: &'a str,
    /// The last name, which is the first again in a run of one.
    pub last: &'a str,
    /// How many names it stands for.
    pub count: usize,
    /// What each name adds to the numbers of the one before it; 0 in a run of one.
    pub step: i64,
}

impl fmt::Display for NameRun<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step.abs() {
            0 => f.write_str(self.first),
            1 => write!(f, "{}..{}", self.first, self.last),
            step => write!(f, "{}..{} by {step}", self.first, self.last),
        }
    }
}

/// Folds neighbouring names into ranges. The order is kept, and nothing is lost.
///
/// ```
/// let runs = tdreg_tables::fold(["R0", "R1", "R2", "SP", "R4_R5", "R6_R7", "R8_R9"]);
/// let runs: Vec<_> = runs.iter().map(ToString::to_string).collect();
/// assert_eq!(runs, ["R0..R2", "SP", "R4_R5..R8_R9 by 2"]);
/// ```
pub fn fold<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<NameRun<'a>> {
    let names: Vec<_> = names.into_iter().collect();
    let steps: Vec<_> = names.array_windows().map(|[a, b]| step(a, b)).collect();
    let mut runs = Vec::new();
    let mut start = 0;
    while start < names.len() {
        let first_step = steps.get(start).and_then(Option::as_ref);
        let even = steps[start..].iter().take_while(|it| it.is_some() && it.as_ref() == first_step);
        let (count, step) = match (even.count() + 1, first_step) {
            (count @ SHORTEST_RANGE.., Some(step)) => (count, step.amount),
            _ => (1, 0),
        };
        runs.push(NameRun { first: names[start], last: names[start + count - 1], count, step });
        start += count;
    }
    runs
}

/// How one name leads to the next.
#[derive(PartialEq)]
struct Step {
    amount: i64,
    /// A bit for each of the name's numbers that moves. The 16 of `VGPR0_LO16` does not.
    moving: u128,
}

fn step(from: &str, to: &str) -> Option<Step> {
    let (mut before, mut after) = (from.as_bytes(), to.as_bytes());
    let mut step = Step { amount: 0, moving: 0 };
    let mut position = 0;
    loop {
        match (before, after) {
            ([], []) => return (step.amount != 0).then_some(step),
            ([b'0'..=b'9', ..], [b'0'..=b'9', ..]) => {
                let (a, b) = (Number::take(&mut before)?, Number::take(&mut after)?);
                if a != b {
                    let amount = b.value - a.value;
                    if amount == 0 || (step.amount != 0 && amount != step.amount) {
                        return None;
                    }
                    step = Step { amount, moving: step.moving | 1_u128.checked_shl(position)? };
                }
                position += 1;
            }
            ([a, rest_a @ ..], [b, rest_b @ ..]) if *a == *b => (before, after) = (rest_a, rest_b),
            _ => return None,
        }
    }
}

/// A stretch of digits.
#[derive(PartialEq)]
struct Number {
    value: i64,
    digits: usize,
}

impl Number {
    /// Reads one and steps past it.
    fn take(text: &mut &[u8]) -> Option<Self> {
        let mut number = Self { value: 0, digits: 0 };
        while let [digit @ b'0'..=b'9', rest @ ..] = *text {
            number.value = number.value.checked_mul(10)?.checked_add((*digit - b'0') as i64)?;
            number.digits += 1;
            *text = rest;
        }
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    fn folded(names: &str) -> String {
        let runs = super::fold(names.split_whitespace());
        assert_eq!(
            runs.iter().map(|run| run.count).sum::<usize>(),
            names.split_whitespace().count()
        );
        runs.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn folds_even_steps_in_either_direction() {
        assert_eq!(folded("X8 X9 X10 X11"), "X8..X11");
        assert_eq!(folded("F15_H F14_H F13_H F0_H F4_H F8_H"), "F15_H..F13_H, F0_H..F8_H by 4");
        assert_eq!(folded("V0_LO16 V1_LO16 V2_LO16"), "V0_LO16..V2_LO16");
    }

    #[test]
    fn leaves_what_a_range_would_misstate() {
        assert_eq!(folded(""), "");
        assert_eq!(folded("A0 A1 B2 A3 A3 A3"), "A0, A1, B2, A3, A3, A3");
        assert_eq!(folded("Q30_Q31 Q31_Q0 Q0_Q1"), "Q30_Q31, Q31_Q0, Q0_Q1");
        assert_eq!(folded("T0_0 T1_0 T1_1"), "T0_0, T1_0, T1_1");
        assert_eq!(folded("X0 X2 X3 X4"), "X0, X2..X4");
    }
}
