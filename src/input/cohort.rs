//! A cohort as users give it.

use super::text::TableOptions;
use super::{LdInput, Names, Numbers, Pasted};
use crate::model::Result;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use std::collections::BTreeMap;

/// One cohort's summary statistics and LD.
///
/// ```
/// use sumstep::input::CohortInput;
/// let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let cohort = CohortInput { n: Some(500.0.into()), ..cohort };
/// assert!(cohort.z.is_none());
/// ```
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CohortInput {
    /// What messages and steps call the cohort.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The variants' names; `v1`, `v2`, … if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variants: Option<Names>,
    /// The marginal effect estimates, b.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimates: Option<Numbers>,
    /// Their standard errors, the diagonal of S.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub se: Option<Numbers>,
    /// z-scores, which estimates with standard errors override.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<Numbers>,
    /// The number of people: one for all variants, or one each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<Numbers>,
    /// Signed correlations, R. One variant needs none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ld: Option<LdInput>,
    /// `"own"` if the LD is the sample's own, or the size of the reference panel.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "\"own\" | number | (string & {})"))]
    pub ld_n: Option<NumberOrWord>,
    /// The allele that each estimate counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect_alleles: Option<Names>,
    /// Each variant's other allele.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_alleles: Option<Names>,
    /// The effect alleles' frequencies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequencies: Option<Numbers>,
    /// The variants' positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Numbers>,
    /// Whether the estimates are log odds ratios.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds_ratios: Option<bool>,
    /// A pasted table, for whichever per-variant fields are left out.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "pasted")]
    pub table: Option<String>,
    /// How to read that table.
    #[serde(skip_serializing)]
    #[cfg_attr(test, ts(optional))]
    pub table_options: Option<TableOptions>,
    /// s, to replace R by (1 − s)R + sI, or `"estimate"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "\"estimate\" | number | (string & {})"))]
    pub shrink: Option<NumberOrWord>,
    /// Which alleles the signs of the LD count, where it does not name them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ld_signs: Option<LdSigns>,
    /// New names by old, to match variants across cohorts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "Record<string, string>"))]
    pub rename: Option<BTreeMap<String, String>>,
    /// Variants whose estimates have the wrong sign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<Names>,
    /// Variants to leave out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude: Option<Names>,
    /// Ignored, so that what `readTable` returns can be given as it is.
    #[serde(default, skip_serializing)]
    #[cfg_attr(test, ts(optional, type = "unknown"))]
    pub notes: Option<de::IgnoredAny>,
}

impl CohortInput {
    /// A cohort of estimates and standard errors.
    ///
    /// ```
    /// use sumstep::CohortInput;
    /// assert_eq!(CohortInput::new("0.3 0.1", [0.2, 0.25]).estimates.unwrap().read()?, [0.3, 0.1]);
    /// # Ok::<(), sumstep::Error>(())
    /// ```
    pub fn new(estimates: impl Into<Numbers>, se: impl Into<Numbers>) -> Self {
        Self { estimates: Some(estimates.into()), se: Some(se.into()), ..Self::default() }
    }

    /// The same cohort with LD that was measured in its own people.
    ///
    /// ```
    /// use sumstep::CohortInput;
    /// assert!(CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld("1\n0.5 1").ld_n.is_some());
    /// ```
    pub fn with_own_ld(self, ld: impl Into<LdInput>) -> Self {
        Self { ld: Some(ld.into()), ld_n: Some(NumberOrWord::Word("own".into())), ..self }
    }
}

/// The alleles that the signs of an LD matrix count.
///
/// ```
/// use sumstep::{CohortInput, input::LdSigns};
/// let from_plink = CohortInput { ld_signs: Some(LdSigns::Minor), ..Default::default() };
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LdSigns {
    /// The statistics' effect alleles.
    Effect,
    /// The minor alleles, as PLINK 1.9 has them without `--keep-allele-order`.
    Minor,
}

/// A setting that is a number, a number as typed, or a word such as `"own"`.
///
/// ```
/// use sumstep::{CohortInput, input::NumberOrWord};
/// let (ld_n, shrink) = (NumberOrWord::Number(503.0), NumberOrWord::Word("estimate".into()));
/// let cohort = CohortInput { ld_n: Some(ld_n), shrink: Some(shrink), ..Default::default() };
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum NumberOrWord {
    /// A number.
    Number(f64),
    /// A word, or a number as typed.
    Word(String),
}

impl NumberOrWord {
    /// The number, None for `word`, and NaN for anything else.
    pub(super) fn read(&self, word: &str, reader: fn(&str) -> Result<f64>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(typed) => (!typed.trim().eq_ignore_ascii_case(word)).then(|| reader(typed).unwrap_or(f64::NAN)),
        }
    }
}

impl<'de> Deserialize<'de> for NumberOrWord {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Ok(match Value::deserialize(deserializer)? {
            Value::String(word) => Self::Word(word),
            other => Self::Number(other.as_f64().unwrap_or(f64::NAN)),
        })
    }
}

fn pasted<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<String>, D::Error> {
    Ok(Option::<Pasted>::deserialize(deserializer)?.map(|Pasted(text)| text))
}
