//! Text from a description, made safe for one line of a doc comment.

use std::fmt::{self, Write};

/// Text to show as code.
pub(crate) struct Code<'a>(pub &'a str);

impl fmt::Display for Code<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0;
        if !text.is_empty() && text.bytes().all(|byte| matches!(byte, b' '..=b'_' | b'a'..=b'~')) {
            return write!(f, "`{text}`");
        }
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 1);
        write!(f, "{fence} {} {fence}", text.escape_debug())
    }
}

/// Text to show as prose, somewhere after the start of a line.
pub(crate) struct Prose<'a>(pub &'a str);

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            ',' | '.' | ';' | '\'' | '"' | '(' | ')' | '-' | '/' | '%' | '+' | '=' => {
                f.write_char(c)
            }
            _ if c.is_ascii_punctuation() => write!(f, "\\{c}"),
            _ if c.is_whitespace() => f.write_char(' '),
            _ => write!(f, "{}", c.escape_debug()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Code, Prose};

    #[test]
    fn code_cannot_leave_its_span_or_its_line() {
        assert_eq!(Code("s[0:1]").to_string(), "`s[0:1]`");
        assert_eq!(Code("a``b\n").to_string(), r"``` a``b\n ```");
        assert_eq!(Code("\u{202e}").to_string(), r"` \u{202e} `");
    }

    #[test]
    fn prose_is_no_markup() {
        assert_eq!(Prose("see [x], <b>\r\n```").to_string(), r"see \[x\], \<b\>  \`\`\`");
    }
}
