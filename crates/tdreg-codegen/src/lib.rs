//! Generates Rust from tdreg's register tables.
//!
//! A module holds only what differs between targets: the enums with their documentation, the
//! reserved sets, and the flat tables as one byte string. One macro of tdreg-runtime adds every
//! method. The text depends on nothing but the arguments.
//!
//! ```
//! use tdreg_tables::{Register, Tables};
//!
//! let hw_modes = vec!["Default".to_owned()].into();
//! let mut tables = Tables { target: "Toy".into(), hw_modes, ..Tables::default() };
//! tables.registers.push(Register { name: "SP".into(), ..Register::default() });
//!
//! let module = tdreg_codegen::generate(&tables, &tdreg_codegen::Options::default());
//! assert!(module.contains("SP = 1,"));
//! ```

mod byte_string;
mod describe;
mod enums;
mod ident;
mod markdown;
mod module;
mod reserved;

use std::fmt;
use std::str::FromStr;

use quote::{ToTokens, quote};
use tdreg_runtime::flat::FORMAT;
use tdreg_tables::{Flat, RegId, Tables};

use byte_string::ByteString;
use describe::Describer;
use module::Module;

/// The room that a module starts with, for each byte of its flat tables. Growing would copy it.
const ROOM_PER_BYTE: usize = 4;

/// What goes into a module besides the tables.
#[derive(Clone, Debug, Default)]
pub struct Options<'a> {
    /// Where the module finds tdreg-runtime.
    pub runtime: RuntimePath,
    /// Why registers are reserved, for doc comments.
    pub reasons: Vec<Reason<'a>>,
}

/// Why some registers are reserved.
#[derive(Clone, Copy, Debug)]
pub struct Reason<'a> {
    /// The registers that the declaration lists.
    pub registers: &'a [RegId],
    /// The condition under which they are reserved, if they are not always.
    pub condition: Option<&'a str>,
    /// The reason, as plain text. It may be empty.
    pub text: &'a str,
}

/// The path of the runtime crate, `::tdreg_runtime` by default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuntimePath(String);

impl Default for RuntimePath {
    fn default() -> Self {
        Self("::tdreg_runtime".to_owned())
    }
}

impl FromStr for RuntimePath {
    type Err = syn::Error;

    fn from_str(path: &str) -> syn::Result<Self> {
        let path = syn::parse::Parser::parse_str(syn::Path::parse_mod_style, path)?;
        let segments = Vec::from_iter(path.segments.iter().map(|it| it.ident.to_string()));
        let root = if path.leading_colon.is_some() { "::" } else { "" };
        Ok(Self(format!("{root}{}", segments.join("::"))))
    }
}

impl fmt::Display for RuntimePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl ToTokens for RuntimePath {
    fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
        tokens.extend(self.0.parse::<proc_macro2::TokenStream>().expect("it was a path"));
    }
}

/// The text of the module for `tables`.
pub fn generate(tables: &Tables, options: &Options<'_>) -> String {
    let flat = Flat::new(tables);
    let (literal, mut module) = tdreg_threads::both(
        || ByteString::new(flat.bytes()),
        || readable_items(tables, &flat, options),
    );
    module.tables(&literal);
    module.finish()
}

fn readable_items(tables: &Tables, flat: &Flat, options: &Options<'_>) -> Module {
    let info = flat.info();
    let describer = Describer::new(tables, &info, &options.reasons);
    let runtime = &options.runtime;
    let format = proc_macro2::Literal::u32_unsuffixed(FORMAT);

    let mut module = Module::new(&tables.target, flat.bytes().len() * ROOM_PER_BYTE);
    module.item(quote!(#runtime::define_target!(format = #format);));
    enums::all(tables, &describer).iter().for_each(|it| it.define(runtime, &mut module));
    reserved::define(tables, &options.reasons, &mut module);
    module
}
