//! Repeats commands and takes medians.

use std::cell::RefCell;
use std::collections::HashMap;
use std::iter::Sum;

use crate::Result;
use crate::job::{Job, Sample};

/// Runs a command until it has had its number of runs or has spent its budget.
pub struct Timer {
    runs: usize,
    budget: f64,
    /// Several rows are set beside the same slow command, which need not run again for each.
    known: RefCell<HashMap<Job, Sample>>,
}

impl Timer {
    pub fn new(runs: usize, budget: f64) -> Self {
        Self { runs, budget, known: RefCell::default() }
    }

    pub fn time(&self, job: &Job) -> Result<Sample> {
        if let Some(&sample) = self.known.borrow().get(job) {
            return Ok(sample);
        }
        let sample = self.repeat(|| job.run())?;
        self.known.borrow_mut().insert(job.clone(), sample);
        Ok(sample)
    }

    /// The median time and the median peak of `run`.
    pub fn repeat(&self, mut run: impl FnMut() -> Result<Sample>) -> Result<Sample> {
        let mut samples = vec![run()?];
        let spent = |samples: &[Sample]| samples.iter().copied().sum::<Sample>().seconds;
        while samples.len() < self.runs && spent(&samples) < self.budget {
            samples.push(run()?);
        }
        Ok(Sample {
            seconds: median(samples.iter().map(|sample| sample.seconds).collect()),
            peak_bytes: median(samples.iter().map(|sample| sample.peak_bytes).collect()),
        })
    }
}

/// One command after another.
impl Sum for Sample {
    fn sum<I: Iterator<Item = Self>>(samples: I) -> Self {
        samples.fold(Self { seconds: 0.0, peak_bytes: 0.0 }, |sum, next| Self {
            seconds: sum.seconds + next.seconds,
            peak_bytes: sum.peak_bytes.max(next.peak_bytes),
        })
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn median_of(timer: &Timer, times: &[f64]) -> f64 {
        let mut times = times.iter();
        let next =
            || Ok(Sample { seconds: *times.next().ok_or("too many runs")?, peak_bytes: 0.0 });
        timer.repeat(next).unwrap().seconds
    }

    #[test]
    fn repeats_until_the_runs_or_the_budget_are_spent() {
        let timer = Timer::new(3, 10.0);
        assert_eq!(median_of(&timer, &[3.0, 1.0, 2.0]), 2.0);
        assert_eq!(median_of(&timer, &[4.0, 8.0]), 6.0);
        assert_eq!(median_of(&timer, &[11.0]), 11.0);
    }
}
