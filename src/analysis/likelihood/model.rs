//! The model b ~ N(Mβ, SRS): its scale, its mean, and the overlap between cohorts.

use crate::input::Rectangle;
use crate::model::{Cohort, Error, Inverse, Note, Result, Study, ld, pick};
use crate::numeric::{Cholesky, Matrix, dense};
use serde::{Deserialize, Serialize};

/// The units of β, which decide how LD enters the mean.
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, Scale, likelihood};
/// let cohorts = vec![CohortInput::new([0.0, 0.0], [1.0, 2.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let (beta, scale) = (Some([1.0, 0.0].into()), Some(Scale::PerAllele));
/// assert_eq!(likelihood(&LikelihoodInput { cohorts, beta, scale, overlap: None })?.cohorts[0].mean, [1.0, 1.0]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// Per standard deviation of the genotype: M = R.
    Standardized,
    /// Per copy of the effect allele: M = S R S⁻¹.
    PerAllele,
}

impl Scale {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Standardized { "standardized" } else { "per-allele" }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Standardized { Self::PerAllele } else { Self::Standardized }
    }

    /// The scale that a cohort's numbers suggest.
    pub(crate) fn read_from(cohort: &Cohort) -> Self {
        let is_standardized = match &cohort.n {
            Some(n) => cohort.score_se(true).iter().zip(n).all(|(se, n)| (se * (n - 1.0).sqrt() - 1.0).abs() <= 0.05),
            None => cohort.alleles.is_none() && cohort.frequencies.is_none(),
        };
        if is_standardized { Self::Standardized } else { Self::PerAllele }
    }

    /// The diagonal of D in M = D R D⁻¹.
    pub(crate) fn units(self, cohort: &Cohort) -> Vec<f64> {
        match (self, cohort.unequal_n()) {
            (Self::Standardized, _) => vec![1.0; cohort.len()],
            (Self::PerAllele, None) => cohort.se.clone(),
            (Self::PerAllele, Some(n)) => cohort.se.iter().zip(n).map(|(se, n)| se * n.sqrt()).collect(),
        }
    }

    /// Mβ.
    pub(crate) fn mean(self, cohort: &Cohort, beta: &[f64]) -> Vec<f64> {
        let units = self.units(cohort);
        let scaled: Vec<f64> = beta.iter().zip(&units).map(|(beta, unit)| beta / unit).collect();
        dense::apply(mean_ld(cohort), &scaled).iter().zip(&units).map(|(mean, unit)| mean * unit).collect()
    }

    /// The `free` columns of S⁻¹M, at the variants that are not redundant.
    pub(crate) fn design(self, cohort: &Cohort, free: &[usize]) -> Result<Matrix> {
        let (kept, units) = (&cohort.factor()?.kept, self.units(cohort));
        let mut design = dense::submatrix(mean_ld(cohort), kept, free);
        let by_row: Vec<f64> = kept.iter().map(|&j| units[j] / cohort.se[j]).collect();
        ld::rescale(&mut design, &by_row, &free.iter().map(|&k| 1.0 / units[k]).collect::<Vec<_>>());
        Ok(design)
    }
}

pub(crate) fn mean_ld(cohort: &Cohort) -> &Matrix {
    cohort.mean_ld.as_ref().unwrap_or(&cohort.ld)
}

/// C, the correlations between the cohorts' sampling errors.
#[derive(Clone)]
pub(crate) struct Overlap {
    pub matrix: Matrix,
    pub cholesky: Cholesky,
    pub notes: Vec<Note>,
}

impl Overlap {
    /// None where the cohorts are independent.
    pub fn read(given: Option<&Rectangle>, study: &Study) -> Result<Option<Self>> {
        let Some(given) = given else { return Ok(None) };
        let (cohorts, place) = (&study.cohorts, |error: Error| error.within("overlap").about("Overlap"));
        let names: Vec<String> = cohorts.iter().map(|cohort| cohort.name.clone()).collect();
        let (matrix, notes) = given.read_correlations(&names, "cohort").map_err(place)?;
        let matrix = Matrix::clone(&matrix);
        if matrix.iter().filter(|&&entry| entry != 0.0).count() == cohorts.len() {
            return Ok(None);
        }
        let Some(cholesky) = Cholesky::new(matrix.clone()).filter(|_| ld::eigenvalues_exceed(&matrix, 1e-10)) else {
            let message = "the correlations are complete, or contradict each other. A cohort that repeats others adds \
                           nothing: remove it, or lower the correlations.";
            return Err(place(Error::new("", message)));
        };
        let ranks = cohorts.iter().map(|cohort| Ok(cohort.factor()?.inverse.rank())).collect::<Result<Vec<_>>>()?;
        if let Some(odd) = ranks.iter().position(|&rank| rank != ranks[0]) {
            return Err(place(Error::new(
                "",
                format!(
                    "the LD has rank {} in {} but {} in {}, so their errors cannot be paired. Remove the redundant \
                     variants from every cohort.",
                    ranks[0], cohorts[0].name, ranks[odd], cohorts[odd].name
                ),
            )));
        }
        Ok(Some(Self { matrix, cholesky, notes }))
    }

    /// Mixes one list per cohort by the inverse of C's root, which makes their errors independent.
    pub fn decorrelate(&self, lists: &mut [Vec<f64>]) {
        let lower = self.cholesky.lower();
        for a in 0..lists.len() {
            let (earlier, rest) = lists.split_at_mut(a);
            earlier.iter().enumerate().for_each(|(b, list)| dense::add_scaled(&mut rest[0], -lower[(a, b)], list));
            dense::scale(&mut rest[0], 1.0 / lower[(a, a)]);
        }
    }
}

/// R^−½ times each column, by the symmetric root. The columns have a row for each variant that is not redundant;
/// the result has one for every variant, so that cohorts can be paired whichever twin each kept.
pub(crate) fn whiten_symmetrically(cohort: &Cohort, columns: Matrix) -> Result<Matrix> {
    let (factor, inverse) = (cohort.factor()?, cohort.spectral_inverse()?);
    let Inverse::Spectral { kept: directions, .. } = inverse else { unreachable!("the inverse is spectral") };
    let mut leaders = vec![0; factor.kept.len()];
    factor.twins.iter().enumerate().rev().for_each(|(j, &(twin, _))| leaders[twin] = j);
    let signs: Vec<f64> = pick(&factor.twins, &leaders).iter().map(|&(_, sign)| sign).collect();
    let whitened = dense::product(directions, &inverse.whiten_columns(columns));
    let mut spread = dense::zeros(cohort.len(), whitened.ncols());
    for k in 0..whitened.ncols() {
        leaders.iter().enumerate().for_each(|(i, &j)| spread[(j, k)] = signs[i] * whitened[(i, k)]);
    }
    Ok(spread)
}
