//! Adding each variant in turn to a fixed set, without factoring the set again.

use super::sample::{Effect, Row, Sample, Totals};
use crate::model::{Factor, Inverse, Result, pick};
use crate::numeric::{Cholesky, Matrix, dense};

/// The arithmetic that refitting from scratch may cost, in multiplications: about ten seconds.
const REFIT_BUDGET: f64 = 3e10;

/// A set's correlations, factored so that one more row and column cost little.
struct Border {
    cholesky: Cholesky,
    /// Of the matrix less the floor, whose Schur complement says whether the larger matrix is above it too.
    lowered: Cholesky,
    floor: f64,
}

impl Border {
    fn new(matrix: &Matrix, set: &[usize], floor: f64) -> Option<Self> {
        let matrix = dense::submatrix(matrix, set, set);
        let mut lowered = matrix.clone();
        lowered.fill_diagonal(1.0 - floor);
        Some(Self { cholesky: Cholesky::new(matrix)?, lowered: Cholesky::new(lowered)?, floor })
    }

    /// The new variant's regression on the set, and the share of its variance that is left.
    fn extend(&self, r: &[f64]) -> Option<(Vec<f64>, f64)> {
        let lowered = self.lowered.forward(r);
        let slopes = (dense::dot(&lowered, &lowered) < 1.0 - self.floor).then(|| self.cholesky.solve(r))?;
        let left = 1.0 - dense::dot(&slopes, r);
        Some((slopes, left))
    }
}

/// What the given variants contribute to every regression that adds one more.
struct Given {
    /// The given variants that are not redundant.
    set: Vec<usize>,
    of_ld: Border,
    /// Of R∘O, where that is not R.
    of_statistics: Option<Border>,
    z: Vec<f64>,
    per_person: Vec<f64>,
    explained: f64,
}

impl Given {
    /// None where the given variants are themselves of reduced rank.
    fn new(sample: &Sample, set: Vec<usize>) -> Option<Self> {
        let (cohort, size) = (sample.cohort, set.len() + 1);
        let floor = Inverse::floor_bound(size, cohort.noise_floor(size, None));
        let of_ld = Border::new(&cohort.ld, &set, floor)?;
        let of_statistics =
            if sample.is_unequal { Some(Border::new(cohort.correlation(), &set, floor)?) } else { None };
        let z = pick(&sample.z, &set);
        let whitened = of_statistics.as_ref().unwrap_or(&of_ld).cholesky.forward(&z);
        Some(Self {
            explained: dense::dot(&whitened, &whitened),
            per_person: sample.per_person(&set),
            set,
            of_ld,
            of_statistics,
            z,
        })
    }

    /// None where the rules for imperfect LD must decide.
    fn row(&self, sample: &Sample, j: usize) -> Option<(Row, Totals)> {
        let (slopes, left) = self.of_ld.extend(&pick(dense::column(&sample.cohort.ld, j), &self.set))?;
        let solved = (sample.z[j] / sample.roots[j] - dense::dot(&slopes, &self.per_person)) / left;
        let (variance, gain) = match &self.of_statistics {
            None => (1.0 / left, solved * solved * left),
            Some(border) => {
                let r = pick(dense::column(sample.cohort.correlation(), j), &self.set);
                let (statistic_slopes, statistic_left) = border.extend(&r)?;
                let (own, others) = (
                    1.0 / sample.roots[j],
                    slopes.iter().zip(&self.set).map(|(slope, &k)| slope / sample.roots[k]).collect::<Vec<_>>(),
                );
                let carried = dense::apply_transposed(border.cholesky.lower(), &others);
                let variance = own * own - 2.0 * own * dense::dot(&others, &r) + dense::dot(&carried, &carried);
                (
                    variance / (left * left),
                    (sample.z[j] - dense::dot(&statistic_slopes, &self.z)).powi(2) / statistic_left,
                )
            }
        };
        let n = sample.median_n(&[&self.set[..], &[j]].concat());
        let totals = Totals { explained: self.explained + gain, rank: self.set.len() + 1, n };
        Some((Row { variant: j, solved, variance, inflation: 1.0 / left, explained_by_others: self.explained }, totals))
    }
}

impl Sample<'_> {
    /// Each variant's coefficient beside the `given` ones; with none given, its marginal effect.
    /// Variants whose multiple r² with them exceeds `collinearity` are passed over.
    pub fn conditional(&self, given: &[usize], collinearity: f64) -> Result<Vec<Option<Effect>>> {
        let factor = (!given.is_empty()).then(|| Factor::new(self.cohort, &self.cohort.ld, given, None)).transpose()?;
        let set = factor.as_ref().map_or_else(Vec::new, |factor| pick(given, &factor.kept));
        let base = Given::new(self, set.clone());
        let (mut effects, mut budget) = (vec![None; self.cohort.len()], REFIT_BUDGET);
        for j in (0..self.cohort.len()).filter(|j| !given.contains(j)) {
            let r = pick(dense::column(&self.cohort.ld, j), &set);
            let r_squared = |factor: &Factor| dense::dot(&r, &factor.inverse.solve(&r));
            if r.iter().any(|&r| Factor::is_perfect(r))
                || (collinearity < 1.0 && factor.as_ref().map_or(0.0, r_squared) > collinearity)
            {
                continue;
            }
            if let Some((row, totals)) = base.as_ref().and_then(|base| base.row(self, j)) {
                effects[j] = Some(self.effect(row, totals)?);
                continue;
            }
            budget -= 10.0 * (set.len() as f64).powi(3);
            if budget < 0.0 {
                let message = format!(
                    "conditioning on {} variants that are nearly collinear would take too long. Condition on fewer.",
                    given.len()
                );
                return Err(self.cohort.refuse("ld", message));
            }
            effects[j] = self.joint(&[&set[..], &[j]].concat())?.effects[set.len()];
        }
        Ok(effects)
    }
}
