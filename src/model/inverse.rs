//! Solving with a correlation matrix, in the directions that stand above its noise.

use super::ld;
use crate::numeric::{Cholesky, Matrix, Spectrum, dense};

/// Below this share of the largest eigenvalue lies the noise of the arithmetic itself.
const RELATIVE_FLOOR: f64 = 1e-10;
/// A coefficient that leans on the dropped directions by more than this is undetermined.
const UNDETERMINED_LOADING: f64 = 0.01;

/// The inverse, or the pseudo-inverse, of a symmetric matrix with unit diagonal.
#[derive(Clone)]
pub(crate) enum Inverse {
    Triangular(Cholesky),
    /// `values` descend and hold every eigenvalue; `kept` and `dropped` hold the eigenvectors on each side of `floor`.
    Spectral {
        values: Vec<f64>,
        kept: Matrix,
        dropped: Matrix,
        floor: f64,
    },
}

impl Inverse {
    /// Factors by Cholesky where every eigenvalue is above the floor, of which `least_floor` is the data's part.
    pub fn new(matrix: &Matrix, least_floor: f64) -> Self {
        Self::triangular(matrix, least_floor).unwrap_or_else(|| Self::spectral(matrix.clone(), least_floor))
    }

    /// None unless every eigenvalue is above the floor.
    pub fn triangular(matrix: &Matrix, least_floor: f64) -> Option<Self> {
        let (bound, cholesky) = (Self::floor_bound(matrix.nrows(), least_floor), Cholesky::new(matrix.clone())?);
        // The estimate errs upwards, so only a clear margin spares the exact check.
        let least = cholesky.least_eigenvalue_estimate();
        let is_above = least > 30.0 * bound || (least > bound && ld::eigenvalues_exceed(matrix, bound));
        is_above.then_some(Self::Triangular(cholesky))
    }

    /// What the floor of a positive-definite matrix of this size cannot exceed.
    pub fn floor_bound(size: usize, least_floor: f64) -> f64 {
        least_floor.max(RELATIVE_FLOOR * size as f64)
    }

    /// The noise floor among descending eigenvalues.
    pub fn floor(values: &[f64], least_floor: f64) -> f64 {
        let [largest, least] = [values.first(), values.last()].map(|value| value.copied().unwrap_or(0.0));
        least_floor.max(RELATIVE_FLOOR * largest).max(-2.0 * least)
    }

    pub fn spectral(matrix: Matrix, least_floor: f64) -> Self {
        let Spectrum { values, vectors } = Spectrum::new(matrix);
        let floor = Self::floor(&values, least_floor);
        let (size, rank) = (values.len(), values.iter().take_while(|&&value| value > floor).count());
        let mut entries: Vec<f64> = vectors.data.into();
        let dropped = Matrix::from_vec(size, size - rank, entries.split_off(size * rank));
        entries.shrink_to_fit();
        Self::Spectral { values, kept: Matrix::from_vec(size, rank, entries), dropped, floor }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Triangular(cholesky) => cholesky.lower().nrows(),
            Self::Spectral { values, .. } => values.len(),
        }
    }

    pub fn rank(&self) -> usize {
        match self {
            Self::Triangular(_) => self.size(),
            Self::Spectral { kept, .. } => kept.ncols(),
        }
    }

    /// One independent coordinate per direction, so that its squared length is xᵀR⁻¹x.
    pub fn whiten(&self, x: &[f64]) -> Vec<f64> {
        match self {
            Self::Triangular(cholesky) => cholesky.forward(x),
            Self::Spectral { values, kept, .. } => {
                dense::apply_transposed(kept, x).iter().zip(values).map(|(x, value)| x / value.sqrt()).collect()
            }
        }
    }

    /// [`Self::whiten`] of each column.
    pub fn whiten_columns(&self, columns: Matrix) -> Matrix {
        match self {
            Self::Triangular(cholesky) => cholesky.forward_matrix(columns),
            Self::Spectral { .. } => dense::transposed_product(&self.scaled_directions(-0.5), &columns),
        }
    }

    /// R⁻¹x.
    pub fn solve(&self, x: &[f64]) -> Vec<f64> {
        match self {
            Self::Triangular(cholesky) => cholesky.solve(x),
            Self::Spectral { values, kept, .. } => {
                let scaled: Vec<f64> = self.whiten(x).iter().zip(values).map(|(x, value)| x / value.sqrt()).collect();
                dense::apply(kept, &scaled)
            }
        }
    }

    /// The diagonal of R⁻¹.
    pub fn diagonal(&self) -> Vec<f64> {
        match self {
            Self::Triangular(cholesky) => cholesky.inverse_diagonal(),
            Self::Spectral { values, kept, .. } => weighted_loadings(kept, &|i| 1.0 / values[i]),
        }
    }

    /// R⁻¹.
    pub fn matrix(&self) -> Matrix {
        match self {
            Self::Triangular(cholesky) => cholesky.inverse(),
            Self::Spectral { .. } => dense::outer_gram(&self.scaled_directions(-0.5)),
        }
    }

    /// F with FFᵀ = R in the kept directions.
    pub fn root(&self) -> Matrix {
        match self {
            Self::Triangular(cholesky) => cholesky.lower().clone(),
            Self::Spectral { .. } => self.scaled_directions(0.5),
        }
    }

    fn scaled_directions(&self, power: f64) -> Matrix {
        let Self::Spectral { values, kept, .. } = self else { unreachable!("only eigenvectors are scaled") };
        let mut scaled = kept.clone();
        for (i, &value) in values.iter().enumerate().take(kept.ncols()) {
            dense::scale(dense::column_mut(&mut scaled, i), libm::pow(value, power));
        }
        scaled
    }

    /// Which coefficients the kept directions determine.
    pub fn determined(&self) -> Vec<bool> {
        match self {
            Self::Triangular(_) => vec![true; self.size()],
            Self::Spectral { dropped, .. } => {
                weighted_loadings(dropped, &|_| 1.0).iter().map(|&loading| loading <= UNDETERMINED_LOADING).collect()
            }
        }
    }

    /// log|SRS| for S = diag(`scales`): the pseudo-determinant at reduced rank.
    pub fn log_determinant(&self, scales: &[f64]) -> f64 {
        let of_scales = 2.0 * scales.iter().map(|&scale| libm::log(scale)).sum::<f64>();
        let (values, kept, dropped) = match self {
            Self::Triangular(cholesky) => return of_scales + cholesky.log_determinant(),
            Self::Spectral { values, kept, dropped, .. } => (values, kept, dropped),
        };
        // |UᵀS²U| = |S²|·|VᵀS⁻²V| for the kept U and the dropped V, so the narrower of them will do.
        let reciprocals: Vec<f64> = scales.iter().map(|scale| 1.0 / scale).collect();
        let of_directions = if dropped.ncols() < kept.ncols() {
            of_scales + log_volume(dropped, &reciprocals)
        } else {
            log_volume(kept, scales)
        };
        of_directions + values[..kept.ncols()].iter().map(|&value| libm::log(value)).sum::<f64>()
    }
}

/// For each row of `vectors`, the weighted sum of its squares.
pub(crate) fn weighted_loadings(vectors: &Matrix, weight: &dyn Fn(usize) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; vectors.nrows()];
    for i in 0..vectors.ncols() {
        let weight = weight(i);
        for (sum, loading) in sums.iter_mut().zip(dense::column(vectors, i)) {
            *sum += weight * loading * loading;
        }
    }
    sums
}

/// log|UᵀS²U|.
fn log_volume(directions: &Matrix, scales: &[f64]) -> f64 {
    let mut scaled = directions.clone();
    ld::rescale(&mut scaled, scales, &vec![1.0; directions.ncols()]);
    let gram = dense::gram(&scaled);
    // Scales that span over eight powers of ten can defeat the factorisation; the diagonal then dominates.
    let of_diagonal = (0..gram.nrows()).map(|i| libm::log(gram[(i, i)])).sum();
    Cholesky::new(gram).map_or(of_diagonal, |cholesky| cholesky.log_determinant())
}
