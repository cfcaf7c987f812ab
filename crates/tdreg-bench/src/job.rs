//! One run of one command.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

/// A command line, and the exit status that means success.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    words: Vec<OsString>,
    status: i32,
}

/// What a whole process took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub seconds: f64,
    pub peak_bytes: f64,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self { words: vec![program.as_ref().into()], status: 0 }
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Self {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn option(self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.arg(name).arg(value)
    }

    pub fn expecting(self, status: i32) -> Self {
        Self { status, ..self }
    }

    /// Runs it, and discards its standard output.
    pub fn run(&self) -> Result<Sample> {
        // A pipe that nobody drains would stall a talkative command.
        let mut log = tempfile::tempfile()?;
        let mut command = self.command();
        command.stdout(Stdio::null()).stderr(log.try_clone()?);
        let start = Instant::now();
        let end = command.spawn().map_err(|error| format!("`{self}`: {error}"))?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        let mut complaints = Vec::new();
        log.rewind()?;
        log.take(4000).read_to_end(&mut complaints)?;
        self.check(end.status, &complaints)?;
        Ok(Sample { seconds, peak_bytes: end.rusage.maxrss as f64 })
    }

    /// Runs it for its standard output.
    pub fn output(&self) -> Result<String> {
        let end = self.command().output().map_err(|error| format!("`{self}`: {error}"))?;
        self.check(end.status, &end.stderr)?;
        Ok(String::from_utf8(end.stdout)?)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::null());
        command
    }

    fn check(&self, status: ExitStatus, complaints: &[u8]) -> Result<()> {
        if status.code() == Some(self.status) {
            return Ok(());
        }
        Err(format!("`{self}` ended with {status}\n{}", String::from_utf8_lossy(complaints)).into())
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.join(OsStr::new(" ")).display().fmt(f)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_the_expected_status_gives_a_sample() {
        let job = Job::new("sh").option("-c", "echo broken >&2; exit 1");
        assert!(job.run().unwrap_err().to_string().ends_with("exit status: 1\nbroken\n"));
        assert!(job.expecting(1).run().unwrap().peak_bytes > 0.0);
        assert!(Job::new("true").expecting(1).run().is_err());
    }
}
