//! The one matrix-product kernel, behind products, factorisations and triangular solves.
//!
//! Both factors are copied into contiguous strips, so that the inner loop runs from registers whatever their layout.

use wide::f64x2;

use super::Matrix;
use super::dense::{add_scaled, four_times, twice};

/// Rows and columns of the tile held in registers.
const TILE: usize = 4;
/// Terms summed in one pass; a strip of this depth stays in the first-level cache.
const DEPTH: usize = 256;
/// Rows of the left factor packed at once, to fit the second-level cache.
const HEIGHT: usize = 128;

/// A rectangular part of a matrix, possibly transposed.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    entries: &'a [f64],
    rows: usize,
    columns: usize,
    row_step: usize,
    column_step: usize,
}

impl<'a> Block<'a> {
    /// The block whose columns start `stride` apart in `entries`.
    pub fn new(entries: &'a [f64], rows: usize, columns: usize, stride: usize) -> Self {
        Self { entries, rows, columns, row_step: 1, column_step: stride }
    }

    /// A whole matrix.
    pub fn of(matrix: &'a Matrix) -> Self {
        Self::new(matrix.as_slice(), matrix.nrows(), matrix.ncols(), matrix.nrows())
    }

    /// The same entries with rows and columns exchanged.
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, row_step: self.column_step, column_step: self.row_step, ..self }
    }

    /// `rows` × `columns` entries from (`top`, `left`).
    pub fn part(self, top: usize, left: usize, rows: usize, columns: usize) -> Self {
        let start = (top * self.row_step + left * self.column_step).min(self.entries.len());
        Self { entries: &self.entries[start..], rows, columns, ..self }
    }

    /// Copies strips of `TILE` rows one after another, padding the last with zeros.
    #[inline(never)]
    fn pack(self, strips: &mut Vec<[f64; TILE]>) {
        strips.resize(self.rows.div_ceil(TILE) * self.columns, [0.0; TILE]);
        for (strip, top) in strips.chunks_exact_mut(self.columns).zip((0..).step_by(TILE)) {
            let height = self.rows - top;
            let mut start = top * self.row_step;
            for packed in strip {
                *packed = if self.row_step == 1 && height >= TILE {
                    self.entries[start..start + TILE].as_chunks().0[0]
                } else {
                    std::array::from_fn(|i| if i < height { self.entries[start + i * self.row_step] } else { 0.0 })
                };
                start += self.column_step;
            }
        }
    }
}

/// Which entries of a product are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fill {
    /// All of them.
    Whole,
    /// Those on and below the diagonal. A few just above it change too.
    Lower,
}

/// Adds `factor`·`left`·`right` to the block whose columns start `stride` apart in `target`.
#[inline(never)]
pub(super) fn add_product(target: &mut [f64], stride: usize, factor: f64, left: Block, right: Block, fill: Fill) {
    assert!(left.columns == right.rows);
    let (mut left_strips, mut right_strips) = (Vec::new(), Vec::new());
    for first in (0..left.columns).step_by(DEPTH) {
        let depth = DEPTH.min(left.columns - first);
        right.part(first, 0, depth, right.columns).transposed().pack(&mut right_strips);
        for top in (0..left.rows).step_by(HEIGHT) {
            left.part(top, first, HEIGHT.min(left.rows - top), depth).pack(&mut left_strips);
            for (right_strip, column) in right_strips.chunks_exact(depth).zip((0..).step_by(TILE)) {
                for (left_strip, row) in left_strips.chunks_exact(depth).zip((top..).step_by(TILE)) {
                    if fill == Fill::Whole || row >= column {
                        let corner = &mut target[column * stride + row..];
                        add_tile(
                            corner,
                            stride,
                            left.rows - row,
                            right.columns - column,
                            factor,
                            left_strip,
                            right_strip,
                        );
                    }
                }
            }
        }
    }
}

/// Adds the product of two strips to one tile, of which only `rows` × `columns` entries may exist.
#[inline(never)]
fn add_tile(
    target: &mut [f64],
    stride: usize,
    rows: usize,
    columns: usize,
    factor: f64,
    left: &[[f64; TILE]],
    right: &[[f64; TILE]],
) {
    let mut sums = [[f64x2::ZERO; 2]; TILE];
    let (mut left, mut right) = (left, right);
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        let (upper, lower) = (f64x2::from([a[0], a[1]]), f64x2::from([a[2], a[3]]));
        four_times!(K, {
            sums[K][0] += upper * twice(b[K]);
            sums[K][1] += lower * twice(b[K]);
        });
        (left, right) = (left_rest, right_rest);
    }
    four_times!(K, {
        if K < columns {
            let ([a, b], [c, d]) = ((sums[K][0] * twice(factor)).to_array(), (sums[K][1] * twice(factor)).to_array());
            match &mut target[K * stride..] {
                [w, x, y, z, ..] if rows >= TILE => (*w, *x, *y, *z) = (*w + a, *x + b, *y + c, *z + d),
                edge => add_scaled(&mut edge[..rows], 1.0, &[a, b, c][..rows]),
            }
        }
    });
}
