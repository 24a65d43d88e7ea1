//! The approximate tails that R's packages print, for comparison with the exact ones.

use std::f64::consts::LN_2;

use libm::{exp, log};

use super::dense::{dot, scale};
use super::distributions::{chi_square_ln_upper, chi_square_quantile};
use super::inversion::Rule;
use super::mixture::Mixture;
use super::skat_o::{self, Split};
use super::{Matrix, Reduction, bounded_ln_p, first_least, normal};

/// R's SKAT puts this in place of any higher ρ.
const HIGHEST_RHO: f64 = 0.999;
/// R's SKAT integrates over a χ²₁ up to here, and counts all beyond as rejected.
const LAST_SQUARE: f64 = 40.0;

/// A χ², shifted and scaled to the mean and variance of a mixture.
struct MomentMatch {
    mean: f64,
    spread: f64,
    df: f64,
}

impl MomentMatch {
    /// Matches the skewness for `order` 3, and the kurtosis for 4.
    fn new(weights: &[f64], order: u8) -> Self {
        let squares: Vec<f64> = weights.iter().map(|weight| weight * weight).collect();
        let second = dot(weights, weights);
        let df = if order == 3 {
            second.powi(3) / dot(&squares, weights).powi(2)
        } else {
            second.powi(2) / dot(&squares, &squares)
        };
        Self { mean: weights.iter().sum(), spread: (second / df).sqrt(), df }
    }
}

/// ln P(Σ wᵢχ²₁ > q) by Liu, Tang and Zhang (2009), which matches the skewness.
///
/// ```
/// assert!((sumstep::numeric::approximations::liu_ln_upper(&[1.0, 1.0], 6.0) + 3.0).abs() < 1e-12);
/// ```
pub fn liu_ln_upper(weights: &[f64], q: f64) -> f64 {
    let mixture = Mixture::new(weights);
    let MomentMatch { mean, spread, df } = MomentMatch::new(&mixture.weights, 3);
    chi_square_ln_upper(df + (q / mixture.unit - mean) / spread, df)
}

/// ln P(Σ wᵢχ²₁ > q) by Kuonen's (1999) saddlepoint.
///
/// ```
/// assert!((sumstep::numeric::approximations::saddlepoint_ln_upper(&[1.0, 1.0], 6.0) + 3.0).abs() < 0.02);
/// ```
pub fn saddlepoint_ln_upper(weights: &[f64], q: f64) -> f64 {
    let mixture = Mixture::new(weights);
    let x = 0.5 * q / mixture.unit;
    // At the mean the formula is 0/0. There, and past the range of the search, the moment match stands in.
    let Some(point) = mixture.form().mean_at(x, 1e-10 + 8.0 * f64::EPSILON * x).filter(|point| point.z.abs() > 1e-4)
    else {
        return liu_ln_upper(weights, q);
    };
    let signed_root = (2.0 * (point.z * x - point.cumulant)).sqrt().copysign(point.z);
    normal::ln_upper(signed_root + log(point.z * point.variance.sqrt() / signed_root) / signed_root)
}

/// ln p of SKAT-O by Lee, Wu and Lin (2012), for ascending `rhos`: R's SKAT, with exact tails for Davies'.
///
/// Each test's level comes from a moment match, and the part of Q that the burden does not explain is taken to be
/// independent of it. `None` where [`skat_o::exact`] is.
///
/// ```
/// use sumstep::numeric::{Matrix, approximations::lee_skat_o_ln_p};
/// let ln_p = lee_skat_o_ln_p(&Matrix::identity(2, 2), &[2.0, -2.0], &[0.0, 1.0]).unwrap();
/// assert!(-4.0 < ln_p && ln_p < -4.0 + 2f64.ln());
/// ```
pub fn lee_skat_o_ln_p(covariance: &Matrix, scores: &[f64], rhos: &[f64]) -> Option<f64> {
    let reduction = Reduction::new(covariance.clone());
    let split = Split::new(&reduction)?;
    let rhos: Vec<f64> = rhos.iter().map(|rho| rho.min(HIGHEST_RHO)).collect();
    let mut ln_p_each = Vec::new();
    for (&rho, statistic) in rhos.iter().zip(skat_o::statistics(scores, &rhos)) {
        ln_p_each.push(split.form(rho).ln_upper(statistic / split.trace / (1.0 - rho), Rule::FINE)?);
    }
    let ln_least = first_least(&ln_p_each)?.1;
    let rest = Mixture::new(&split.variances);
    if rhos.len() == 1 || rest.weights.is_empty() || split.burden == 0.0 {
        return Some(ln_least);
    }
    let explained: f64 = split.loads.iter().sum();
    let line = |&rho: &f64| {
        let MomentMatch { mean, spread, df } = MomentMatch::new(&weights_at(&reduction, &split, rho), 4);
        (mean + (chi_square_quantile(ln_least, df) - df) * spread, split.form(rho).slope + explained)
    };
    let lines: Vec<(f64, f64)> = rhos.iter().map(line).collect();
    let (mean, variance) = (split.variances.iter().sum::<f64>(), 2.0 * dot(&split.variances, &split.variances));
    let shrinkage = (variance / (variance + 4.0 * dot(&split.variances, &split.loads))).sqrt();
    let level = |y: f64| {
        let lowest = lines.iter().fold(f64::INFINITY, |lowest, (level, slope)| lowest.min(level - slope * y * y));
        (mean + (lowest - mean) * shrinkage) / rest.unit
    };
    // From here on the level is below 0, and every data set is rejected.
    let reach =
        lines.iter().map(|(level, slope)| (level - mean + mean / shrinkage) / slope).fold(LAST_SQUARE, f64::min);
    let end = reach.max(0.0).sqrt();
    let rejected = |y: f64| rest.form().ln_upper(level(y), Rule::COARSE).map_or(0.0, exp) * normal::density(y);
    let beyond = exp(normal::ln_upper(end));
    let within =
        integrate(&rejected, [0.0, end], [0.0, 0.5 * end, end].map(rejected), 1e-7 * beyond.max(exp(ln_least)), 0);
    Some(bounded_ln_p((LN_2 + log(within + beyond)).min(ln_least + log(rhos.len() as f64))))
}

/// The weights of Q/(1 − ρ) over the trace: in the reduced basis, ρ only stretches the first axis.
fn weights_at(reduction: &Reduction, split: &Split, rho: f64) -> Vec<f64> {
    let mut stretched = reduction.tridiagonal.clone();
    let stretch = 1.0 + split.size * rho / (1.0 - rho);
    stretched.diagonal[0] *= stretch;
    stretched.coupling[0] *= stretch.sqrt();
    let mut weights = stretched.diagonalise(&mut []);
    scale(&mut weights, reduction.unit / split.trace);
    weights
}

/// Adaptive Simpson's rule, given the function's values at the ends and the middle.
fn integrate(function: &dyn Fn(f64) -> f64, [from, to]: [f64; 2], values: [f64; 3], tolerance: f64, depth: u8) -> f64 {
    let ([first, centre, last], middle, width) = (values, 0.5 * (from + to), to - from);
    let (left, right) = (function(from + 0.25 * width), function(from + 0.75 * width));
    let coarse = width / 6.0 * (first + 4.0 * centre + last);
    let fine = width / 12.0 * (first + 4.0 * (left + right) + 2.0 * centre + last);
    if depth >= 20 || (depth >= 3 && (fine - coarse).abs() <= tolerance.max(1e-5 * fine)) {
        return fine;
    }
    integrate(function, [from, middle], [first, left, centre], tolerance, depth + 1)
        + integrate(function, [middle, to], [centre, right, last], tolerance, depth + 1)
}
