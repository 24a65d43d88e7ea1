//! p-values that outlive underflow.

use crate::numeric::distributions;
use serde::Serialize;
use std::f64::consts::LN_10;

/// A p-value and its logarithm.
///
/// ```
/// use sumstep::{MixtureInput, chi_square_mixture};
/// let tail = chi_square_mixture(&MixtureInput { weights: 1.0.into(), q: 1e4 })?;
/// assert_eq!((tail.p, tail.log10_p.round()), (0.0, -2174.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PValue {
    /// The p-value, which underflows to 0 below about 10⁻³²³.
    pub p: f64,
    /// log₁₀ p, which does not.
    pub log10_p: f64,
}

impl PValue {
    pub(crate) fn from_ln(ln_p: f64) -> Self {
        Self { p: libm::exp(ln_p), log10_p: ln_p / LN_10 }
    }

    pub(crate) fn ln(&self) -> f64 {
        self.log10_p * LN_10
    }
}

/// A test whose statistic is χ² under the null.
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let test = fit(&FitInput { cohorts: vec![CohortInput::new(1.96, 1.0)], ..Default::default() })?.association;
/// assert!(test.df == 1 && (test.tail.p - 0.05).abs() < 1e-4);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChiSquareTest {
    /// Twice the log of the likelihood ratio.
    pub statistic: f64,
    /// The degrees of freedom.
    pub df: usize,
    /// The upper tail.
    #[serde(flatten)]
    pub tail: PValue,
}

impl ChiSquareTest {
    pub(crate) fn new(statistic: f64, df: usize) -> Self {
        let statistic = if df == 0 || statistic < 1e-24 { 0.0 } else { statistic };
        let ln_p = if df == 0 { 0.0 } else { distributions::chi_square_ln_upper(statistic, df as f64) };
        Self { statistic, df, tail: PValue::from_ln(ln_p) }
    }
}
