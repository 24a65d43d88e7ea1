//! The analyses: from the model to a public result.

pub(crate) mod agreement;
pub mod check_ld;
pub mod effects;
pub mod individuals;
mod ld_source;
pub mod likelihood;
mod normal_equations;
mod p_value;
pub mod regional;

pub use p_value::{ChiSquareTest, PValue};
