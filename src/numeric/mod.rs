//! Factorisations, distributions, tails and a seeded generator. Knows no genetics.
//!
//! Every `ln_p` is a natural logarithm, finite and at most 0, and stays right after p itself would underflow.

pub mod approximations;
pub mod cauchy;
mod cholesky;
pub mod dense;
pub mod distributions;
mod eigen;
pub mod extremes;
mod incomplete;
mod inversion;
pub mod lasso;
pub mod mixture;
mod multiply;
pub mod normal;
mod random;
pub mod skat_o;

pub use cholesky::Cholesky;
pub use eigen::{Reduction, Spectrum, eigenvalues};
pub use random::Random;

/// A dense matrix, stored by columns.
pub type Matrix = nalgebra::DMatrix<f64>;

/// Holds the logarithm of a probability finite and at most 0, against overflow and rounding.
fn bounded_ln_p(ln_p: f64) -> f64 {
    if ln_p < 0.0 { ln_p.max(f64::MIN) } else { 0.0 }
}

/// ln(1 − p) from ln p.
fn ln_complement(ln_p: f64) -> f64 {
    if ln_p > -std::f64::consts::LN_2 { libm::log(-libm::expm1(ln_p)) } else { libm::log1p(-libm::exp(ln_p)) }
}

/// The first place whose p is the least, to within the tails' accuracy, and that least ln p.
fn first_least(ln_ps: &[f64]) -> Option<(usize, f64)> {
    let least = ln_ps.iter().copied().reduce(f64::min)?;
    Some((ln_ps.iter().position(|&ln_p| ln_p <= least + 1e-9 * (1.0 - least))?, least))
}
