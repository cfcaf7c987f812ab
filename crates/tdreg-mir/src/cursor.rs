//! The tokens of a function's body.

use std::ops::Range;

use memchr::{memchr, memmem};
use tdreg_source::{Diagnostic, FileId, Result, Span};

use crate::keywords::is_annotation;

/// A position in one statement or scalar. It always rests on the start of a token.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    file: FileId,
    /// The file, up to the end of what is being read.
    source: &'a str,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last token ended.
    pub last_end: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(file: FileId, source: &'a str, range: Range<usize>) -> Self {
        let mut cursor = Self { file, source: &source[..range.end], at: range.start, last_end: 0 };
        cursor.advance(0);
        cursor
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    /// Passes over `length` bytes, and the blanks and comments after them.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.at += length;
        self.last_end = self.at;
        while let Some(byte @ (b' ' | b'\t' | b'/')) = self.peek() {
            match if byte == b'/' { comment_length(self.rest()) } else { 1 } {
                0 => return,
                length => self.at += length,
            }
        }
    }

    /// Passes over `token` if it comes next.
    #[inline(always)] // So that the comparison is with a constant.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token.as_bytes());
        if found {
            self.advance(token.len());
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn expect_end(&self) -> Result<()> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("`,` or the end of the line")))
    }

    /// The name that comes next, which may be empty. A dot ends it.
    #[inline]
    pub fn peek_name(&self) -> &'a str {
        &self.source[self.at..self.at + name_length(self.rest())]
    }

    #[inline]
    pub fn name(&mut self) -> &'a str {
        let name = self.peek_name();
        self.advance(name.len());
        name
    }

    /// Reads a decimal or hexadecimal number that fits `T`.
    pub fn number<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let text = self.peek_name();
        let number = match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => text.parse(),
        };
        let number = number.ok().and_then(|number| T::try_from(number).ok());
        let number = number.ok_or_else(|| self.expected("a number in range"))?;
        self.advance(text.len());
        Ok(number)
    }

    /// Passes over the `.name` that may follow a block's number.
    pub fn skip_suffix(&mut self) {
        while self.eat(".") {
            self.name();
        }
    }

    /// Passes over everything up to the next `,`, `::`, annotation or closing bracket at this depth.
    pub fn skip_item(&mut self) {
        let mut depth = 0usize;
        loop {
            let name = self.peek_name();
            let length = match self.rest() {
                [] => return,
                _ if depth == 0 && self.at > self.last_end && is_annotation(name) => return,
                _ if !name.is_empty() => name.len(),
                [b',' | b')' | b'>', ..] | [b':', b':', ..] if depth == 0 => return,
                [b'"', text @ ..] => memchr(b'"', text).map_or(text.len(), |at| at + 1) + 1,
                [b'(' | b'<', ..] => {
                    depth += 1;
                    1
                }
                [b')' | b'>', ..] => {
                    depth -= 1;
                    1
                }
                _ => self.source.ceil_char_boundary(self.at + 1) - self.at,
            };
            self.advance(length);
        }
    }

    /// Passes over what remains of a list in parentheses.
    pub fn skip_past_parenthesis(&mut self) -> Result<()> {
        loop {
            self.skip_item();
            if !self.eat(",") {
                return self.expect(")");
            }
        }
    }

    /// The text from `start` to the end of the last token.
    pub fn since(&self, start: usize) -> Span {
        Span::new(self.file, start..self.last_end.max(start))
    }

    /// The error for finding something other than `what`.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let end = self.source.ceil_char_boundary(self.at + self.peek_name().len().max(1));
        Diagnostic::error(SYNTAX, format!("expected {what}")).at(Span::new(self.file, self.at..end))
    }
}

/// The length of the name that `text` begins with.
#[inline]
pub(crate) fn name_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| !IN_NAME[usize::from(byte)]).unwrap_or(text.len())
}

/// The length of the comment that `text` begins with, if any.
#[cold]
fn comment_length(text: &[u8]) -> usize {
    let Some(comment) = text.strip_prefix(b"/*") else { return 0 };
    memmem::find(comment, b"*/").map_or(text.len(), |at| at + "/**/".len())
}

/// The code of the error for text that is not MIR.
pub(crate) const SYNTAX: &str = "mir-syntax";

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'$');
        byte += 1;
    }
    table
};
