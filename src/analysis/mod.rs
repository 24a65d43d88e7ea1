//! The analyses: from the model to a public result.

pub mod individuals;
