//! One cohort's validated statistics and LD.

use super::alleles::Alleles;
use super::{Error, Factor, Inverse, Note, Result, ld, prose};
use crate::numeric::{Matrix, Spectrum, dense};
use std::cell::OnceCell;
use std::sync::Arc;

/// Where a cohort's LD was measured.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LdSource {
    /// In the people who gave the statistics.
    Own,
    /// In a reference panel of this many people.
    Panel(f64),
}

/// Which statistics were given.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Statistics {
    #[default]
    Estimates,
    ZAndSe,
    /// The standard errors follow from whichever of the frequencies and n are known.
    ZAlone,
}

/// What has been worked out from a cohort's LD. A copy starts empty, since it is made to be changed.
#[derive(Default)]
pub(crate) struct Derived {
    correlation: OnceCell<Arc<Matrix>>,
    factor: OnceCell<Result<Factor>>,
    ld_factor: OnceCell<Result<Factor>>,
    spectral: OnceCell<Inverse>,
    log_determinant: OnceCell<f64>,
    consistency: OnceCell<Result<()>>,
    /// The effects along the lasso path, without and with the Wald-to-score step.
    pub lasso_paths: [OnceCell<Vec<Vec<f64>>>; 2],
}

impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Cohort {
    pub name: String,
    /// Its place among the cohorts, and its path in the input.
    pub index: usize,
    pub field: String,
    pub variants: Vec<String>,
    pub is_named: bool,
    /// The row of the input that each variant came from.
    pub rows: Vec<usize>,
    pub statistics: Statistics,
    pub estimates: Vec<f64>,
    pub se: Vec<f64>,
    pub n: Option<Vec<f64>>,
    pub alleles: Option<Vec<Alleles>>,
    pub frequencies: Option<Vec<f64>>,
    pub positions: Option<Vec<f64>>,
    pub odds_ratios: bool,
    /// R, as the covariance has it.
    pub ld: Arc<Matrix>,
    /// R as the mean has it, where a known mistake makes the two differ.
    pub mean_ld: Option<Arc<Matrix>>,
    pub ld_source: Option<LdSource>,
    pub ld_has_alleles: bool,
    /// Whether R is no longer the matrix that was given, entry for entry.
    pub is_ld_altered: bool,
    /// The decimals of the LD, where the data are rounded.
    pub decimals: Option<i32>,
    pub derived: Derived,
}

/// The entries at the given places.
pub(crate) fn pick<T: Clone>(values: &[T], places: &[usize]) -> Vec<T> {
    places.iter().map(|&j| values[j].clone()).collect()
}

impl Cohort {
    pub fn len(&self) -> usize {
        self.variants.len()
    }

    pub fn all(&self) -> Vec<usize> {
        (0..self.len()).collect()
    }

    /// An error about one of this cohort's fields, or about all of it.
    #[inline(never)]
    pub fn refuse(&self, field: &str, message: impl Into<String>) -> Error {
        Error::new(field, message).within(&self.field).about(&self.name)
    }

    #[inline(never)]
    pub fn note(&self, code: &'static str, message: String) -> Note {
        Note { cohort: Some(self.index), ..Note::new(code, format!("{}: {message}", self.name)) }
    }

    /// Keeps these variants' statistics, in this order. The LD is left to the caller.
    pub fn keep_statistics(&mut self, kept: &[usize]) {
        self.variants = pick(&self.variants, kept);
        self.rows = pick(&self.rows, kept);
        self.alleles = self.alleles.as_ref().map(|alleles| pick(alleles, kept));
        let optional = [&mut self.n, &mut self.frequencies, &mut self.positions].into_iter().flatten();
        for values in optional.chain([&mut self.estimates, &mut self.se]) {
            *values = pick(values, kept);
        }
    }

    /// Keeps these variants, in this order.
    pub fn keep(&mut self, kept: &[usize]) {
        self.keep_statistics(kept);
        self.set_ld(ld::restricted(&self.ld, kept));
    }

    pub fn set_ld(&mut self, ld: Arc<Matrix>) {
        self.is_ld_altered |= !Arc::ptr_eq(&self.ld, &ld);
        (self.ld, self.derived) = (ld, Derived::default());
    }

    /// Counts the other allele of each variant whose sign is −1.
    pub fn turn(&mut self, signs: &[f64]) {
        if !signs.contains(&-1.0) {
            return;
        }
        for j in (0..self.len()).filter(|&j| signs[j] < 0.0) {
            self.estimates[j] = 0.0 - self.estimates[j];
            if let Some(frequencies) = &mut self.frequencies {
                frequencies[j] = 1.0 - frequencies[j];
            }
            if let Some(alleles) = &mut self.alleles {
                alleles[j].swap();
            }
        }
        self.turn_ld(signs);
    }

    pub fn turn_ld(&mut self, signs: &[f64]) {
        if signs.contains(&-1.0) {
            ld::rescale(Arc::make_mut(&mut self.ld), signs, signs);
            (self.is_ld_altered, self.derived) = (true, Derived::default());
        }
    }

    /// Whether the Wald statistics can be turned into score statistics.
    pub fn is_adjustable(&self) -> bool {
        self.statistics == Statistics::Estimates && self.n.is_some()
    }

    /// s̃, the standard errors under the null, which make b/s̃ a score statistic.
    pub fn score_se(&self, adjust: bool) -> Vec<f64> {
        let Some(n) = self.n.as_ref().filter(|_| adjust && self.is_adjustable()) else { return self.se.clone() };
        let under_null = |j: usize| ((self.estimates[j] / self.se[j]).powi(2) + n[j] - 2.0) / (n[j] - 1.0);
        (0..self.len()).map(|j| self.se[j] * under_null(j).sqrt()).collect()
    }

    /// The estimates over the given standard errors.
    pub fn z(&self, se: &[f64]) -> Vec<f64> {
        self.estimates.iter().zip(se).map(|(estimate, se)| estimate / se).collect()
    }

    /// n by variant, where it is not the same for all.
    pub fn unequal_n(&self) -> Option<&[f64]> {
        self.n.as_deref().filter(|n| n.iter().any(|&size| size != n[0]))
    }

    pub fn panel(&self) -> Option<f64> {
        if let Some(LdSource::Panel(size)) = self.ld_source { Some(size) } else { None }
    }

    /// The correlation of the statistics: R, or R∘O where they share only some people.
    pub fn correlation(&self) -> &Arc<Matrix> {
        let Some(n) = self.unequal_n() else { return &self.ld };
        self.derived.correlation.get_or_init(|| {
            let most = dense::largest_magnitude(n);
            ld::with_scaled_pairs(&self.ld, &n.iter().map(|size| (size / most).sqrt()).collect::<Vec<_>>())
        })
    }

    pub fn unequal_n_note(&self) -> Option<Note> {
        let n = self.unequal_n()?;
        let [least, most] =
            [n.iter().copied().fold(f64::MAX, f64::min), dense::largest_magnitude(n)].map(prose::number);
        Some(self.note(
            "unequal-n",
            format!(
                "n runs from {least} to {most}, so the statistics share only some people. Their correlation is taken \
                 to be that much weaker than the LD."
            ),
        ))
    }

    /// The eigenvalue below which rounding, or a panel's sampling error, hides a matrix of this size.
    pub fn noise_floor(&self, size: usize, panel: Option<f64>) -> f64 {
        let decimals = self.decimals.map(|decimals| if size <= 4 { 4 } else { decimals });
        let rounding = decimals.map_or(0.0, |decimals| 0.5 * 0.1_f64.powi(decimals) * (size as f64).sqrt());
        rounding.max(panel.map_or(0.0, |people| (size as f64 / people).sqrt()))
    }

    /// The share of the trait's variance behind a score χ², which no one sample can take to 1.
    pub fn r_squared(&self, chi_square: f64, n: f64) -> Result<f64> {
        let r_squared = chi_square / (n - 1.0);
        if r_squared < 1.0 - 1e-12 {
            return Ok(r_squared);
        }
        Err(self.refuse(
            "",
            format!(
                "the statistics imply R² = {}, so they, the LD and n cannot come from one sample. Check n and the \
                 signs of the LD. If the LD is from a reference panel, set ldN to its size.",
                prose::number(r_squared)
            ),
        ))
    }

    pub fn too_few_people(&self, effects: usize, n: f64) -> Error {
        self.refuse(
            "n",
            format!(
                "{} and an intercept cannot be fitted jointly to {} people: nothing would be left to measure the \
                 error. Use fewer variants, and check that n counts people.",
                prose::count(effects, "effect"),
                prose::number(n)
            ),
        )
    }

    /// Notes whether the data are rounded, given whether the statistics are.
    pub fn detect_rounding(&mut self, are_statistics_rounded: bool) {
        self.decimals = (are_statistics_rounded || ld::are_rounded(self.ld.as_slice())).then(|| ld::decimals(&self.ld));
    }

    /// Refuses LD that contradicts itself.
    pub fn check_ld(&self) -> Result<()> {
        let check = || {
            ld::check_consistency(&self.ld, &self.variants).map_err(|error| {
                let cell = error.cell.map(|cell| cell.map(|j| self.rows[j]));
                cell.into_iter().fold(self.refuse("ld", &error.message), |error, [j, k]| error.at_cell(j, k))
            })
        };
        self.derived.consistency.get_or_init(check).clone()
    }

    /// The inverse of the statistics' correlation, made once.
    pub fn factor(&self) -> Result<&Factor> {
        let factor = self.derived.factor.get_or_init(|| {
            let factor = Factor::new(self, self.correlation(), &self.all(), self.panel());
            if !factor.as_ref().is_ok_and(Factor::is_plain) || self.unequal_n().is_some() {
                self.check_ld()?;
            }
            factor
        });
        factor.as_ref().map_err(Error::clone)
    }

    /// The inverse of R itself, even where the statistics' correlation is weaker.
    pub fn ld_factor(&self) -> Result<&Factor> {
        if self.unequal_n().is_none() {
            return self.factor();
        }
        self.check_ld()?;
        let factor = self.derived.ld_factor.get_or_init(|| Factor::new(self, &self.ld, &self.all(), self.panel()));
        factor.as_ref().map_err(Error::clone)
    }

    /// log|SRS|, made once.
    pub fn log_determinant(&self) -> Result<f64> {
        let factor = self.factor()?;
        Ok(*self.derived.log_determinant.get_or_init(|| factor.inverse.log_determinant(&pick(&self.se, &factor.kept))))
    }

    /// What [`Self::factor`] assumed and set aside.
    pub fn factor_notes(&self) -> Result<Vec<Note>> {
        Ok(self.unequal_n_note().into_iter().chain(self.factor()?.notes(self, &self.variants)).collect())
    }

    /// The same inverse by eigenvectors, which symmetric roots need.
    pub fn spectral_inverse(&self) -> Result<&Inverse> {
        let factor = self.factor()?;
        Ok(match &factor.inverse {
            Inverse::Triangular(_) => {
                self.derived.spectral.get_or_init(|| Inverse::spectral(Matrix::clone(&factor.correlation), 0.0))
            }
            spectral => spectral,
        })
    }

    /// R with any negative eigenvalues set to zero, for the tests that invert nothing; None if it has none.
    pub fn repaired_ld(&self) -> Result<Option<Matrix>> {
        let factor = self.derived.factor.get().and_then(|factor| factor.as_ref().ok());
        let factor = factor.filter(|factor| Arc::ptr_eq(&factor.correlation, &self.ld));
        if factor.is_some_and(Factor::is_plain) || ld::eigenvalues_exceed(&self.ld, -1e-13 * self.len() as f64) {
            return Ok(None);
        }
        self.check_ld()?;
        let part = if let Some(Inverse::Spectral { values, dropped, .. }) = factor.map(|factor| &factor.inverse) {
            ld::negative_part(values, dropped)
        } else {
            let Spectrum { values, vectors } = Spectrum::new(Matrix::clone(&self.ld));
            ld::negative_part(&values, &vectors)
        };
        let mut repaired = dense::outer_gram(&part);
        dense::add_scaled(repaired.as_mut_slice(), 1.0, self.ld.as_slice());
        Ok(Some(repaired))
    }
}
