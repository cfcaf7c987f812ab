//! Makes a description smaller while it keeps some property.

use std::ops::Range;

/// Removes lines, fields and operands from `text` for as long as `keeps` holds of the result.
///
/// Each statement must be on a line of its own.
///
/// ```
/// let text = "def A;\ndef B { let X = 1; let Y = (add P, Q, R); }\n";
/// let small = tdreg_conform::shrink::shrink(text, |text| text.contains('R'));
/// assert_eq!(small, "def B { let Y = (add P, R); }\n");
/// ```
pub fn shrink(text: &str, mut keeps: impl FnMut(&str) -> bool) -> String {
    let mut text = text.to_owned();
    loop {
        let before = text.len();
        for pieces in [lines, fields, operands] {
            // From the end, so that uses go before definitions and earlier ranges stay valid.
            let mut untouched = text.len();
            for piece in pieces(&text).into_iter().rev() {
                if piece.end <= untouched {
                    let smaller = [&text[..piece.start], &text[piece.end..]].concat();
                    if keeps(&smaller) {
                        (text, untouched) = (smaller, piece.start);
                    }
                }
            }
        }
        if text.len() == before {
            return text;
        }
    }
}

fn lines(text: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let next = |line: &str| {
        end += line.len();
        end - line.len()..end
    };
    text.split_inclusive('\n').map(next).collect()
}

/// Each `let X = ...;` with the space before it.
fn fields(text: &str) -> Vec<Range<usize>> {
    let field = |(start, _)| Some(start..start + text[start..].find("; ")? + 1);
    text.match_indices(" let ").filter_map(field).collect()
}

/// Each item of a list or dag but the first, with the comma before it.
fn operands(text: &str) -> Vec<Range<usize>> {
    let operand = |(start, _)| {
        let mut depth = 0;
        let ends = |c| {
            match c {
                '(' | '[' | '<' => depth += 1,
                ')' | ']' | '>' => depth -= 1,
                _ => {}
            }
            depth < 0 || depth == 0 && matches!(c, ',' | ';' | '{')
        };
        Some(start..start + 1 + text[start + 1..].find(ends)?)
    };
    text.match_indices(',').filter_map(operand).collect()
}
