//! Householder's reduction to tridiagonal form, with one pass over the matrix for each column.

use wide::f64x2;

use super::Tridiagonal;
use crate::numeric::Matrix;
use crate::numeric::dense::{add_scaled, column, column_mut, dot, gram, largest_magnitude, twice, zeros};
use crate::numeric::multiply::{Block, Fill, add_product};

/// A size far below rounding. Anything less is taken as 0, since its products would be slow, subnormal numbers.
const NEGLIGIBLE: f64 = 1e-40;
/// Reflections applied to a matrix at once.
const PANEL: usize = 48;

/// The reflections I − vvᵀ whose product Q has QᵀAQ tridiagonal. Column k holds the k-th v, from row k down.
#[derive(Clone)]
pub(super) struct Reflections(Matrix);

/// Divides the lower triangle by the power of two that brings its largest entry near 1, and returns that power.
pub(super) fn normalise(matrix: &mut Matrix) -> f64 {
    assert!(matrix.is_square());
    let size = matrix.nrows();
    let largest = (0..size).fold(f64::MIN_POSITIVE, |most, j| most.max(largest_magnitude(&column(matrix, j)[j..])));
    let unit = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
    (0..size).for_each(|j| scale_and_flush(&mut column_mut(matrix, j)[j..], 1.0 / unit));
    unit
}

#[inline(never)]
fn scale_and_flush(x: &mut [f64], factor: f64) {
    x.iter_mut().for_each(|x| *x = if (*x * factor).abs() < NEGLIGIBLE { 0.0 } else { *x * factor });
}

/// Reduces a normalised matrix, in a basis whose first axis lies along `axis`.
pub(super) fn reduce(mut matrix: Matrix, axis: Vec<f64>) -> (Tridiagonal, Reflections) {
    let size = matrix.nrows();
    let (mut diagonal, mut coupling) = (vec![0.0; size], vec![0.0; size]);
    // The matrix always lags one reflection behind: A − vwᵀ − wvᵀ is formed in the pass that finds A·next.
    let (mut v, mut w, mut next, mut image) = (vec![0.0; size], vec![0.0; size], axis, vec![0.0; size]);
    for k in 0..size {
        let length = make_reflection(&mut next[k..]);
        if k > 0 {
            coupling[k - 1] = length;
        }
        image[k..].fill(0.0);
        let mut j = k;
        if (size - k) % 2 == 1 {
            let current = &mut column_mut(&mut matrix, j)[j..];
            subtract_update(current, &v[j..], &w[j..]);
            add_scaled(&mut image[j..], next[j], current);
            image[j] = dot(current, &next[j..]);
            j += 1;
        }
        for (pair, j) in matrix.as_mut_slice()[j * size..].chunks_exact_mut(2 * size).zip((j..).step_by(2)) {
            let (left, right) = pair.split_at_mut(size);
            update_and_multiply(&mut left[j..], &mut right[j..], &v[j..], &w[j..], &next[j..], &mut image[j..]);
        }
        let overlap = dot(&image[k..], &next[k..]);
        add_scaled(&mut image[k..], -0.5 * overlap, &next[k..]);
        (v, w, next, image) = (next, image, v, w);
        let current = &mut column_mut(&mut matrix, k)[k..];
        subtract_update(current, &v[k..], &w[k..]);
        diagonal[k] = current[0];
        next[k..].copy_from_slice(current);
        current.copy_from_slice(&v[k..]);
    }
    (Tridiagonal { diagonal, coupling }, Reflections(matrix))
}

/// Replaces x by the v whose reflection sends x to a multiple of the first axis, and returns that multiple.
#[inline(never)]
pub(super) fn make_reflection(x: &mut [f64]) -> f64 {
    let (head, rest) = (x[0], dot(&x[1..], &x[1..]));
    if rest < NEGLIGIBLE * NEGLIGIBLE {
        x.fill(0.0);
        return head;
    }
    let length = (head * head + rest).sqrt().copysign(head);
    x[0] += length;
    scale_and_flush(x, 1.0 / (length * x[0]).sqrt());
    -length
}

/// Replaces x by (I − vvᵀ)x.
pub(super) fn reflect(x: &mut [f64], v: &[f64]) {
    add_scaled(x, -dot(v, x), v);
}

/// The Y for which the product of the reflections in the columns of V is I − YVᵀ (Bischof and Van Loan 1987).
#[inline(never)]
pub(super) fn carry(panel: &Matrix) -> Matrix {
    let (overlaps, mut carried, height) = (gram(panel), panel.clone(), panel.nrows());
    for j in 1..panel.ncols() {
        let (earlier, current) = carried.as_mut_slice()[..(j + 1) * height].split_at_mut(j * height);
        earlier.chunks_exact(height).zip(column(&overlaps, j)).for_each(|(y, c)| add_scaled(current, -c, y));
    }
    carried
}

/// Subtracts the first column of vwᵀ + wvᵀ.
fn subtract_update(target: &mut [f64], v: &[f64], w: &[f64]) {
    add_scaled(target, -w[0], v);
    add_scaled(target, -v[0], w);
}

/// Subtracts vwᵀ + wvᵀ from the two leading columns of a symmetric block of even size, and adds their share of the
/// block's product with x to `image`.
#[inline(never)]
fn update_and_multiply(left: &mut [f64], right: &mut [f64], v: &[f64], w: &[f64], x: &[f64], image: &mut [f64]) {
    let count = left.len() / 2;
    let [left, right, image] = [left, right, image].map(|entries| &mut entries.as_chunks_mut::<2>().0[..count]);
    let [v, w, x] = [v, w, x].map(|entries| &entries.as_chunks::<2>().0[..count]);
    let ([v0, v1], [w0, w1], [x0, x1]) = (v[0], w[0], x[0]);
    left[0] = [left[0][0] - 2.0 * v0 * w0, left[0][1] - (v1 * w0 + w1 * v0)];
    right[0] = [left[0][1], right[0][1] - 2.0 * v1 * w1];
    let (mut left_sum, mut right_sum) =
        (f64x2::from(left[0]) * f64x2::from(x[0]), f64x2::from(right[0]) * f64x2::from(x[0]));
    let (v0, v1, w0, w1, x0, x1) = (twice(v0), twice(v1), twice(w0), twice(w1), twice(x0), twice(x1));
    let mut i = 1;
    while i < count {
        let (v, w, x) = (f64x2::from(v[i]), f64x2::from(w[i]), f64x2::from(x[i]));
        let a = f64x2::from(left[i]) - (v * w0 + w * v0);
        let b = f64x2::from(right[i]) - (v * w1 + w * v1);
        (left[i], right[i]) = (a.to_array(), b.to_array());
        left_sum += a * x;
        right_sum += b * x;
        image[i] = (f64x2::from(image[i]) + (a * x0 + b * x1)).to_array();
        i += 1;
    }
    image[0] = [image[0][0] + left_sum.reduce_add(), image[0][1] + right_sum.reduce_add()];
}

impl Reflections {
    /// Replaces x by Qᵀx.
    pub fn reduce(&self, x: &mut [f64]) {
        (0..self.0.ncols()).for_each(|k| reflect(&mut x[k..], &column(&self.0, k)[k..]));
    }

    /// Replaces Z by QZ.
    pub fn restore(&self, vectors: &mut Matrix) {
        let size = self.0.nrows();
        for first in (0..size).step_by(PANEL).rev() {
            let (height, width) = (size - first, PANEL.min(size - first));
            let mut panel = zeros(height, width);
            (0..width)
                .for_each(|j| column_mut(&mut panel, j)[j..].copy_from_slice(&column(&self.0, first + j)[first + j..]));
            let mut loads = zeros(width, size);
            let lower = Block::of(vectors).part(first, 0, height, size);
            add_product(loads.as_mut_slice(), width, 1.0, Block::of(&panel).transposed(), lower, Fill::Whole);
            let lower = &mut vectors.as_mut_slice()[first..];
            add_product(lower, size, -1.0, Block::of(&carry(&panel)), Block::of(&loads), Fill::Whole);
        }
    }
}
