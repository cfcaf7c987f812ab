//! Tokens.

use std::ops::Range;

use tdreg_source::{FileId, Result, Span};

use super::lexer::Lexer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// `$name`
    Label,
    /// `!name`
    Bang,
    Int,
    Binary,
    String,
    Code,

    Minus,
    Plus,
    OpenSquare,
    CloseSquare,
    OpenBrace,
    CloseBrace,
    OpenParen,
    CloseParen,
    Less,
    Greater,
    Colon,
    Semicolon,
    Comma,
    Dot,
    Ellipsis,
    Equals,
    Question,
    Paste,

    Assert,
    BitType,
    BitsType,
    Class,
    CodeType,
    DagType,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    False,
    Field,
    Foreach,
    If,
    In,
    Include,
    IntType,
    Let,
    ListType,
    Multiclass,
    StringType,
    Then,
    True,

    End,
}

impl Kind {
    /// The keyword that `word` spells, or [`Kind::Name`].
    #[inline]
    pub fn of_word(word: &[u8]) -> Self {
        if !word[0].is_ascii_lowercase() {
            return Self::Name;
        }
        match word {
            b"assert" => Self::Assert,
            b"bit" => Self::BitType,
            b"bits" => Self::BitsType,
            b"class" => Self::Class,
            b"code" => Self::CodeType,
            b"dag" => Self::DagType,
            b"def" => Self::Def,
            b"defm" => Self::Defm,
            b"defset" => Self::Defset,
            b"deftype" => Self::Deftype,
            b"defvar" => Self::Defvar,
            b"dump" => Self::Dump,
            b"else" => Self::Else,
            b"false" => Self::False,
            b"field" => Self::Field,
            b"foreach" => Self::Foreach,
            b"if" => Self::If,
            b"in" => Self::In,
            b"include" => Self::Include,
            b"int" => Self::IntType,
            b"let" => Self::Let,
            b"list" => Self::ListType,
            b"multiclass" => Self::Multiclass,
            b"string" => Self::StringType,
            b"then" => Self::Then,
            b"true" => Self::True,
            _ => Self::Name,
        }
    }

    /// How an error asks for this token.
    pub fn description(self) -> &'static str {
        match self {
            Self::Name => "a name",
            Self::Label => "a `$name`",
            Self::Int => "a number",
            Self::OpenSquare => "`[`",
            Self::CloseSquare => "`]`",
            Self::OpenBrace => "`{`",
            Self::CloseBrace => "`}`",
            Self::OpenParen => "`(`",
            Self::CloseParen => "`)`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            Self::Colon => "`:`",
            Self::Semicolon => "`;`",
            Self::Comma => "`,`",
            Self::Equals => "`=`",
            Self::In => "`in`",
            Self::Then => "`then`",
            _ => "another token",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Its file's place in [`Tokens::files`].
    pub file: u16,
    pub start: u32,
    pub end: u32,
}

/// A file's text, and the id that spans into it carry.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub id: FileId,
    pub text: &'a str,
}

/// A run of whole statements. An `include` inside a statement makes it span several files.
#[derive(Default)]
pub(crate) struct Tokens<'a> {
    pub(super) tokens: Vec<Token>,
    pub(super) files: Vec<Text<'a>>,
    /// The positions of the tokens that follow a directive or an `include`, ascending.
    pub(super) breaks: Vec<u32>,
}

impl<'a> Tokens<'a> {
    /// Makes room for the tokens in `bytes` of text. Room that stays unused costs nothing.
    pub(super) fn reserve(&mut self, bytes: usize) {
        const FEWEST_BYTES_PER_TOKEN: usize = 3;
        self.tokens.reserve(bytes / FEWEST_BYTES_PER_TOKEN);
    }

    /// Replaces the tokens with all that `lexer` has left, which must not need the preprocessor.
    pub(super) fn fill(&mut self, mut lexer: Lexer<'a>) -> Result<()> {
        self.tokens.clear();
        self.reserve(lexer.remaining());
        self.files.clear();
        self.files.push(lexer.file);
        lexer.run(0, &mut self.tokens).map(drop)
    }

    /// Whether the text from the first of these tokens to the last holds no others and no directive.
    pub(super) fn is_unbroken(&self, positions: Range<u32>) -> bool {
        let next = self.breaks.partition_point(|&position| position <= positions.start);
        self.breaks.get(next).is_none_or(|&position| position >= positions.end)
    }

    #[inline]
    pub(super) fn file(&self, token: Token) -> Text<'a> {
        self.files[usize::from(token.file)]
    }

    #[inline]
    pub(super) fn text(&self, token: Token) -> &'a str {
        &self.file(token).text[token.start as usize..token.end as usize]
    }

    #[inline]
    pub(super) fn span(&self, token: Token) -> Span {
        Span { file: self.file(token).id, start: token.start, end: token.end }
    }
}
