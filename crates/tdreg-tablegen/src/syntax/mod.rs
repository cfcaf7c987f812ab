//! From files to syntax trees.
//!
//! The [`reader`] follows includes and conditionals, and cuts the description into chunks of whole
//! statements. Chunks are independent, so the [`pipeline`] parses them on several threads.

pub(crate) mod ast;
mod lexer;
mod loader;
mod operator;
mod parser;
mod pipeline;
mod preprocessor;
mod reader;
mod token;

pub(crate) use loader::{Loader, Storage};
pub(crate) use operator::{Operator, TypeArgument};
pub(crate) use pipeline::load;
pub(crate) use token::Tokens;
