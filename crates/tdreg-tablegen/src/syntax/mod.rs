//! From files to syntax trees.
//!
//! The [`loader`] follows includes and conditionals, and cuts the description into chunks of whole
//! statements. Chunks are independent, so they are parsed on several threads.

pub(crate) mod ast;
mod lexer;
mod loader;
mod operator;
mod parser;
mod preprocessor;
mod token;

pub(crate) use loader::{Loader, Storage};
pub(crate) use operator::{Operator, TypeArgument};
pub(crate) use token::Tokens;
