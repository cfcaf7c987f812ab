//! Compares two register descriptions by meaning and by name.
//!
//! Data flows one way. [`Patches`], [`Revision`] and [`Replaced`] are the file systems that a
//! [`Side`] is read from. A [`Diff`] is every difference between two sides' tables, and can be
//! saved and [applied](apply). A [`Report`] tells those differences to a reviewer, cause before
//! effect.
//!
//! ```
//! use tdreg_diff::{Both, Detail, Patches, Report, Scope, Side};
//! use tdreg_model::Options;
//! use tdreg_source::{Color, Memory};
//!
//! let files = Memory::default().with("Toy.td", r##"include "tdreg/Target.td"
//! def Toy : Target;
//! foreach i = 0...3 in def R#i : Register<"r"#i>;
//! def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2, R3)>;
//! "##);
//! let mut patches = Patches::default();
//! patches.add("shrink.patch", r#"--- a/Toy.td
//! +++ b/Toy.td
//! @@ -4 +4 @@
//! -def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2, R3)>;
//! +def GPR : RegisterClass<"Toy", [i32], 32, (add R0, R1, R2)>;
//! "#)?;
//!
//! let options = &Options::new("Toy.td");
//! let (sides, _) = Side::read_patched(Both { old: options, new: options }, &files, &patches)?;
//! let report = Report::new(&sides, Scope::Registers);
//! assert!(report.is_breaking());
//! assert!(report.text(Detail::Folded, Color::Never).contains("Toy.td:4: class GPR loses R3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod both;
mod diff;
mod files;
mod render;
mod report;
mod side;

pub use both::Both;
pub use diff::{Diff, Scope, apply};
pub use files::{Patched, Patches, Replaced, Repository, Revision};
pub use render::Detail;
pub use report::Report;
pub use side::{Failure, Side};
