//! Problems whose numbers suit hand arithmetic.

use crate::input::parse_json;
use crate::model::{Error, Result};
use crate::numeric::Random;
use crate::problem::{Question, VERSION};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The input of [`exercise`].
///
/// ```
/// use sumstep::{ExerciseInput, exercise};
/// let input = ExerciseInput { analysis: "fit".into(), seed: Some(3) };
/// assert_eq!(exercise(&input)?, exercise(&input)?);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct ExerciseInput {
    /// `likelihood`, `fit`, `regionalTests` or `jointEffects`.
    pub analysis: String,
    /// The same seed gives the same exercise; 1 if left out.
    #[cfg_attr(test, ts(optional, type = "number"))]
    pub seed: Option<u64>,
}

/// The result of [`exercise`].
///
/// ```
/// use sumstep::{ExerciseInput, exercise};
/// let made = exercise(&ExerciseInput { analysis: "fit".into(), seed: None })?;
/// assert_eq!(made.questions[0].prompt, "Find the common effect, to 3 decimal places.");
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Exercise {
    /// The problem, as its JSON.
    pub problem: Value,
    /// What to ask about it.
    pub questions: Vec<Question>,
}

/// A new exercise.
///
/// ```
/// use sumstep::{ExerciseInput, Problem, exercise, solve};
/// let made = exercise(&ExerciseInput { analysis: "likelihood".into(), seed: Some(7) })?;
/// assert!(solve(&Problem::from_json(&made.problem.to_string())?).is_ok());
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn exercise(input: &ExerciseInput) -> Result<Exercise> {
    let mut dice = Dice(Random::new(input.seed.unwrap_or(1)));
    let (fields, asked) = match input.analysis.as_str() {
        "likelihood" => dice.likelihood(),
        "fit" => dice.meta_analysis(),
        "regionalTests" => dice.region(),
        "jointEffects" => dice.joint_effects(),
        other => {
            return Err(Error::new(
                "analysis",
                format!("There are no exercises for \"{other}\". Use likelihood, fit, regionalTests or jointEffects."),
            ));
        }
    };
    let question = |(path, what, digits): Asked| Question {
        path: path.into(),
        prompt: format!("Find {what}, to {digits} decimal places."),
        digits,
    };
    let problem =
        parse_json(&format!(r#"{{"version":{VERSION},"analysis":"{}","title":"Exercise",{fields}}}"#, input.analysis))?;
    Ok(Exercise { problem, questions: asked.into_iter().map(question).collect() })
}

/// A path, what it is in words, and the decimals wanted.
type Asked = (&'static str, &'static str, usize);

struct Dice(Random);

/// Hundredths as JSON, which stay exact through the sums that make them.
fn list(hundredths: &[i32]) -> String {
    format!(
        "[{}]",
        hundredths.iter().map(|&value| (f64::from(value) / 100.0).to_string()).collect::<Vec<_>>().join(",")
    )
}

fn own_ld(r: i32) -> String {
    format!(r#""ld":[{},{}],"ldN":"own""#, list(&[100, r]), list(&[r, 100]))
}

impl Dice {
    fn one_of(&mut self, choices: &[i32]) -> i32 {
        choices[self.0.below(choices.len())]
    }

    fn signed(&mut self, choices: &[i32]) -> i32 {
        self.one_of(choices) * self.one_of(&[1, 1, -1])
    }

    fn correlation(&mut self) -> i32 {
        self.signed(&[20, 40, 50, 60, 80])
    }

    fn likelihood(&mut self) -> (String, Vec<Asked>) {
        let (beta, is_pair) =
            ([self.signed(&[20, 30, 40, 50]), self.one_of(&[0, 0, 10, -10, 20])], self.0.below(2) == 0);
        let mut cohort = |name: &str| {
            let (r, se) = (self.correlation(), [0; 2].map(|_| self.one_of(&[10, 20, 25, 50])));
            let estimates =
                [0, 1].map(|j| beta[j] + r * beta[1 - j] / 100 + se[j] * self.signed(&[2, 4, 6, 8, 10, 12]) / 10);
            format!(r#"{{"name":"{name}","estimates":{},"se":{},{}}}"#, list(&estimates), list(&se), own_ld(r))
        };
        let cohorts =
            if is_pair { format!("{},{}", cohort("Cohort A"), cohort("Cohort B")) } else { cohort("Cohort A") };
        let mut asked = vec![
            ("cohorts[0].mean[1]", "the expected estimate of the second variant in cohort A", 2),
            ("cohorts[0].standardizedResidual[1]", "its standardized residual", 2),
            ("cohorts[0].quadraticForm", "cohort A's quadratic form", 3),
            ("cohorts[0].logDeterminant", "the log determinant of its covariance", 3),
        ];
        if is_pair {
            asked.extend([
                ("cohorts[0].logLikelihood", "cohort A's log likelihood", 3),
                ("cohorts[1].logLikelihood", "cohort B's log likelihood", 3),
            ]);
        }
        asked.push(("logLikelihood", if is_pair { "the joint log likelihood" } else { "the log likelihood" }, 3));
        (format!(r#""scale":"standardized","beta":{},"cohorts":[{cohorts}]"#, list(&beta)), asked)
    }

    fn meta_analysis(&mut self) -> (String, Vec<Asked>) {
        let effect = self.signed(&[10, 20, 30]);
        let cohorts = ["A", "B", "C"].map(|name| {
            let se = self.one_of(&[10, 20, 25, 50]);
            format!(
                r#"{{"name":"Cohort {name}","estimates":{},"se":{},"ldN":"own"}}"#,
                list(&[effect + se * self.signed(&[4, 8, 12, 16]) / 10]),
                list(&[se])
            )
        });
        let asked = vec![
            ("beta[0]", "the common effect", 3),
            ("se[0]", "its standard error", 3),
            ("association.statistic", "the χ² against no effect", 2),
            ("heterogeneity.statistic", "Cochran's Q", 2),
        ];
        (format!(r#""scale":"standardized","cohorts":[{}]"#, cohorts.join(",")), asked)
    }

    fn region(&mut self) -> (String, Vec<Asked>) {
        let (z, r) = (
            [self.one_of(&[120, 150, 180, 200, 220]), self.signed(&[30, 50, 80, 100])],
            self.signed(&[20, 40, 50, 60]),
        );
        let asked = vec![
            ("burden.statistic", "the burden statistic Q", 2),
            ("burden.eigenvalues[0]", "the variance of the sum of the scores", 2),
            ("burden.p", "the burden test's p-value", 4),
            ("skat.statistic", "SKAT's statistic Q", 2),
            ("mlr.chiSquare", "the χ² of the multiple regression", 3),
        ];
        (format!(r#""tests":["burden","skat","mlr"],"cohorts":[{{"z":{},{}}}]"#, list(&z), own_ld(r)), asked)
    }

    fn joint_effects(&mut self) -> (String, Vec<Asked>) {
        let (se, r) = ([0; 2].map(|_| self.one_of(&[10, 20, 25])), self.correlation());
        let estimates = [se[0] * self.one_of(&[20, 24, 32, 40]) / 10, se[1] * self.signed(&[4, 8, 12, 20]) / 10];
        let asked = vec![
            ("joint.estimates[0]", "the joint effect of the first variant", 3),
            ("joint.estimates[1]", "the joint effect of the second", 3),
            ("joint.se[1]", "the standard error of the second", 3),
            ("joint.p[1]", "its two-sided p-value", 3),
        ];
        (format!(r#""cohort":{{"estimates":{},"se":{},{}}}"#, list(&estimates), list(&se), own_ld(r)), asked)
    }
}
