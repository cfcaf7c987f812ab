//! The regular expressions of `!match` and `!instances`.

use regex_lite::{Regex, RegexBuilder};
use tdreg_source::Result;

use super::operators::failure;
use crate::heap::Heap;
use crate::limits;

/// What compiling one counts as.
const STEPS_PER_PATTERN: usize = 10_000;

pub(crate) struct Pattern<'a> {
    regex: Regex,
    /// Every text that matches starts with this. `!instances` tries a pattern on thousands of
    /// names, and this rules most of them out at once.
    prefix: &'a str,
}

impl<'a> Pattern<'a> {
    pub fn new(heap: &Heap<'a>, source: &'a str) -> Result<Self> {
        heap.spend(STEPS_PER_PATTERN)?;
        match RegexBuilder::new(source).size_limit(limits::PATTERN_BYTES).build() {
            Ok(regex) => Ok(Self { regex, prefix: prefix(source) }),
            Err(error) => Err(failure(format!("`{source}` is not a regular expression: {error}"))),
        }
    }

    pub fn matches(&self, heap: &Heap<'a>, text: &str) -> Result<bool> {
        heap.spend(text.len() * (1 + self.regex.as_str().len() / limits::BYTES_PER_STEP))?;
        Ok(text.starts_with(self.prefix) && self.regex.is_match(text))
    }
}

/// The letters and digits after a leading `^`, but for one that may be left out.
fn prefix(source: &str) -> &str {
    let Some(rest) = source.strip_prefix('^').filter(|rest| !rest.contains('|')) else { return "" };
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let end = rest.bytes().take_while(is_plain).count();
    let is_certain = rest[end..].starts_with(['.', '[', '$']) || end == rest.len();
    &rest[..if is_certain { end } else { end.saturating_sub(1) }]
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_prefix_is_only_what_every_match_has() {
        let cases =
            [("^ADD_8.*", "ADD_8"), ("^ADD", "ADD"), ("^ADDS?", "ADD"), ("^A|B", ""), ("ADD", "")];
        for (source, prefix) in cases {
            assert_eq!(super::prefix(source), prefix, "{source}");
        }
    }
}
