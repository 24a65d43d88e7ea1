//! Any analysis in two stages: `prepare` reads and aligns, and `evaluate` applies β and the options.

use super::{Analysis, Problem};
use crate::analysis::PValue;
use crate::analysis::agreement::Agreement;
use crate::analysis::check_ld::{LdCheck, check_ld};
use crate::analysis::effects::{self, JointEffects, JointWorking, Lasso, Stepwise};
use crate::analysis::individuals::{Compression, Regression, Summary, compress, regress};
use crate::analysis::likelihood::{self, Density, Fit, Fitted, Likelihood};
use crate::analysis::regional::{self, Battery, RegionalInput, RegionalTests};
use crate::input::{CohortInput, read_cohort, read_cohorts};
use crate::model::{Matching, Note, Result, Study};
use serde::Serialize;
use std::cell::OnceCell;

/// The result of whichever analysis a problem names.
///
/// ```
/// use sumstep::{Problem, Solution, solve};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
/// assert!(matches!(solve(&problem)?, Solution::Fit(fit) if fit.association.df == 1));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each is what the function of the same name returns")]
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Solution {
    Likelihood(Likelihood),
    Fit(Fit),
    /// Of `combine` too.
    RegionalTests(RegionalTests),
    ChiSquareMixture(PValue),
    JointEffects(JointEffects),
    Stepwise(Stepwise),
    Lasso(Lasso),
    CheckLd(LdCheck),
    Summarize(Summary),
    Regress(Regression),
}

impl Solution {
    /// What was assumed, changed or left out.
    ///
    /// ```
    /// use sumstep::{Problem, solve};
    /// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
    /// assert!(solve(&problem)?.notes().is_empty());
    /// # Ok::<(), sumstep::Error>(())
    /// ```
    pub fn notes(&self) -> &[Note] {
        match self {
            Self::Likelihood(result) => &result.notes,
            Self::Fit(result) => &result.notes,
            Self::RegionalTests(result) => &result.notes,
            Self::ChiSquareMixture(_) => &[],
            Self::JointEffects(result) => &result.notes,
            Self::Stepwise(result) => &result.notes,
            Self::Lasso(result) => &result.notes,
            Self::CheckLd(result) => &result.notes,
            Self::Summarize(result) => &result.notes,
            Self::Regress(result) => &result.notes,
        }
    }
}

/// A solution with the intermediates that its steps need.
#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Working {
    Likelihood(Density),
    Fit(Fitted),
    /// With the options that the tests ran under.
    Regional(Battery, RegionalInput),
    Joint(JointWorking),
    /// The comparison with the individuals is made when it is first told.
    Summary(Compression, OnceCell<Result<Agreement>>),
    /// The steps need nothing but the solution.
    Plain(Solution),
}

impl Working {
    pub fn solution(&self) -> Solution {
        match self {
            Self::Likelihood(density) => Solution::Likelihood(density.result.clone()),
            Self::Fit(fitted) => Solution::Fit(fitted.result.clone()),
            Self::Regional(battery, _) => Solution::RegionalTests(battery.result.clone()),
            Self::Joint(working) => Solution::JointEffects(working.result.clone()),
            Self::Summary(compression, _) => Solution::Summarize(compression.summary.clone()),
            Self::Plain(solution) => solution.clone(),
        }
    }
}

/// Runs the analysis that a problem names.
///
/// ```
/// use sumstep::{Problem, Solution, solve};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "chiSquareMixture", "weights": [1, 1], "q": 2 }"#)?;
/// let Solution::ChiSquareMixture(tail) = solve(&problem)? else { unreachable!() };
/// assert!((tail.p - (-1.0_f64).exp()).abs() < 1e-10);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn solve(problem: &Problem) -> Result<Solution> {
    Ok(problem.analysis.evaluate(&problem.analysis.prepare(&|_| ())?)?.solution())
}

impl Analysis {
    /// The cohorts that the analysis is given.
    pub(crate) fn cohorts(&self) -> &[CohortInput] {
        match self {
            Self::Likelihood(input) => &input.cohorts,
            Self::Fit(input) => &input.cohorts,
            Self::RegionalTests(input) => &input.cohorts,
            Self::JointEffects(input) => std::slice::from_ref(&input.cohort),
            Self::Stepwise(input) => std::slice::from_ref(&input.cohort),
            Self::Lasso(input) => std::slice::from_ref(&input.cohort),
            _ => &[],
        }
    }

    /// The aligned cohorts; none for an analysis that has no use for them. `announce` hears each one's name.
    pub(crate) fn prepare(&self, announce: &dyn Fn(&str)) -> Result<Study> {
        match self {
            Self::Likelihood(_) | Self::Fit(_) => read_cohorts(self.cohorts(), Matching::Common, announce),
            Self::RegionalTests(_) => read_cohorts(self.cohorts(), Matching::Union, announce),
            Self::Combine(input) => regional::prepare_combination(input),
            _ => self.cohorts().first().map_or_else(|| Ok(Study::default()), read_cohort),
        }
    }

    pub(crate) fn evaluate(&self, study: &Study) -> Result<Working> {
        Ok(match self {
            Self::Likelihood(input) => Working::Likelihood(likelihood::evaluate(study, input)?),
            Self::Fit(input) => Working::Fit(likelihood::evaluate_fit(study, input)?),
            Self::RegionalTests(input) => Working::Regional(regional::evaluate(study, input)?, input.options()),
            Self::Combine(input) => {
                Working::Regional(regional::evaluate_combination(study, input)?, RegionalInput::default())
            }
            Self::JointEffects(input) => Working::Joint(effects::evaluate_joint(study, input)?),
            Self::ChiSquareMixture(input) => {
                Working::Plain(Solution::ChiSquareMixture(regional::chi_square_mixture(input)?))
            }
            Self::Stepwise(input) => Working::Plain(Solution::Stepwise(effects::evaluate_stepwise(study, input)?)),
            Self::Lasso(input) => {
                Working::Plain(Solution::Lasso(effects::evaluate_lasso(study, input.lambda, input.adjust)?))
            }
            Self::CheckLd(input) => Working::Plain(Solution::CheckLd(check_ld(input)?)),
            Self::Summarize(input) => Working::Summary(compress(input)?, OnceCell::new()),
            Self::Regress(input) => Working::Plain(Solution::Regress(regress(input)?)),
        })
    }
}
