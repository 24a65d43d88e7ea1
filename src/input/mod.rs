//! From what users give to the model.

pub mod text;
