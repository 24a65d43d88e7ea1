//! Cuppen's (1981) divide and conquer: the eigenvectors of a tridiagonal matrix, mostly by matrix products.

use std::ops::Range;

use super::secular::Secular;
use super::tridiagonal::{Tridiagonal, rotate};
use crate::numeric::Matrix;
use crate::numeric::dense::{ascending_order, column, column_mut, largest_magnitude, product, submatrix, zeros};

/// Blocks up to this size go to the QL iteration.
const LEAF: usize = 24;
/// Eigenvectors formed at once in a merge.
const PANEL: usize = 128;

/// The eigenvalues, in no order, and their eigenvectors.
pub(super) fn decompose(tridiagonal: Tridiagonal) -> (Vec<f64>, Matrix) {
    let Tridiagonal { diagonal: values, coupling } = tridiagonal;
    let size = values.len();
    let negligible = 2.0 * f64::EPSILON * largest_magnitude(&values).max(largest_magnitude(&coupling));
    let mut blocks = Blocks { values, coupling, vectors: zeros(size, size), negligible };
    if size > 0 {
        blocks.solve(0..size);
    }
    (blocks.values, blocks.vectors)
}

/// A tridiagonal matrix, some of whose diagonal blocks have been replaced by their eigenvalues and eigenvectors.
struct Blocks {
    values: Vec<f64>,
    coupling: Vec<f64>,
    vectors: Matrix,
    negligible: f64,
}

/// An eigenvector of one half, or a mixture of several, that the coupling of the halves will change.
struct Pole {
    column: usize,
    load: f64,
    /// Whether it has entries in the upper half and in the lower.
    reaches: [bool; 2],
}

impl Blocks {
    fn solve(&mut self, block: Range<usize>) {
        if block.len() <= LEAF {
            return self.solve_leaf(block);
        }
        // The block is its two halves, each with a smaller corner, plus a matrix of rank one.
        let middle = block.start + block.len() / 2;
        let link = self.coupling[middle - 1];
        self.coupling[middle - 1] = 0.0;
        self.values[middle - 1] -= link.abs();
        self.values[middle] -= link.abs();
        self.solve(block.start..middle);
        self.solve(middle..block.end);
        let poles = self.deflate(block.clone(), middle, link);
        self.merge(&poles, [block.start..middle, middle..block.end], link.abs());
    }

    fn solve_leaf(&mut self, block: Range<usize>) {
        let size = block.len();
        let mut vectors = vec![0.0; size * size];
        vectors.iter_mut().step_by(size + 1).for_each(|entry| *entry = 1.0);
        let leaf = Tridiagonal {
            diagonal: self.values[block.clone()].to_vec(),
            coupling: self.coupling[block.clone()].to_vec(),
        };
        self.values[block.clone()].copy_from_slice(&leaf.diagonalise(&mut vectors));
        for (vector, j) in vectors.chunks_exact(size).zip(block.clone()) {
            column_mut(&mut self.vectors, j)[block.clone()].copy_from_slice(vector);
        }
    }

    /// The poles, ascending and distinct. Vectors with no load are final; of two with one value, a rotation frees one.
    fn deflate(&mut self, block: Range<usize>, middle: usize, link: f64) -> Vec<Pole> {
        let size = self.vectors.nrows();
        let mut poles: Vec<Pole> = Vec::new();
        for offset in ascending_order(&self.values[block.clone()]) {
            let j = block.start + offset;
            let vector = column(&self.vectors, j);
            let load = if j < middle { vector[middle - 1] } else { link.signum() * vector[middle] };
            if (link * load).abs() <= self.negligible {
                continue;
            }
            let mut pole = Pole { column: j, load, reaches: [j < middle, j >= middle] };
            if let Some(&Pole { column: i, load: other, reaches }) = poles.last() {
                let length = (load * load + other * other).sqrt();
                let (cosine, sine, gap) = (load / length, other / length, self.values[j] - self.values[i]);
                if (gap * cosine * sine).abs() <= self.negligible {
                    let rows = |j: usize| j * size + block.start..j * size + block.end;
                    if let Ok([freed, kept]) = self.vectors.as_mut_slice().get_disjoint_mut([rows(i), rows(j)]) {
                        rotate(freed, kept, cosine, sine);
                    }
                    self.values[i] += sine * sine * gap;
                    self.values[j] -= sine * sine * gap;
                    pole = Pole {
                        column: j,
                        load: length,
                        reaches: [reaches[0] || j < middle, reaches[1] || j >= middle],
                    };
                    poles.pop();
                }
            }
            poles.push(pole);
        }
        poles
    }

    /// Replaces the poles' values and vectors by those of the whole block.
    fn merge(&mut self, poles: &[Pole], halves: [Range<usize>; 2], strength: f64) {
        let values = poles.iter().map(|pole| self.values[pole.column]).collect();
        let secular = Secular::solve(values, poles.iter().map(|pole| pole.load * strength.sqrt()).collect());
        for (side, half) in halves.into_iter().enumerate() {
            let present: Vec<usize> = (0..poles.len()).filter(|&i| poles[i].reaches[side]).collect();
            let columns: Vec<usize> = present.iter().map(|&i| poles[i].column).collect();
            let old = submatrix(&self.vectors, &half.clone().collect::<Vec<usize>>(), &columns);
            for (panel, first) in poles.chunks(PANEL).zip((0..).step_by(PANEL)) {
                let new = product(&old, &secular.eigenvectors(&present, first..first + panel.len()));
                for (j, pole) in panel.iter().enumerate() {
                    column_mut(&mut self.vectors, pole.column)[half.clone()].copy_from_slice(column(&new, j));
                }
            }
        }
        poles.iter().enumerate().for_each(|(j, pole)| self.values[pole.column] = secular.eigenvalue(j));
    }
}
