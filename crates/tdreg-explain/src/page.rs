//! How an answer is laid out.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use tdreg_source::{Color, printable};

use crate::Detail;

/// The column at which lists wrap.
const WIDTH: usize = 100;
/// In a brief answer, a list of more lines than this is cut to half as many.
const MOST_LINES: usize = 10;
const TITLE: Style = Style::new().bold();
const LABEL: Style = AnsiColor::Cyan.on_default();

/// An answer: a title, and labelled rows under it.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    rows: Vec<(String, Cell)>,
    detail: Detail,
}

#[derive(Clone, Debug)]
enum Cell {
    /// Lines that stand as they are.
    Lines(Vec<String>),
    /// Items that are wrapped, each with the number of things that it stands for.
    List(Vec<(String, usize)>),
}

impl Page {
    /// The page as text.
    pub fn render(&self, color: Color) -> String {
        let (title, label) = match color {
            Color::Always => (TITLE, LABEL),
            Color::Never => (Style::new(), Style::new()),
        };
        let margin = self.rows.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
        let mut text = format!("{title}{}{title:#}\n", printable(&self.title));
        for (name, cell) in &self.rows {
            let lines = match cell {
                Cell::Lines(lines) => lines,
                Cell::List(items) => &self.wrap(items, WIDTH.saturating_sub(margin + 4)),
            };
            let names = [printable(name)].into_iter().chain(std::iter::repeat(String::new()));
            for (name, line) in names.zip(lines) {
                let line = printable(line.trim_end());
                writeln!(text, "  {label}{name:margin$}{label:#}  {line}").expect("a string grows");
            }
        }
        text
    }

    pub(crate) fn new(title: String, detail: Detail) -> Self {
        Self { title, rows: Vec::new(), detail }
    }

    /// Adds a row of one line.
    pub(crate) fn text(&mut self, label: impl Into<String>, text: impl ToString) {
        self.lines(label, [text.to_string()]);
    }

    /// Adds a row with these lines, if there are any.
    pub(crate) fn lines(
        &mut self,
        label: impl Into<String>,
        lines: impl IntoIterator<Item = String>,
    ) {
        let lines = Vec::from_iter(lines);
        if !lines.is_empty() {
            self.rows.push((label.into(), Cell::Lines(lines)));
        }
    }

    /// Adds a row that lists these items, if there are any.
    pub(crate) fn list(
        &mut self,
        label: impl Into<String>,
        items: impl IntoIterator<Item: ToString>,
    ) {
        self.counted(label, items.into_iter().map(|item| (item.to_string(), 1)).collect());
    }

    /// Like [`Self::list`], for items such as ranges that stand for several things each.
    pub(crate) fn counted(&mut self, label: impl Into<String>, items: Vec<(String, usize)>) {
        if !items.is_empty() {
            self.rows.push((label.into(), Cell::List(items)));
        }
    }

    fn wrap(&self, items: &[(String, usize)], room: usize) -> Vec<String> {
        let mut lines: Vec<(String, usize)> = Vec::new();
        for (position, (item, count)) in items.iter().enumerate() {
            let item = if position + 1 == items.len() { item.clone() } else { format!("{item}, ") };
            match lines.last_mut() {
                Some((line, total)) if width(line) + width(item.trim_end()) <= room => {
                    *line += &item;
                    *total += count;
                }
                _ => lines.push((item, *count)),
            }
        }
        if self.detail == Detail::Brief && lines.len() > MOST_LINES {
            let rest = lines.drain(MOST_LINES / 2..).map(|(_, count)| count).sum();
            lines.push((format!("and {rest} more"), rest));
        }
        lines.into_iter().map(|(line, _)| line).collect()
    }
}

/// Rows of cells as lines, with each column but the last padded to its widest cell.
pub(crate) fn align<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(widest);
    let pad = |(cell, room): (&String, usize)| cell.clone() + &" ".repeat(room - width(cell) + 2);
    rows.iter().map(|row| row.iter().zip(widths).map(pad).collect()).collect()
}

fn width(text: &str) -> usize {
    text.chars().count()
}
