//! What `show` and `graph` share: from a file and some names to an explainer and its subjects.

use std::path::PathBuf;

use tdreg_explain::{Detail, Explainer, Subject};
use tdreg_source::{Diagnostic, Result, Severity};
use tdreg_tables::Flat;

use crate::args::Reading;
use crate::context::Context;

/// The description that is asked about.
#[derive(clap::Args)]
pub struct Question {
    /// The description's top-level file
    #[arg(value_name = "FILE.td")]
    file: PathBuf,

    /// Draw sizes and bit positions as they are in this hardware mode
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
}

impl Question {
    /// Compiles the description and looks up `names` in it.
    pub fn ask<'n>(
        &self,
        reading: &Reading,
        names: impl IntoIterator<Item = &'n String>,
        detail: Detail,
        cx: &mut Context,
    ) -> Result<(Explainer<'static>, Vec<Subject>)> {
        let model = cx.compile(&reading.options(&self.file))?;
        let (flat, sources) = Box::leak(Box::new((Flat::new(&model.tables), cx.sources.clone())));
        let mut explainer = Explainer::new(model, flat, sources, detail);
        if let Some(mode) = &self.mode {
            explainer.set_mode(mode)?;
        }
        let subjects =
            names.into_iter().map(|name| find(&explainer, name, cx)).collect::<Result<_>>()?;
        Ok((explainer, subjects))
    }
}

/// What `name` most likely means, with a note if it could mean something else.
fn find(explainer: &Explainer, name: &str, cx: &Context) -> Result<Subject> {
    const MOST_NAMED: usize = 5;
    let found = explainer.find(name)?;
    if !found.others.is_empty() {
        let others: Vec<_> =
            found.others.iter().take(MOST_NAMED).map(|&it| explainer.name(it)).collect();
        let rest = if found.others.len() > MOST_NAMED { " and others" } else { "" };
        let message = format!("`{name}` also fits `{}`{rest}", others.join("`, `"));
        cx.report([&Diagnostic::new(Severity::Note, "ambiguous-name", message)])?;
    }
    Ok(found.subject)
}
