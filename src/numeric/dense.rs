//! Arithmetic on dense vectors and matrices. Mismatched sizes are the caller's bug, and panic.

use wide::f64x2;

use super::Matrix;
use super::multiply::{Block, Fill, add_product};

/// Columns taken together where a matrix is read by rows, so that the strided reads stay in cache.
const BAND: usize = 16;

/// Repeats `body` with the constant `index` at 0 to 3. The embed is optimised for size, which unrolls no loop and
/// inlines few iterators, so the innermost loops use this and slice patterns.
macro_rules! four_times {
    ($index:ident, $body:block) => {
        four_times!($index, $body, 0 1 2 3)
    };
    ($index:ident, $body:block, $($value:literal)+) => {
        $({
            const $index: usize = $value;
            $body
        })+
    };
}
pub(super) use four_times;

/// x in both lanes. `f64x2::splat` is a loop, which the embed would leave as a call.
#[inline(always)]
pub(super) fn twice(x: f64) -> f64x2 {
    f64x2::from([x, x])
}

/// xᵀy.
#[inline(never)]
pub fn dot(x: &[f64], y: &[f64]) -> f64 {
    assert!(x.len() == y.len());
    let ((mut x_groups, x_rest), (mut y_groups, y_rest)) = (x.as_chunks::<8>(), y.as_chunks::<8>());
    // Separate sums, so that no addition waits for the one before.
    let mut sums = [f64x2::ZERO; 4];
    while let ([x, later_x @ ..], [y, later_y @ ..]) = (x_groups, y_groups) {
        four_times!(I, { sums[I] += f64x2::from([x[2 * I], x[2 * I + 1]]) * f64x2::from([y[2 * I], y[2 * I + 1]]) });
        (x_groups, y_groups) = (later_x, later_y);
    }
    let [even, odd] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    x_rest.iter().zip(y_rest).fold(even + odd, |sum, (x, y)| sum + x * y)
}

/// Adds `factor`·x to `target`.
#[inline(never)]
pub fn add_scaled(target: &mut [f64], factor: f64, x: &[f64]) {
    assert!(target.len() == x.len());
    let ((mut target_groups, target_rest), (mut x_groups, x_rest)) = (target.as_chunks_mut::<8>(), x.as_chunks::<8>());
    while let ([y, later_y @ ..], [x, later_x @ ..]) = (target_groups, x_groups) {
        four_times!(I, {
            let sum = f64x2::from([y[2 * I], y[2 * I + 1]]) + f64x2::from([x[2 * I], x[2 * I + 1]]) * twice(factor);
            [y[2 * I], y[2 * I + 1]] = sum.to_array();
        });
        (target_groups, x_groups) = (later_y, later_x);
    }
    target_rest.iter_mut().zip(x_rest).for_each(|(target, x)| *target += factor * x);
}

/// Adds a combination of the columns that start `stride` apart in `entries`. It rounds as [`add_scaled`] of each would.
#[inline(never)]
pub(super) fn add_combination(target: &mut [f64], factors: &[f64], entries: &[f64], stride: usize) {
    let height = target.len();
    let column = |j: usize| &entries[j * stride..][..height];
    // Four at a time, so that the target is read and written a quarter as often.
    let (groups, rest) = factors.as_chunks::<4>();
    for (&[a, b, c, d], j) in groups.iter().zip((0..).step_by(4)).filter(|(group, _)| **group != [0.0; 4]) {
        let (w, x, y, z) = (column(j), column(j + 1), column(j + 2), column(j + 3));
        let (lanes_a, lanes_b, lanes_c, lanes_d) = (twice(a), twice(b), twice(c), twice(d));
        let (pairs, odd) = target.as_chunks_mut::<2>();
        let count = pairs.len();
        let [pairs_w, pairs_x, pairs_y, pairs_z] = [w, x, y, z].map(|column| &column.as_chunks::<2>().0[..count]);
        let mut i = 0;
        while i < count {
            let sum = f64x2::from(pairs[i]) + lanes_a * f64x2::from(pairs_w[i]) + lanes_b * f64x2::from(pairs_x[i]);
            pairs[i] = (sum + lanes_c * f64x2::from(pairs_y[i]) + lanes_d * f64x2::from(pairs_z[i])).to_array();
            i += 1;
        }
        if let ([last], i) = (odd, 2 * count) {
            *last = *last + a * w[i] + b * x[i] + c * y[i] + d * z[i];
        }
    }
    rest.iter().zip(4 * groups.len()..).for_each(|(&factor, j)| add_scaled(target, factor, column(j)));
}

/// Multiplies every entry by `factor`.
#[inline(never)]
pub fn scale(target: &mut [f64], factor: f64) {
    target.iter_mut().for_each(|entry| *entry *= factor);
}

/// The largest absolute value, or 0 of none.
#[inline(never)]
pub fn largest_magnitude(x: &[f64]) -> f64 {
    x.iter().fold(0.0, |largest, x| if x.abs() > largest { x.abs() } else { largest })
}

/// Column `j`, as a slice.
pub fn column(a: &Matrix, j: usize) -> &[f64] {
    &a.as_slice()[j * a.nrows()..][..a.nrows()]
}

/// Column `j`, as a slice to change.
pub fn column_mut(a: &mut Matrix, j: usize) -> &mut [f64] {
    let rows = a.nrows();
    &mut a.as_mut_slice()[j * rows..][..rows]
}

/// Ax.
pub fn apply(a: &Matrix, x: &[f64]) -> Vec<f64> {
    assert!(a.ncols() == x.len());
    let mut result = vec![0.0; a.nrows()];
    add_combination(&mut result, x, a.as_slice(), a.nrows());
    result
}

/// Aᵀx.
pub fn apply_transposed(a: &Matrix, x: &[f64]) -> Vec<f64> {
    (0..a.ncols()).map(|j| dot(column(a, j), x)).collect()
}

/// AB.
pub fn product(a: &Matrix, b: &Matrix) -> Matrix {
    multiplied(a.nrows(), b.ncols(), Block::of(a), Block::of(b), Fill::Whole)
}

/// AᵀB.
pub fn transposed_product(a: &Matrix, b: &Matrix) -> Matrix {
    multiplied(a.ncols(), b.ncols(), Block::of(a).transposed(), Block::of(b), Fill::Whole)
}

/// AᵀA, exactly symmetric.
pub fn gram(a: &Matrix) -> Matrix {
    multiplied(a.ncols(), a.ncols(), Block::of(a).transposed(), Block::of(a), Fill::Lower)
}

/// AAᵀ, exactly symmetric.
pub fn outer_gram(a: &Matrix) -> Matrix {
    multiplied(a.nrows(), a.nrows(), Block::of(a), Block::of(a).transposed(), Fill::Lower)
}

#[inline(never)]
fn multiplied(rows: usize, columns: usize, left: Block, right: Block, fill: Fill) -> Matrix {
    let mut result = zeros(rows, columns);
    add_product(result.as_mut_slice(), rows, 1.0, left, right, fill);
    if fill == Fill::Lower {
        mirror_lower(&mut result);
    }
    result
}

/// A matrix of zeros.
#[inline(never)]
pub fn zeros(rows: usize, columns: usize) -> Matrix {
    Matrix::from_vec(rows, columns, vec![0.0; rows * columns])
}

/// Copies the lower triangle of a square matrix over the upper one.
pub fn mirror_lower(a: &mut Matrix) {
    let size = a.nrows();
    let entries = a.as_mut_slice();
    for first in (0..size).step_by(BAND) {
        for i in first..size {
            for j in first..i.min(first + BAND) {
                entries[i * size + j] = entries[j * size + i];
            }
        }
    }
}

/// Whether a square matrix equals its transpose exactly, and has no entry larger in size than `bound`.
pub fn is_symmetric_within(a: &Matrix, bound: f64) -> bool {
    let (size, entries) = (a.nrows(), a.as_slice());
    let is_band_symmetric = |first: usize| {
        let last = size.min(first + BAND);
        let mut agree = f64x2::ZERO.simd_eq(f64x2::ZERO);
        for i in (first..size).step_by(2) {
            let next = (i + 1).min(size - 1);
            let (mut left, mut right) = (&column(a, i)[first..last], &column(a, next)[first..last]);
            let mut start = first * size;
            while let ([x, later_x @ ..], [y, later_y @ ..]) = (left, right) {
                let (above, below) = (f64x2::from([*x, *y]), f64x2::from([entries[start + i], entries[start + next]]));
                agree &= above.simd_eq(below) & above.abs().simd_le(twice(bound));
                (left, right, start) = (later_x, later_y, start + size);
            }
        }
        agree.all()
    };
    (0..size).step_by(BAND).all(is_band_symmetric)
}

/// The entries at the given rows and columns, in the order given.
pub fn submatrix(a: &Matrix, rows: &[usize], columns: &[usize]) -> Matrix {
    let mut entries = Vec::with_capacity(rows.len() * columns.len());
    for &j in columns {
        let source = column(a, j);
        entries.extend(rows.iter().map(|&i| source[i]));
    }
    Matrix::from_vec(rows.len(), columns.len(), entries)
}

/// The indices that put `values` in ascending order; equal values keep theirs.
#[inline(never)]
pub fn ascending_order(values: &[f64]) -> Vec<usize> {
    // A heap is a fraction of the code of the slice sorts. The key orders as `total_cmp` does, with −0 made +0.
    let key = |value: f64| {
        let bits = (value + 0.0).to_bits() as i64;
        if bits < 0 { bits ^ i64::MAX } else { bits }
    };
    let heap: std::collections::BinaryHeap<_> = values.iter().enumerate().map(|(i, &value)| (key(value), i)).collect();
    heap.into_sorted_vec().iter().map(|&(_, i)| i).collect()
}

/// The middle value, the mean of the middle two, or 0 of none.
pub fn median(values: &[f64]) -> f64 {
    let order = ascending_order(values);
    match order.len() {
        0 => 0.0,
        count => values[order[(count - 1) / 2]].midpoint(values[order[count / 2]]),
    }
}
