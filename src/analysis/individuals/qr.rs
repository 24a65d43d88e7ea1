//! Least squares by orthogonalising columns in turn, which finds the first that adds nothing.

use crate::numeric::{Matrix, dense};

/// X = QR, by Gram–Schmidt run twice, which keeps Q orthogonal to rounding.
pub(super) struct Qr {
    q: Matrix,
    /// Each column of R, down to the diagonal.
    r: Vec<Vec<f64>>,
}

impl Qr {
    /// Fails with the index of the first column of which at most the share `tolerance` is new.
    pub fn new(x: Matrix, tolerance: f64) -> Result<Self, usize> {
        let mut qr = Self { q: x, r: Vec::new() };
        for j in 0..qr.q.ncols() {
            let mut column = dense::column(&qr.q, j).to_vec();
            let before = norm(&column);
            let mut r = qr.remove(&mut column);
            let length = norm(&column);
            if !(length > tolerance * before && length.is_finite()) {
                return Err(j);
            }
            dense::scale(&mut column, 1.0 / length);
            dense::column_mut(&mut qr.q, j).copy_from_slice(&column);
            r.push(length);
            qr.r.push(r);
        }
        Ok(qr)
    }

    /// Leaves the residual in `y`, and returns Qᵀy.
    pub fn remove(&self, y: &mut [f64]) -> Vec<f64> {
        let mut along = vec![0.0; self.r.len()];
        for j in (0..along.len()).chain(0..along.len()) {
            let q = dense::column(&self.q, j);
            let part = dense::dot(q, y);
            dense::add_scaled(y, -part, q);
            along[j] += part;
        }
        along
    }

    /// R⁻¹v, on as many leading columns as `v` has entries.
    pub fn backward(&self, mut v: Vec<f64>) -> Vec<f64> {
        for j in (0..v.len()).rev() {
            v[j] /= self.r[j][j];
            let solved = v[j];
            dense::add_scaled(&mut v[..j], -solved, &self.r[j][..j]);
        }
        v
    }

    /// R⁻ᵀv, likewise.
    fn forward(&self, mut v: Vec<f64>) -> Vec<f64> {
        for j in 0..v.len() {
            v[j] = (v[j] - dense::dot(&self.r[j][..j], &v[..j])) / self.r[j][j];
        }
        v
    }

    /// (XᵀX)⁻¹v, likewise.
    pub fn solve(&self, v: Vec<f64>) -> Vec<f64> {
        self.backward(self.forward(v))
    }

    /// The square roots of the diagonal of (XᵀX)⁻¹.
    pub fn standard_errors(&self) -> Vec<f64> {
        (0..self.r.len()).map(|j| norm(&self.forward(unit(self.r.len(), j)))).collect()
    }

    /// The length of what is new in column `j`.
    pub fn pivot(&self, j: usize) -> f64 {
        self.r[j][j]
    }

    /// The diagonal of the hat matrix.
    pub fn leverages(&self) -> Vec<f64> {
        let mut leverages = vec![0.0; self.q.nrows()];
        for j in 0..self.r.len() {
            leverages.iter_mut().zip(dense::column(&self.q, j)).for_each(|(sum, q)| *sum += q * q);
        }
        leverages
    }
}

pub(super) fn norm(x: &[f64]) -> f64 {
    dense::dot(x, x).sqrt()
}

pub(super) fn unit(size: usize, j: usize) -> Vec<f64> {
    (0..size).map(|i| f64::from(i == j)).collect()
}
