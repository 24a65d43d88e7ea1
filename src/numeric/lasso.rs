//! The lasso, by an active-set method (Osborne, Presnell and Turlach 2000).
//!
//! With the signs of the coefficients fixed the problem is quadratic, so a Newton step solves it however
//! ill-conditioned it is. A step stops where a coefficient reaches 0, and the factor is updated, never formed again.

use super::dense::{add_scaled, column, dot, largest_magnitude, submatrix};
use super::{Cholesky, Matrix};

/// The b that minimises ½bᵀGb − `target`ᵀb + λ‖b‖₁, for a positive semidefinite G whose range holds `target`.
///
/// It is quickest when `start` is the answer for a nearby λ.
///
/// ```
/// use sumstep::numeric::{Matrix, lasso};
/// let beta = lasso::solve(&Matrix::identity(2, 2), &[0.5, 0.1], 0.2, &[0.0, 0.0]);
/// assert!((beta[0] - 0.3).abs() < 1e-12 && beta[1] == 0.0);
/// ```
pub fn solve(gram: &Matrix, target: &[f64], lambda: f64, start: &[f64]) -> Vec<f64> {
    ActiveSet::new(gram, start).descend(gram, target, lambda)
}

/// [`solve`] for each of some descending `lambdas`, keeping one factor throughout.
///
/// ```
/// use sumstep::numeric::{Matrix, lasso};
/// let path = lasso::path(&Matrix::identity(1, 1), &[0.5], &[0.5, 0.25]);
/// assert!(path[0][0] == 0.0 && (path[1][0] - 0.25).abs() < 1e-12);
/// ```
pub fn path(gram: &Matrix, target: &[f64], lambdas: &[f64]) -> Vec<Vec<f64>> {
    let mut active = ActiveSet::new(gram, &[]);
    lambdas.iter().map(|&lambda| active.descend(gram, target, lambda)).collect()
}

/// A coefficient that is free to move on one side of 0.
struct Member {
    index: usize,
    sign: f64,
    value: f64,
    /// Its row of the Cholesky factor, up to the diagonal.
    row: Vec<f64>,
}

struct ActiveSet {
    members: Vec<Member>,
    /// The largest entry of G.
    largest: f64,
    /// Added to the diagonal that is factored, but not to the problem. Along a null direction of G it makes the step
    /// so long that some coefficient reaches 0.
    ridge: f64,
}

impl ActiveSet {
    fn new(gram: &Matrix, start: &[f64]) -> Self {
        let largest = (0..gram.nrows()).fold(f64::MIN_POSITIVE, |most, j| most.max(column(gram, j)[j]));
        let ridge = 16.0 * f64::EPSILON * largest * gram.nrows() as f64;
        let indices: Vec<usize> = (0..start.len()).filter(|&j| start[j] != 0.0).collect();
        let mut block = submatrix(gram, &indices, &indices);
        block.as_mut_slice().iter_mut().step_by(indices.len() + 1).for_each(|entry| *entry += ridge);
        let mut members = Vec::new();
        if let Some(factor) = Cholesky::new(block) {
            for (i, &index) in indices.iter().enumerate() {
                let row = (0..=i).map(|j| column(factor.lower(), j)[i]).collect();
                members.push(Member { index, sign: start[index].signum(), value: start[index], row });
            }
        }
        Self { members, largest, ridge }
    }

    /// Balances the members, admits the outsider that is pulled hardest, and repeats until none is pulled past λ.
    fn descend(&mut self, gram: &Matrix, target: &[f64], lambda: f64) -> Vec<f64> {
        let size = target.len();
        let mut last_imbalance = f64::INFINITY;
        for _ in 0..20 * size + 100 {
            let mut pull = target.to_vec();
            self.members.iter().for_each(|member| add_scaled(&mut pull, -member.value, column(gram, member.index)));
            let total: f64 = self.members.iter().map(|member| member.value.abs()).sum();
            let rounding = 8.0 * f64::EPSILON * (largest_magnitude(target) + self.largest * total);
            let mut gradient: Vec<f64> =
                self.members.iter().map(|member| pull[member.index] - lambda * member.sign).collect();
            let imbalance = largest_magnitude(&gradient);
            if imbalance <= rounding || imbalance > 0.5 * last_imbalance {
                self.members.iter().for_each(|member| pull[member.index] = 0.0);
                let strongest = largest_magnitude(&pull);
                let entering = pull.iter().position(|pull| pull.abs() == strongest);
                let Some(index) = entering.filter(|_| strongest > lambda + rounding.max(imbalance)) else { break };
                self.add(gram, index, pull[index].signum());
                gradient.fill(0.0);
                gradient.push(pull[index] - lambda * pull[index].signum());
            }
            let attempted = largest_magnitude(&gradient);
            last_imbalance = if self.step(gradient) { attempted } else { f64::INFINITY };
        }
        let mut beta = vec![0.0; size];
        self.members.iter().for_each(|member| beta[member.index] = member.value);
        beta
    }

    /// Replaces x by L⁻¹x.
    fn forward(&self, x: &mut [f64]) {
        for (i, member) in self.members.iter().enumerate().skip(x.iter().take_while(|x| **x == 0.0).count()) {
            x[i] = (x[i] - dot(&member.row[..i], &x[..i])) / member.row[i];
        }
    }

    fn add(&mut self, gram: &Matrix, index: usize, sign: f64) {
        let mut row: Vec<f64> = self.members.iter().map(|member| column(gram, index)[member.index]).collect();
        self.forward(&mut row);
        row.push(((column(gram, index)[index] - dot(&row, &row)).max(0.0) + self.ridge).sqrt());
        self.members.push(Member { index, sign, value: 0.0, row });
    }

    /// Each later row then reaches one place past the diagonal, which a rotation clears.
    fn remove(&mut self, place: usize) {
        self.members.remove(place);
        let mut rotations: Vec<(f64, f64)> = Vec::new();
        for (i, Member { row, .. }) in self.members.iter_mut().enumerate().skip(place) {
            for (j, (cosine, sine)) in (place..).zip(&rotations) {
                (row[j], row[j + 1]) = (cosine * row[j] + sine * row[j + 1], cosine * row[j + 1] - sine * row[j]);
            }
            let length = dot(&row[i..], &row[i..]).sqrt();
            rotations.push((row[i] / length, row[i + 1] / length));
            row[i] = length;
            row.pop();
        }
    }

    /// Takes as much of the Newton step as keeps every sign, and tells whether that was all of it.
    fn step(&mut self, mut change: Vec<f64>) -> bool {
        self.forward(&mut change);
        for (i, member) in self.members.iter().enumerate().rev() {
            change[i] /= member.row[i];
            let solved = change[i];
            add_scaled(&mut change[..i], -solved, &member.row[..i]);
        }
        let (mut fraction, mut leaving) = (1.0, None);
        for (i, (member, change)) in self.members.iter().zip(&change).enumerate() {
            if member.sign * change < 0.0 && -member.value / change <= fraction {
                (fraction, leaving) = (-member.value / change, Some(i));
            }
        }
        self.members.iter_mut().zip(&change).for_each(|(member, change)| member.value += fraction * change);
        leaving.map(|place| self.remove(place)).is_none()
    }
}
