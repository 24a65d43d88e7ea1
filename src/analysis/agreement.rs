//! The same analyses twice, from the individuals and from their summaries alone.

use super::effects::{JointInput, evaluate_joint};
use super::individuals::{Compression, RegressInput, Regression, SummarizeInput, regress};
use super::regional::{self, FlmOptions, RegionalInput, Test};
use crate::input::{Numbers, read_cohort};
use crate::model::{Result, Study, ld};
use crate::numeric::{self, Matrix, Spectrum, dense, distributions, mixture};
use std::f64::consts::LN_10;

/// The limit on people × variants², since the individuals are refitted for each test.
const WORK: f64 = 2e8;
const MOST_VARIANTS: usize = 500;

/// One result by both routes: an estimate, its standard error and ln p; or a statistic, its k and ln p.
pub(crate) struct Pair {
    pub name: String,
    pub individuals: [f64; 3],
    pub summaries: [f64; 3],
}

#[derive(Default)]
pub(crate) struct Agreement {
    /// The summaries, read as any cohort is.
    pub study: Study,
    /// A pair for each variant; none where there is no joint fit.
    pub effects: Vec<Pair>,
    /// MLR comes first where there is a joint fit.
    pub tests: Vec<Pair>,
    /// R², from the individuals and from the summaries.
    pub r_squared: Option<[f64; 2]>,
    /// Why there is no joint fit to compare.
    pub obstacle: Option<String>,
}

/// The individuals as they were given.
struct People<'a> {
    genotypes: Matrix,
    covariates: Vec<f64>,
    outcome: &'a Numbers,
}

impl People<'_> {
    /// The trait on the covariates, and then on these columns.
    fn regress(&self, columns: &[f64]) -> Result<Regression> {
        let (entries, people) = ([&self.covariates[..], columns].concat(), self.genotypes.nrows());
        let predictors = Matrix::from_vec(people, entries.len() / people, entries).into();
        regress(&RegressInput { predictors, outcome: self.outcome.clone(), ..RegressInput::default() })
    }

    /// The F test of the last `k` columns of `fit`, and their R², both after the covariates.
    fn f_test(&self, fit: &Regression, k: usize) -> ([f64; 3], f64) {
        // The variance explained over that which is not.
        let ratio = |fit: &Regression| fit.overall.as_ref().map_or(0.0, |f| f.statistic * f.df as f64 / fit.df as f64);
        let before = self.regress(&[]).as_ref().map_or(0.0, ratio);
        let (gain, k, df) = ((ratio(fit) - before).max(0.0) / (1.0 + before), k as f64, fit.df as f64);
        ([gain * df / k, k, distributions::f_ln_upper(gain * df / k, k, df)], gain / (1.0 + gain))
    }
}

impl Agreement {
    pub fn new(input: &SummarizeInput, compression: &Compression) -> Result<Self> {
        let mut own = Self { study: read_cohort(&compression.summary.cohort)?, ..Self::default() };
        let (people, count) = compression.genotypes.shape();
        if count > MOST_VARIANTS || people as f64 * (count * count) as f64 > WORK {
            own.obstacle = Some("There are too many people and variants to refit here. Try a smaller region.".into());
            return Ok(own);
        }
        let mut genotypes = input.genotypes.read(Some(people))?.values;
        // Standardizing only changes units: each column's here, and the trait's in the estimates.
        let (mut units, mut trait_unit) = (vec![1.0; count], 1.0);
        if input.standardize == Some(true) {
            (units, trait_unit) = (compression.lengths.clone(), compression.trait_length);
            (0..count).for_each(|j| dense::scale(dense::column_mut(&mut genotypes, j), 1.0 / units[j]));
        }
        let covariates = match &input.covariates {
            Some(given) => given.read(Some(people))?.values.data.into(),
            None => Vec::new(),
        };
        let people = People { genotypes, covariates, outcome: &input.trait_values };
        own.compare_effects(&people, trait_unit, compression.n);
        own.compare_tests(&people);
        let lengths: Vec<f64> = (0..count).map(|j| compression.lengths[j] / units[j]).collect();
        for test in [Test::Burden, Test::Skat] {
            own.compare_scores(test, compression, &lengths, compression.trait_length / trait_unit);
        }
        Ok(own)
    }

    fn compare_effects(&mut self, people: &People, trait_unit: f64, n: f64) {
        let count = self.study.variants.len();
        let fits = people.regress(people.genotypes.as_slice()).ok().and_then(|fit| {
            let joint = evaluate_joint(&self.study, &JointInput::default()).ok()?;
            joint.effects.iter().all(Option::is_some).then_some((fit, joint))
        });
        let Some((fit, joint)) = fits else {
            self.obstacle = Some(if count as f64 + 1.0 >= n {
                format!(
                    "With m = {count} variants and n = {n} there is no joint fit, from the individuals or from their \
                     summaries: it takes n of at least m + 2. Tests that use fewer directions still work."
                )
            } else {
                "The joint fit is not unique: some variants are combinations of others, or fit the trait exactly."
                    .into()
            });
            return;
        };
        for (j, effect) in joint.effects.iter().flatten().enumerate() {
            let i = fit.estimates.len() - count + j;
            self.effects.push(Pair {
                name: self.study.variants[j].clone(),
                individuals: [fit.estimates[i] / trait_unit, fit.se[i] / trait_unit, fit.log10_p[i] * LN_10],
                summaries: [effect.estimate, effect.se, effect.ln_p],
            });
        }
        let (individuals, r_squared) = people.f_test(&fit, count);
        if let Some((summaries, _)) = self.summary_test(Test::Mlr) {
            self.r_squared = joint.result.r_squared.map(|of_summaries| [r_squared, of_summaries]);
            self.tests.push(Pair { name: "MLR".into(), individuals, summaries });
        }
    }

    /// A test from the summaries, and its C as it applies to the listed alleles.
    fn summary_test(&self, test: Test) -> Option<([f64; 3], Option<Matrix>)> {
        let count = self.study.variants.len();
        let input = RegionalInput {
            tests: Some(vec![test]),
            flm: Some(FlmOptions { size: Some(3), ..FlmOptions::default() }),
            ..RegionalInput::default()
        };
        let mut battery = regional::evaluate(&self.study, &input).ok()?;
        let outcome = battery.outcomes.pop()?.1;
        let (k, mut transform) = (outcome.result.df.unwrap_or(outcome.scores.len()), outcome.transform);
        if test == Test::Pca {
            let vectors = Spectrum::new(Matrix::clone(&battery.scores.covariance)).vectors;
            transform = Some(Matrix::from_vec(count, k, vectors.as_slice()[..count * k].to_vec()));
        }
        if let Some(transform) = &mut transform {
            ld::rescale(transform, &battery.weighting.signs, &vec![1.0; transform.ncols()]);
        }
        Some(([outcome.result.statistic?, k as f64, outcome.result.tail.ln()], transform))
    }

    /// Each is the regression on the genotypes times its C. One that either route cannot fit is left out.
    fn compare_tests(&mut self, people: &People) {
        for test in [Test::Pca, Test::Flm] {
            let Some((summaries, Some(transform))) = self.summary_test(test) else { continue };
            if let Ok(fit) = people.regress(dense::product(&people.genotypes, &transform).as_slice()) {
                let individuals = people.f_test(&fit, transform.ncols()).0;
                self.tests.push(Pair { name: test.names().1.into(), individuals, summaries });
            }
        }
    }

    /// From the scores Xᵀy/σ², whose covariance is XᵀX/σ², X being the genotypes times the test's C.
    fn compare_scores(
        &mut self,
        test: Test,
        compression: &Compression,
        lengths: &[f64],
        trait_length: f64,
    ) -> Option<()> {
        let ((summaries, transform), root) = (self.summary_test(test)?, (compression.n - 1.0).sqrt());
        let mut scaled = compression.genotypes.clone();
        for (j, length) in lengths.iter().enumerate() {
            dense::scale(dense::column_mut(&mut scaled, j), length * root / trait_length);
        }
        if let Some(transform) = transform {
            scaled = dense::product(&scaled, &transform);
        }
        let scores = dense::apply_transposed(&scaled, &compression.trait_values);
        let (q, mut weights) = (dense::dot(&scores, &scores) * root * root, numeric::eigenvalues(dense::gram(&scaled)));
        weights.retain(|&weight| weight > 0.0);
        self.tests.push(Pair {
            name: test.names().1.into(),
            individuals: [q, summaries[1], mixture::ln_upper(&weights, q)?],
            summaries,
        });
        Some(())
    }

    /// The largest relative difference. An estimate near zero is measured against its standard error.
    pub fn difference(&self) -> f64 {
        let mut largest: f64 = 0.0;
        for Pair { individuals, summaries, .. } in self.effects.iter().chain(&self.tests) {
            for (i, floor) in [individuals[1], 0.0, 1.0].into_iter().enumerate() {
                largest = largest.max((individuals[i] - summaries[i]).abs() / individuals[i].abs().max(floor));
            }
        }
        largest
    }
}
