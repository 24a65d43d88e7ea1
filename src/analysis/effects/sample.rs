//! The regression on any set of variants, from the summaries of one sample.

use crate::analysis::PValue;
use crate::model::{Cohort, Factor, Result, pick};
use crate::numeric::{Matrix, dense, distributions, normal};
use serde::Serialize;

/// One variant's coefficient in a regression, with its intermediates.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub estimate: f64,
    pub se: f64,
    pub ln_p: f64,
    /// The residual degrees of freedom, where n is known.
    pub df: Option<f64>,
}

/// Effects by variant. An entry that cannot be estimated is `None`.
///
/// ```
/// use sumstep::{CohortInput, JointInput, joint_effects};
/// let table = joint_effects(&JointInput { cohort: CohortInput::new(3.0, 1.0), ..Default::default() })?.marginal;
/// assert_eq!(format!("{:.2}", table.lower[0].unwrap()), "1.04");
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct EffectTable {
    /// The coefficients.
    pub estimates: Vec<Option<f64>>,
    /// Their standard errors.
    pub se: Vec<Option<f64>>,
    /// Each estimate over its standard error.
    pub t: Vec<Option<f64>>,
    /// Two-sided p-values.
    pub p: Vec<Option<f64>>,
    /// Their logarithms.
    pub log10_p: Vec<Option<f64>>,
    /// The lower ends of the 95% intervals.
    pub lower: Vec<Option<f64>>,
    /// The upper ends.
    pub upper: Vec<Option<f64>>,
}

impl EffectTable {
    pub(crate) fn new(effects: &[Option<Effect>]) -> Self {
        let column =
            |of: &mut dyn FnMut(&Effect) -> f64| effects.iter().map(|effect| effect.as_ref().map(&mut *of)).collect();
        // Most rows share their degrees of freedom, and so their quantile.
        let mut last = (None, normal::upper_quantile(libm::log(0.025)));
        let mut margin = |effect: &Effect| {
            if let Some(df) = effect.df.filter(|_| effect.df != last.0) {
                last = (effect.df, distributions::t_quantile(libm::log(0.025), df));
            }
            last.1 * effect.se
        };
        let margins: Vec<Option<f64>> = column(&mut margin);
        let end = |sign: f64| {
            effects.iter().zip(&margins).map(|(effect, margin)| Some((*effect)?.estimate + sign * (*margin)?)).collect()
        };
        Self {
            estimates: column(&mut |effect| effect.estimate),
            se: column(&mut |effect| effect.se),
            t: column(&mut |effect| effect.estimate / effect.se),
            p: column(&mut |effect| PValue::from_ln(effect.ln_p).p),
            log10_p: column(&mut |effect| PValue::from_ln(effect.ln_p).log10_p),
            lower: end(-1.0),
            upper: end(1.0),
        }
    }
}

/// A cohort's score statistics.
pub(crate) struct Sample<'a> {
    pub cohort: &'a Cohort,
    /// s̃.
    pub se: Vec<f64>,
    pub z: Vec<f64>,
    /// √n where n differs by variant, and else 1: D is s̃ times this.
    pub roots: Vec<f64>,
    pub is_unequal: bool,
}

/// What the linear algebra says of variant j in a set, with g its row of G = R⁻¹.
pub(super) struct Row {
    pub variant: usize,
    /// Σ g_k z_k/√n_k.
    pub solved: f64,
    /// The variance of that sum.
    pub variance: f64,
    pub inflation: f64,
    /// zᵀR⁻¹z of the set without variant j.
    pub explained_by_others: f64,
}

/// What it says of the whole set.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub explained: f64,
    pub rank: usize,
    pub n: Option<f64>,
}

/// The regression on one set.
pub(crate) struct JointFit {
    pub effects: Vec<Option<Effect>>,
    pub factor: Factor,
    /// G(z/√n), zᵀGz and the median n, over the variants that are not redundant.
    pub solved: Vec<f64>,
    pub explained: f64,
    pub n: Option<f64>,
}

impl<'a> Sample<'a> {
    pub fn new(cohort: &'a Cohort, adjust: Option<bool>) -> Self {
        let se = cohort.score_se(adjust != Some(false));
        let roots = cohort.unequal_n().map_or_else(|| vec![1.0; se.len()], |n| n.iter().map(|n| n.sqrt()).collect());
        Self { cohort, z: cohort.z(&se), se, roots, is_unequal: cohort.unequal_n().is_some() }
    }

    pub(super) fn median_n(&self, set: &[usize]) -> Option<f64> {
        self.cohort.n.as_ref().map(|n| if self.is_unequal { dense::median(&pick(n, set)) } else { n[0] })
    }

    /// The residual variance relative to the trait's, and its degrees of freedom.
    fn residual(&self, Totals { explained, rank, n }: Totals) -> Result<(f64, Option<f64>)> {
        let Some(n) = n else { return Ok((1.0, None)) };
        let df = n - 1.0 - rank as f64;
        if df <= 0.0 {
            return Err(self.cohort.too_few_people(rank, n));
        }
        Ok(((1.0 - self.cohort.r_squared(explained, n)?) * (n - 1.0) / df, Some(df)))
    }

    pub(super) fn effect(&self, row: Row, totals: Totals) -> Result<Effect> {
        let (residual, df) = self.residual(totals)?;
        // A panel's error in r leaks the other variants' signal into this one.
        let leak = self.cohort.panel().map_or(0.0, |people| row.explained_by_others.max(0.0) * row.inflation / people);
        let unit = self.se[row.variant] * self.roots[row.variant];
        let (estimate, se) = (unit * row.solved, unit * (row.variance * residual * (1.0 + leak)).sqrt());
        let ln_p = df
            .map_or_else(|| normal::ln_two_sided(estimate / se), |df| distributions::t_ln_two_sided(estimate / se, df));
        Ok(Effect { estimate, se, ln_p, df })
    }

    /// z/√n, of which G takes the joint effects.
    pub(super) fn per_person(&self, set: &[usize]) -> Vec<f64> {
        set.iter().map(|&j| self.z[j] / self.roots[j]).collect()
    }

    /// The regression on all of `set`.
    pub fn joint(&self, set: &[usize]) -> Result<JointFit> {
        let factor = Factor::new(self.cohort, &self.cohort.ld, set, None)?;
        let kept = pick(set, &factor.kept);
        let (z, solved, inflation) =
            (pick(&self.z, &kept), factor.inverse.solve(&self.per_person(&kept)), factor.inverse.diagonal());
        let (variances, shares, precisions) = if self.is_unequal {
            let of_statistics = Factor::new(self.cohort, self.cohort.correlation(), &kept, None)?;
            // The columns of N^−½ G, carried through the root of R∘O, have the variances as their squared lengths.
            let mut spread = factor.inverse.matrix();
            let reciprocal_roots: Vec<f64> = kept.iter().map(|&j| 1.0 / self.roots[j]).collect();
            crate::model::ld::rescale(&mut spread, &reciprocal_roots, &vec![1.0; kept.len()]);
            let carried: Matrix = dense::product(&of_statistics.correlation, &spread);
            let variances =
                (0..kept.len()).map(|j| dense::dot(dense::column(&spread, j), dense::column(&carried, j))).collect();
            (variances, of_statistics.inverse.solve(&z), of_statistics.inverse.diagonal())
        } else {
            (inflation.clone(), solved.clone(), inflation.clone())
        };
        let totals =
            Totals { explained: dense::dot(&z, &shares), rank: factor.inverse.rank(), n: self.median_n(&kept) };
        self.residual(totals)?;

        let mut effects = vec![None; set.len()];
        for (i, _) in factor
            .inverse
            .determined()
            .into_iter()
            .enumerate()
            .filter(|&(i, is_determined)| is_determined && variances[i] > 0.0)
        {
            let explained_by_others = totals.explained - shares[i] * shares[i] / precisions[i];
            let row = Row {
                variant: kept[i],
                solved: solved[i],
                variance: variances[i],
                inflation: inflation[i],
                explained_by_others,
            };
            effects[factor.kept[i]] = Some(self.effect(row, totals)?);
        }
        Ok(JointFit { effects, factor, solved, explained: totals.explained, n: totals.n })
    }
}
