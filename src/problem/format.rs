//! `{ version, analysis, ...input }`.

use crate::analysis::check_ld::CheckLdInput;
use crate::analysis::effects::{JointInput, LassoInput, StepwiseInput};
use crate::analysis::individuals::{RegressInput, SummarizeInput};
use crate::analysis::likelihood::{FitInput, LikelihoodInput};
use crate::analysis::regional::{CombineInput, MixtureInput, RegionalInput};
use crate::input::{from_json, parse_json};
use crate::model::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The version of the format that this release writes. It reads every earlier one.
///
/// ```
/// use sumstep::{Problem, problem::VERSION};
/// let later = format!(r#"{{ "version": {} }}"#, VERSION + 1);
/// assert!(Problem::from_json(&later).unwrap_err().message.contains("Update Sumstep"));
/// ```
pub const VERSION: u64 = 1;

/// An analysis with its input, and what a lecturer has added to it.
///
/// ```
/// use sumstep::Problem;
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "combine", "title": "Lipids", "p": 0.01 }"#)?;
/// assert_eq!(problem.title.as_deref(), Some("Lipids"));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Problem {
    /// What is to be computed.
    pub analysis: Analysis,
    /// A heading.
    pub title: Option<String>,
    /// A paragraph under it.
    pub description: Option<String>,
    /// The decimals with which it is meant to be shown.
    pub digits: Option<usize>,
    /// The questions that make it an exercise.
    pub questions: Vec<Question>,
}

/// One question of an exercise.
///
/// ```
/// use sumstep::{Problem, check_working, problem::Question};
/// let mut problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
/// problem.questions.push(Question { path: "association.p".into(), prompt: "Find p.".into(), digits: 4 });
/// assert!(!check_working(&problem, &[("association.p", "0.05")])?.correct);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The path in the result, or the id of the step, that answers it.
    pub path: String,
    /// What is asked.
    pub prompt: String,
    /// The decimals wanted.
    #[serde(default)]
    pub digits: usize,
}

/// One of the analyses, with its input.
///
/// ```
/// use sumstep::{MixtureInput, problem::Analysis, solve};
/// let analysis = Analysis::ChiSquareMixture(MixtureInput { weights: [2.0, 1.0].into(), q: 9.0 });
/// assert!(solve(&analysis.into()).is_ok());
/// ```
#[derive(Debug, Clone)]
#[expect(missing_docs, reason = "each is the function of the same name")]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Analysis {
    Likelihood(LikelihoodInput),
    Fit(FitInput),
    RegionalTests(RegionalInput),
    ChiSquareMixture(MixtureInput),
    Combine(CombineInput),
    JointEffects(JointInput),
    Stepwise(StepwiseInput),
    Lasso(LassoInput),
    CheckLd(CheckLdInput),
    Summarize(SummarizeInput),
    Regress(RegressInput),
}

impl Analysis {
    /// Reads the input of the function that JavaScript calls `name`.
    pub(crate) fn from_json(name: &str, input: Value) -> Result<Self> {
        Ok(match name {
            "likelihood" => Self::Likelihood(from_json(input)?),
            "fit" => Self::Fit(from_json(input)?),
            "regionalTests" => Self::RegionalTests(from_json(input)?),
            "chiSquareMixture" => Self::ChiSquareMixture(from_json(input)?),
            "combine" => Self::Combine(from_json(input)?),
            "jointEffects" => Self::JointEffects(from_json(input)?),
            "stepwise" => Self::Stepwise(from_json(input)?),
            "lasso" => Self::Lasso(from_json(input)?),
            "checkLd" => Self::CheckLd(from_json(input)?),
            "summarize" => Self::Summarize(from_json(input)?),
            "regress" => Self::Regress(from_json(input)?),
            _ => {
                return Err(Error::new(
                    "analysis",
                    format!(
                        "There is no analysis \"{name}\". Use likelihood, fit, regionalTests, chiSquareMixture, \
                         combine, jointEffects, stepwise, lasso, checkLd, summarize or regress."
                    ),
                ));
            }
        })
    }
}

#[derive(Deserialize)]
struct Heading {
    analysis: String,
    title: Option<String>,
    description: Option<String>,
    digits: Option<usize>,
    questions: Option<Vec<Question>>,
}

impl From<Analysis> for Problem {
    fn from(analysis: Analysis) -> Self {
        Self { analysis, title: None, description: None, digits: None, questions: Vec::new() }
    }
}

impl Problem {
    /// Reads a problem file.
    ///
    /// ```
    /// use sumstep::Problem;
    /// assert!(Problem::from_json(r#"{ "version": 1, "analysis": "combine", "p": [0.01, 0.2] }"#).is_ok());
    /// assert_eq!(Problem::from_json(r#"{ "version": 2 }"#).unwrap_err().field, "version");
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(parse_json(text)?)
    }

    pub(crate) fn from_value(value: Value) -> Result<Self> {
        let Value::Object(mut fields) = value else {
            return Err(Error::new("", "A problem is one object: { version: 1, analysis, ...input }."));
        };
        // The version comes first, since a later one may mean anything by the rest.
        match fields.remove("version").and_then(|version| version.as_f64()) {
            Some(version) if version == VERSION as f64 => (),
            Some(version) if version > VERSION as f64 => {
                let message = format!(
                    "This problem is in version {version} of the format, and this Sumstep reads version {VERSION}. \
                     Update Sumstep."
                );
                return Err(Error::new("version", message));
            }
            _ => {
                return Err(Error::new(
                    "version",
                    format!("A problem must give the version of its format. Add \"version\": {VERSION}."),
                ));
            }
        }
        let mut heading = Map::new();
        for key in ["analysis", "title", "description", "digits", "questions"] {
            if let Some(value) = fields.remove(key) {
                heading.insert(key.into(), value);
            }
        }
        let Heading { analysis, title, description, digits, questions } = from_json(Value::Object(heading))?;
        let analysis = Analysis::from_json(&analysis, Value::Object(fields))?;
        Ok(Self { analysis, title, description, digits, questions: questions.unwrap_or_default() })
    }
}
