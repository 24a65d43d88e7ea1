//! Symmetric tridiagonal matrices, and the QL iteration that diagonalises them.

use crate::numeric::dense::largest_magnitude;

/// Wilkinson's shift always converges, in about two sweeps; the limit only guards against input that is not finite.
const MOST_SWEEPS: usize = 60;
/// 2¹²⁸: the running products of a sweep are kept between this and its inverse.
const RANGE: f64 = (1u128 << 127) as f64 * 2.0;

/// A symmetric tridiagonal matrix whose largest entry is within a few powers of ten of 1, or less.
#[derive(Clone)]
pub(in crate::numeric) struct Tridiagonal {
    pub diagonal: Vec<f64>,
    /// Entry i couples axes i and i + 1; the last is 0.
    pub coupling: Vec<f64>,
}

impl Tridiagonal {
    /// The eigenvalues, in no order. `rows`, a matrix stored by columns, is multiplied by the eigenvectors.
    #[inline(never)]
    pub fn diagonalise(mut self, rows: &mut [f64]) -> Vec<f64> {
        let size = self.diagonal.len();
        let height = rows.len() / size.max(1);
        let norm = largest_magnitude(&self.diagonal) + largest_magnitude(&self.coupling);
        let negligible = (0.25 * f64::EPSILON * norm).max(1e-40);
        for first in 0..size {
            for _ in 0..MOST_SWEEPS {
                let length = self.coupling[first..size - 1].iter().take_while(|e| e.abs() > negligible).count();
                if length == 0 {
                    break;
                }
                let (diagonal, coupling) = (&mut self.diagonal[first..], &mut self.coupling[first..]);
                sweep(&mut diagonal[..=length], &mut coupling[..=length], &mut rows[first * height..], height);
            }
        }
        self.diagonal
    }
}

/// One shifted QL step on a block with no negligible coupling.
///
/// The usual pivot is `minor`/`length`. Carrying the two apart leaves the root and the division out of the chain
/// from one rotation to the next, so that the processor overlaps them.
fn sweep(diagonal: &mut [f64], coupling: &mut [f64], rows: &mut [f64], height: usize) {
    let last = diagonal.len() - 1;
    let half_gap = (diagonal[1] - diagonal[0]) / (2.0 * coupling[0]);
    let shift = diagonal[0] - coupling[0] / (half_gap + (half_gap * half_gap + 1.0).sqrt().copysign(half_gap));
    let (mut minor, mut previous_minor) = (diagonal[last] - shift, 1.0);
    let (mut squared_length, mut length, mut inverse_length) = (1.0, 1.0, 1.0);
    let (mut sine, mut shifted) = (0.0, minor);
    for i in (0..last).rev() {
        if !(1.0 / RANGE..RANGE).contains(&length) {
            let factor = if length < 1.0 { RANGE } else { 1.0 / RANGE };
            (minor, previous_minor, length) = (minor * factor, previous_minor * factor, length * factor);
            (squared_length, inverse_length) = (squared_length * factor * factor, inverse_length / factor);
        }
        let (entry, link) = (diagonal[i], coupling[i]);
        squared_length = minor * minor + link * link * squared_length;
        let next_length = squared_length.sqrt();
        coupling[i + 1] = sine * next_length * inverse_length;
        inverse_length = 1.0 / next_length;
        let cosine = minor * inverse_length;
        sine = link * length * inverse_length;
        length = next_length;
        (minor, previous_minor) = ((entry - shift) * minor - link * link * previous_minor, minor);
        let next_shifted = cosine * (minor * inverse_length);
        diagonal[i + 1] = shifted + (entry - next_shifted);
        shifted = next_shifted;
        if height == 1 {
            (rows[i], rows[i + 1]) = (cosine * rows[i] - sine * rows[i + 1], sine * rows[i] + cosine * rows[i + 1]);
        } else if height > 1 {
            let (left, right) = rows[i * height..(i + 2) * height].split_at_mut(height);
            rotate(left, right, cosine, sine);
        }
    }
    coupling[0] = sine * minor * inverse_length;
    diagonal[0] = shifted + shift;
}

/// Replaces (x, y) by (cx − sy, sx + cy).
#[inline]
pub(super) fn rotate(x: &mut [f64], y: &mut [f64], cosine: f64, sine: f64) {
    for (x, y) in x.iter_mut().zip(y) {
        (*x, *y) = (cosine * *x - sine * *y, sine * *x + cosine * *y);
    }
}
