//! A report for a pull-request comment.

use super::Detail;
use super::line::{Folding, Line, Token};
use crate::Report;

/// What one collapsed part may take. GitHub refuses a comment of more than 65,536 characters.
const COLLAPSED_BYTES: usize = 10_000;

impl Report<'_> {
    /// The report as GitHub-flavoured Markdown. Each folded part is followed by a collapsed one
    /// with the rest, which `detail` unfolds or keeps to the size of a comment.
    pub fn markdown(&self, detail: Detail) -> String {
        let (folding, budget) = match detail {
            Detail::Folded => (Folding::Ranges, COLLAPSED_BYTES),
            Detail::Unfolded => (Folding::None, usize::MAX),
        };
        let mut text = format!("### {}\n", self.headline().markdown());
        for (block, full) in self.blocks(Folding::Count).iter().zip(self.blocks(folding)) {
            if !block.lines.is_empty() {
                text += &format!("\n**{}**\n\n{}", block.title, bullets(&block.lines, usize::MAX));
            }
            if full.lines != block.lines {
                let full = bullets(&full.lines, budget);
                text += &format!("\n<details><summary>In full</summary>\n\n{full}\n</details>\n");
            }
        }
        text
    }
}

/// A list of those of `lines` that fit in `budget` bytes.
fn bullets(lines: &[Line], budget: usize) -> String {
    let mut text = String::new();
    let mut left_out = 0;
    for line in lines {
        let bullet = format!("- {}\n", line.markdown());
        if text.len() + bullet.len() <= budget {
            text += &bullet;
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        text += &format!("- and {left_out} more, which `--unfold` shows\n");
    }
    text
}

impl Line {
    fn markdown(&self) -> String {
        let token = |token: &Token| match token {
            Token::Words(words) => words.clone(),
            Token::Place(text) | Token::Name(_, text) => code_span(text),
        };
        self.0.iter().map(token).collect()
    }
}

/// `text` between more backticks than it holds in a row, so that nothing in it is markup.
fn code_span(text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest + 1);
    let padding = if longest > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
