//! Finds and reads a description's files, and has them parsed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::{mem, thread};

use bumpalo::Bump;
use rustc_hash::FxHashMap;
use tdreg_source::{Diagnostic, FileId, FileSystem, Result, Sources, Span};
use typed_arena::Arena;

use super::ast::Statement;
use super::lexer::{Lexer, Stop};
use super::parser::parse;
use super::preprocessor::{self, Conditionals, Macros};
use super::token::{Kind, Text, Token, Tokens};
use crate::{Input, limits};

/// The reading thread keeps about this many parsers busy.
const MOST_THREADS: usize = 4;

/// What syntax trees borrow from.
#[derive(Default)]
pub(crate) struct Storage {
    texts: Arena<Arc<String>>,
    trees: Arena<Bump>,
}

pub(crate) struct Loader<'a> {
    pub input: &'a Input,
    pub files: &'a dyn FileSystem,
    pub sources: &'a mut Sources,
    storage: &'a Storage,
    opened: FxHashMap<(PathBuf, Origin), Text<'a>>,
    macros: Macros,
    includes: usize,
    /// How much source has been read.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    FileSystem,
    BuiltIn,
}

/// Whole statements that can be parsed without knowing any others.
enum Chunk<'a> {
    Tokens(Tokens<'a>),
    /// A file that does not need the preprocessor.
    File(Text<'a>),
}

type Parsed<'a> = (usize, Result<&'a [Statement<'a>]>);

impl<'a> Loader<'a> {
    pub fn new(
        input: &'a Input,
        files: &'a dyn FileSystem,
        sources: &'a mut Sources,
        storage: &'a Storage,
    ) -> Result<Self> {
        let (macros, opened) = (Macros::new(&input.defines)?, FxHashMap::default());
        Ok(Self { input, files, sources, storage, opened, macros, includes: 0, bytes: 0 })
    }

    /// The statements of the main file, then those of the files that go with it.
    pub fn load_input(&mut self) -> Result<Vec<&'a [Statement<'a>]>> {
        let roots = std::iter::once(&self.input.file).chain(&self.input.with).map(|path| {
            let missing = || unreadable(path, "there is no such file");
            self.open(path, Origin::FileSystem, None)?.ok_or_else(missing)
        });
        let roots = roots.collect::<Result<Vec<_>>>()?;
        self.load(&roots, tdreg_threads::cores().min(MOST_THREADS))
    }

    /// The statements of the file that `include "name"` would read at the end of the main file.
    pub fn load_include(&mut self, name: &str) -> Result<Vec<&'a [Statement<'a>]>> {
        let file = self.find(name, None)?;
        self.load(&[file], 1)
    }

    fn load(&mut self, roots: &[Text<'a>], threads: usize) -> Result<Vec<&'a [Statement<'a>]>> {
        let (chunks, queue) = mpsc::channel();
        let queue = &Mutex::new(queue);
        let trees = &self.storage.trees;
        let (read, mut parsed) = thread::scope(|scope| {
            let parsers = (1..threads).filter_map(|_| {
                let tree = trees.alloc(Bump::new());
                tdreg_threads::spawn(scope, move || parse_queue(queue, tree)).ok()
            });
            let parsers: Vec<_> = parsers.collect();
            let read = Reader::new(self, chunks).read_all(roots);
            let mut parsed = parse_queue(queue, trees.alloc(Bump::new()));
            parsed.extend(parsers.into_iter().flat_map(tdreg_threads::join));
            (read, parsed)
        });
        parsed.sort_unstable_by_key(|&(place, _)| place);
        // Whatever was sent to a parser comes before the point where reading failed.
        let statements = parsed.into_iter().map(|(_, chunk)| chunk).collect::<Result<_>>()?;
        read.map(|()| statements)
    }

    fn find(&mut self, name: &str, include: Option<Span>) -> Result<Text<'a>> {
        let input = self.input;
        let beside = |file: &Path| file.parent().map(Path::to_owned);
        let includer = include.map(|span| &self.sources[span.file]);
        let folders: Vec<PathBuf> = if includer.is_some_and(|file| file.built_in) {
            Vec::new()
        } else {
            (std::iter::once(PathBuf::new()).chain(input.include_dirs.iter().cloned()))
                .chain(includer.and_then(|file| beside(&file.path)))
                .chain(beside(&input.file))
                .chain(input.fallback_dirs.iter().cloned())
                .collect()
        };
        let on_disk = folders.iter().map(|folder| (folder.join(name), Origin::FileSystem));
        for (path, origin) in on_disk.chain([(name.into(), Origin::BuiltIn)]) {
            if let Some(file) = self.open(&path, origin, include)? {
                return Ok(file);
            }
        }
        let error = Diagnostic::error("include-not-found", format!("cannot find `{name}`"));
        let mut searched = indexmap::IndexSet::new();
        searched.extend(folders.iter().map(|folder| folder.join(".").display().to_string()));
        Err(error.suggest(name, input.built_in.iter().map(|&(name, _)| name)).help(format!(
            "looked in {}; add a folder with -I",
            Vec::from_iter(searched).join(", ")
        )))
    }

    fn open(
        &mut self,
        path: &Path,
        origin: Origin,
        from: Option<Span>,
    ) -> Result<Option<Text<'a>>> {
        let key = (path.to_owned(), origin);
        if let Some(&file) = self.opened.get(&key) {
            return Ok(Some(file));
        }
        let text = match origin {
            Origin::BuiltIn => {
                let found = self.input.built_in.iter().find(|(name, _)| Path::new(name) == path);
                found.map(|&(_, text)| text.to_owned())
            }
            Origin::FileSystem => match self.files.read(path) {
                Ok(text) => Some(text),
                Err(error) if is_absent(error.kind()) => None,
                Err(error) => return Err(unreadable(path, error)),
            },
        };
        Ok(text.map(|text| {
            let id = self.sources.add(path, text);
            let source = self.sources.file_mut(id);
            (source.included_from, source.built_in) = (from, origin == Origin::BuiltIn);
            let file = Text { id, text: self.storage.texts.alloc(source.text.clone()) };
            self.opened.insert(key, file);
            file
        }))
    }

    /// Counts one more reading of `file` against the limits.
    fn admit(&mut self, file: Text<'a>, open: &[FileId]) -> Result<()> {
        self.includes += 1;
        self.bytes += file.text.len();
        if open.len() >= limits::INCLUDE_DEPTH && open.contains(&file.id) {
            let path = self.sources[file.id].path.display();
            Err(Diagnostic::error("include-cycle", format!("`{path}` includes itself without end")))
        } else if open.len() >= limits::INCLUDE_DEPTH {
            Err(limits::exceeded("the depth of includes", limits::INCLUDE_DEPTH))
        } else if self.includes > limits::INCLUDES {
            Err(limits::exceeded("the number of includes", limits::INCLUDES))
        } else if self.bytes > limits::SOURCE_BYTES {
            Err(limits::exceeded("the size of the source in bytes", limits::SOURCE_BYTES))
        } else {
            Ok(())
        }
    }
}

/// Runs the preprocessor over the include tree, in order, and sends chunks to the parsers.
struct Reader<'l, 'a> {
    loader: &'l mut Loader<'a>,
    chunks: mpsc::Sender<(usize, Chunk<'a>)>,
    sent: usize,
    open: Vec<FileId>,
    pending: Tokens<'a>,
    /// How many of the pending tokens have had their braces counted, and how many stay open.
    braces: (usize, isize),
}

impl<'l, 'a> Reader<'l, 'a> {
    fn new(loader: &'l mut Loader<'a>, chunks: mpsc::Sender<(usize, Chunk<'a>)>) -> Self {
        Self { loader, chunks, sent: 0, open: vec![], pending: Tokens::default(), braces: (0, 0) }
    }

    fn read_all(mut self, roots: &[Text<'a>]) -> Result<()> {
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

fn parse_queue<'a>(
    queue: &Mutex<mpsc::Receiver<(usize, Chunk<'a>)>>,
    tree: &'a Bump,
) -> Vec<Parsed<'a>> {
    let mut reused = Tokens::default();
    let mut parse_chunk = |chunk| match chunk {
        Chunk::Tokens(mut tokens) => parse(&mut tokens, tree),
        Chunk::File(file) => {
            reused.fill(Lexer::starting_at(file, 0))?;
            parse(&mut reused, tree)
        }
    };
    let chunks = std::iter::from_fn(|| queue.lock().ok()?.recv().ok());
    chunks.map(|(place, chunk)| (place, parse_chunk(chunk))).collect()
}

fn is_absent(error: ErrorKind) -> bool {
    matches!(error, ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn unreadable(path: &Path, reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Diagnostic::IO, format!("cannot read `{}`: {reason}", path.display()))
}
