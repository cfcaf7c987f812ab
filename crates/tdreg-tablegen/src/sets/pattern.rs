//! The name patterns of `sequence`.

/// A name with at most one number in it, written as for `printf`.
pub(super) struct Pattern<'a> {
    prefix: &'a str,
    number: Option<Number>,
    suffix: &'a str,
}

#[derive(Clone, Copy)]
struct Number {
    /// The number is padded with zeros to this many digits.
    width: u8,
    radix: Radix,
}

#[derive(Clone, Copy)]
enum Radix {
    Octal,
    Decimal,
    LowerHex,
    UpperHex,
}

impl<'a> Pattern<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let Some((prefix, rest)) = text.split_once('%') else {
            return Some(Self { prefix: text, number: None, suffix: "" });
        };
        let (width, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let width = if width.starts_with('0') { width.parse().ok()? } else { 0 };
        let (letter, suffix) = rest.split_at_checked(1)?;
        let radix = match letter {
            "o" => Radix::Octal,
            "u" | "d" | "i" => Radix::Decimal,
            "x" => Radix::LowerHex,
            "X" => Radix::UpperHex,
            _ => return None,
        };
        Some(Self { prefix, number: Some(Number { width, radix }), suffix })
    }

    pub(super) fn name(&self, n: i64) -> String {
        let Self { prefix, number, suffix } = *self;
        let Some(Number { width, radix }) = number else { return prefix.to_owned() };
        let width = usize::from(width);
        match radix {
            Radix::Octal => format!("{prefix}{n:0width$o}{suffix}"),
            Radix::Decimal => format!("{prefix}{n:0width$}{suffix}"),
            Radix::LowerHex => format!("{prefix}{n:0width$x}{suffix}"),
            Radix::UpperHex => format!("{prefix}{n:0width$X}{suffix}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn patterns_format_as_printf_does() {
        let name = |pattern| Pattern::parse(pattern).map(|pattern| pattern.name(10));
        assert_eq!(name("R%u_HI").as_deref(), Some("R10_HI"));
        assert_eq!(name("R%03d").as_deref(), Some("R010"));
        assert_eq!(name("R%X").as_deref(), Some("RA"));
        assert_eq!(name("R%s"), None);
        assert_eq!(name("R%"), None);
    }
}
