//! What a regional test gives.

use super::Test;
use crate::analysis::PValue;
use crate::model::{Error, Note};
use crate::numeric::Matrix;
use serde::Serialize;
use std::collections::BTreeMap;

/// The result of [`regional_tests`](super::regional_tests) and of [`combine`](super::combine).
///
/// ```
/// use sumstep::{CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let result = regional_tests(&RegionalInput { cohorts, ..Default::default() })?;
/// assert!(!result.tests.contains_key(&Test::Flm)); // It needs positions.
/// assert_eq!(result.notes[0].code, "test-left-out");
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "{ [key in Test]?: TestResult } & { variants: string[]; notes: Note[] }")
)]
pub struct RegionalTests {
    /// Each test that was run.
    #[serde(flatten)]
    pub tests: BTreeMap<Test, TestResult>,
    /// The variants that were used.
    pub variants: Vec<String>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// One test's p-value, and whichever other fields that test has.
///
/// ```
/// use sumstep::{CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let result = regional_tests(&RegionalInput { cohorts, ..Default::default() })?;
/// let mlr = &result.tests[&Test::Mlr];
/// assert!(mlr.df == Some(2) && mlr.eigenvalues.is_none());
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    /// The p-value.
    #[serde(flatten)]
    pub tail: PValue,
    /// Q for random effects; F for fixed ones where n is known, and else χ².
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statistic: Option<f64>,
    /// The weights of the χ² mixture, descending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eigenvalues: Option<Vec<f64>>,
    /// The effect of the burden.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    /// Its standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub se: Option<f64>,
    /// SKAT-O's best mixture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rho: Option<f64>,
    /// Every mixture that SKAT-O tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Vec<Mixture>>,
    /// sᵀC (CᵀAC)⁻ Cᵀs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chi_square: Option<f64>,
    /// The rank of CᵀAC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub df: Option<usize>,
    /// The share of the trait's variance that is explained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_squared: Option<f64>,
    /// simpleM's number of tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effective_tests: Option<usize>,
    /// VT's best threshold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// metaUSAT's best mixture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omega: Option<f64>,
}

/// SKAT-O at one ρ.
///
/// ```
/// use sumstep::{CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let result = regional_tests(&RegionalInput { cohorts, ..Default::default() })?;
/// let first = &result.tests[&Test::SkatO].grid.as_ref().unwrap()[0];
/// assert_eq!((first.rho, first.statistic), (0.0, 5.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mixture {
    /// The burden's share.
    pub rho: f64,
    /// (1 − ρ)sᵀs + ρ(Σs)².
    pub statistic: f64,
    /// Its own p-value.
    #[serde(flatten)]
    pub tail: PValue,
}

/// A test's result with its intermediates. Those that it does not have are empty.
#[derive(Default)]
pub(crate) struct Outcome {
    pub result: TestResult,
    /// C, where it is formed.
    pub transform: Option<Matrix>,
    /// Cᵀs; for VT each cut's z.
    pub scores: Vec<f64>,
    /// (CᵀAC)⁻Cᵀs.
    pub coefficients: Vec<f64>,
    /// All the eigenvalues from which some were chosen.
    pub spectrum: Vec<f64>,
    /// The p-values that were combined or chosen from, in logarithms, and their weights or cuts.
    pub ln_ps: Vec<f64>,
    pub levels: Vec<f64>,
}

impl Outcome {
    pub fn new(ln_p: f64, result: TestResult) -> Self {
        Self { result: TestResult { tail: PValue::from_ln(ln_p), ..result }, ..Self::default() }
    }
}

/// Why a test has no outcome.
pub(super) enum Failure {
    /// The data cannot support this test, though they may others.
    Unsupported(Error),
    Refused(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error.field.ends_with("ldN") { Self::Unsupported(error) } else { Self::Refused(error) }
    }
}

pub(super) type Attempt = Result<Outcome, Failure>;
