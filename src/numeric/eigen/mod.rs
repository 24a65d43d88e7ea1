//! Eigenvalues and eigenvectors of symmetric matrices, of which only the lower triangle is read.
//!
//! Each eigenvalue is right to a few roundings of the largest, at any scale.

mod divide;
mod householder;
mod secular;
mod tridiagonal;

use std::sync::OnceLock;

use householder::Reflections;
pub(super) use tridiagonal::Tridiagonal;

use super::Matrix;
use super::dense::{ascending_order, column_mut};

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
    pub fn new(symmetric: Matrix) -> Self {
        let reduction = Reduction::with_first_axis(symmetric, Vec::new());
        let (values, mut vectors) = divide::decompose(reduction.tridiagonal.clone());
        let order = descending_order(&values);
        reorder_columns(&mut vectors, &order);
        reduction.reflections.restore(&mut vectors);
        Self { values: reduction.in_units(&values, &order), vectors }
    }
}

/// The eigenvalues of a symmetric matrix, descending.
///
/// ```
/// use sumstep::numeric::{Matrix, eigenvalues};
/// assert_eq!(eigenvalues(Matrix::from_vec(2, 2, vec![2.0, 0.0, 0.0, 3.0])), [3.0, 2.0]);
/// ```
pub fn eigenvalues(symmetric: Matrix) -> Vec<f64> {
    Reduction::with_first_axis(symmetric, Vec::new()).eigenvalues()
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
    reflections: Reflections,
    eigenvalues: OnceLock<Vec<f64>>,
}

impl Reduction {
    /// Reduces a symmetric matrix in place.
    pub fn new(symmetric: Matrix) -> Self {
        let ones = vec![1.0; symmetric.nrows()];
        Self::with_first_axis(symmetric, ones)
    }

    /// An empty `axis` leaves the first axis where it is.
    fn with_first_axis(mut symmetric: Matrix, mut axis: Vec<f64>) -> Self {
        assert!(symmetric.is_square());
        axis.resize(symmetric.nrows(), 0.0);
        let unit = householder::normalise(&mut symmetric);
        let (tridiagonal, reflections) = householder::reduce(symmetric, axis);
        Self { tridiagonal, unit, reflections, eigenvalues: OnceLock::new() }
    }

    /// The eigenvalues, descending.
    pub fn eigenvalues(&self) -> Vec<f64> {
        self.eigenvalues.get_or_init(|| self.diagonalise(&mut []).0).clone()
    }

    /// The eigenvalues, descending, and the coordinate of `x` on the eigenvector of each.
    pub fn project(&self, x: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let mut coordinates = self.reflections.reduced_coordinates(x);
        let (values, order) = self.diagonalise(&mut coordinates);
        self.eigenvalues.get_or_init(|| values.clone());
        (values, order.iter().map(|&i| coordinates[i]).collect())
    }

    fn diagonalise(&self, rows: &mut [f64]) -> (Vec<f64>, Vec<usize>) {
        let values = self.tridiagonal.clone().diagonalise(rows);
        let order = descending_order(&values);
        (self.in_units(&values, &order), order)
    }

    fn in_units(&self, values: &[f64], order: &[usize]) -> Vec<f64> {
        order.iter().map(|&i| (values[i] * self.unit).clamp(f64::MIN, f64::MAX)).collect()
    }
}

fn descending_order(values: &[f64]) -> Vec<usize> {
    ascending_order(&values.iter().map(|value| -value).collect::<Vec<f64>>())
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
