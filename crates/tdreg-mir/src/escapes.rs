//! The bytes that a name stands for. The IR and the YAML spell one name in different ways.

/// What stands between the quotes of an IR name, where `\` and two digits give a byte.
pub(crate) fn in_ir(quoted: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), quoted);
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (byte, after) = match hexadecimal(escape, 2) {
            Some((number, after)) => (number as u8, after),
            None => (b'\\', escape.strip_prefix('\\').unwrap_or(escape)),
        };
        bytes.push(byte);
        rest = after;
    }
    [&bytes, rest.as_bytes()].concat()
}

/// The quoted YAML scalar that `text` begins with, if it does.
pub(crate) fn in_yaml(text: &str) -> Option<String> {
    let quote = text.chars().next().filter(|first| matches!(first, '\'' | '"'))?;
    let (mut scalar, mut rest) = (String::new(), text[1..].chars());
    loop {
        scalar.push(match (quote, rest.next()?) {
            ('\'', '\'') if rest.as_str().starts_with('\'') => rest.next()?,
            ('"', '\\') => match rest.next()? {
                letter @ ('x' | 'u' | 'U') => {
                    let digits = [2, 4, 8]["xuU".find(letter)?];
                    let (number, after) = hexadecimal(rest.as_str(), digits)?;
                    rest = after.chars();
                    char::from_u32(number)?
                }
                letter => "0abtnvfreN_LP".find(letter).map_or(letter, |position| NAMED[position]),
            },
            (_, last) if last == quote => return Some(scalar),
            (_, plain) => plain,
        });
    }
}

const NAMED: [char; 13] = [
    '\0', '\x07', '\x08', '\t', '\n', '\x0b', '\x0c', '\r', '\x1b', '\u{85}', '\u{a0}', '\u{2028}',
    '\u{2029}',
];

fn hexadecimal(text: &str, digits: usize) -> Option<(u32, &str)> {
    let (number, rest) = text.split_at_checked(digits)?;
    Some((u32::from_str_radix(number, 16).ok()?, rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_spellings_of_a_name_agree() {
        let names = [
            (r"\01f", r#""\x01f""#),
            (r"caf\C3\A9", "\"café\""),
            ("a'b", "'a''b' # comment"),
            (r"a\22\\\09", r#""a\"\\\t""#),
        ];
        for (ir, yaml) in names {
            assert_eq!(super::in_ir(ir), super::in_yaml(yaml).unwrap().as_bytes(), "{ir}");
        }
    }
}
