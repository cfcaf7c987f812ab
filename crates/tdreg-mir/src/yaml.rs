//! The part of YAML that MIR uses, read in place.
//!
//! A [`Node`] is only a range of the file. It is split when its entries are asked for, so a table
//! that nobody reads costs nothing, and an edit knows exactly which bytes to replace.

use std::ops::Range;

use memchr::memchr;

use crate::cursor::name_length;

/// A scalar, sequence or mapping, from its first byte of content.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    source: &'a str,
    pub start: usize,
    pub end: usize,
}

/// A key of a mapping, and its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub key: &'a str,
    /// The key, the colon and the value.
    pub whole: Node<'a>,
    /// Where the text after the colon begins.
    pub after_colon: usize,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// The content of `range`, past any blanks and comments.
    pub fn new(source: &'a str, range: Range<usize>) -> Self {
        let Range { mut start, end } = range;
        let bytes = &source.as_bytes()[..end];
        while start < end {
            match bytes[start] {
                b'#' => start = line_end(bytes, start),
                byte if byte.is_ascii_whitespace() => start += 1,
                _ => break,
            }
        }
        Self { source, start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn text(self) -> &'a str {
        &self.source[self.range()]
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Whether it is written in brackets or braces.
    pub fn is_flow(self) -> bool {
        self.text().starts_with(['[', '{'])
    }

    pub fn is_sequence(self) -> bool {
        self.text().starts_with(['[', '-'])
    }

    /// The blanks that would put a line at this node's column.
    pub fn indent(self) -> &'a str {
        let line = &self.source[line_start(self.source, self.start)..self.start];
        &line[..line.len() - line.trim_ascii_start().len()]
    }

    /// A scalar's text, without its quotes or a comment after it.
    pub fn scalar(self) -> Self {
        let text = self.text();
        if let Some(quote @ ('\'' | '"')) = text.chars().next() {
            let length = text[1..].find(quote).unwrap_or(text.len() - 1);
            return Self { start: self.start + 1, end: self.start + 1 + length, ..self };
        }
        let length = text.bytes().position(|byte| matches!(byte, b'#' | b'\n'));
        let plain = text[..length.unwrap_or(text.len())].trim_ascii_end();
        Self { end: self.start + plain.len(), ..self }
    }

    /// The items of a sequence. Anything else has none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let dash = usize::from(!self.is_flow());
        let pieces = self.pieces().take_while(move |_| self.is_sequence());
        pieces.map(move |piece| Self::new(self.source, piece.start + dash..piece.end))
    }

    /// The entries of a mapping, leaving out whatever has no key.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        self.pieces().filter_map(Self::as_entry)
    }

    /// The value under `key`.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    /// The items or entries, each still with its dash or key.
    pub fn pieces(self) -> impl Iterator<Item = Self> {
        let flow = self.is_flow();
        let column = if flow { 0 } else { self.start - line_start(self.source, self.start) };
        let mut next = self.start + usize::from(flow);
        std::iter::from_fn(move || {
            let rest = Self::new(self.source, next..self.end);
            let end;
            (end, next) = if flow { rest.flow_piece() } else { rest.block_piece(column) };
            (end > rest.start).then_some(Self { end, ..rest })
        })
    }

    /// Reads a piece of a mapping.
    pub fn as_entry(self) -> Option<Entry<'a>> {
        let (key, rest) = split_key(self.text())?;
        let after_colon = self.end - rest.len();
        let value = Self::new(self.source, after_colon..self.end);
        Some(Entry { key, whole: self, after_colon, value })
    }

    /// Where the first piece inside brackets ends, and where the next begins.
    fn flow_piece(self) -> (usize, usize) {
        let bytes = &self.source.as_bytes()[..self.end];
        let (mut at, mut content_end, mut depth) = (self.start, self.start, 0usize);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'0'..=b'Z' | b'a'..=b'z' => {
                    at += 1;
                    content_end = at;
                    continue;
                }
                b',' if depth == 0 => return (content_end, at + 1),
                b']' | b'}' if depth == 0 => break,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                b'\'' | b'"' => at += memchr(byte, &bytes[at + 1..]).map_or(0, |length| length + 1),
                b'#' if bytes[at - 1].is_ascii_whitespace() => {
                    at = line_end(bytes, at);
                    continue;
                }
                _ => {}
            }
            at += 1;
            if !byte.is_ascii_whitespace() {
                content_end = at;
            }
        }
        (content_end, self.end)
    }

    /// Where the first piece of an indented block ends, and where the next begins.
    fn block_piece(self, column: usize) -> (usize, usize) {
        let is_item = self.is_sequence();
        let mut content_end = self.start;
        for line in lines(self.source, self.range()) {
            let text = &self.source[line.clone()];
            let content = text.trim_ascii_start();
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let is_sibling = line.start > self.start
                && text.len() - content.len() <= column
                && if is_item { content.starts_with('-') } else { split_key(content).is_some() };
            if is_sibling {
                return (content_end, line.start);
            }
            content_end = line.end;
        }
        (content_end, self.end)
    }
}

/// The documents of a file, without their `---` and `...` markers.
pub(crate) fn documents(source: &str) -> impl Iterator<Item = Node<'_>> {
    let bytes = source.as_bytes();
    let line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|at| at + 1));
    let markers = line_starts.filter(|&at| matches!(bytes.get(at..at + 3), Some(b"---" | b"...")));
    let mut start = 0;
    let ranges = markers
        .chain([source.len()])
        .map(move |marker| std::mem::replace(&mut start, source.len().min(marker + 3))..marker);
    ranges.map(|range| Node::new(source, range)).filter(|node| !node.is_empty())
}

/// The lines in `range`, without their line ends or trailing blanks.
pub(crate) fn lines(source: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &source.as_bytes()[..range.end];
    let mut next = range.start;
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < range.end)?;
        let end = line_end(bytes, start);
        next = end + 1;
        Some(start..start + bytes[start..end].trim_ascii_end().len())
    })
}

/// Where the line that holds `offset` begins.
pub(crate) fn line_start(source: &str, offset: usize) -> usize {
    memchr::memrchr(b'\n', &source.as_bytes()[..offset]).map_or(0, |newline| newline + 1)
}

/// Where the line that holds `offset` ends, before its line feed.
pub(crate) fn line_end(bytes: &[u8], offset: usize) -> usize {
    memchr(b'\n', &bytes[offset..]).map_or(bytes.len(), |length| offset + length)
}

/// Splits `key: rest`.
#[inline]
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(name_length(text.as_bytes()));
    let rest = rest.trim_ascii_start().strip_prefix(':')?;
    key.as_bytes().first()?.is_ascii_alphabetic().then_some((key, rest))
}
