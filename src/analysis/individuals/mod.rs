//! Individual-level data.
