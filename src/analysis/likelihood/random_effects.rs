//! DerSimonian and Laird's meta-analysis of one variant.

use crate::analysis::{ChiSquareTest, PValue};
use crate::model::Cohort;
use crate::numeric::normal;
use serde::Serialize;

/// The mean effect, when each cohort's own is drawn around it.
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let cohorts = vec![CohortInput::new(0.1, 0.1), CohortInput::new(0.5, 0.1)];
/// let random = fit(&FitInput { cohorts, ..Default::default() })?.random_effects.unwrap();
/// assert!((random.tau_squared - 0.07).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RandomEffects {
    /// The mean effect.
    pub estimate: f64,
    /// Its standard error.
    pub se: f64,
    /// τ², the variance of the effects between cohorts.
    pub tau_squared: f64,
    /// I², the share of the spread that is not sampling error, from 0 to 1.
    pub i_squared: f64,
    /// The two-sided test of a zero mean.
    #[serde(flatten)]
    pub tail: PValue,
}

impl RandomEffects {
    pub(super) fn new(cohorts: &[Cohort], cochran: &ChiSquareTest) -> Self {
        let weights = |between: f64| cohorts.iter().map(move |cohort| 1.0 / (cohort.se[0].powi(2) + between));
        // Σw − Σw²/Σw as a sum over pairs, which does not cancel when one weight dwarfs the rest.
        let (total, pairs) =
            weights(0.0).fold((0.0, 0.0), |(total, pairs), weight| (total + weight, pairs + total * weight));
        let excess = (cochran.statistic - cochran.df as f64).max(0.0);
        let tau_squared = excess * total / (2.0 * pairs);
        let precision: f64 = weights(tau_squared).sum();
        let estimate =
            weights(tau_squared).zip(cohorts).map(|(weight, cohort)| weight * cohort.estimates[0]).sum::<f64>()
                / precision;
        let se = 1.0 / precision.sqrt();
        let i_squared = if excess > 0.0 { excess / cochran.statistic } else { 0.0 };
        Self { estimate, se, tau_squared, i_squared, tail: PValue::from_ln(normal::ln_two_sided(estimate / se)) }
    }
}
