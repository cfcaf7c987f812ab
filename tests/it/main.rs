//! Runs the modules that the build script generates.

mod queries;
mod reserved;
mod sets;
mod tables;
