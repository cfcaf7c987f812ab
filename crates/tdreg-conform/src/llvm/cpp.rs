//! The arrays in generated C++.

use std::collections::HashMap;

/// Every array definition of the form `NAME[...] = { ... };`.
pub(super) struct Cpp<'a> {
    pub text: &'a str,
    /// In order of appearance, each name with its initialiser.
    pub arrays: Vec<(&'a str, Array<'a>)>,
    /// The first array of each name.
    by_name: HashMap<&'a str, Array<'a>>,
}

/// What stands between an initialiser's braces.
#[derive(Clone, Copy, Default)]
pub(super) struct Array<'a>(pub &'a str);

impl<'a> Cpp<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let array = |(at, opening): (usize, &str)| {
            let declaration = text[..at].rsplit('\n').next()?.split('[').next()?;
            let name = declaration.rsplit([' ', '*', ':']).next()?;
            Some((name, Array(text[at + opening.len()..].split_once("};")?.0)))
        };
        let arrays: Vec<_> = text.match_indices("] = {").filter_map(array).collect();
        Self { text, by_name: arrays.iter().rev().copied().collect(), arrays }
    }

    pub(super) fn get(&self, name: &str) -> Option<Array<'a>> {
        self.by_name.get(name).copied()
    }

    /// The arrays whose names end in `suffix`, each with the rest of its name.
    pub(super) fn ending(&self, suffix: &str) -> impl Iterator<Item = (&'a str, Array<'a>)> {
        self.arrays
            .iter()
            .filter_map(move |&(name, array)| Some((name.strip_suffix(suffix)?, array)))
    }

    /// The one array whose name ends in `suffix`.
    pub(super) fn find(&self, suffix: &str) -> Option<Array<'a>> {
        self.ending(suffix).next().map(|(_, array)| array)
    }

    /// The function whose definition starts with `head`.
    pub(super) fn function(&self, head: &str) -> Option<Cpp<'a>> {
        Some(Cpp::new(self.text.split_once(head)?.1.split_once("\n}")?.0))
    }
}

impl<'a> Array<'a> {
    /// The items, at any depth, without comments, namespaces and wrappers such as `LaneBitmask(..)`.
    pub(super) fn items(self) -> Vec<&'a str> {
        let code = self.0.lines().filter_map(|line| line.split("//").next());
        let bare = |item: &'a str| {
            let item = item.rsplit("*/").next()?.trim_matches([' ', '\t', '{', '}', '"']);
            let item = item.strip_suffix("()").unwrap_or(item).trim_end_matches(')');
            item.rsplit([':', '(']).next().filter(|item| !item.is_empty())
        };
        code.flat_map(|line| line.split(',')).filter_map(bare).collect()
    }

    /// The items of each inner pair of braces.
    pub(super) fn rows(self) -> Vec<Vec<&'a str>> {
        let row = |after_brace: &'a str| Some(Array(after_brace.split_once('}')?.0).items());
        self.0.split('{').skip(1).filter_map(row).collect()
    }

    pub(super) fn numbers<T: TryFrom<i128>>(self) -> Option<Vec<T>> {
        self.items().into_iter().map(number).collect()
    }
}

pub(super) fn number<T: TryFrom<i128>>(item: &str) -> Option<T> {
    let number = match item.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16),
        None => item.trim_end_matches('U').parse(),
    };
    number.ok()?.try_into().ok()
}
