//! The log likelihood at one β.

use super::model::{Overlap, Scale, whiten_symmetrically};
use crate::input::{CohortInput, Numbers, Rectangle, read_cohorts};
use crate::model::{Cohort, Error, Matching, Note, Result, Study, list_names, pick, prose};
use crate::numeric::{Matrix, dense};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use std::f64::consts::TAU;

/// The input of [`likelihood`].
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, likelihood};
/// let cohorts = vec![CohortInput::new(0.1, 0.1), CohortInput::new(0.5, 0.1)];
/// let input = LikelihoodInput { cohorts, overlap: Some("1 0.3\n0.3 1".into()), ..Default::default() };
/// assert_eq!(likelihood(&input)?.cohorts.len(), 2);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct LikelihoodInput {
    /// The cohorts. The variants that all of them have are used.
    pub cohorts: Vec<CohortInput>,
    /// The effects at which to evaluate; zero if left out.
    pub beta: Option<Beta>,
    /// The units of β; read from the first cohort if left out.
    pub scale: Option<Scale>,
    /// The correlations between the cohorts' sampling errors.
    pub overlap: Option<Rectangle>,
}

/// A candidate effect for each variant.
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, analysis::likelihood::Beta, likelihood};
/// let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let beta = Some(Beta::ByName(vec!["v2".into()], 0.4.into()));
/// let result = likelihood(&LikelihoodInput { cohorts: vec![cohort], beta, ..Default::default() })?;
/// assert_eq!(result.cohorts[0].mean, [0.2, 0.4]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Numbers | Record<string, number | string>"))]
pub enum Beta {
    /// In the order of the aligned variants.
    InOrder(Numbers),
    /// For the variants named; the others have none.
    ByName(Vec<String>, Numbers),
}

impl<T: Into<Numbers>> From<T> for Beta {
    fn from(values: T) -> Self {
        Self::InOrder(values.into())
    }
}

impl<'de> Deserialize<'de> for Beta {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Object(named) if !named.contains_key("$attached") => {
                let (names, values) = named.into_iter().unzip();
                Numbers::deserialize(Value::Array(values)).map(|values| Self::ByName(names, values))
            }
            list => Numbers::deserialize(list).map(Self::InOrder),
        }
        .map_err(de::Error::custom)
    }
}

impl Beta {
    fn read(&self, study: &Study, notes: &mut Vec<Note>) -> Result<Vec<f64>> {
        let variants = &study.variants;
        let (Self::InOrder(values) | Self::ByName(_, values)) = self;
        let values = values.read_noting(false, notes).map_err(|error| error.within("beta").about("β"))?;
        let Self::ByName(names, _) = self else {
            if values.len() == variants.len() {
                return Ok(values);
            }
            return Err(Error::new(
                "beta",
                format!(
                    "beta has {}, for {} ({}). Give one for each, in that order.",
                    prose::count(values.len(), "value"),
                    prose::count(variants.len(), "variant"),
                    list_names(variants)
                ),
            ));
        };
        let mut beta = vec![0.0; variants.len()];
        study.find("beta", names)?.into_iter().zip(values).for_each(|(j, value)| beta[j] = value);
        Ok(beta)
    }
}

/// The result of [`likelihood`].
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, likelihood};
/// let cohorts = vec![CohortInput::new(0.1, 0.1), CohortInput::new(0.5, 0.1)];
/// let result = likelihood(&LikelihoodInput { cohorts, ..Default::default() })?;
/// let sum: f64 = result.cohorts.iter().map(|terms| terms.log_likelihood).sum();
/// assert!((result.log_likelihood - sum).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Likelihood {
    /// ℓ(β), the joint log density of the estimates.
    pub log_likelihood: f64,
    /// The scale that was used.
    pub scale: Scale,
    /// The aligned variants.
    pub variants: Vec<String>,
    /// Each cohort's own terms.
    pub cohorts: Vec<CohortTerms>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// One cohort's part of a [`Likelihood`].
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, likelihood};
/// let input = LikelihoodInput { cohorts: vec![CohortInput::new(1.0, 0.5)], ..Default::default() };
/// assert_eq!(likelihood(&input)?.cohorts[0].quadratic_form, 4.0);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CohortTerms {
    /// μ = Mβ.
    pub mean: Vec<f64>,
    /// d = b − μ.
    pub residual: Vec<f64>,
    /// u = S⁻¹d.
    pub standardized_residual: Vec<f64>,
    /// uᵀR⁻¹u.
    pub quadratic_form: f64,
    /// log|SRS|, the pseudo-determinant at reduced rank.
    pub log_determinant: f64,
    /// −½(rank·log 2π + log|SRS| + uᵀR⁻¹u).
    pub log_likelihood: f64,
    /// The number of directions in which the LD is used.
    pub rank: usize,
}

/// A likelihood with its intermediates.
#[derive(Clone)]
pub(crate) struct Density {
    pub result: Likelihood,
    pub beta: Vec<f64>,
    pub overlap: Option<Overlap>,
    /// Each cohort's residual as independent coordinates; by the symmetric root under overlap.
    pub whitened: Vec<Vec<f64>>,
    /// Of all cohorts together.
    pub quadratic_form: f64,
    pub log_determinant: f64,
}

/// The joint log likelihood of the cohorts' estimates at β, under b ~ N(Mβ, SRS).
///
/// ```
/// use sumstep::{CohortInput, LikelihoodInput, likelihood};
/// let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let input = LikelihoodInput { cohorts: vec![cohort], beta: Some([0.4, 0.0].into()), ..Default::default() };
/// assert!((likelihood(&input)?.log_likelihood - 1.162).abs() < 5e-4);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn likelihood(input: &LikelihoodInput) -> Result<Likelihood> {
    Ok(evaluate(&read_cohorts(&input.cohorts, Matching::Common, &|_| ())?, input)?.result)
}

pub(crate) fn evaluate(study: &Study, input: &LikelihoodInput) -> Result<Density> {
    let mut notes = Vec::new();
    let beta = input.beta.as_ref().map(|beta| beta.read(study, &mut notes)).transpose()?;
    let beta = beta.unwrap_or_else(|| vec![0.0; study.variants.len()]);
    let scale = input.scale.unwrap_or_else(|| Scale::read_from(&study.cohorts[0]));
    let mut density = Density::new(study, &beta, scale, Overlap::read(input.overlap.as_ref(), study)?)?;
    density.result.notes.append(&mut notes);
    if input.scale.is_none() {
        let [value, other] = [density.result.log_likelihood, density.at(study, &beta, scale.other())?];
        if (value - other).abs() > 1e-9 * value.abs().max(1.0) {
            density
                .result
                .notes
                .push(scale_note(scale, &format!("the log likelihood would be {}", prose::significant(other, 6))));
        }
    }
    Ok(density)
}

pub(super) fn scale_note(scale: Scale, otherwise: &str) -> Note {
    let (taken, other) = (scale.name(), scale.other().name());
    Note::new(
        "scale-assumed",
        format!("The effects are taken to be {taken}. On the {other} scale {otherwise}. Set the scale to be sure."),
    )
}

impl Density {
    pub fn new(study: &Study, beta: &[f64], scale: Scale, overlap: Option<Overlap>) -> Result<Self> {
        let (mut cohorts, mut whitened, mut notes) = (Vec::new(), Vec::new(), study.notes.clone());
        for cohort in &study.cohorts {
            let (terms, coordinates) = cohort_terms(cohort, beta, scale, overlap.is_some())?;
            cohorts.push(terms);
            whitened.push(coordinates);
            notes.extend(cohort.factor_notes()?);
        }
        let total = |term: fn(&CohortTerms) -> f64| cohorts.iter().map(term).sum::<f64>();
        let (mut quadratic_form, mut log_determinant) =
            (total(|terms| terms.quadratic_form), total(|terms| terms.log_determinant));
        if let Some(overlap) = &overlap {
            notes.extend_from_slice(&overlap.notes);
            let mut independent = whitened.clone();
            overlap.decorrelate(&mut independent);
            quadratic_form = independent.iter().map(|w| dense::dot(w, w)).sum();
            log_determinant += cohorts[0].rank as f64 * overlap.cholesky.log_determinant();
        }
        let log_likelihood = log_density(total(|terms| terms.rank as f64), log_determinant, quadratic_form);
        let result = Likelihood { log_likelihood, scale, variants: study.variants.clone(), cohorts, notes };
        Ok(Self { result, beta: beta.to_vec(), overlap, whitened, quadratic_form, log_determinant })
    }

    /// The log likelihood of the same cohorts at another β or scale.
    pub fn at(&self, study: &Study, beta: &[f64], scale: Scale) -> Result<f64> {
        Ok(Self::new(study, beta, scale, self.overlap.clone())?.result.log_likelihood)
    }
}

fn cohort_terms(cohort: &Cohort, beta: &[f64], scale: Scale, is_paired: bool) -> Result<(CohortTerms, Vec<f64>)> {
    let factor = cohort.factor()?;
    let mean = scale.mean(cohort, beta);
    // An estimate that equals its mean should leave 0, not the last bit of a product.
    let difference = |(estimate, mean): (&f64, &f64)| {
        if (estimate - mean).abs() > 1e-15 * estimate.abs() { estimate - mean } else { 0.0 }
    };
    let residual: Vec<f64> = cohort.estimates.iter().zip(&mean).map(difference).collect();
    let standardized_residual: Vec<f64> = residual.iter().zip(&cohort.se).map(|(residual, se)| residual / se).collect();
    let whitened = if is_paired {
        let column = Matrix::from_vec(factor.kept.len(), 1, pick(&standardized_residual, &factor.kept));
        whiten_symmetrically(cohort, column)?.data.into()
    } else {
        factor.whiten(&standardized_residual)
    };
    let (quadratic_form, log_determinant, rank) =
        (dense::dot(&whitened, &whitened), cohort.log_determinant()?, factor.inverse.rank());
    let log_likelihood = log_density(rank as f64, log_determinant, quadratic_form);
    Ok((
        CohortTerms { mean, residual, standardized_residual, quadratic_form, log_determinant, log_likelihood, rank },
        whitened,
    ))
}

fn log_density(rank: f64, log_determinant: f64, quadratic_form: f64) -> f64 {
    -0.5 * (rank * libm::log(TAU) + log_determinant + quadratic_form)
}
