//! Runs the command as its users do.

mod alloc;
mod diff;
mod sandbox;
mod usage;
mod verify;
