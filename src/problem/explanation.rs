//! A problem's worked steps as a document.

use super::{Analysis, Problem, Solution, Working};
use crate::analysis::agreement::Agreement;
use crate::explain::{self, Scope, Story, View};
use crate::model::{Error, Result, Study};
use crate::worksheet::{Document, Format, MOST_DIGITS, Typeset};
use serde::Deserialize;

/// How [`explain`] writes.
///
/// ```
/// use sumstep::{ExplainOptions, Problem, explain};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
/// assert!(explain(&problem, &ExplainOptions { digits: Some(6), ..Default::default() })?.contains("2.000000"));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct ExplainOptions {
    /// Markdown if left out.
    pub format: Option<Format>,
    /// The decimals shown, at most 12; the problem's own, or 4, if left out.
    pub digits: Option<usize>,
    /// The one test, or conditional variant, whose steps are wanted; all if left out.
    pub focus: Option<String>,
    /// Whether LaTeX or HTML is a whole file. If left out, LaTeX is and HTML is not.
    pub standalone: Option<bool>,
}

/// The worked steps of a problem: for each, why, the formula, the same with the numbers put in, and the value.
///
/// ```
/// use sumstep::{ExplainOptions, Problem, explain};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "likelihood", "beta": [0.4, 0],
///     "cohorts": [{ "estimates": [0.3, 0.1], "se": [0.2, 0.25], "ld": [[1, 0.5], [0.5, 1]] }] }"#)?;
/// assert!(explain(&problem, &ExplainOptions::default())?.contains("0.001875"));
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn explain(problem: &Problem, options: &ExplainOptions) -> Result<String> {
    if options.digits.is_some_and(|digits| digits > MOST_DIGITS) {
        return Err(Error::new("digits", format!("At most {MOST_DIGITS} decimals can be shown. Ask for fewer.")));
    }
    let study = problem.analysis.prepare(&|_| ())?;
    let working = problem.analysis.evaluate(&study)?;
    let (story, solution) = (problem.analysis.story(&study, &working)?, working.solution());
    let view = View { digits: options.digits.or(problem.digits), focus: options.focus.clone(), ..View::default() };
    let steps = story.steps(view.focus.as_deref().map_or(Scope::All, |focus| Scope::One(Some(focus))));
    let (sentence, remarks) = story.conclusion(&view);
    let order = (study.variants.len() > 1)
        .then(|| format!("The variants are numbered in this order: {}.", crate::model::list_all(&study.variants)));
    let texts = problem
        .description
        .iter()
        .chain([&sentence])
        .chain(&remarks)
        .chain(solution.notes().iter().map(|note| &note.message))
        .chain(&order);
    let document = Document {
        title: problem.title.as_deref().unwrap_or(story.title()),
        paragraphs: texts.map(String::as_str).collect(),
        typeset: Typeset { sheet: &steps.sheet, digits: view.digits() },
    };
    let format = options.format.unwrap_or_default();
    Ok(document.write(format, options.standalone.unwrap_or(format == Format::Latex)))
}

impl Analysis {
    /// `working` must be this analysis's own, of `study`.
    pub(crate) fn story<'a>(&'a self, study: &'a Study, working: &'a Working) -> Result<Box<dyn Story + 'a>> {
        Ok(match (self, working) {
            (Self::Likelihood(input), Working::Likelihood(density)) => {
                Box::new(explain::LikelihoodStory { study, input, density })
            }
            (_, Working::Fit(fitted)) => Box::new(explain::FitStory { study, fitted }),
            (_, Working::Regional(battery, input)) => {
                let (is_combination, is_one_sided) =
                    if let Self::Combine(given) = self { (true, given.p.is_some()) } else { (false, false) };
                Box::new(explain::RegionalStory { study, input, battery, is_combination, is_one_sided })
            }
            (Self::JointEffects(input), Working::Joint(working)) => {
                Box::new(explain::JointStory { study, input, working })
            }
            (Self::Stepwise(input), Working::Plain(Solution::Stepwise(result))) => {
                Box::new(explain::StepwiseStory { study, input, result })
            }
            (Self::Lasso(input), Working::Plain(Solution::Lasso(result))) => {
                Box::new(explain::LassoStory::new(study, input, result)?)
            }
            (Self::Summarize(input), Working::Summary(compression, agreement)) => {
                let agreement =
                    agreement.get_or_init(|| Agreement::new(input, compression)).as_ref().map_err(Error::clone)?;
                Box::new(explain::SummaryStory {
                    compression,
                    agreement,
                    is_standardized: input.standardize == Some(true),
                })
            }
            (Self::Regress(input), Working::Plain(Solution::Regress(fit))) => {
                Box::new(explain::RegressionStory::new(input, fit))
            }
            (Self::ChiSquareMixture(input), Working::Plain(Solution::ChiSquareMixture(tail))) => {
                Box::new(explain::MixtureStory { weights: input.weights.read()?, q: input.q, ln_p: tail.ln() })
            }
            (_, Working::Plain(Solution::CheckLd(check))) => Box::new(explain::CheckStory(check)),
            _ => unreachable!("the working is the analysis's own"),
        })
    }
}
