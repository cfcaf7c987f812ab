//! Lints: what a register description may say, but probably does not mean.
//!
//! ```
//! use tdreg_model::Options;
//! use tdreg_source::{Memory, Sources};
//!
//! let text = r#"
//!     include "tdreg/Target.td"
//!     def Toy : Target;
//!     def A : Register<"a">;
//!     def All : RegisterClass<"Toy", [i32], 32, (add A)>;
//!     def Others : RegisterClass<"Toy", [i32], 32, (sub All, A)>;
//! "#;
//! let files = Memory::default().with("Toy.td", text);
//! let mut sources = Sources::default();
//! let model = tdreg_model::compile(&Options::new("Toy.td"), &files, &mut sources)?;
//! let warnings = tdreg_lint::warnings(&model, &sources);
//! assert!(warnings.iter().any(|warning| warning.code == "empty-class"));
//! # Ok::<(), tdreg_source::Diagnostic>(())
//! ```

mod classes;
mod context;
mod numbers;
mod parts;
mod reserved;

use tdreg_model::Model;
use tdreg_source::{Diagnostic, Sources};

use crate::context::{Context, Finding, Scope};

/// The code of the warning for an allowance that names no lint.
const UNKNOWN_LINT: &str = "unknown-lint";

/// Every lint, by its code. The codes are stable.
const LINTS: [(&str, Lint); 13] = [
    ("index-overrun", parts::index_overrun),
    ("uncovered-bits", parts::uncovered_bits),
    ("overlapping-parts", parts::overlapping_parts),
    ("misplaced-part", parts::misplaced_part),
    ("duplicate-encoding", numbers::duplicate_encoding),
    ("duplicate-dwarf-number", numbers::duplicate_dwarf_number),
    ("empty-class", classes::empty_class),
    ("mixed-sizes", classes::mixed_sizes),
    ("nested-members", classes::nested_members),
    ("uncopyable-register", classes::uncopyable_register),
    ("all-members-reserved", reserved::all_members_reserved),
    ("allocatable-super-register", reserved::allocatable_super_register),
    ("alias-not-preserved", reserved::alias_not_preserved),
];

type Lint = for<'m> fn(&Context<'m>, &mut Vec<Finding<'m>>);

/// The model's own warnings and what the lints find, except in files of an LLVM checkout.
///
/// These are what a build shows: nobody can act on a warning about a file that is not theirs.
pub fn warnings(model: &Model, sources: &Sources) -> Vec<Diagnostic> {
    run(model, sources, Scope::OwnFiles)
}

/// The model's own warnings and what the lints find, in every file.
pub fn all_warnings(model: &Model, sources: &Sources) -> Vec<Diagnostic> {
    run(model, sources, Scope::AllFiles)
}

/// The code of each lint.
pub fn codes() -> impl Iterator<Item = &'static str> {
    LINTS.iter().map(|&(code, _)| code)
}

fn run(model: &Model, sources: &Sources, scope: Scope) -> Vec<Diagnostic> {
    let cx = Context::new(model, sources, scope);
    let mut warnings: Vec<_> = unknown_lints(model).collect();
    let found = tdreg_threads::map(&LINTS, |&(code, lint)| {
        let mut findings = Vec::new();
        lint(&cx, &mut findings);
        cx.warnings(code, findings)
    });
    warnings.extend(found.into_iter().flatten());
    warnings.sort_by_key(|warning| warning.span);
    model.warnings.iter().cloned().chain(warnings).collect()
}

fn unknown_lints(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let allowances = model.origins.allowances.iter();
    allowances.filter(|allowance| !codes().any(|code| code == allowance.lint)).map(|allowance| {
        Diagnostic::warning(UNKNOWN_LINT, format!("no lint is named `{}`", allowance.lint))
            .at(allowance.span)
            .suggest(&allowance.lint, codes().map(|code| code as &str))
    })
}
