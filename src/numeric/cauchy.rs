//! The Cauchy combination of p-values (Liu and Xie 2020).

use std::f64::consts::{LN_2, PI};

use libm::{atan, exp, expm1, log, log1p, sincos};

use super::bounded_ln_p;
use super::dense::largest_magnitude;

/// Below this logarithm of p, cot(πp) is 1/(πp) to rounding.
const LN_TINY: f64 = -25.0;

/// The combination, with its working.
#[derive(Clone)]
pub struct Cauchy {
    /// tan((½ − p)π) for each p, held finite.
    pub statistic_terms: Vec<f64>,
    /// Their weighted mean, held finite.
    pub statistic: f64,
    /// The logarithm of the Cauchy distribution's tail at that mean.
    pub ln_p: f64,
}

/// Combines p-values, given as logarithms. Weights are not negative; when none is positive, p is ½.
///
/// ```
/// let combined = sumstep::numeric::cauchy::combine(&[-5000.0, -1.0], &[1.0, 1.0]);
/// assert!((combined.ln_p - (2f64.ln() - 5000.0)).abs() < 1e-9);
/// ```
pub fn combine(ln_ps: &[f64], weights: &[f64]) -> Cauchy {
    let statistic_terms: Vec<f64> = ln_ps.iter().map(|&ln_p| cotangent(ln_p)).collect();
    let heaviest = largest_magnitude(weights);
    let total: f64 = weights.iter().map(|weight| weight / heaviest).sum();
    let shares: Vec<f64> =
        weights.iter().map(|&weight| if weight > 0.0 { weight / heaviest / total } else { 0.0 }).collect();
    // The mean is formed in units of its largest term, which may be far past the largest number.
    let ln_unit = ln_ps.iter().zip(&shares).fold(0.0, |most: f64, (ln_p, &share)| most.max(log(share) - ln_p));
    let mut mean = 0.0;
    for ((&ln_p, &share), term) in ln_ps.iter().zip(&shares).zip(&statistic_terms) {
        mean += if ln_p < LN_TINY { exp(log(share) - ln_p - ln_unit) / PI } else { share * term * exp(-ln_unit) };
    }
    let ln_size = ln_unit + log(mean.abs());
    let statistic = exp(ln_size).min(f64::MAX).copysign(mean);
    let smaller_tail = atan(1.0 / statistic.abs()) / PI;
    let ln_p = match mean > 0.0 {
        true if ln_size > -LN_TINY => -ln_size - log(PI),
        true => log(smaller_tail),
        false => log1p(-smaller_tail),
    };
    Cauchy { statistic_terms, statistic, ln_p: bounded_ln_p(ln_p) }
}

/// cot(πp), from whichever of p and 1 − p is smaller.
fn cotangent(ln_p: f64) -> f64 {
    let (sign, tail) = if ln_p > -LN_2 { (-1.0, expm1(ln_p).abs()) } else { (1.0, exp(ln_p)) };
    sign * (sincos(PI * (0.5 - tail)).0 / sincos(PI * tail).0).min(f64::MAX)
}
