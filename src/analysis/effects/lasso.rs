//! The lasso from summary statistics.

use super::Sample;
use crate::input::{CohortInput, read_cohort};
use crate::model::{Error, Note, Result, Study};
use crate::numeric::{self, dense};
use serde::{Deserialize, Serialize};

/// The path has this many λ, evenly spaced in logarithms down to this share of the first.
const PATH_POINTS: i32 = 50;
const PATH_END: f64 = 0.01;

/// The input of [`lasso`].
///
/// ```
/// use sumstep::{CohortInput, LassoInput, lasso};
/// let cohort = CohortInput { z: Some(3.0.into()), n: Some(101.0.into()), ..Default::default() };
/// assert_eq!(lasso(&LassoInput { cohort, lambda: Some(0.5), adjust: None })?.beta, Some(vec![0.0]));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct LassoInput {
    /// The cohort, which must give n.
    pub cohort: CohortInput,
    /// The penalty. If left out, the result is the path.
    pub lambda: Option<f64>,
    /// Whether Wald statistics are turned into score statistics; true if left out.
    pub adjust: Option<bool>,
}

/// The result of [`lasso`].
///
/// ```
/// use sumstep::{CohortInput, LassoInput, lasso};
/// let cohort = CohortInput { z: Some(3.0.into()), n: Some(101.0.into()), ..Default::default() };
/// assert!((lasso(&LassoInput { cohort, ..Default::default() })?.lambda_max - 0.3).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Lasso {
    /// The standardized effects at the λ that was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beta: Option<Vec<f64>>,
    /// Otherwise the effects at 50 λ, from `lambda_max` down to a hundredth of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<LassoPoint>>,
    /// The least λ at which every effect is 0.
    pub lambda_max: f64,
    /// r, each variant's correlation with the trait.
    pub correlations: Vec<f64>,
    /// The variants, in the order of the effects.
    pub variants: Vec<String>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// The lasso at one λ.
///
/// ```
/// use sumstep::{CohortInput, LassoInput, lasso};
/// let cohort = CohortInput { z: Some(3.0.into()), n: Some(101.0.into()), ..Default::default() };
/// let point = &lasso(&LassoInput { cohort, ..Default::default() })?.path.unwrap()[10];
/// assert!((point.beta[0] - (0.3 - point.lambda)).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LassoPoint {
    /// The penalty.
    pub lambda: f64,
    /// The standardized effects.
    pub beta: Vec<f64>,
}

/// The β that minimises ½βᵀRβ − rᵀβ + λ‖β‖₁, with r = z/√(n − 1).
///
/// ```
/// use sumstep::{CohortInput, LassoInput, lasso};
/// let cohort = CohortInput { z: Some(3.0.into()), n: Some(101.0.into()), ..Default::default() };
/// let beta = lasso(&LassoInput { cohort, lambda: Some(0.1), adjust: None })?.beta.unwrap();
/// assert!((beta[0] - 0.2).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn lasso(input: &LassoInput) -> Result<Lasso> {
    evaluate(&read_cohort(&input.cohort)?, input.lambda, input.adjust)
}

pub(crate) fn evaluate(study: &Study, lambda: Option<f64>, adjust: Option<bool>) -> Result<Lasso> {
    let cohort = &study.cohorts[0];
    let n = cohort.n.as_ref().ok_or_else(|| {
        cohort.refuse("n", "the lasso needs n, to turn z into correlations. Give the number of people.")
    })?;
    if lambda.is_some_and(|lambda| !(lambda >= 0.0 && lambda.is_finite())) {
        return Err(Error::new("lambda", "The penalty λ must be a number, 0 or more."));
    }
    // The mean of r is Rβ whatever each variant's n, so R∘O would leave signal over for its neighbours to take.
    let (factor, z) = (cohort.ld_factor()?, Sample::new(cohort, adjust).z);
    z.iter().zip(n).try_for_each(|(z, &n)| cohort.r_squared(z * z, n).map(drop))?;
    // With about as many variants as people, which the lasso is made for, R² rightly comes to 1.
    if cohort.unequal_n().is_none() && 2.0 * (factor.inverse.rank() as f64) < n[0] {
        let whitened = factor.whiten(&z);
        cohort.r_squared(dense::dot(&whitened, &whitened), n[0])?;
    }
    let (target, gram) = factor.project(&z.iter().zip(n).map(|(z, n)| z / (n - 1.0).sqrt()).collect::<Vec<_>>());
    let lambda_max = dense::largest_magnitude(&target);

    let with_twins = |effects: Vec<f64>| {
        let mut beta = vec![0.0; cohort.len()];
        factor.kept.iter().zip(effects).for_each(|(&j, effect)| beta[j] = effect);
        beta
    };
    let lambdas: Vec<f64> =
        (0..PATH_POINTS).map(|i| lambda_max * libm::pow(PATH_END, f64::from(i) / f64::from(PATH_POINTS - 1))).collect();
    // The path stays with the cohort, so that dragging λ has a start close by.
    let known = &cohort.derived.lasso_paths[usize::from(adjust != Some(false))];
    let nearest =
        known.get().and_then(|path| path.iter().zip(&lambdas).take_while(|(_, at)| Some(**at) >= lambda).last());
    let start = nearest.map_or_else(|| vec![0.0; target.len()], |(effects, _)| effects.clone());
    let beta = lambda.map(|lambda| with_twins(numeric::lasso::solve(&gram, &target, lambda, &start)));
    let path = lambda.is_none().then(|| {
        let solutions = known.get_or_init(|| numeric::lasso::path(&gram, &target, &lambdas));
        lambdas
            .iter()
            .zip(solutions)
            .map(|(&lambda, effects)| LassoPoint { lambda, beta: with_twins(effects.clone()) })
            .collect()
    });
    let correlations = factor.twins.iter().map(|&(twin, sign)| sign * target[twin]).collect();
    let mut notes = [study.notes.clone(), factor.notes(cohort, &cohort.variants)].concat();
    if cohort.unequal_n().is_some() {
        let message = "n differs by variant, so each correlation with the trait rests on its own people.";
        notes.push(cohort.note("unequal-n", message.into()));
    }
    Ok(Lasso { beta, path, lambda_max, correlations, variants: study.variants.clone(), notes })
}
