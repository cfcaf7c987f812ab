//! Runs the preprocessor over the include tree, in order, and cuts the text into chunks.

use std::mem;
use std::sync::mpsc;

use tdreg_source::{FileId, Result, Span};

use super::lexer::{Lexer, Stop};
use super::loader::Loader;
use super::preprocessor::{self, Conditionals};
use super::token::{Kind, Text, Token, Tokens};
use crate::limits;

/// Whole statements that can be parsed without knowing any others.
pub(super) enum Chunk<'a> {
    Tokens(Tokens<'a>),
    /// A file that does not need the preprocessor.
    File(Text<'a>),
}

/// Sends each chunk with its place among all.
pub(super) struct Reader<'l, 'a> {
    loader: &'l mut Loader<'a>,
    chunks: mpsc::Sender<(usize, Chunk<'a>)>,
    sent: usize,
    open: Vec<FileId>,
    pending: Tokens<'a>,
    /// How many of the pending tokens have had their braces counted, and how many stay open.
    braces: (usize, isize),
}

impl<'l, 'a> Reader<'l, 'a> {
    pub fn new(loader: &'l mut Loader<'a>, chunks: mpsc::Sender<(usize, Chunk<'a>)>) -> Self {
        Self { loader, chunks, sent: 0, open: vec![], pending: Tokens::default(), braces: (0, 0) }
    }

    pub fn read_all(mut self, roots: &[Text<'a>]) -> Result<()> {
        roots.iter().try_for_each(|&root| {
            self.read(root, Span::new(root.id, 0..0))?;
            self.flush();
            Ok(())
        })
    }

    fn read(&mut self, file: Text<'a>, include: Span) -> Result<()> {
        self.loader.admit(file, &self.open).map_err(|error| error.at(include))?;
        if self.between_statements() {
            self.flush();
            if !preprocessor::may_be_needed(file.text) {
                self.send(Chunk::File(file));
                return Ok(());
            }
        }
        self.open.push(file.id);
        self.pending.reserve(file.text.len());
        let (mut lexer, mut conditionals) = (Lexer::starting_at(file, 0), Conditionals::default());
        loop {
            let stop = if conditionals.active() {
                self.pending.breaks.push(self.pending.tokens.len() as u32);
                lexer.run(self.place_of(file, include)?, &mut self.pending.tokens)?
            } else {
                lexer.skip_to_directive()?
            };
            match stop {
                Stop::End => break,
                Stop::Directive(directive, span) => {
                    conditionals.obey((directive, span), &mut lexer, &mut self.loader.macros)?;
                }
                Stop::Include => {
                    let (name, span) = lexer.included_name()?;
                    let included = self.loader.find(&name, Some(span)).map_err(|e| e.at(span))?;
                    self.read(included, span)?;
                }
            }
        }
        self.open.pop();
        conditionals.end_of_file()
    }

    /// The number that the pending tokens know `file` by.
    fn place_of(&mut self, file: Text<'a>, include: Span) -> Result<u16> {
        let files = &mut self.pending.files;
        if files.last().is_none_or(|last| last.id != file.id) {
            files.push(file);
        }
        let too_many = |_| limits::exceeded("the number of includes in a statement", u16::MAX / 2);
        u16::try_from(files.len() - 1).map_err(too_many).map_err(|error| error.at(include))
    }

    fn between_statements(&mut self) -> bool {
        let (counted, open) = &mut self.braces;
        let tokens = &self.pending.tokens;
        for token in &tokens[mem::replace(counted, tokens.len())..] {
            *open += isize::from(token.kind == Kind::OpenBrace);
            *open -= isize::from(token.kind == Kind::CloseBrace);
        }
        let ends = |last: &Token| matches!(last.kind, Kind::Semicolon | Kind::CloseBrace);
        *open == 0 && tokens.last().is_none_or(ends)
    }

    fn flush(&mut self) {
        self.braces = (0, 0);
        let tokens = mem::take(&mut self.pending);
        if !tokens.tokens.is_empty() {
            self.send(Chunk::Tokens(tokens));
        }
    }

    fn send(&mut self, chunk: Chunk<'a>) {
        // The queue outlives the reader, so this cannot fail.
        _ = self.chunks.send((self.sent, chunk));
        self.sent += 1;
    }
}
