//! Generalised least squares from an information matrix that may be singular.

use crate::model::{Inverse, ld, pick};
use crate::numeric::{Cholesky, Matrix, dense};

/// Down to this eigenvalue, equations that are known to have one solution still give its leading digits.
const LEAST_SOLVABLE: f64 = 1e-14;

/// The solution of Iθ = target.
pub(crate) struct Solution {
    /// One solution; the entries that are not determined are arbitrary.
    pub coefficients: Vec<f64>,
    /// targetᵀ I⁻ target.
    pub explained: f64,
    pub rank: usize,
    /// The coefficients with any information, and the scales that bring those to unit diagonal.
    informed: Vec<usize>,
    scales: Vec<f64>,
    inverse: Inverse,
}

impl Solution {
    /// `is_definite` says that the rank is known to be full, so that a small eigenvalue is not taken for zero.
    pub fn new(mut information: Matrix, target: &[f64], is_definite: bool) -> Self {
        let informed: Vec<usize> = (0..target.len()).filter(|&j| information[(j, j)] > 0.0).collect();
        if informed.len() < target.len() {
            information = dense::submatrix(&information, &informed, &informed);
        }
        let scales: Vec<f64> = (0..informed.len()).map(|j| 1.0 / information[(j, j)].sqrt()).collect();
        ld::rescale(&mut information, &scales, &scales);
        let inverse = (is_definite.then(|| Cholesky::new(information.clone())).flatten())
            .filter(|cholesky| cholesky.least_eigenvalue_estimate() > LEAST_SOLVABLE)
            .map(Inverse::Triangular)
            .or_else(|| Inverse::triangular(&information, 0.0))
            .unwrap_or_else(|| Inverse::spectral(information, 0.0));
        Self::of_scaled(inverse, informed, scales, target)
    }

    /// The solution where the information is S⁻¹RS⁻¹ for S = diag(`scales`), and R has its `inverse` already.
    pub fn of_correlation(inverse: &Inverse, scales: &[f64], target: &[f64]) -> Self {
        Self::of_scaled(inverse.clone(), Vec::from_iter(0..target.len()), scales.to_vec(), target)
    }

    fn of_scaled(inverse: Inverse, informed: Vec<usize>, scales: Vec<f64>, target: &[f64]) -> Self {
        let scaled: Vec<f64> = pick(target, &informed).iter().zip(&scales).map(|(x, scale)| x * scale).collect();
        let mut coefficients = vec![0.0; target.len()];
        for (i, solved) in inverse.solve(&scaled).into_iter().enumerate() {
            coefficients[informed[i]] = solved * scales[i];
        }
        let whitened = inverse.whiten(&scaled);
        Self {
            coefficients,
            explained: dense::dot(&whitened, &whitened),
            rank: inverse.rank(),
            informed,
            scales,
            inverse,
        }
    }

    /// Each coefficient with its standard error, where it is determined.
    pub fn estimates(&self) -> Vec<Option<(f64, f64)>> {
        let (variances, determined) = (self.inverse.diagonal(), self.inverse.determined());
        let mut estimates = vec![None; self.coefficients.len()];
        for (i, &j) in self.informed.iter().enumerate().filter(|&(i, _)| determined[i]) {
            estimates[j] = Some((self.coefficients[j], variances[i].sqrt() * self.scales[i]));
        }
        estimates
    }
}
