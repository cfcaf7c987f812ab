//! Runs the command as its users do.

mod alloc;
mod check;
mod diff;
mod files;
mod generate;
mod mistakes;
mod questions;
mod records;
mod reserved;
mod sandbox;
mod toy;
mod usage;
mod verify;
