//! The eigenproblem of D + zzᵀ, with D diagonal, ascending and distinct, and no zero in z.
//!
//! The eigenvalues are the roots of 1 + Σ zᵢ²/(dᵢ − λ). The eigenvectors are those of the z for which the computed
//! roots are exact (Gu and Eisenstat 1995), which keeps them orthogonal however close the roots are.

use std::ops::Range;

use wide::f64x2;

use crate::numeric::Matrix;
use crate::numeric::dense::{column_mut, zeros};

/// Interpolation takes about four steps; the rest are for bisection.
const MOST_STEPS: usize = 200;

/// A root, held as an offset from the nearer pole so that its distance to every pole keeps all its digits.
#[derive(Clone, Copy)]
struct Root {
    origin: f64,
    offset: f64,
}

impl Root {
    fn distance_to(self, pole: f64) -> f64 {
        (pole - self.origin) - self.offset
    }
}

/// The solved problem.
pub(super) struct Secular {
    poles: Vec<f64>,
    loads: Vec<f64>,
    roots: Vec<Root>,
    inverse_lengths: Vec<f64>,
}

impl Secular {
    pub fn solve(poles: Vec<f64>, mut loads: Vec<f64>) -> Self {
        let mut squares: Vec<f64> = loads.iter().map(|load| load * load).collect();
        let roots: Vec<Root> = (0..poles.len()).map(|j| find_root(&poles, &squares, j)).collect();
        squares.fill(1.0);
        for (root, &own) in roots.iter().zip(&poles) {
            for (square, &pole) in squares.iter_mut().zip(&poles) {
                *square *= root.distance_to(pole) / if pole == own { -1.0 } else { pole - own };
            }
        }
        loads.iter_mut().zip(&squares).for_each(|(load, square)| *load = square.sqrt().copysign(*load));
        let inverse_lengths = roots.iter().map(|&root| 1.0 / sum_and_slope(&poles, &squares, root).1.sqrt()).collect();
        Self { poles, loads, roots, inverse_lengths }
    }

    pub fn eigenvalue(&self, j: usize) -> f64 {
        self.roots[j].origin + self.roots[j].offset
    }

    /// Some entries of some eigenvectors.
    pub fn eigenvectors(&self, rows: &[usize], columns: Range<usize>) -> Matrix {
        let mut vectors = zeros(rows.len(), columns.len());
        for (place, j) in columns.enumerate() {
            let (root, factor) = (self.roots[j], self.inverse_lengths[j]);
            for (entry, &i) in column_mut(&mut vectors, place).iter_mut().zip(rows) {
                *entry = factor * self.loads[i] / root.distance_to(self.poles[i]);
            }
        }
        vectors
    }
}

/// Σ zᵢ²/(dᵢ − λ) and its derivative.
#[inline(never)]
fn sum_and_slope(poles: &[f64], squares: &[f64], at: Root) -> (f64, f64) {
    let (mut sum, mut slope) = (f64x2::ZERO, f64x2::ZERO);
    let mut add = |poles: [f64; 2], squares: [f64; 2]| {
        let inverse = f64x2::ONE / ((f64x2::from(poles) - at.origin) - at.offset);
        let term = f64x2::from(squares) * inverse;
        sum += term;
        slope += term * inverse;
    };
    let ((pole_pairs, pole_rest), (square_pairs, square_rest)) = (poles.as_chunks(), squares.as_chunks());
    pole_pairs.iter().zip(square_pairs).for_each(|(&poles, &squares)| add(poles, squares));
    if let (&[pole], &[square]) = (pole_rest, square_rest) {
        add([pole; 2], [square, 0.0]);
    }
    (sum.reduce_add(), slope.reduce_add())
}

/// The root just above pole `j`, by Li's (1993) "middle way": each side's sum is matched by one pole and a constant.
fn find_root(poles: &[f64], squares: &[f64], j: usize) -> Root {
    if poles.len() == 1 {
        return Root { origin: poles[0], offset: squares[0] };
    }
    let is_last = j + 1 == poles.len();
    let split = if is_last { j } else { j + 1 };
    let width = if is_last { squares.iter().sum() } else { poles[j + 1] - poles[j] };
    let (mut low, mut high) = (0.0, width);
    let mut root = Root { origin: poles[j], offset: if is_last { width } else { 0.5 * width } };
    for step in 0..MOST_STEPS {
        let (left, left_slope) = sum_and_slope(&poles[..split], &squares[..split], root);
        let (right, right_slope) = sum_and_slope(&poles[split..], &squares[split..], root);
        let value = 1.0 + left + right;
        if value.abs() <= 4.0 * f64::EPSILON * (1.0 + left.abs() + right.abs()) {
            break;
        }
        if step == 0 && value < 0.0 && !is_last {
            (root, low, high) = (Root { origin: poles[j + 1], offset: -root.offset }, -width, 0.0);
        }
        *(if value < 0.0 { &mut low } else { &mut high }) = root.offset;
        let (below, above) = (root.distance_to(poles[split - 1]), root.distance_to(poles[split]));
        // The model's root is a step s with square·s² − linear·s + constant = 0.
        let square = value - below * left_slope - above * right_slope;
        let linear = (below + above) * value - below * above * (left_slope + right_slope);
        let constant = below * above * value;
        let radical = (linear * linear - 4.0 * square * constant).abs().sqrt() * if is_last { -1.0 } else { 1.0 };
        let change = if linear * radical > 0.0 {
            2.0 * constant / (linear + radical)
        } else {
            (linear - radical) / (2.0 * square)
        };
        let proposed = root.offset + change;
        let next = if low < proposed && proposed < high { proposed } else { low.midpoint(high) };
        if proposed == root.offset || next == low || next == high {
            break;
        }
        root.offset = next;
    }
    root
}
