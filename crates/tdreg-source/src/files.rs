//! Where text comes from.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The largest file that is read. It keeps a device or an endless pipe from filling memory.
const FILE_BYTES: u64 = 256 << 20;

/// A tree of files: the disk, a git revision, or either with a patch applied.
pub trait FileSystem: Sync {
    /// The text of the file at `path`. A file that is not there gives [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<String>;
}

/// The machine's own files.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let file = fs::File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(FILE_BYTES) as usize + 1);
        if file.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
            let message = format!("it is over the limit of {FILE_BYTES} bytes");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(decode(bytes))
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct Memory(HashMap<PathBuf, String>);

impl Memory {
    /// Adds a file.
    #[must_use]
    pub fn with(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }
}

impl FileSystem for Memory {
    fn read(&self, path: &Path) -> io::Result<String> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// Turns a file's bytes into text. A byte-order mark is honoured and dropped, and bytes that are
/// not UTF-8 become U+FFFD. Line ends stay as they are.
pub fn decode(bytes: Vec<u8>) -> String {
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn decodes_to_the_last_byte() {
        assert_eq!(decode(b"\xef\xbb\xbfa".into()), "a");
        assert_eq!(decode(b"\xff\xfea\0".into()), "a");
        assert_eq!(decode(b"2\xcb".into()), "2\u{fffd}");
        assert_eq!(decode(b"a\xe9b\xe2\x82".into()), "a\u{fffd}b\u{fffd}");
    }
}
