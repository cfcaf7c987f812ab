//! Bytes as a Rust literal.

const BYTES_PER_LINE: usize = 256;
const LONGEST_ESCAPE: usize = r"\xff".len();

/// A byte string literal over many lines.
pub(crate) struct ByteString {
    pub(crate) text: String,
    /// The number of bytes that it stands for.
    pub(crate) length: usize,
}

impl ByteString {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let escapes: [_; 256] = std::array::from_fn(|byte| escape(byte as u8));
        let mut text = String::with_capacity(bytes.len() * 2);
        text.push_str("b\"");
        let mut line = [0; BYTES_PER_LINE * LONGEST_ESCAPE];
        for chunk in bytes.chunks(BYTES_PER_LINE) {
            let mut end = 0;
            for &byte in chunk {
                // Copying the padding too spares a call and a branch for each byte.
                let ([a, b, c, d], length) = escapes[byte as usize];
                (line[end], line[end + 1], line[end + 2], line[end + 3]) = (a, b, c, d);
                end += length;
            }
            text.push_str("\\\n");
            text.push_str(str::from_utf8(&line[..end]).expect("escapes are ASCII"));
        }
        text.push('"');
        Self { text, length: bytes.len() }
    }
}

/// How the literal spells `byte`, padded, and the length without the padding.
fn escape(byte: u8) -> ([u8; LONGEST_ESCAPE], usize) {
    let spelling = match byte {
        0 => r"\0".to_owned(),
        // Rust skips spaces at the start of a line.
        b' ' => r"\x20".to_owned(),
        _ => byte.escape_ascii().to_string(),
    };
    let mut padded = [0; LONGEST_ESCAPE];
    padded[..spelling.len()].copy_from_slice(spelling.as_bytes());
    (padded, spelling.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_back_as_the_same_bytes() {
        let bytes = Vec::from_iter((0..=u8::MAX).chain(*b" \x001\\\"\r\n"));
        let literal: syn::LitByteStr =
            syn::parse_str(&super::ByteString::new(&bytes).text).unwrap();
        assert_eq!(literal.value(), bytes);
    }
}
