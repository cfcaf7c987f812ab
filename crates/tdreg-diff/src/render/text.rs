//! A report for a terminal.

use anstyle::{AnsiColor, Style};
use tdreg_source::Color;

use super::Detail;
use super::line::{Line, Token};
use crate::Report;
use crate::report::Tone;

const TITLE: Style = Style::new().bold();

impl Report<'_> {
    /// The report as lines of text.
    pub fn text(&self, detail: Detail, color: Color) -> String {
        let mut text = self.headline().text(color) + "\n";
        for block in self.blocks(detail.into()).iter().filter(|block| !block.lines.is_empty()) {
            text += &format!("\n{}\n", paint(block.title, TITLE, color));
            text.extend(block.lines.iter().map(|line| format!("  {}\n", line.text(color))));
        }
        text
    }
}

impl Line {
    pub(super) fn text(&self, color: Color) -> String {
        let token = |token: &Token| match token {
            Token::Words(words) => words.clone(),
            Token::Place(place) => paint(place, AnsiColor::Cyan.on_default(), color),
            Token::Name(Tone::Lost, name) => paint(name, AnsiColor::Red.on_default(), color),
            Token::Name(Tone::Gained, name) => paint(name, AnsiColor::Green.on_default(), color),
            Token::Name(Tone::Neutral, name) => paint(name, Style::new().bold(), color),
        };
        self.0.iter().map(token).collect()
    }
}

fn paint(text: &str, style: Style, color: Color) -> String {
    match color {
        Color::Always => format!("{style}{text}{style:#}"),
        Color::Never => text.to_owned(),
    }
}
