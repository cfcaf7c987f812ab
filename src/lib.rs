//! Register tables for the descriptions in `td/`.
#![no_std]
