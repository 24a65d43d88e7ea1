//! The weighted scores s and their covariance A, from which every regional test starts.

use super::Weighting;
use crate::model::{Cohort, Error, Note, Result, Study, ld};
use crate::numeric::{Matrix, Reduction, dense};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Scores {
    pub values: Vec<f64>,
    pub covariance: Arc<Matrix>,
}

impl Scores {
    /// The scores Cᵀs of the predictors in `transform`, with covariance CᵀAC.
    pub fn transformed(&self, transform: &Matrix) -> Self {
        let mut covariance = dense::transposed_product(transform, &dense::product(&self.covariance, transform));
        dense::mirror_lower(&mut covariance);
        // What is left of a predictor that cancels is rounding error, which must not count as a direction.
        let variances = self.variances();
        let is_real = |k: usize| {
            let apart: f64 =
                dense::column(transform, k).iter().zip(&variances).map(|(c, variance)| c * c * variance).sum();
            f64::from(covariance[(k, k)] > 1e-12 * apart)
        };
        let mask: Vec<f64> = (0..transform.ncols()).map(is_real).collect();
        ld::rescale(&mut covariance, &mask, &mask);
        Self { values: dense::apply_transposed(transform, &self.values), covariance: Arc::new(covariance) }
    }

    pub fn variances(&self) -> Vec<f64> {
        (0..self.values.len()).map(|j| self.covariance[(j, j)]).collect()
    }

    /// The same at unit variance: z-scores and their correlations.
    pub fn standardized(&self) -> Self {
        let scales: Vec<f64> =
            self.variances().iter().map(|&variance| if variance > 0.0 { 1.0 / variance.sqrt() } else { 0.0 }).collect();
        let mut covariance = Matrix::clone(&self.covariance);
        ld::rescale(&mut covariance, &scales, &scales);
        covariance.fill_diagonal(1.0);
        Self { values: self.z(), covariance: Arc::new(covariance) }
    }

    pub fn z(&self) -> Vec<f64> {
        let standardize = |(score, variance): (&f64, f64)| if variance > 0.0 { score / variance.sqrt() } else { 0.0 };
        self.values.iter().zip(self.variances()).map(standardize).collect()
    }
}

/// Scores, and a note for each cohort whose LD needed repair.
type Repaired = (Scores, Vec<Note>);

/// The weighted variants of a study. What several tests need is worked out once.
pub(crate) struct Region<'a> {
    pub study: Cow<'a, Study>,
    pub weighting: &'a Weighting,
    adjust: bool,
    plain: OnceCell<Result<Repaired>>,
    projected: OnceCell<Result<Scores>>,
    reduction: OnceCell<Reduction>,
}

impl<'a> Region<'a> {
    pub fn new(study: &'a Study, weighting: &'a Weighting, adjust: bool) -> Self {
        let study = if weighting.used.len() == study.variants.len() {
            Cow::Borrowed(study)
        } else {
            Cow::Owned(study.restricted(&weighting.used))
        };
        Self {
            study,
            weighting,
            adjust,
            plain: OnceCell::new(),
            projected: OnceCell::new(),
            reduction: OnceCell::new(),
        }
    }

    /// A cohort's z, and the factors w/s̃ that take them to weighted scores.
    pub fn terms(&self, a: usize) -> (Vec<f64>, Vec<f64>) {
        let (cohort, Weighting { weights, signs, .. }) = (&self.study.cohorts[a], self.weighting);
        let se = cohort.score_se(self.adjust);
        (cohort.z(&se), self.study.places[a].iter().zip(&se).map(|(&j, se)| signs[j] * weights[j] / se).collect())
    }

    /// For the tests that invert nothing.
    pub fn scores(&self) -> Result<&Scores> {
        let plain = self.plain.get_or_init(|| {
            let (mut scores, mut notes) = (self.no_scores(), Vec::new());
            for (a, cohort) in self.study.cohorts.iter().enumerate() {
                let ((z, factors), repaired) = (self.terms(a), cohort.repaired_ld()?);
                add(
                    &mut scores,
                    &self.study.places[a],
                    &factors,
                    &z,
                    repaired.as_ref().unwrap_or(&cohort.ld),
                    &cohort.all(),
                );
                let message = "rounding has left the LD with negative eigenvalues, which are set to zero.";
                notes.extend(repaired.map(|_| cohort.note("ld-repaired", message.into())));
            }
            Ok((scores, notes))
        });
        plain.as_ref().map(|(scores, _)| scores).map_err(Error::clone)
    }

    /// For the tests that invert: each cohort's statistics in the directions that its LD supports.
    pub fn projected_scores(&self) -> Result<&Scores> {
        let is_whole =
            |cohort: &Cohort| cohort.unequal_n().is_none() && cohort.factor().is_ok_and(|factor| factor.is_plain());
        if self.study.cohorts.iter().all(is_whole) {
            return self.scores();
        }
        let projected = self.projected.get_or_init(|| {
            let mut scores = self.no_scores();
            for (a, cohort) in self.study.cohorts.iter().enumerate() {
                let ((z, factors), factor) = (self.terms(a), cohort.factor()?);
                let (z, correlation) = factor.project(&z);
                // A redundant variant repeats its twin's statistic.
                let (twins, factors): (Vec<usize>, Vec<f64>) =
                    factor.twins.iter().zip(factors).map(|(&(twin, sign), by)| (twin, sign * by)).unzip();
                add(&mut scores, &self.study.places[a], &factors, &z, &correlation, &twins);
            }
            Ok(scores)
        });
        projected.as_ref().map_err(Error::clone)
    }

    /// The one reduction of A that SKAT, SKAT-O and PCA share.
    pub fn reduction(&self) -> Result<&Reduction> {
        let scores = self.scores()?;
        Ok(self.reduction.get_or_init(|| Reduction::new(Matrix::clone(&scores.covariance))))
    }

    /// The people behind the tests, where they are one sample of known size.
    pub fn sample_size(&self) -> Option<f64> {
        let [only] = &self.study.cohorts[..] else { return None };
        only.n.as_deref().map(dense::median)
    }

    /// The plain scores with the notes on their repair, and the projected ones, where each was needed.
    /// Unless `has_plain_tests`, no repair is made just for the record.
    pub fn into_scores(self, has_plain_tests: bool) -> Result<(Option<Repaired>, Option<Scores>)> {
        if has_plain_tests { self.scores() } else { self.projected_scores() }?;
        Ok((self.plain.into_inner().transpose()?, self.projected.into_inner().and_then(Result::ok)))
    }

    fn no_scores(&self) -> Scores {
        let count = self.study.variants.len();
        Scores { values: vec![0.0; count], covariance: Arc::new(dense::zeros(count, count)) }
    }
}

/// Adds one cohort. Its variant j stands at `places[j]` in the scores, and at `sources[j]` in `z` and `correlation`.
fn add(scores: &mut Scores, places: &[usize], factors: &[f64], z: &[f64], correlation: &Matrix, sources: &[usize]) {
    let is_in_order = places.iter().chain(sources).copied().eq((0..places.len()).chain(0..places.len()));
    let covariance = Arc::make_mut(&mut scores.covariance);
    for (k, &place) in places.iter().enumerate() {
        scores.values[place] += factors[k] * z[sources[k]];
        let (column, r) = (dense::column_mut(covariance, place), dense::column(correlation, sources[k]));
        if is_in_order {
            column.iter_mut().zip(r).zip(factors).for_each(|((entry, r), by)| *entry += by * factors[k] * r);
        } else {
            (0..places.len()).for_each(|j| column[places[j]] += factors[j] * factors[k] * r[sources[j]]);
        }
    }
}
