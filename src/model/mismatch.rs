//! How far LD must be shrunk towards independence before it fits the statistics.

use crate::numeric::dense;

/// The least share tried; at 0 a singular matrix has no density.
const LEAST: f64 = 1e-10;

/// The s of highest likelihood for z ~ N(0, (1 − s)R + sI), from R's eigenvalues and z on its eigenvectors.
pub(crate) fn estimate(eigenvalues: &[f64], coordinates: &[f64]) -> f64 {
    let deviance = |ln_share: f64| -> f64 {
        let share = libm::exp(ln_share);
        let variances = eigenvalues.iter().map(|&value| shrunk(value, share));
        variances.zip(coordinates).map(|(variance, x)| libm::log(variance) + x * x / variance).sum()
    };
    // The likelihood can have two peaks, so a grid finds the higher before it is narrowed down.
    let (mut low, mut high) = (libm::log(LEAST), 0.0);
    for points in [240, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8] {
        let step = (high - low) / f64::from(points);
        let deviances: Vec<f64> = (0..=points).map(|i| deviance(low + step * f64::from(i))).collect();
        let best = low + step * dense::ascending_order(&deviances)[0] as f64;
        (low, high) = ((best - step).max(low), (best + step).min(high));
    }
    libm::exp(0.5 * (low + high))
}

/// An eigenvalue of (1 − s)R + sI, with R's negative ones taken as zero.
pub(crate) fn shrunk(eigenvalue: f64, share: f64) -> f64 {
    (1.0 - share) * eigenvalue.max(0.0) + share
}
