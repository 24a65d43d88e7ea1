//! Which regional tests to run, and their settings.

use crate::input::{CohortInput, Numbers, Rectangle};
use serde::{Deserialize, Serialize};

/// The input of [`regional_tests`](super::regional_tests).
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
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct PcaOptions {
    /// The share of the variance that the components must reach; 0.85 if left out.
    pub variance: Option<f64>,
}

/// The settings of FLM.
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
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct SkatOOptions {
    /// The mixtures to try; 0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5 and 1 if left out.
    pub rho: Option<Numbers>,
}

/// The user's own test.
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
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Effects {
    /// Each is estimated.
    Fixed,
    /// They are drawn around zero, and their variance is tested.
    Random,
}
