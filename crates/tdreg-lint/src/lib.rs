//! Lints for register descriptions.
