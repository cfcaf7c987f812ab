//! Explains and draws a register description.
