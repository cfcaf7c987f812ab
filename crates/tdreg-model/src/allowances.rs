//! Reads the lints that a description allows.

use tdreg_source::Result;
use tdreg_tablegen::{Dag, DagArg, Record};

use crate::Allowance;
use crate::context::Context;

/// Fills the origins' `allowances`.
pub(crate) fn read(cx: &mut Context<'_, '_>) -> Result<()> {
    for record in cx.records.instances("TdregAllowLint")? {
        let subjects = record.get::<&Dag>("Subjects")?.args.iter().map(|arg| subject(record, arg));
        cx.origins.allowances.push(Allowance {
            span: record.span(),
            lint: record.get::<&str>("Lint")?.to_owned(),
            subjects: subjects.collect::<Result<_>>()?,
        });
    }
    Ok(())
}

/// A string can name what has no record, such as a tuple.
fn subject(allowance: Record<'_>, arg: &DagArg<'_>) -> Result<String> {
    let name = arg.value.to::<Record>().map(Record::name).or_else(|| arg.value.to::<&str>());
    name.map(str::to_owned).ok_or_else(|| {
        allowance.error("allow-subject", format!("`{}` is neither a record nor a name", arg.value))
    })
}
