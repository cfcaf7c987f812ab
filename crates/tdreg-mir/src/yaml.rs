//! The part of YAML that MIR uses, read in place.
//!
//! A [`Node`] is only a range of the file. It is split when its entries are asked for, so a table
//! that nobody reads costs nothing, and an edit knows exactly which bytes to replace.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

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
    #[inline]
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
        matches!(self.first(), Some(b'[' | b'{'))
    }

    pub fn is_sequence(self) -> bool {
        matches!(self.first(), Some(b'[' | b'-'))
    }

    /// The blanks that would put a line at this node's column.
    pub fn indent(self) -> &'a str {
        let line = &self.source[line_start(self.source, self.start)..self.start];
        &line[..line.len() - line.trim_ascii_start().len()]
    }

    /// A scalar's text, without its quotes or a comment after it.
    #[inline]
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
    #[inline]
    pub fn as_entry(self) -> Option<Entry<'a>> {
        let (key, rest) = split_key(self.text())?;
        let after_colon = self.end - rest.len();
        let value = Self::new(self.source, after_colon..self.end);
        Some(Entry { key, whole: self, after_colon, value })
    }

    #[inline]
    fn first(self) -> Option<u8> {
        self.source.as_bytes()[self.range()].first().copied()
    }

    /// Where the first piece inside brackets ends, and where the next begins.
    #[inline]
    fn flow_piece(self) -> (usize, usize) {
        let bytes = &self.source.as_bytes()[..self.end];
        let (mut at, mut depth) = (self.start, 0usize);
        let mut comments: Option<Range<usize>> = None;
        let next = loop {
            at +=
                bytes[at..].iter().take_while(|&&byte| !IS_PUNCTUATION[usize::from(byte)]).count();
            match bytes.get(at) {
                None => break self.end,
                Some(b',') if depth == 0 => break at + 1,
                Some(b']' | b'}') if depth == 0 => break self.end,
                Some(b'[' | b'{') => depth += 1,
                Some(b']' | b'}') => depth -= 1,
                Some(&quote @ (b'\'' | b'"')) => {
                    at += bytes[at + 1..].iter().position(|&it| it == quote).map_or(0, |it| it + 1);
                }
                Some(b'#') if bytes[at - 1].is_ascii_whitespace() => {
                    let run = comments.filter(|run| bytes[run.end..at].trim_ascii().is_empty());
                    let start = run.map_or(at, |run| run.start);
                    at = line_end(bytes, at);
                    comments = Some(start..at);
                    continue;
                }
                Some(_) => {}
            }
            at += 1;
        };
        let trailing = comments.filter(|run| bytes[run.end..at].trim_ascii().is_empty());
        let content = &bytes[self.start..trailing.map_or(at, |run| run.start)];
        (self.start + content.trim_ascii_end().len(), next)
    }

    /// Where the first piece of an indented block ends, and where the next begins.
    fn block_piece(self, column: usize) -> (usize, usize) {
        let (text, is_item) = (&self.source[..self.end], self.is_sequence());
        let mut starts = memchr_iter(b'\n', self.text().as_bytes()).map(|at| self.start + at + 1);
        let next = starts.find(|&start| {
            let mut margin = text.as_bytes()[start..].iter().take(column + 1);
            margin.position(|byte| !matches!(byte, b' ' | b'\t')).is_some_and(|indent| {
                let content = &text[start + indent..];
                if is_item { content.starts_with('-') } else { split_key(content).is_some() }
            })
        });
        let next = next.unwrap_or(self.end);
        let mut piece = text[self.start..next].trim_ascii_end();
        while let Some(newline) = memrchr(b'\n', piece.as_bytes())
            && piece[newline..].trim_ascii_start().starts_with('#')
        {
            piece = piece[..newline].trim_ascii_end();
        }
        (self.start + piece.len(), next)
    }

    /// The first line of an indented block that has a tab in its margin while another has not.
    pub fn odd_margin(self) -> Option<Range<usize>> {
        memchr(b'\t', self.text().as_bytes())?;
        let lines = || {
            lines(self.source, self.range()).skip(1).filter(|line| {
                !matches!(
                    self.source[line.clone()].trim_ascii_start().bytes().next(),
                    None | Some(b'#')
                )
            })
        };
        let starts_with =
            |blank| move |line: &Range<usize>| self.source[line.clone()].starts_with(blank);
        lines().find(starts_with(' ')).and(lines().find(starts_with('\t')))
    }
}

static IS_PUNCTUATION: [bool; 256] = {
    let mut table = [false; 256];
    let mut rest = b",[]{}'\"#".as_slice();
    while let [byte, later @ ..] = rest {
        (table[*byte as usize], rest) = (true, later);
    }
    table
};

/// The documents of a file, without their `---` and `...` markers.
pub(crate) fn documents(source: &str) -> impl Iterator<Item = Node<'_>> {
    let bytes = source.as_bytes();
    let line_starts = std::iter::once(0).chain(memchr_iter(b'\n', bytes).map(|at| at + 1));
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
    memrchr(b'\n', &source.as_bytes()[..offset]).map_or(0, |newline| newline + 1)
}

/// Where the line that holds `offset` ends, before its line feed.
pub(crate) fn line_end(bytes: &[u8], offset: usize) -> usize {
    memchr(b'\n', &bytes[offset..]).map_or(bytes.len(), |length| offset + length)
}

/// Splits `key: rest`.
#[inline]
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(name_length(text.as_bytes()));
    key.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((key, rest.trim_ascii_start().strip_prefix(':')?))
}
