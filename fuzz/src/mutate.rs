//! Changes whole words and phrases.
//!
//! Nearly every change of a single byte ends in a syntax error or an unknown name. These changes
//! mostly do not, and so reach the stages behind the parsers.

use std::ops::Range;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

/// Numbers at the edges of the integer types.
const EDGES: &str = "0 1 -1 2 31 32 63 64 65 255 256 32767 32768 65535 65536 2147483647 \
    2147483648 4294967295 4294967296 9223372036854775807 -9223372036854775808 18446744073709551615";

/// A mutator for `libfuzzer_sys::fuzz_mutator!`. One time in three it leaves the work to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let text = &data[..size];
    let edit = match rng.u8(..6) {
        0 | 1 => replace_word(text, &mut rng),
        2 | 3 => move_phrase(text, &mut rng),
        _ => None,
    };
    match edit.map(|(range, new)| [&text[..range.start], new, &text[range.end..]].concat()) {
        Some(changed) if changed.len() <= max_size => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        _ => fuzzer_mutate(data, size, max_size),
    }
}

/// What to replace, and with what.
type Edit<'a> = (Range<usize>, &'a [u8]);

/// Replaces a number with an extreme one, or a name with another that follows the same character.
fn replace_word<'a>(text: &'a [u8], rng: &mut Rng) -> Option<Edit<'a>> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut words = pieces(text, |a, b| in_word(a) == in_word(b));
    words.retain(|word| in_word(text[word.start]));
    let word = rng.choice(&words)?.clone();
    if text[word.start].is_ascii_digit() && rng.bool() {
        return Some((word, rng.choice(Vec::from_iter(EDGES.split(' ')))?.as_bytes()));
    }
    let kind = |word: &Range<usize>| (text[..word.start].last(), text[word.start].is_ascii_digit());
    words.retain(|other| kind(other) == kind(&word));
    Some((word, &text[rng.choice(words)?]))
}

/// Drops a line, a statement or a list item, or copies one over or before another.
fn move_phrase<'a>(text: &'a [u8], rng: &mut Rng) -> Option<Edit<'a>> {
    let ends: &[u8] = rng.choice([&b"\n"[..], b",\n", b",;[({"])?;
    let phrases = pieces(text, |last, _| !ends.contains(&last));
    let (target, source) = (rng.choice(&phrases)?.clone(), rng.choice(&phrases)?.clone());
    Some(match rng.u8(..3) {
        0 => (target, &[]),
        1 => (target, &text[source]),
        _ => (target.start..target.start, &text[source]),
    })
}

/// Cuts `text` between each two bytes that are not `joined`.
fn pieces(text: &[u8], joined: impl Fn(u8, u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let chunks = text.chunk_by(|&a, &b| joined(a, b));
    chunks
        .map(|chunk| {
            end += chunk.len();
            end - chunk.len()..end
        })
        .collect()
}
