//! Cuts a body into statements, which needs no tables.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3};
use tdreg_source::FileId;

use crate::cursor::Cursor;
use crate::{keywords, yaml};

/// One line of a body without its comment, or a part of a line that has a label or a brace.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Statement {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Label,
    Successors,
    LiveIns,
    /// An instruction whose opcode lies at these offsets. It is empty if none was found.
    Inst {
        opcode: (u32, u32),
    },
    OpenBundle,
    CloseBundle,
}

impl Statement {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Where its opcode is, if it is an instruction.
    pub fn opcode(self) -> Option<Range<usize>> {
        match self.kind {
            Kind::Inst { opcode: (start, end) } => Some(start as usize..end as usize),
            _ => None,
        }
    }
}

/// The statements in `body`.
pub(crate) fn split(file: FileId, source: &str, body: Range<usize>) -> Vec<Statement> {
    let mut statements = Vec::new();
    for line in yaml::lines(source, body) {
        let mut cursor = Cursor::new(file, source, line);
        while !matches!(cursor.peek(), None | Some(b';' | b'#')) {
            let start = cursor.at;
            let length = length_of_first(cursor.rest());
            let kind = classify(Cursor::new(file, source, start..start + length));
            statements.push(Statement { kind, start: start as u32, end: (start + length) as u32 });
            cursor.advance(length);
        }
    }
    statements
}

/// The length of the statement that `line` begins with.
fn length_of_first(line: &[u8]) -> usize {
    if matches!(line[0], b'{' | b'}') {
        return 1;
    }
    let end = if line.starts_with(b"bb.") { b':' } else { b'{' };
    let mut at = 0;
    while let Some(skipped) = memchr3(b';', end, b'"', &line[at..]) {
        at += skipped;
        match line[at] {
            b'"' => at += memchr(b'"', &line[at + 1..]).map_or(1, |length| length + 2),
            b':' => return at + 1,
            // An IR constant in a memory operand may spell out a structure.
            b'{' if memchr_iter(b'`', &line[..at]).count() % 2 == 1 => {
                at += memchr(b'`', &line[at..]).unwrap_or(1);
            }
            _ => return line[..at].trim_ascii_end().len().max(1),
        }
    }
    line.len()
}

fn classify(mut cursor: Cursor) -> Kind {
    match cursor.rest() {
        b"{" => return Kind::OpenBundle,
        b"}" => return Kind::CloseBundle,
        [b'b', b'b', b'.', ..] => return Kind::Label,
        [b'%' | b'$', ..] => skip_results(&mut cursor),
        _ => match cursor.peek_name() {
            "successors" => return Kind::Successors,
            "liveins" => return Kind::LiveIns,
            word if word == "_" || keywords::register_flags(word).is_some() => {
                skip_results(&mut cursor);
            }
            _ => {}
        },
    }
    loop {
        let start = cursor.at;
        let word = cursor.name();
        if !keywords::is_instruction_flag(word) {
            return Kind::Inst { opcode: (start as u32, (start + word.len()) as u32) };
        }
    }
}

fn skip_results(cursor: &mut Cursor) {
    let rest = cursor.rest();
    cursor.advance(memchr(b'=', rest).map_or(rest.len(), |at| at + 1));
}
