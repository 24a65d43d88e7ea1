//! A calculator for genetic association summary statistics that shows its working.

pub mod analysis;
pub mod input;
pub mod model;
pub mod numeric;
#[cfg(target_arch = "wasm32")]
mod wasm;
