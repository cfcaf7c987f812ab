//! Names from a description as Rust identifiers.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

/// A distinct identifier for each name.
///
/// A name that can be an identifier is kept, as `r#name` if it is a keyword. In any other, `_`
/// stands for each character that cannot be in one, and is added until the result is free.
pub(crate) fn identifiers<'a>(names: &[&'a str]) -> Vec<Cow<'a, str>> {
    let mut taken = FxHashSet::with_capacity_and_hasher(names.len(), Default::default());
    let kept: Vec<bool> =
        names.iter().map(|&name| is_usable(name) && taken.insert(Cow::Borrowed(name))).collect();
    let spell = |(&name, kept)| {
        let spelling = if kept { Cow::Borrowed(name) } else { Cow::Owned(adapt(name, &mut taken)) };
        if is_keyword(&spelling) { Cow::Owned(format!("r#{spelling}")) } else { spelling }
    };
    names.iter().zip(kept).map(spell).collect()
}

fn adapt(name: &str, taken: &mut FxHashSet<Cow<'_, str>>) -> String {
    let mut spelling = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if spelling.starts_with(|c: char| c.is_ascii_digit()) {
        spelling.insert(0, '_');
    }
    while !is_usable(&spelling) || !taken.insert(Cow::Owned(spelling.clone())) {
        spelling.push('_');
    }
    spelling
}

fn is_usable(name: &str) -> bool {
    // The runtime's macros call `from_id` by its path, where a variant would hide it.
    let special = matches!(name, "_" | "self" | "Self" | "super" | "crate" | "from_id");
    // With no early exit, the compiler tests many bytes at once.
    let is_word =
        name.bytes().fold(true, |all, it| all & (it.is_ascii_alphanumeric() | (it == b'_')));
    is_word && !special && !matches!(name.as_bytes(), [] | [b'0'..=b'9', ..])
}

/// Whether `name` is a keyword in any edition. `syn` does not know `gen`.
fn is_keyword(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase())
        && (name == "gen" || syn::parse_str::<syn::Ident>(name).is_err())
}

#[cfg(test)]
mod tests {
    use super::identifiers;

    #[test]
    fn keeps_what_it_can() {
        let names = ["R0", "sub_lo", "type", "gen", "try", "dyn", "union", "None"];
        let spelt = ["R0", "sub_lo", "r#type", "r#gen", "r#try", "r#dyn", "union", "None"];
        assert_eq!(identifiers(&names), spelt);
    }

    #[test]
    fn adapts_the_rest_without_taking_a_name() {
        let names = ["a.b", "a_b", "a+b", "self", "self_", "0x", "", "_", "é", "R", "R"];
        let spelt =
            ["a_b_", "a_b", "a_b__", "self__", "self_", "_0x", "__", "___", "____", "R", "R_"];
        assert_eq!(identifiers(&names), spelt);
    }
}
