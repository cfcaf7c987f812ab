//! The language, through the crate's public interface.

mod demand;
mod errors;
mod files;
#[cfg(feature = "json")]
mod json;
mod limits;
mod operators;
mod statements;

use tdreg_source::{Diagnostic, Memory, Result, Sources};
use tdreg_tablegen::{Input, Records, Value, evaluate};

const MAIN: &str = "main.td";

fn run<T: Send>(
    files: &Memory,
    read: impl for<'a> FnOnce(&'a Records<'a>) -> Result<T> + Send,
) -> (Result<T>, Sources) {
    let mut sources = Sources::default();
    (evaluate(&Input { file: MAIN.into(), ..Input::default() }, files, &mut sources, read), sources)
}

#[track_caller]
fn read<T: Send>(text: &str, read: impl for<'a> FnOnce(&'a Records<'a>) -> Result<T> + Send) -> T {
    match run(&Memory::default().with(MAIN, text), read) {
        (Ok(value), _) => value,
        (Err(error), sources) => panic!("{}", error.one_line(&sources)),
    }
}

/// Checks that `text` has no error, and that each `Record.field` prints as given.
#[track_caller]
fn check(text: &str, expected: &[(&str, &str)]) {
    let found = read(text, |records| {
        let fields = expected.iter().map(|&(path, _)| {
            let (name, field) = path.split_once('.').unwrap();
            let record = records.get(name)?.unwrap_or_else(|| panic!("there is no `{name}`"));
            Ok((path, record.get::<Value<'_>>(field)?.to_string()))
        });
        let fields = fields.collect::<Result<Vec<_>>>()?;
        records.evaluate_all().map(|()| fields)
    });
    assert_eq!(Vec::from_iter(found.iter().map(|(path, value)| (*path, value.as_str()))), expected);
}

/// The names of the records of `class`.
#[track_caller]
fn names(text: &str, class: &str) -> Vec<String> {
    read(text, |records| Ok(records.instances(class)?.iter().map(ToString::to_string).collect()))
}

#[track_caller]
fn failure(text: &str) -> (Diagnostic, Sources) {
    let (result, sources) =
        run(&Memory::default().with(MAIN, text), |records| records.evaluate_all());
    (result.expect_err("the text has an error"), sources)
}

/// Checks that `text` fails with a message that has `message` in it, at the text `token`.
#[track_caller]
fn check_error(text: &str, token: &str, message: &str) {
    let (error, sources) = failure(text);
    assert!(error.message.contains(message), "{}", error.message);
    assert_eq!(sources.text(error.span.unwrap()), token, "{}", error.message);
}
