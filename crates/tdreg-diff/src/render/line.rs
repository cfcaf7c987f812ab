//! One line of a report, with its lists folded to fit.

use tdreg_source::printable;

use super::Detail;
use crate::report::{Forms, Impact, Phrase, Piece, Statement, Tone};

/// How many characters of a list are shown before the rest is counted.
const LIST_WIDTH: usize = 64;
/// A longer name, such as a wide tuple's or an inferred class's, loses its middle.
const NAME_WIDTH: usize = 96;

/// How much of a list is shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Folding {
    /// The first ranges, and a count.
    Count,
    /// Every name, in ranges.
    Ranges,
    /// Every name.
    None,
}

impl From<Detail> for Folding {
    fn from(detail: Detail) -> Self {
        match detail {
            Detail::Folded => Self::Count,
            Detail::Unfolded => Self::None,
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Line(pub Vec<Token>);

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// Our own words.
    Words(String),
    /// A file and its lines.
    Place(String),
    /// Text from the description, without control characters.
    Name(Tone, String),
}

impl Line {
    pub fn words(mut self, words: impl Into<String>) -> Self {
        self.0.push(Token::Words(words.into()));
        self
    }

    pub fn name(mut self, tone: Tone, name: &str) -> Self {
        self.0.push(Token::Name(tone, printable(name)));
        self
    }

    pub fn place(mut self, place: &str) -> Self {
        self.0.push(Token::Place(printable(place)));
        self.words(": ")
    }

    pub fn statement(self, statement: &Statement, folding: Folding) -> Self {
        let Statement { topic, names, predicate, .. } = statement;
        self.subject(topic.noun.forms(), names, folding).phrase(predicate, names.len(), folding)
    }

    /// "class A ", "classes A, B, C ", or the noun alone if there are no names.
    pub fn subject(self, noun: Forms, names: &[impl AsRef<str>], folding: Folding) -> Self {
        let line = match names.len() {
            0 => return self.words(noun.0).words(" "),
            count => self.words(noun.of(count)).words(" "),
        };
        line.list(Tone::Neutral, names, folding).words(" ")
    }

    /// `phrase`, said of `count` things.
    pub fn phrase(self, phrase: &Phrase, count: usize, folding: Folding) -> Self {
        phrase.0.iter().fold(self, |line, piece| match piece {
            Piece::Words(words) => line.words(words),
            Piece::Verb(forms) => line.words(forms.of(count.max(1))),
            Piece::Names(tone, names) => line.list(*tone, names, folding),
        })
    }

    pub fn impact(mut self, impact: &Impact, folding: Folding) -> Self {
        let shown = if folding == Folding::Count { 1 } else { impact.operands.len() };
        for (at, operand) in impact.operands[..shown].iter().enumerate() {
            let separator = if at == 0 { "" } else { ", " };
            self = self.words(format!("{separator}operand {} of ", operand.position));
            self = self.name(Tone::Neutral, operand.instruction);
        }
        if let more @ 1.. = impact.operands.len() - shown {
            self = self.words(format!(" and {more} {}", Forms("other", "others").of(more)));
        }
        let verb = match impact.tone {
            Tone::Lost => Forms(" no longer accepts ", " no longer accept "),
            _ => Forms(" now accepts ", " now accept "),
        };
        self.words(verb.of(shown)).list(impact.tone, &impact.registers, folding)
    }

    fn list(mut self, tone: Tone, names: &[impl AsRef<str>], folding: Folding) -> Self {
        let all = names.iter().map(AsRef::as_ref);
        let items: Vec<_> = match folding {
            Folding::None => all.map(|name| (name.to_owned(), 1)).collect(),
            _ => tdreg_tables::fold(all).iter().map(|run| (run.to_string(), run.count)).collect(),
        };
        let (mut width, mut left) = (0, names.len());
        for (at, (item, count)) in items.iter().enumerate() {
            let item = if folding == Folding::Count { &shorten(item) } else { item };
            // The last item is shorter than saying that there is one more, or not much longer.
            let is_last = at + 1 == items.len() && width <= LIST_WIDTH;
            width += item.len() + ", ".len();
            if folding == Folding::Count && at > 0 && width > LIST_WIDTH && !is_last {
                return self.words(format!(" and {left} more"));
            }
            self = self.words(if at == 0 { "" } else { ", " }).name(tone, item);
            left -= count;
        }
        self
    }
}

fn shorten(name: &str) -> String {
    if name.len() <= NAME_WIDTH {
        return name.to_owned();
    }
    let head = name.floor_char_boundary(NAME_WIDTH / 2);
    let tail = name.ceil_char_boundary(name.len() - NAME_WIDTH / 2);
    format!("{}\u{2026}{}", &name[..head], &name[tail..])
}
