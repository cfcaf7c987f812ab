//! One line of the results.

use std::fmt;

use crate::bench::Baseline;
use crate::job::Sample;

pub struct Row {
    pub what: String,
    pub unit: Unit,
    pub ours: f64,
    /// What `ours` is compared with, and its name.
    pub beside: Option<(f64, String)>,
    pub goal: Goal,
    /// Whether it is one of many that another row sums up.
    pub is_detail: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Seconds,
    Bytes,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    None,
    /// To take this many times less than the other figure, or better.
    Gain(f64),
    /// To take at most this many times the other figure.
    Cost(f64),
    /// To take at most this much.
    Limit(f64),
}

impl Row {
    pub fn new(what: impl Into<String>, unit: Unit, ours: f64) -> Self {
        Self { what: what.into(), unit, ours, beside: None, goal: Goal::None, is_detail: false }
    }

    pub fn time(what: impl Into<String>, ours: Sample, theirs: &Baseline) -> Self {
        Self::new(what, Unit::Seconds, ours.seconds).beside(theirs.sample.seconds, &theirs.tool)
    }

    pub fn memory(what: &str, ours: Sample, theirs: &Baseline) -> Self {
        let row = Self::new(format!("{what}: peak memory"), Unit::Bytes, ours.peak_bytes);
        row.beside(theirs.sample.peak_bytes, &theirs.tool)
    }

    /// The geometric means of both sides of `rows`, whose ratio is the geometric mean of theirs.
    pub fn mean(what: impl Into<String>, rows: &[Self], beside: &str) -> Self {
        let mean = |figure: fn(&Self) -> Option<f64>| {
            (rows.iter().filter_map(figure).map(f64::ln).sum::<f64>() / rows.len() as f64).exp()
        };
        let theirs = mean(|row| Some(row.beside.as_ref()?.0));
        Self::new(what, Unit::Seconds, mean(|row| Some(row.ours))).beside(theirs, beside)
    }

    /// A copy of the row with the least gain.
    pub fn worst(what: &str, rows: &[Self]) -> Option<Self> {
        let gains = rows.iter().filter_map(|row| Some((row.gain()?, row)));
        let (_, row) = gains.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        let what = format!("{what}: {}", row.what);
        Some(Self { what, beside: row.beside.clone(), is_detail: false, ..*row })
    }

    pub fn beside(self, theirs: f64, name: &str) -> Self {
        Self { beside: Some((theirs, name.into())), ..self }
    }

    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    pub fn detail(self) -> Self {
        Self { is_detail: true, ..self }
    }

    /// How many times more the other side takes.
    pub fn gain(&self) -> Option<f64> {
        Some(self.beside.as_ref()?.0 / self.ours)
    }

    pub fn misses_goal(&self) -> bool {
        match self.goal {
            Goal::None => false,
            Goal::Gain(least) => self.gain().is_none_or(|gain| gain < least),
            Goal::Cost(most) => self.gain().is_none_or(|gain| gain.recip() > most),
            Goal::Limit(most) => self.ours > most,
        }
    }
}

/// A line of a Markdown table.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (theirs, beside) = match &self.beside {
            Some((theirs, name)) => (self.unit.show(*theirs), name.as_str()),
            None => Default::default(),
        };
        let ratio = match (self.gain(), self.goal) {
            (None, _) => String::new(),
            (Some(gain), Goal::Cost(_)) => format!("{}x as much", rounded(gain.recip())),
            (Some(gain), _) => format!("{}x", rounded(gain)),
        };
        let goal = match self.goal {
            Goal::None => String::new(),
            Goal::Gain(least) => format!("{least}x"),
            Goal::Cost(most) => format!("at most {}x", rounded(most)),
            Goal::Limit(most) => format!("at most {}", self.unit.show(most)),
        };
        let verdict = if self.misses_goal() { ", **missed**" } else { "" };
        let (what, ours) = (&self.what, self.unit.show(self.ours));
        write!(f, "| {what} | {ours} | {theirs} | {beside} | {ratio} | {goal}{verdict} |")
    }
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        let (scale, name) = match self {
            Self::Count => return format!("{value}"),
            Self::Seconds if value >= 1.0 => (1.0, "s"),
            Self::Seconds if value >= 1e-3 => (1e-3, "ms"),
            Self::Seconds if value >= 1e-6 => (1e-6, "µs"),
            Self::Seconds => (1e-9, "ns"),
            Self::Bytes if value >= 1e9 => (1e9, "GB"),
            Self::Bytes => (1e6, "MB"),
        };
        format!("{} {name}", rounded(value / scale))
    }
}

/// Three significant digits.
pub fn rounded(value: f64) -> String {
    let decimals = [10.0, 100.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(ours: f64, theirs: f64) -> Row {
        Row::new("x", Unit::Seconds, ours).beside(theirs, "llc")
    }

    #[test]
    fn a_row_shows_its_ratio_and_a_missed_goal() {
        let line = |goal| row(0.25, 5.0).goal(goal).to_string();
        assert_eq!(line(Goal::Gain(20.0)), "| x | 250 ms | 5.00 s | llc | 20.0x | 20x |");
        assert!(line(Goal::Gain(21.0)).ends_with("| 20.0x | 21x, **missed** |"));
        assert!(line(Goal::Limit(0.2)).ends_with("| at most 200 ms, **missed** |"));
        assert!(!row(3.0, 2.0).goal(Goal::Cost(1.6)).misses_goal());
        assert!(row(3.0, 2.0).goal(Goal::Cost(1.4)).misses_goal());
    }

    #[test]
    fn rows_are_summed_up_by_their_mean_and_their_worst() {
        let rows = [row(1.0, 32.0), row(4.0, 8.0)];
        assert_eq!(Row::mean("all", &rows, "llc").gain().map(rounded).unwrap(), "8.00");
        assert_eq!(Row::worst("least", &rows).unwrap().gain(), Some(2.0));
    }
}
