//! Times a generated module's queries beside the same calls in libLLVM.
//!
//! LLVM's side is the program in `peer.cpp`. Both get the same operands and must give the same
//! answers. A time is that of the fastest pass over all the operands, of which there are too many
//! for a branch predictor to learn.

mod operands;

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tdreg_runtime::typed::{Named, Register, RegisterClass};
use tdreg_runtime::{Id, Target};

use operands::Operands;

const CALLS: usize = 100_000;
/// How long each side keeps making passes.
const DURATION: Duration = Duration::from_millis(300);

/// Prints a line for each query. `peer` is the command that runs LLVM's side for this target.
///
/// # Panics
///
/// If the peer fails, or gives another answer.
pub fn compare<T: Target>(peer: &[&str], related: bool) {
    let mut random = fastrand::Rng::with_seed(0);
    let draw = if related { Operands::<T>::related } else { Operands::<T>::uniform };
    let operands = Vec::from_iter((0..CALLS).map(|_| draw(&mut random)));
    let race = Race { peer, operands };

    race.run("sub_reg", |it| number(it.whole.sub_reg(it.index)));
    race.run("overlaps", |it| it.whole.overlaps(it.part).into());
    race.run("aliases", |it| {
        // A plain loop, as on LLVM's side.
        let mut sum = 0;
        for alias in it.part.aliases() {
            sum += number(Some(alias)).pow(2);
        }
        sum
    });
    race.run("matching_super_reg", |it| number(it.part.matching_super_reg(it.index, it.class)));
    race.run("common_sub_class", |it| number(it.class.common_sub_class(it.other_class)));
    race.run("minimal_class", |it| number(it.whole.minimal_class()));
    race.run("contains", |it| it.class.contains(it.whole).into());
}

/// An answer as both sides give it: counted from 1, or 0 for none.
#[inline]
fn number(answer: Option<impl Named>) -> u64 {
    answer.map_or(0, |found| Id::position(found) as u64 + 1)
}

struct Race<'a, T: Target> {
    peer: &'a [&'a str],
    operands: Vec<Operands<T>>,
}

impl<T: Target> Race<'_, T> {
    #[inline(never)]
    fn run(&self, name: &str, query: impl Fn(&Operands<T>) -> u64) {
        let (theirs, answers) = self.ask_peer(name);
        assert_eq!(answers.len(), CALLS, "LLVM answers every call of {name}");
        for (operands, &expected) in self.operands.iter().zip(&answers) {
            assert_eq!(query(operands), expected, "{name} differs from LLVM for {operands:?}");
        }
        let (start, mut ours) = (Instant::now(), Duration::MAX);
        while start.elapsed() < DURATION {
            let pass = Instant::now();
            black_box(black_box(&self.operands).iter().map(&query).sum::<u64>());
            ours = ours.min(pass.elapsed());
        }
        let [ours, theirs] = [ours, theirs].map(|pass| pass.as_nanos() as f64 / CALLS as f64);
        println!("{}\t{name}\t{ours:.2}\t{theirs:.2}", T::INFO.name());
    }

    /// The time of LLVM's fastest pass, and its answers.
    fn ask_peer(&self, query: &str) -> (Duration, Vec<u64>) {
        let mut peer = Command::new(self.peer[0]);
        peer.args(&self.peer[1..]).args([query, &DURATION.as_millis().to_string()]);
        let mut peer =
            peer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the peer starts");
        let input = String::from_iter(self.operands.iter().map(|it| format!("{it}\n")));
        let sent = peer.stdin.take().expect("a pipe").write_all(input.as_bytes());
        let output = peer.wait_with_output().expect("the peer ends");
        assert!(sent.is_ok() && output.status.success(), "the peer failed: {}", output.status);
        let text = String::from_utf8_lossy(&output.stdout);
        let mut numbers = text.lines().map(|line| line.parse().expect("the peer prints numbers"));
        (Duration::from_nanos(numbers.next().expect("a time")), numbers.collect())
    }
}
