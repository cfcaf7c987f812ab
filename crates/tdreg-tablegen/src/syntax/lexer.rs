//! From text to tokens.
//!
//! This loop sees every byte of every file, in unoptimised build scripts too, so it works on
//! bytes directly and leaves the combinators to the parser.

use tdreg_source::{Diagnostic, Result, Span};

use super::token::{Kind, Text, Token};

/// Why the lexer handed control back.
pub(super) enum Stop {
    End,
    /// The keyword `include` has just been read.
    Include,
    /// A preprocessor directive has just been read.
    Directive(Directive, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Define,
    IfDefined,
    IfUndefined,
    Else,
    EndIf,
}

pub(super) struct Lexer<'a> {
    pub file: Text<'a>,
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn starting_at(file: Text<'a>, at: usize) -> Self {
        Self { file, bytes: file.text.as_bytes(), at }
    }

    /// How many bytes are left.
    pub fn remaining(&self) -> usize {
        self.bytes.len() - self.at
    }

    /// Appends tokens, marked as from `file`, until something needs the preprocessor.
    pub fn run(&mut self, file: u16, tokens: &mut Vec<Token>) -> Result<Stop> {
        loop {
            if let Some(stop) = self.advance()? {
                return Ok(stop);
            }
            let start = self.at;
            match self.token()? {
                Kind::Include => return Ok(Stop::Include),
                kind => tokens.push(Token { kind, file, start: start as u32, end: self.at as u32 }),
            }
        }
    }

    /// The quoted name that follows `include`.
    pub fn included_name(&mut self) -> Result<(String, Span)> {
        self.skip_blanks()?;
        let start = self.at;
        if self.peek(0) != b'"' {
            return Err(self.error(start, "expected a file name in quotes after `include`"));
        }
        self.string()?;
        let mut name = String::new();
        unescape(&self.file.text[start + 1..self.at - 1], &mut name);
        Ok((name, self.span_from(start)))
    }

    /// The macro name that follows a directive.
    pub fn macro_name(&mut self) -> Result<&'a str> {
        self.skip_all(&SPACE);
        let start = self.at;
        if !starts_word(self.peek(0)) {
            return Err(self.error(start, "expected a macro name"));
        }
        self.skip_all(&WORD);
        Ok(&self.file.text[start..self.at])
    }

    /// Checks that only comments remain on a directive's line.
    pub fn end_directive(&mut self) -> Result<()> {
        let end = self.at;
        if !self.skip_blanks()? && self.at < self.bytes.len() {
            return Err(self.error(self.at, "only a comment may follow a preprocessor directive"));
        }
        self.at = end;
        Ok(())
    }

    /// Passes over switched-off lines, which need not be TableGen, to the next directive.
    pub fn skip_to_directive(&mut self) -> Result<Stop> {
        loop {
            if let Some(stop) = self.advance()? {
                return Ok(stop);
            }
            self.skip_line();
        }
    }

    /// Moves past blanks, and says so if the file ends there or a directive follows.
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Stop>> {
        let line_is_fresh = self.skip_blanks()?;
        let start = self.at;
        if start == self.bytes.len() {
            return Ok(Some(Stop::End));
        }
        let directive = if line_is_fresh { self.directive() } else { None };
        Ok(directive.map(|directive| Stop::Directive(directive, self.span_from(start))))
    }

    /// Skips white space and comments, and tells whether what follows is first on its line.
    #[inline(always)]
    fn skip_blanks(&mut self) -> Result<bool> {
        let mut line_is_fresh = self.at == 0;
        loop {
            self.skip_all(&SPACE);
            match self.peek(0) {
                b'\n' | b'\r' => {
                    self.at += 1;
                    line_is_fresh = true;
                }
                b'/' if self.peek(1) == b'/' => self.skip_line(),
                b'/' if self.peek(1) == b'*' => self.skip_block_comment()?,
                _ => return Ok(line_is_fresh),
            }
        }
    }

    fn skip_line(&mut self) {
        let rest = &self.bytes[self.at..];
        self.at += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    #[cold]
    fn skip_block_comment(&mut self) -> Result<()> {
        let start = self.at;
        let mut depth = 0_usize;
        while self.at < self.bytes.len() {
            match (self.peek(0), self.peek(1)) {
                (b'/', b'*') => (depth, self.at) = (depth + 1, self.at + 2),
                (b'*', b'/') => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
        Err(self.error(start, "this comment is never closed"))
    }

    #[inline]
    fn directive(&mut self) -> Option<Directive> {
        if self.bytes[self.at] != b'#' {
            return None;
        }
        let rest = &self.bytes[self.at + 1..];
        let (word, after) = rest.split_at(rest.iter().take_while(|&&byte| in_word(byte)).count());
        let directive = match word {
            b"define" => Directive::Define,
            b"ifdef" => Directive::IfDefined,
            b"ifndef" => Directive::IfUndefined,
            b"else" => Directive::Else,
            b"endif" => Directive::EndIf,
            _ => return None,
        };
        matches!(after, [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..]).then(
            || {
                self.at += 1 + word.len();
                directive
            },
        )
    }

    #[inline]
    fn token(&mut self) -> Result<Kind> {
        let start = self.at;
        let punctuation = match self.bytes[start] {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_all(&WORD);
                return Ok(Kind::of_word(&self.bytes[start..self.at]));
            }
            b'0'..=b'9' => return Ok(self.number_or_name()),
            b'-' | b'+' if self.peek(1).is_ascii_digit() => {
                self.at += 1;
                self.skip_all(&DIGIT);
                return Ok(Kind::Int);
            }
            b'"' => return self.string(),
            b'[' if self.peek(1) == b'{' => return self.code(),
            b'$' => return self.marked_word(Kind::Label),
            b'!' => return self.marked_word(Kind::Bang),
            b'.' if self.peek(1) == b'.' && self.peek(2) == b'.' => {
                self.at += 2;
                Kind::Ellipsis
            }
            b'.' => Kind::Dot,
            b'-' => Kind::Minus,
            b'+' => Kind::Plus,
            b'[' => Kind::OpenSquare,
            b']' => Kind::CloseSquare,
            b'{' => Kind::OpenBrace,
            b'}' => Kind::CloseBrace,
            b'(' => Kind::OpenParen,
            b')' => Kind::CloseParen,
            b'<' => Kind::Less,
            b'>' => Kind::Greater,
            b':' => Kind::Colon,
            b';' => Kind::Semicolon,
            b',' => Kind::Comma,
            b'=' => Kind::Equals,
            b'?' => Kind::Question,
            b'#' => Kind::Paste,
            _ => return Err(self.stray(start)),
        };
        self.at += 1;
        Ok(punctuation)
    }

    /// A name may start with digits, as `32bit` does.
    fn number_or_name(&mut self) -> Kind {
        let start = self.at;
        self.skip_all(&DIGIT);
        let zero = &self.bytes[start..self.at] == b"0";
        match (self.peek(0), self.peek(1)) {
            (b'x', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F') if zero => {
                self.at += 1;
                self.skip_all(&HEX_DIGIT);
                Kind::Int
            }
            (b'b', b'0' | b'1') if zero => {
                self.at += 1;
                self.skip_all(&BINARY_DIGIT);
                Kind::Binary
            }
            (b'x', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F') | (b'b', b'0' | b'1') => Kind::Int,
            (letter, _) if starts_word(letter) => {
                self.skip_all(&WORD);
                Kind::Name
            }
            _ => Kind::Int,
        }
    }

    fn string(&mut self) -> Result<Kind> {
        let start = self.at;
        self.at += 1;
        while self.at < self.bytes.len() {
            match self.bytes[self.at] {
                b'"' => {
                    self.at += 1;
                    return Ok(Kind::String);
                }
                b'\n' | b'\r' => break,
                b'\\' if matches!(self.peek(1), b'\\' | b'\'' | b'"' | b't' | b'n') => self.at += 2,
                b'\\' => {
                    let error = self.error(self.at, "unknown escape in a string");
                    return Err(error.help(r#"the escapes are \\, \', \", \t and \n"#));
                }
                _ => self.at += 1,
            }
        }
        Err(self.error(start, "this string is not closed on its line"))
    }

    fn code(&mut self) -> Result<Kind> {
        let length = memchr::memmem::find(&self.bytes[self.at + 2..], b"}]");
        self.at += 4 + length.ok_or_else(|| self.error(self.at, "this `[{` is never closed"))?;
        Ok(Kind::Code)
    }

    fn marked_word(&mut self, kind: Kind) -> Result<Kind> {
        if !starts_word(self.peek(1)) {
            return Err(self.error(self.at, "expected a name right after this"));
        }
        self.at += 1;
        self.skip_all(&WORD);
        Ok(kind)
    }

    #[inline(always)]
    fn skip_all(&mut self, wanted: &ByteSet) {
        let (bytes, mut at) = (self.bytes, self.at);
        while at < bytes.len() && wanted[bytes[at] as usize] {
            at += 1;
        }
        self.at = at;
    }

    /// The byte `ahead` bytes on, or 0 past the end.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.file.id, start..self.at)
    }

    #[cold]
    fn stray(&self, at: usize) -> Diagnostic {
        // The number shows up a character that looks like a space or a plain quote.
        let number = self.file.text[at..].chars().next().map_or(0, u32::from);
        self.error(at, &format!("this character, U+{number:04X}, has no meaning in TableGen"))
    }

    #[cold]
    fn error(&self, at: usize, message: &str) -> Diagnostic {
        let span = Span::new(self.file.id, at..self.file.text.ceil_char_boundary(at + 1));
        Diagnostic::error("syntax", message).at(span)
    }
}

/// Appends what the inside of a string literal stands for.
pub(super) fn unescape(literal: &str, out: &mut String) {
    let mut characters = literal.chars();
    while let Some(character) = characters.next() {
        out.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                other => other.unwrap_or('\\'),
            },
            plain => plain,
        });
    }
}

pub(super) fn is_macro_name(name: &str) -> bool {
    name.bytes().next().is_some_and(starts_word) && name.bytes().all(in_word)
}

fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

fn in_word(byte: u8) -> bool {
    WORD[usize::from(byte)]
}

type ByteSet = [bool; 256];

static SPACE: ByteSet = byte_set(b" \t\0");
static BINARY_DIGIT: ByteSet = byte_set(b"01");
static DIGIT: ByteSet = byte_set(b"0123456789");
static HEX_DIGIT: ByteSet = byte_set(b"0123456789abcdefABCDEF");
static WORD: ByteSet = byte_set(b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

const fn byte_set(mut members: &[u8]) -> ByteSet {
    let mut set = [false; 256];
    while let [member, rest @ ..] = members {
        (set[*member as usize], members) = (true, rest);
    }
    set
}
