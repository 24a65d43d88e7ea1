//! The Cholesky factorisation A = LLᵀ, and what follows from it.

use super::dense::{add_combination, add_scaled, column, column_mut, dot, mirror_lower, scale, zeros};
use super::multiply::{Block, Fill, add_product};
use super::{Matrix, Random};
use std::sync::Arc;

/// Up to this many columns are handled one at a time; more are halved, which leaves most work to matrix products.
const NARROW: usize = 8;
/// Columns of an inverse found at once.
const PANEL: usize = 128;

/// The factor L of a positive definite matrix.
#[derive(Clone)]
pub struct Cholesky {
    lower: Arc<Matrix>,
}

impl Cholesky {
    /// Factors a symmetric matrix in place, from its lower triangle. `None` unless it is positive definite.
    pub fn new(mut matrix: Matrix) -> Option<Self> {
        let size = matrix.nrows();
        assert!(matrix.is_square());
        factor_columns(matrix.as_mut_slice(), size, 0, size)?;
        for j in 0..size {
            column_mut(&mut matrix, j)[..j].fill(0.0);
        }
        Some(Self { lower: Arc::new(matrix) })
    }

    /// L, with zeros above the diagonal.
    pub fn lower(&self) -> &Matrix {
        &self.lower
    }

    /// The same, to keep without a copy.
    pub fn shared_lower(&self) -> &Arc<Matrix> {
        &self.lower
    }

    fn size(&self) -> usize {
        self.lower.nrows()
    }

    /// ln |A|, summed in logarithms.
    pub fn log_determinant(&self) -> f64 {
        (0..self.size()).fold(0.0, |sum, j| sum + 2.0 * libm::log(column(&self.lower, j)[j]))
    }

    /// L⁻¹x.
    pub fn forward(&self, x: &[f64]) -> Vec<f64> {
        assert!(x.len() == self.size());
        let mut result = x.to_vec();
        let (size, entries) = (x.len(), self.lower.as_slice());
        for first in (0..size).step_by(NARROW) {
            let (own, later) = result[first..].split_at_mut(NARROW.min(size - first));
            let mut factors = [0.0; NARROW];
            for j in 0..own.len() {
                let factor = &column(&self.lower, first + j)[first..];
                own[j] /= factor[j];
                factors[j] = -own[j];
                (j + 1..own.len()).for_each(|i| own[i] += factors[j] * factor[i]);
            }
            add_combination(later, &factors[..own.len()], &entries[first * size + first + own.len()..], size);
        }
        result
    }

    /// L⁻ᵀx.
    pub fn backward(&self, x: &[f64]) -> Vec<f64> {
        let mut result = x.to_vec();
        for j in (0..self.size()).rev() {
            let factor = column(&self.lower, j);
            result[j] = (result[j] - dot(&factor[j + 1..], &result[j + 1..])) / factor[j];
        }
        result
    }

    /// A⁻¹x.
    pub fn solve(&self, x: &[f64]) -> Vec<f64> {
        self.backward(&self.forward(x))
    }

    /// L⁻¹B, in place.
    pub fn forward_matrix(&self, mut b: Matrix) -> Matrix {
        assert!(b.nrows() == self.size());
        for panel in b.as_mut_slice().chunks_mut(PANEL * self.size().max(1)) {
            self.forward_panel(panel);
        }
        b
    }

    /// Replaces some whole columns B by L⁻¹B. Leading rows of zeros cost nothing, so a triangular B takes a third.
    #[inline(never)]
    fn forward_panel(&self, panel: &mut [f64]) {
        let size = self.size();
        let width = panel.len() / size;
        let first = (0..size).take_while(|i| (0..width).all(|j| panel[j * size + i] == 0.0)).count();
        // Transposed, the unknowns of one row are contiguous, and solved rows do not interleave with the rest.
        let mut rows = vec![0.0; (size - first) * width];
        for (row, i) in rows.chunks_exact_mut(width).zip(first..) {
            row.iter_mut().enumerate().for_each(|(j, entry)| *entry = panel[j * size + i]);
        }
        self.forward_rows(&mut rows, width, first);
        for (row, i) in rows.chunks_exact(width).zip(first..) {
            row.iter().enumerate().for_each(|(j, &entry)| panel[j * size + i] = entry);
        }
    }

    /// Solves for consecutive `rows`, from row `first`, once those before them have been eliminated.
    fn forward_rows(&self, rows: &mut [f64], width: usize, first: usize) {
        let count = rows.len() / width;
        if count <= NARROW {
            for i in 0..count {
                let factor = &column(&self.lower, first + i)[first + i..];
                let (solved, later) = rows[i * width..].split_at_mut(width);
                scale(solved, 1.0 / factor[0]);
                later.chunks_exact_mut(width).zip(&factor[1..]).for_each(|(row, l)| add_scaled(row, -l, solved));
            }
            return;
        }
        let half = halve(count);
        let (solved, later) = rows.split_at_mut(half * width);
        self.forward_rows(solved, width, first);
        let coupling = Block::of(&self.lower).part(first + half, first, count - half, half).transposed();
        add_product(later, width, -1.0, Block::new(solved, width, half, width), coupling, Fill::Whole);
        self.forward_rows(later, width, first + half);
    }

    /// L⁻¹.
    pub fn inverse_factor(&self) -> Matrix {
        self.inverse_factor_columns(0, self.size())
    }

    fn inverse_factor_columns(&self, first: usize, count: usize) -> Matrix {
        let mut identity = zeros(self.size(), count);
        (0..count).for_each(|j| column_mut(&mut identity, j)[first + j] = 1.0);
        self.forward_matrix(identity)
    }

    /// A⁻¹ = L⁻ᵀL⁻¹, exactly symmetric.
    pub fn inverse(&self) -> Matrix {
        let size = self.size();
        let mut result = self.inverse_factor();
        // Each panel of A⁻¹ needs only its own and later columns of L⁻¹, so it can take their place.
        for first in (0..size).step_by(PANEL) {
            let (height, width) = (size - first, PANEL.min(size - first));
            let mut panel = zeros(height, width);
            for top in (first..size).step_by(PANEL) {
                let left = Block::of(&result).part(top, top, size - top, PANEL.min(size - top)).transposed();
                let right = Block::of(&result).part(top, first, size - top, width);
                let fill = if top == first { Fill::Lower } else { Fill::Whole };
                add_product(&mut panel.as_mut_slice()[top - first..], height, 1.0, left, right, fill);
            }
            (0..width).for_each(|j| column_mut(&mut result, first + j)[first..].copy_from_slice(column(&panel, j)));
        }
        mirror_lower(&mut result);
        result
    }

    /// The diagonal of A⁻¹, without room for the rest.
    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let mut diagonal = Vec::with_capacity(self.size());
        for first in (0..self.size()).step_by(PANEL) {
            let panel = self.inverse_factor_columns(first, PANEL.min(self.size() - first));
            diagonal.extend((0..panel.ncols()).map(|j| dot(column(&panel, j), column(&panel, j))));
        }
        diagonal
    }

    /// An upper bound on A's least eigenvalue, in practice within a factor of 100; infinite for an empty matrix.
    ///
    /// After k inverse iterations it is too large by at most c^(−1/k), c being the start's share of that eigenvector.
    pub fn least_eigenvalue_estimate(&self) -> f64 {
        const ITERATIONS: usize = 4;
        let mut random = Random::new(1);
        let mut direction: Vec<f64> = (0..self.size()).map(|_| random.normal()).collect();
        let mut growth = dot(&direction, &direction).sqrt();
        for _ in 0..ITERATIONS {
            scale(&mut direction, 1.0 / growth);
            direction = self.solve(&direction);
            growth = dot(&direction, &direction).sqrt();
        }
        if growth.is_nan() { 0.0 } else { 1.0 / growth }
    }
}

/// About half of `count`, in whole tiles of the product kernel.
fn halve(count: usize) -> usize {
    (count / 2).next_multiple_of(NARROW)
}

/// Factors `count` columns from column `first`, once those before them have been eliminated.
fn factor_columns(entries: &mut [f64], size: usize, first: usize, count: usize) -> Option<()> {
    if count <= NARROW {
        for j in first..first + count {
            let (done, rest) = entries.split_at_mut(j * size);
            let current = &mut rest[j..size];
            let earlier = done.get(first * size + j..).unwrap_or_default();
            let mut factors = [0.0; NARROW];
            (0..j - first).for_each(|k| factors[k] = -earlier[k * size]);
            add_combination(current, &factors[..j - first], earlier, size);
            let pivot = Some(current[0].sqrt()).filter(|pivot| *pivot > 0.0 && pivot.is_finite())?;
            scale(current, 1.0 / pivot);
            current[0] = pivot;
        }
        return Some(());
    }
    let half = halve(count);
    let middle = first + half;
    factor_columns(entries, size, first, half)?;
    let (done, rest) = entries.split_at_mut(middle * size);
    let below = Block::new(done, size, middle, size).part(middle, first, size - middle, half);
    add_product(&mut rest[middle..], size, -1.0, below, below.part(0, 0, count - half, half).transposed(), Fill::Lower);
    factor_columns(entries, size, middle, count - half)
}
