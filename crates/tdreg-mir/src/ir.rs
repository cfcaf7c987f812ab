//! What the embedded LLVM IR says about the target and about each function.

use rustc_hash::FxHashMap;

use crate::{escapes, yaml};

/// The lines of the IR that bear on registers.
#[derive(Default)]
pub(crate) struct Ir<'a> {
    pub triple: &'a str,
    /// The text on each side of a function's `@name`, by that name.
    headers: FxHashMap<Vec<u8>, (&'a str, &'a str)>,
    /// The text of each attribute group, by its `#N`.
    groups: FxHashMap<&'a str, &'a str>,
}

/// A function's calling convention and attributes.
#[derive(Debug)]
pub(crate) struct Signature<'a> {
    pub convention: &'a str,
    /// The words around its name and in its attribute groups, each with any value.
    pub attributes: Vec<(&'a str, Option<&'a str>)>,
}

impl<'a> Ir<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut ir = Self::default();
        for line in yaml::lines(text, 0..text.len()).map(|line| text[line].trim_ascii_start()) {
            match line.split_once([' ', '\t']) {
                Some(("define" | "declare", header)) => ir.headers.extend(split_at_name(header)),
                Some(("attributes", group)) => {
                    ir.groups.extend(group.split_once('=').map(|(id, text)| (id.trim(), text)));
                }
                Some(("target", rest)) if rest.trim_ascii_start().starts_with("triple") => {
                    ir.triple = rest.split('"').nth(1).unwrap_or_default();
                }
                _ => {}
            }
        }
        ir
    }

    /// A function that the IR lacks is a plain C function.
    pub fn signature(&self, name: &str) -> Signature<'a> {
        let (before, after) = self.headers.get(name.as_bytes()).copied().unwrap_or_default();
        let groups = words(after).filter_map(|(word, _)| self.groups.get(word));
        Signature {
            convention: before.split_whitespace().find(|it| is_convention(it)).unwrap_or("ccc"),
            attributes: [before, after].iter().chain(groups).flat_map(|text| words(text)).collect(),
        }
    }
}

impl<'a> Signature<'a> {
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(word, _)| *word == name)?.1
    }
}

fn split_at_name(header: &str) -> Option<(Vec<u8>, (&str, &str))> {
    let (before, rest) = header.split_once('@')?;
    let (name, after) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => rest.split_once('(').map(|(name, after)| (name.trim_ascii_end(), after))?,
    };
    Some((escapes::in_ir(name), (before, after)))
}

fn is_convention(word: &str) -> bool {
    const FAMILIES: [&str; 6] = ["cc", "aarch64_", "amdgpu_", "ptx_", "riscv_", "spir_"];
    !word.starts_with('%')
        && (word.ends_with("cc") || FAMILIES.iter().any(|family| word.starts_with(family)))
}

/// Each `word`, `"word"` and `"word"="value"` in `text`.
fn words(mut text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let in_word = |it: char| it.is_alphanumeric() || matches!(it, '_' | '#' | '%' | '.');
    std::iter::from_fn(move || {
        text = &text[text.find(|it| it == '"' || in_word(it))?..];
        let (word, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => text.split_at(text.find(|it| !in_word(it)).unwrap_or(text.len())),
        };
        let value = rest.strip_prefix("=\"").and_then(|quoted| quoted.split_once('"'));
        text = value.map_or(rest, |(_, rest)| rest);
        Some((word, value.map(|(value, _)| value)))
    })
}
