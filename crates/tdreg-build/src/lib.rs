//! Compiles TableGen register descriptions from a build script.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), tdreg_build::Error> {
//!     tdreg_build::Config::new().include("td/include").compile("td/AMDGPU.td")
//! }
//! ```
//!
//! That writes `amdgpu.rs` to `OUT_DIR`, for `tdreg_runtime::include_target!("amdgpu")`. To get
//! the text, with nothing printed or written, call [`Config::generate`]:
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let file = folder.path().join("Toy.td");
//! let description = r#"
//!     include "tdreg/Target.td"
//!     def Toy : Target;
//!     def SP : Register<"sp">;
//!     def GPR : RegisterClass<"Toy", [i32], 32, (add SP)>;
//! "#;
//! std::fs::write(&file, description)?;
//!
//! let generated = tdreg_build::Config::new().generate(&file)?;
//! assert!(generated.code.contains("pub enum Reg"));
//! assert_eq!(generated.inputs, [file]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod depfile;
mod error;
mod output;
pub mod steps;

use std::path::Path;

pub use config::{Config, Generated};
pub use error::Error;

/// Compiles the description in `file` with the default [`Config`].
pub fn compile(file: impl AsRef<Path>) -> Result<(), Error> {
    Config::new().compile(file)
}
