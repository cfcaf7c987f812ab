//! Reads and writes LLVM's machine IR.
