//! Which regional tests to run, and their settings.

use crate::input::{CohortInput, Numbers, Rectangle};
use serde::{Deserialize, Serialize};

/// The input of [`regional_tests`](super::regional_tests).
///
/// ```
/// use sumstep::{CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let result = regional_tests(&RegionalInput { cohorts, tests: Some(vec![Test::Skat]), ..Default::default() })?;
/// assert_eq!(result.tests[&Test::Skat].statistic, Some(5.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RegionalInput {
    /// The cohorts. Every variant that any of them has is used.
    pub cohorts: Vec<CohortInput>,
    /// The tests; if left out, those of [`Test::USUAL`] that the data support.
    pub tests: Option<Vec<Test>>,
    /// The variants' weights; 1 each if left out.
    pub weights: Option<Weights>,
    /// Whether Wald statistics are turned into score statistics where n is known; true if left out.
    pub adjust: Option<bool>,
    /// The settings of PCA.
    pub pca: Option<PcaOptions>,
    /// The settings of FLM.
    pub flm: Option<FlmOptions>,
    /// The settings of SKAT-O.
    pub skat_o: Option<SkatOOptions>,
    /// The user's own C.
    pub custom: Option<CustomOptions>,
}

impl RegionalInput {
    /// All but the cohorts.
    pub(crate) fn options(&self) -> Self {
        let Self { cohorts: _, tests, weights, adjust, pca, flm, skat_o, custom } = self;
        let (tests, weights, pca, flm, skat_o, custom) =
            (tests.clone(), weights.clone(), pca.clone(), flm.clone(), skat_o.clone(), custom.clone());
        Self { cohorts: Vec::new(), tests, weights, adjust: *adjust, pca, flm, skat_o, custom }
    }
}

/// A regional test.
///
/// ```
/// use sumstep::Test;
/// assert_eq!(serde_json::to_string(&Test::SkatO).unwrap(), "\"skatO\"");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Test {
    /// The sum of the scores.
    Burden,
    /// The sum of their squares.
    Skat,
    /// The best mixture of those two.
    SkatO,
    /// Multiple linear regression.
    Mlr,
    /// Regression on the leading principal components.
    Pca,
    /// Regression on smooth functions of position.
    Flm,
    /// The user's own C.
    Custom,
    /// The Cauchy combination of the single-variant p-values.
    Acat,
    /// The Cauchy combination of burden, SKAT and ACAT.
    AcatO,
    /// The largest single-variant statistic.
    MinP,
    /// The least p, corrected for an effective number of tests.
    SimpleM,
    /// The best burden test over the thresholds of frequency.
    Vt,
    /// The best mixture of MLR and SKAT, in [`combine`](super::combine) alone.
    MetaUsat,
}

impl Test {
    /// The six tests that are one model.
    ///
    /// ```
    /// use sumstep::Test;
    /// assert!(Test::USUAL.contains(&Test::Mlr) && !Test::USUAL.contains(&Test::MinP));
    /// ```
    pub const USUAL: [Self; 6] = [Self::Burden, Self::Skat, Self::SkatO, Self::Mlr, Self::Pca, Self::Flm];

    /// Its key in a result, and its name in a sentence.
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Burden => ("burden", "Burden"),
            Self::Skat => ("skat", "SKAT"),
            Self::SkatO => ("skatO", "SKAT-O"),
            Self::Mlr => ("mlr", "MLR"),
            Self::Pca => ("pca", "PCA"),
            Self::Flm => ("flm", "FLM"),
            Self::Custom => ("custom", "Your own C"),
            Self::Acat => ("acat", "ACAT"),
            Self::AcatO => ("acatO", "ACAT-O"),
            Self::MinP => ("minP", "minP"),
            Self::SimpleM => ("simpleM", "simpleM"),
            Self::Vt => ("vt", "VT"),
            Self::MetaUsat => ("metaUsat", "metaUSAT"),
        }
    }
}

/// Factors of each variant's weight. Those given are multiplied.
///
/// ```
/// use sumstep::{analysis::regional::Weights, CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let weights = Some(Weights { values: Some([1.0, 3.0].into()), ..Default::default() });
/// let result = regional_tests(&RegionalInput { cohorts, weights, ..Default::default() })?;
/// assert_eq!(result.tests[&Test::Burden].statistic, Some(25.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// a and b, for the Beta(a, b) density at the minor allele's frequency.
    pub beta: Option<Numbers>,
    /// Only variants whose minor allele is rarer than this are used.
    pub threshold: Option<f64>,
    /// The user's own, one for each variant.
    pub values: Option<Numbers>,
}

/// The settings of PCA.
///
/// ```
/// use sumstep::{analysis::regional::PcaOptions, CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let pca = Some(PcaOptions { variance: Some(0.7) });
/// let result = regional_tests(&RegionalInput { cohorts, pca, ..Default::default() })?;
/// assert_eq!(result.tests[&Test::Pca].df, Some(1));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct PcaOptions {
    /// The share of the variance that the components must reach; 0.85 if left out.
    pub variance: Option<f64>,
}

/// The settings of FLM.
///
/// ```
/// use sumstep::{analysis::regional::{BasisKind, FlmOptions}, RegionalInput};
/// let cubic_splines = FlmOptions { basis: Some(BasisKind::BSpline), size: Some(15), order: None };
/// let input = RegionalInput { flm: Some(cubic_splines), ..Default::default() };
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct FlmOptions {
    /// The kind of function; Fourier if left out.
    pub basis: Option<BasisKind>,
    /// How many functions; 25 if left out.
    pub size: Option<usize>,
    /// The order of the B-splines; 4, cubic, if left out.
    pub order: Option<usize>,
}

/// A family of smooth functions of position.
///
/// ```
/// use sumstep::analysis::regional::BasisKind;
/// assert_eq!(serde_json::from_str::<BasisKind>("\"bspline\"").unwrap(), BasisKind::BSpline);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum BasisKind {
    /// 1, sin 2πx, cos 2πx, …
    Fourier,
    /// B-splines on equally spaced knots.
    BSpline,
}

/// The settings of SKAT-O.
///
/// ```
/// use sumstep::{analysis::regional::SkatOOptions, CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let skat_o = Some(SkatOOptions { rho: Some([0.0, 1.0].into()) });
/// let result = regional_tests(&RegionalInput { cohorts, skat_o, ..Default::default() })?;
/// assert_eq!(result.tests[&Test::SkatO].rho, Some(1.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct SkatOOptions {
    /// The mixtures to try; 0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5 and 1 if left out.
    pub rho: Option<Numbers>,
}

/// The user's own test.
///
/// ```
/// use sumstep::{analysis::regional::CustomOptions, CohortInput, RegionalInput, Test, regional_tests};
/// let cohorts = vec![CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.5], [0.5, 1.0]])];
/// let contrast = Some(CustomOptions { transform: [[1.0], [-1.0]].into(), effects: None });
/// let result = regional_tests(&RegionalInput { cohorts, custom: contrast, ..Default::default() })?;
/// assert_eq!(result.tests[&Test::Custom].chi_square, Some(1.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct CustomOptions {
    /// C, with a row for each variant.
    pub transform: Rectangle,
    /// Fixed if left out.
    pub effects: Option<Effects>,
}

/// How the coefficients of C's columns are treated.
///
/// ```
/// use sumstep::analysis::regional::{CustomOptions, Effects};
/// let burden = CustomOptions { transform: [[1.0], [1.0]].into(), effects: Some(Effects::Random) };
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Effects {
    /// Each is estimated.
    Fixed,
    /// They are drawn around zero, and their variance is tested.
    Random,
}
