//! Reduction to tridiagonal form by way of a band (Bischof, Lang and Sun 2000), for matrices too large for the cache.
//!
//! The direct reduction reads the whole matrix for each column, and waits on memory. This one reads it a few times
//! for each `WIDTH` columns, and then works on a band that does fit.

use super::Tridiagonal;
use super::householder::{carry, make_reflection, reflect};
use crate::numeric::Matrix;
use crate::numeric::dense::{add_scaled, column, column_mut, dot, transposed_product, zeros};
use crate::numeric::multiply::{Block, Fill, add_product};

/// Diagonals below the main one.
const WIDTH: usize = 48;
/// Entry (i, j) of the band is at j·`STRIDE` + i, which leaves room for a bulge as wide again.
const STRIDE: usize = 2 * WIDTH - 1;
/// Columns of the matrix multiplied at once.
const SLAB: usize = 128;

/// The reflections I − vvᵀ of both stages, in the room that the matrix took.
#[derive(Clone)]
pub(super) struct BandReflections {
    /// The one that turns the first axis.
    first: Vec<f64>,
    /// Column k holds the first stage's from row k + `WIDTH` down. Above the diagonal, the k-th column from the end
    /// holds those of the second stage's k-th sweep.
    rest: Matrix,
}

/// Reduces a normalised matrix that is not empty, in a basis whose first axis lies along `axis`.
pub(super) fn reduce(mut matrix: Matrix, mut axis: Vec<f64>) -> (Tridiagonal, BandReflections) {
    let size = matrix.nrows();
    make_reflection(&mut axis);
    reflect_both_sides(&mut matrix, &Matrix::from_vec(size, 1, axis.clone()));
    let mut band = vec![0.0; size * (STRIDE + 1)];
    for first in (0..size).step_by(WIDTH) {
        let end = size.min(first + WIDTH);
        let mut panel = zeros(size - end, WIDTH);
        for k in first..end {
            let current = column_mut(&mut matrix, k);
            (0..(k - first).min(size - end)).for_each(|j| reflect(&mut current[end..], column(&panel, j)));
            let edge = size.min(k + WIDTH);
            band[k * STRIDE..][k..edge].copy_from_slice(&current[k..edge]);
            if edge < size {
                band[k * STRIDE + edge] = make_reflection(&mut current[edge..]);
                column_mut(&mut panel, k - first)[k - first..].copy_from_slice(&current[edge..]);
            }
        }
        if end < size {
            reflect_both_sides(&mut matrix, &panel);
        }
    }
    let (mut diagonal, mut coupling) = (vec![0.0; size], vec![0.0; size]);
    for k in 0..size {
        let last = size - 1 - k;
        chase_bulge(&mut band[k * (STRIDE + 1)..], &mut column_mut(&mut matrix, last)[..last]);
        (diagonal[k], coupling[k]) = (band[k * (STRIDE + 1)], band[k * (STRIDE + 1) + 1]);
    }
    (Tridiagonal { diagonal, coupling }, BandReflections { first: axis, rest: matrix })
}

/// Applies a panel of reflections to both sides of the trailing block that is as tall as the panel.
fn reflect_both_sides(matrix: &mut Matrix, panel: &Matrix) {
    let (stride, (size, width)) = (matrix.nrows(), panel.shape());
    let block = &mut matrix.as_mut_slice()[(stride - size) * (stride + 1)..];
    let (carried, mut image) = (carry(panel), zeros(size, width));
    for first in (0..size).step_by(SLAB) {
        let end = size.min(first + SLAB);
        (first..end).for_each(|j| (j..end).for_each(|i| block[i * stride + j] = block[j * stride + i]));
        let slab = |top: usize| Block::new(block, size, size, stride).part(top, first, size - top, end - first);
        let rows = |top: usize, bottom: usize| Block::of(&carried).part(top, 0, bottom - top, width);
        let target = &mut image.as_mut_slice()[first..];
        add_product(target, size, 1.0, slab(first), rows(first, end), Fill::Whole);
        add_product(target, size, 1.0, slab(end).transposed(), rows(end, size), Fill::Whole);
    }
    let overlaps = transposed_product(&carried, &image);
    add_product(image.as_mut_slice(), size, -0.5, Block::of(panel), Block::of(&overlaps), Fill::Whole);
    let sandwich = [panel.as_slice(), image.as_slice(), panel.as_slice()].concat();
    let [left, right] = [0, size * width].map(|start| Block::new(&sandwich[start..], size, 2 * width, size));
    add_product(block, stride, -1.0, left, right.transposed(), Fill::Lower);
}

/// Clears the band's first column below its second entry. Each reflection spills past the band further down, and the
/// next clears the first column of that; `reflections` receives them end to end.
fn chase_bulge(band: &mut [f64], reflections: &mut [f64]) {
    let size = reflections.len() + 1;
    let (mut source, mut top) = (0, 1);
    for v in reflections.chunks_mut(WIDTH) {
        let (middle, bottom) = (top + v.len(), size.min(top + 2 * WIDTH));
        v.fill(0.0);
        v.swap_with_slice(&mut band[source * STRIDE..][top..middle]);
        band[source * STRIDE + top] = make_reflection(v);
        (source + 1..top).for_each(|j| reflect(&mut band[j * STRIDE..][top..middle], v));
        let image = &mut [0.0; 2 * WIDTH][..bottom - top];
        for (i, j) in (top..middle).enumerate() {
            let current = &band[j * STRIDE..][j..bottom];
            image[i] += dot(&current[..middle - j], &v[i..]);
            add_scaled(&mut image[i + 1..], v[i], &current[1..]);
        }
        let overlap = dot(&image[..v.len()], v);
        add_scaled(&mut image[..v.len()], -0.5 * overlap, v);
        for (i, j) in (top..middle).enumerate() {
            let current = &mut band[j * STRIDE..][j..bottom];
            add_scaled(current, -v[i], &image[i..]);
            add_scaled(&mut current[..middle - j], -image[i], &v[i..]);
        }
        (source, top) = (top, middle);
    }
}

impl BandReflections {
    /// Replaces x by Qᵀx.
    pub fn reduce(&self, x: &mut [f64]) {
        let size = x.len();
        reflect(x, &self.first);
        (WIDTH..size).for_each(|edge| reflect(&mut x[edge..], &column(&self.rest, edge - WIDTH)[edge..]));
        for last in (0..size).rev() {
            let sweep = column(&self.rest, last)[..last].chunks(WIDTH);
            x[size - last..].chunks_mut(WIDTH).zip(sweep).for_each(|(x, v)| reflect(x, v));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Random;
    use crate::numeric::dense::{apply, outer_gram};

    #[test]
    fn the_quadratic_forms_and_the_first_axis_are_kept() {
        let mut random = Random::new(1);
        for size in [1, 2, WIDTH, WIDTH + 1, WIDTH + 2, 2 * WIDTH, 2 * WIDTH + 1, 150, 301] {
            for rank in [1, size] {
                let matrix = outer_gram(&Matrix::from_fn(size, rank, |_, _| random.normal())) / size as f64;
                let x: Vec<f64> = (0..size).map(|_| random.normal()).collect();
                let (tridiagonal, reflections) = reduce(matrix.clone(), vec![1.0; size]);
                let (mut coordinates, mut image) = (x.clone(), apply(&matrix, &x));
                reflections.reduce(&mut coordinates);
                reflections.reduce(&mut image);
                assert!((coordinates[0].abs() - x.iter().sum::<f64>().abs() / (size as f64).sqrt()).abs() < 1e-13);
                assert!((dot(&coordinates, &coordinates) / dot(&x, &x) - 1.0).abs() < 1e-13);
                let Tridiagonal { diagonal, coupling } = tridiagonal;
                let entry = |i: usize, j: usize| [diagonal[i], coupling[i.min(j)], 0.0][i.abs_diff(j).min(2)];
                let expected = apply(&Matrix::from_fn(size, size, entry), &coordinates);
                assert!(expected.iter().zip(image).all(|(a, b)| (a - b).abs() < 1e-12), "size {size}, rank {rank}");
            }
        }
    }
}
