//! Compiles TableGen register descriptions from a build script.
