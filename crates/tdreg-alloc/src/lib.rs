//! A greedy register allocator for any target that tdreg describes.
