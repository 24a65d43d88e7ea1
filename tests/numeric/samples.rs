//! Seeded matrices, reference values, and the comparison that the tests share.

use serde::de::DeserializeOwned;
use sumstep::numeric::{Matrix, Random};

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual:e} is not within {tolerance:e} of {expected:e}");
}

pub fn normals(random: &mut Random, count: usize) -> Vec<f64> {
    (0..count).map(|_| random.normal()).collect()
}

pub fn gaussian(random: &mut Random, rows: usize, columns: usize) -> Matrix {
    Matrix::from_vec(rows, columns, normals(random, rows * columns))
}

/// Rows of unit length, each leaning on the one before, as neighbouring variants do.
pub fn ld_factor(random: &mut Random, size: usize, people: usize, persistence: f64) -> Matrix {
    let mut factor = gaussian(random, size, people);
    for i in 1..size {
        let row = factor.row(i - 1) * persistence + factor.row(i) * (1.0 - persistence * persistence).sqrt();
        factor.set_row(i, &row);
    }
    factor.row_iter_mut().for_each(|mut row| row /= row.norm());
    factor
}

/// A correlation matrix of rank min(`size`, `people`).
pub fn ld(random: &mut Random, size: usize, people: usize, persistence: f64) -> Matrix {
    let factor = ld_factor(random, size, people, persistence);
    &factor * factor.transpose()
}

/// The default grid of SKAT-O.
pub const RHOS: [f64; 8] = [0.0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 1.0];

/// One list from the file that `references.py` writes.
pub fn references<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let mut all: serde_json::Value = serde_json::from_str(include_str!("references.json")).unwrap();
    serde_json::from_value(all[name].take()).unwrap()
}

/// Asserts that `hits` in `trials` is within four standard errors, and `slack` of its size, of the chance `p`.
#[track_caller]
pub fn assert_frequency(hits: usize, trials: usize, p: f64, slack: f64) {
    assert_close(hits as f64 / trials as f64, p, 4.0 * (p * (1.0 - p) / trials as f64).sqrt() + slack * p);
}
