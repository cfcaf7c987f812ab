//! Register queries over the tables that tdreg generates.
#![no_std]

mod id;

pub use id::*;
