//! The TableGen language, evaluated on demand.
