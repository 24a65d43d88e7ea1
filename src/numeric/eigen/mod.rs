//! Eigenvalues and eigenvectors of symmetric matrices, of which only the lower triangle is read.
//!
//! Each eigenvalue is right to a few roundings of the largest, at any scale.

mod band;
mod divide;
mod householder;
mod secular;
mod tridiagonal;

use std::sync::OnceLock;

use band::BandReflections;
use householder::Reflections;
pub(super) use tridiagonal::Tridiagonal;

use super::Matrix;
use super::dense::{ascending_order, column_mut};

/// From this size on, a triangle outgrows the processor's cache, and the reduction by way of a band is faster.
const LARGE: usize = 1800;

/// The eigenvalues and eigenvectors of a symmetric matrix.
///
/// ```
/// use sumstep::numeric::{Matrix, Spectrum};
/// let spectrum = Spectrum::new(Matrix::from_vec(2, 2, vec![1.0, 0.5, 0.5, 1.0]));
/// assert!((spectrum.values[0] - 1.5).abs() < 1e-15);
/// assert!((spectrum.vectors[(0, 0)] - spectrum.vectors[(1, 0)]).abs() < 1e-15);
/// ```
#[derive(Clone)]
pub struct Spectrum {
    /// The eigenvalues, descending.
    pub values: Vec<f64>,
    /// Their orthonormal eigenvectors, as columns.
    pub vectors: Matrix,
}

impl Spectrum {
    /// Decomposes a symmetric matrix, with room for a little more than one other of its size.
    pub fn new(mut symmetric: Matrix) -> Self {
        let (unit, same_axis) = (householder::normalise(&mut symmetric), vec![0.0; symmetric.nrows()]);
        let (tridiagonal, reflections) = householder::reduce(symmetric, same_axis);
        let (values, mut vectors) = divide::decompose(tridiagonal);
        let (values, order) = descending(&values, unit);
        reorder_columns(&mut vectors, &order);
        reflections.restore(&mut vectors);
        Self { values, vectors }
    }
}

/// The eigenvalues of a symmetric matrix, descending.
///
/// ```
/// use sumstep::numeric::{Matrix, eigenvalues};
/// assert_eq!(eigenvalues(Matrix::from_vec(2, 2, vec![2.0, 0.0, 0.0, 3.0])), [3.0, 2.0]);
/// ```
pub fn eigenvalues(symmetric: Matrix) -> Vec<f64> {
    let same_axis = vec![0.0; symmetric.nrows()];
    Reduction::with_first_axis(symmetric, same_axis).eigenvalues()
}

/// A symmetric matrix in tridiagonal form, in a basis whose first axis is (1, …, 1)/√m.
///
/// That takes O(m³) once. All that SKAT, SKAT-O and PCA need follows in O(m²).
///
/// ```
/// use sumstep::numeric::{Matrix, Reduction};
/// let reduction = Reduction::new(Matrix::from_vec(2, 2, vec![1.0, 0.5, 0.5, 1.0]));
/// let (values, coordinates) = reduction.project(&[3.0, 3.0]);
/// assert!((values[0] - 1.5).abs() < 1e-14 && coordinates[1].abs() < 1e-14);
/// ```
#[derive(Clone)]
pub struct Reduction {
    /// The reduced matrix, divided by `unit`.
    pub(super) tridiagonal: Tridiagonal,
    pub(super) unit: f64,
    basis: Basis,
    eigenvalues: OnceLock<Vec<f64>>,
}

#[derive(Clone)]
enum Basis {
    Direct(Reflections),
    ByBand(BandReflections),
}

impl Reduction {
    /// Reduces a symmetric matrix in place.
    pub fn new(symmetric: Matrix) -> Self {
        let ones = vec![1.0; symmetric.nrows()];
        Self::with_first_axis(symmetric, ones)
    }

    /// An `axis` of zeros leaves the first axis where it is.
    fn with_first_axis(mut symmetric: Matrix, axis: Vec<f64>) -> Self {
        let unit = householder::normalise(&mut symmetric);
        let (tridiagonal, basis) = if axis.len() < LARGE {
            let (tridiagonal, reflections) = householder::reduce(symmetric, axis);
            (tridiagonal, Basis::Direct(reflections))
        } else {
            let (tridiagonal, reflections) = band::reduce(symmetric, axis);
            (tridiagonal, Basis::ByBand(reflections))
        };
        Self { tridiagonal, unit, basis, eigenvalues: OnceLock::new() }
    }

    /// The eigenvalues, descending.
    pub fn eigenvalues(&self) -> Vec<f64> {
        self.eigenvalues.get_or_init(|| self.diagonalise(&mut []).0).clone()
    }

    /// The eigenvalues, descending, and the coordinate of `x` on the eigenvector of each.
    pub fn project(&self, x: &[f64]) -> (Vec<f64>, Vec<f64>) {
        assert!(x.len() == self.tridiagonal.diagonal.len());
        let mut coordinates = x.to_vec();
        match &self.basis {
            Basis::Direct(reflections) => reflections.reduce(&mut coordinates),
            Basis::ByBand(reflections) => reflections.reduce(&mut coordinates),
        }
        let (values, order) = self.diagonalise(&mut coordinates);
        self.eigenvalues.get_or_init(|| values.clone());
        (values, order.iter().map(|&i| coordinates[i]).collect())
    }

    fn diagonalise(&self, rows: &mut [f64]) -> (Vec<f64>, Vec<usize>) {
        descending(&self.tridiagonal.clone().diagonalise(rows), self.unit)
    }
}

/// The values times `unit`, descending, and the place that each had.
#[inline(never)]
fn descending(values: &[f64], unit: f64) -> (Vec<f64>, Vec<usize>) {
    let order = ascending_order(&values.iter().map(|value| -value).collect::<Vec<f64>>());
    (order.iter().map(|&i| (values[i] * unit).clamp(f64::MIN, f64::MAX)).collect(), order)
}

/// Moves column `order[j]` to place `j`, without a second matrix.
fn reorder_columns(matrix: &mut Matrix, order: &[usize]) {
    let size = matrix.nrows();
    let mut placed = vec![false; order.len()];
    for start in 0..order.len() {
        if placed[start] {
            continue;
        }
        let displaced = column_mut(matrix, start).to_vec();
        let mut place = start;
        while order[place] != start {
            matrix.as_mut_slice().copy_within(order[place] * size..(order[place] + 1) * size, place * size);
            place = order[place];
            placed[place] = true;
        }
        column_mut(matrix, place).copy_from_slice(&displaced);
    }
}
