//! Reads and writes tdreg's tables as JSON.
