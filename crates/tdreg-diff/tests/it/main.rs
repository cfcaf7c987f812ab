//! Tests of the public interface.

mod git;
mod patches;
