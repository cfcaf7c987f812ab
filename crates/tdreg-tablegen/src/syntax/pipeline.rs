//! Has chunks parsed on several threads, and hands on their statements in order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use bumpalo::Bump;
use tdreg_source::Result;

use super::ast::Statement;
use super::lexer::Lexer;
use super::loader::Loader;
use super::parser::parse;
use super::reader::{Chunk, Reader};
use super::token::{Text, Tokens};

/// Reads `roots` on up to `threads` threads, and gives `accept` all their statements. It is first
/// called once every file is open, so it may use the loader.
pub(crate) fn load<'a>(
    loader: &RefCell<Loader<'a>>,
    roots: &[Text<'a>],
    threads: usize,
    mut accept: impl FnMut(&'a [Statement<'a>]) -> Result<()>,
) -> Result<()> {
    let (chunks, queue) = mpsc::channel();
    let (queue, storage) = (&Mutex::new(queue), loader.borrow().storage);
    let trees = &storage.trees;
    thread::scope(|scope| {
        let (results, from_others) = mpsc::channel();
        for results in iter::repeat_n(results, threads - 1) {
            let tree = trees.alloc(Bump::new());
            // This thread parses whatever no other does.
            _ = tdreg_threads::spawn(scope, move || {
                parse_queue(queue, tree).try_for_each(|parsed| results.send(parsed).ok())
            });
        }
        let read = Reader::new(&mut loader.borrow_mut(), chunks).read_all(roots);

        let mut own = parse_queue(queue, trees.alloc(Bump::new()));
        let mut next = || from_others.try_recv().ok().or_else(|| own.next());
        let (mut early, mut accepted) = (BTreeMap::new(), 0);
        while let Some((place, parsed)) = next().or_else(|| from_others.recv().ok()) {
            early.insert(place, parsed);
            while let Some(parsed) = early.remove(&accepted) {
                accept(parsed?)?;
                accepted += 1;
            }
        }
        // Every chunk comes before the point where reading failed.
        read
    })
}

fn parse_queue<'a>(
    queue: &Mutex<mpsc::Receiver<(usize, Chunk<'a>)>>,
    tree: &'a Bump,
) -> impl Iterator<Item = (usize, Result<&'a [Statement<'a>]>)> {
    let mut reused = Tokens::default();
    let mut parse_chunk = move |chunk| match chunk {
        Chunk::Tokens(mut tokens) => parse(&mut tokens, tree),
        Chunk::File(file) => {
            reused.fill(Lexer::starting_at(file, 0))?;
            parse(&mut reused, tree)
        }
    };
    let chunks = iter::from_fn(|| queue.lock().ok()?.recv().ok());
    chunks.map(move |(place, chunk)| (place, parse_chunk(chunk)))
}
