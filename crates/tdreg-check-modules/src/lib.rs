//! Tests a generated module's queries against its target's tables in JSON.
//!
//! Each expected answer is worked out from the tables by the query's plain definition, with none
//! of the runtime's packing. A query with one operand is tried on all of them, and one with more
//! on a seeded sample.

mod classes;
mod others;
mod registers;
pub mod scratch;
pub mod timing;

use std::fmt::Debug;

use tdreg_runtime::typed::Named;
use tdreg_runtime::{Id, Target};
use tdreg_source::{Color, Sources};
use tdreg_tables::{List, Tables};

/// How many operands a query with several is tried on.
const SAMPLES: usize = 5000;

/// Compares the queries of `T` that follow directly from the tables with those in `json`, and gives
/// the number of answers compared.
///
/// # Panics
///
/// At the first answer that differs, or if `json` is not a target's tables.
pub fn check<T: Target>(json: &str) -> usize {
    let mut sources = Sources::default();
    let file = sources.add(T::INFO.name(), json);
    let saved = tdreg_json::load(&sources, file)
        .unwrap_or_else(|error| panic!("{}", error.render(&sources, Color::Never)));
    let mut checker = Checker {
        tables: &saved.tables,
        complete: !saved.core_only,
        random: fastrand::Rng::with_seed(0),
        answers: 0,
    };
    registers::check::<T>(&mut checker);
    classes::check::<T>(&mut checker);
    others::check::<T>(&mut checker);
    checker.answers
}

/// Runs [`check`] on the tables in the file at `path`, and prints how many answers agree.
pub fn report<T: Target>(path: &str) {
    let json = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
    println!("{}: {} answers agree", T::INFO.name(), check::<T>(&json));
}

struct Checker<'a> {
    tables: &'a Tables,
    /// Whether the JSON has more than the core keys, which are all that LLVM's tables give.
    complete: bool,
    random: fastrand::Rng,
    answers: usize,
}

impl Checker<'_> {
    #[track_caller]
    fn same<A: Debug + PartialEq>(&mut self, operands: impl Debug, answer: A, expected: A) {
        assert_eq!(
            answer, expected,
            "{} gives a wrong answer for {operands:?}",
            self.tables.target
        );
        self.answers += 1;
    }

    #[track_caller]
    fn same_list<A: Debug + PartialEq>(
        &mut self,
        operands: impl Debug,
        answer: impl IntoIterator<Item = A>,
        expected: impl IntoIterator<Item = A>,
    ) {
        self.same(operands, Vec::from_iter(answer), Vec::from_iter(expected));
    }

    /// Checks that `N` has a variant for each name, numbered in that order.
    #[track_caller]
    fn names<'n, N: Named>(&mut self, names: impl Iterator<Item = &'n String> + Clone) {
        let ours = N::all().map(|it| comparable(it.name()));
        self.same_list("names", ours, names.clone().map(|name| comparable(name)));
        for (position, variant) in N::all().enumerate() {
            self.same(variant, variant.id().position(), position);
            self.same(variant, N::from_id(variant.id()), Some(variant));
            self.same(variant, N::from_name(variant.name()).map(N::name), Some(variant.name()));
        }
        self.same("an id too high", N::from_id(Id::at(names.count())), None);
        self.same("an unknown name", N::from_name("no such name"), None);
    }

    /// A random variant, if there is any.
    fn pick<N: Named>(&mut self) -> Option<N> {
        self.random.choice(0..N::all().len()).map(N::at)
    }
}

/// A name without the numbers of anonymous records, which LLVM counts in another way.
fn comparable(name: &str) -> Vec<&str> {
    let mut pieces = name.split("anonymous_");
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|rest| rest.trim_start_matches(char::is_numeric))).collect()
}

/// The variants that have these ids.
fn typed<'a, N: Named>(ids: impl IntoIterator<Item = &'a N::Id>) -> impl Iterator<Item = N> {
    ids.into_iter().map(|id| N::at(id.position()))
}

/// The value that `pairs` has for `key`.
fn value_of<K: PartialEq, V: Copy>(pairs: &[(K, V)], key: K) -> Option<V> {
    pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
}

/// For each of `count` ids, the entries of `list` that hold it.
fn invert<I: Id, J: Id, T, H: IntoIterator<Item = J>>(
    list: &List<I, T>,
    count: usize,
    held: impl Fn(&T) -> H,
) -> List<J, Vec<I>> {
    let mut holders: List<J, Vec<I>> = vec![Vec::new(); count].into();
    for (id, entry) in list.entries() {
        held(entry).into_iter().for_each(|it| holders[it].push(id));
    }
    holders.iter_mut().for_each(Vec::dedup);
    holders
}
