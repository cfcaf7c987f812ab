//! Packs the tables into the slices that the runtime reads.
