//! The common β of highest likelihood, and its two likelihood-ratio tests.

use super::density::{Density, scale_note};
use super::information::{cancelled_inverse, common_equations, separate_equations};
use super::model::{Overlap, Scale};
use super::random_effects::RandomEffects;
use crate::analysis::normal_equations::Solution;
use crate::analysis::{ChiSquareTest, ld_source};
use crate::input::{CohortInput, Names, Rectangle, read_cohorts};
use crate::model::{Cohort, Factor, Matching, Note, Result, Study, prose};
use crate::numeric::{Matrix, dense};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The input of [`fit`].
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let input = FitInput { cohorts: vec![cohort], free: Some(["v1"].into()), ..Default::default() };
/// assert_eq!(fit(&input)?.common.beta[1], Some(0.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct FitInput {
    /// The cohorts. The variants that all of them have are used.
    pub cohorts: Vec<CohortInput>,
    /// The units of β; read from the first cohort if left out.
    pub scale: Option<Scale>,
    /// The correlations between the cohorts' sampling errors.
    pub overlap: Option<Rectangle>,
    /// The variants that may have an effect; all if left out.
    pub free: Option<Names>,
}

/// Effects by variant: 0 where not free, and none where the data do not determine them.
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let twins = CohortInput::new([0.2, 0.2], [0.1, 0.1]).with_own_ld([[1.0, 1.0], [1.0, 1.0]]);
/// assert_eq!(fit(&FitInput { cohorts: vec![twins], ..Default::default() })?.common.beta, [None, None]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimates {
    /// The effects.
    pub beta: Vec<Option<f64>>,
    /// Their standard errors.
    pub se: Vec<Option<f64>>,
}

/// The result of [`fit`].
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let cohorts = vec![CohortInput::new(0.1, 0.1), CohortInput::new(0.5, 0.1)];
/// let cochran = fit(&FitInput { cohorts, ..Default::default() })?.heterogeneity.unwrap();
/// assert!((cochran.statistic - 8.0).abs() < 1e-9);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    /// The common β.
    #[serde(flatten)]
    pub common: Estimates,
    /// The log likelihood there.
    pub log_likelihood: f64,
    /// The test against β = 0.
    pub association: ChiSquareTest,
    /// The test of one β per cohort against the common one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heterogeneity: Option<ChiSquareTest>,
    /// Each cohort's own β.
    pub cohorts: Vec<Estimates>,
    /// For one variant in independent cohorts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_effects: Option<RandomEffects>,
    /// The scale that was used.
    pub scale: Scale,
    /// The aligned variants.
    pub variants: Vec<String>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// A fit with its intermediates.
#[derive(Clone)]
pub(crate) struct Fitted {
    pub result: Fit,
    pub free: Vec<usize>,
    /// The likelihood at the maximum.
    pub density: Density,
    /// The normal equations over the free variants. The matrix is kept only while it is small enough to show.
    pub information: Option<Matrix>,
    pub target: Vec<f64>,
}

/// The common β of highest likelihood. For one variant this is inverse-variance meta-analysis.
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let cohorts = vec![CohortInput::new(0.1, 0.1), CohortInput::new(0.3, 0.1)];
/// let result = fit(&FitInput { cohorts, ..Default::default() })?;
/// assert!((result.common.beta[0].unwrap() - 0.2).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn fit(input: &FitInput) -> Result<Fit> {
    Ok(evaluate(&read_cohorts(&input.cohorts, Matching::Common, &|_| ())?, input)?.result)
}

pub(crate) fn evaluate(study: &Study, input: &FitInput) -> Result<Fitted> {
    let scale = input.scale.unwrap_or_else(|| Scale::read_from(&study.cohorts[0]));
    let mut fitted = fit_on_scale(study, input, scale)?;
    let ln_ps = |fit: &Fit| {
        [Some(&fit.association), fit.heterogeneity.as_ref()]
            .map(|test| test.map_or(0.0, |test| test.tail.ln()))
            .to_vec()
    };
    let name = |test: usize| format!("the test of {}", ["association", "heterogeneity"][test]);
    ld_source::check(study, &ln_ps(&fitted.result), &name, &|study| {
        Ok(ln_ps(&fit_on_scale(study, input, scale)?.result))
    })?;

    let are_units_equal = |cohort: &Cohort| Scale::PerAllele.units(cohort).windows(2).all(|pair| pair[0] == pair[1]);
    if input.scale.is_none() && !study.cohorts.iter().all(are_units_equal) {
        let (overlap, beta) = (fitted.density.overlap.as_ref(), &fitted.density.beta);
        let other = common_beta(study, scale.other(), overlap, &fitted.free)?;
        let changes: Vec<f64> = beta.iter().zip(&other).map(|(a, b)| -(a - b).abs()).collect();
        let most = dense::ascending_order(&changes)[0];
        if -changes[most] > 1e-9 * dense::largest_magnitude(beta) {
            let best = prose::significant(fitted.density.at(study, &other, scale.other())?, 6);
            let (variant, effect) = (&study.variants[most], prose::number(other[most]));
            fitted
                .result
                .notes
                .push(scale_note(scale, &format!("β for {variant} would be {effect}, and the log likelihood {best}")));
        }
    }
    Ok(fitted)
}

/// One β of highest likelihood, with a value for every variant.
fn common_beta(study: &Study, scale: Scale, overlap: Option<&Overlap>, free: &[usize]) -> Result<Vec<f64>> {
    let (information, target) = common_equations(study, scale, overlap, free, &mut |_, _, _| ())?;
    Ok(spread(study, free, solve_common(&study.cohorts, scale, Cow::Owned(information), &target).coefficients, 0.0))
}

/// Solves the equations of a β that is common to `cohorts`. One cohort's may need no new factorisation.
fn solve_common(cohorts: &[Cohort], scale: Scale, information: Cow<Matrix>, target: &[f64]) -> Solution {
    if let [only] = cohorts
        && let Some(inverse) = cancelled_inverse(only, scale).filter(|inverse| inverse.size() == target.len())
    {
        return Solution::of_correlation(inverse, &only.se, target);
    }
    Solution::new(information.into_owned(), target, cohorts.iter().any(is_whole))
}

/// Whether the cohort's LD has an inverse, so that it alone determines every effect.
fn is_whole(cohort: &Cohort) -> bool {
    cohort.factor().is_ok_and(Factor::is_plain)
}

fn spread<T: Clone>(study: &Study, free: &[usize], values: Vec<T>, elsewhere: T) -> Vec<T> {
    let mut all = vec![elsewhere; study.variants.len()];
    free.iter().zip(values).for_each(|(&j, value)| all[j] = value);
    all
}

/// The fit, with no question asked about the LD or the scale.
pub(crate) fn fit_on_scale(study: &Study, input: &FitInput, scale: Scale) -> Result<Fitted> {
    let free = match &input.free {
        Some(Names(names)) => {
            let named = study.find("free", names)?;
            (0..study.variants.len()).filter(|j| named.contains(j)).collect()
        }
        None => Vec::from_iter(0..study.variants.len()),
    };
    let overlap = Overlap::read(input.overlap.as_ref(), study)?;
    let publish = |estimates: &[Option<(f64, f64)>]| {
        let all = spread(study, &free, estimates.to_vec(), Some((0.0, 0.0)));
        let (beta, se) = all.into_iter().map(Option::unzip).unzip();
        Estimates { beta, se }
    };

    let is_several = study.cohorts.len() > 1;
    // With every variant free each cohort fits its own estimates exactly, whatever the overlap.
    let are_apart = overlap.is_none() || free.len() == study.variants.len();
    let (mut own, mut own_explained, mut own_rank) = (Vec::new(), 0.0, 0);
    let mut record_own = |solution: Solution, cohorts: usize| {
        let estimates = solution.estimates();
        own.extend((0..cohorts).map(|a| publish(&estimates[a * free.len()..(a + 1) * free.len()])));
        (own_explained, own_rank) = (own_explained + solution.explained, own_rank + solution.rank);
    };
    let (information, target) =
        common_equations(study, scale, overlap.as_ref(), &free, &mut |cohort, information, target| {
            if is_several && are_apart {
                record_own(solve_common(std::slice::from_ref(cohort), scale, Cow::Borrowed(information), target), 1);
            }
        })?;
    if let Some(overlap) = overlap.as_ref().filter(|_| !are_apart) {
        let (information, target) = separate_equations(study, scale, overlap, &free)?;
        record_own(Solution::new(information, &target, study.cohorts.iter().all(is_whole)), study.cohorts.len());
    }

    let shown = (free.len() <= 200).then(|| information.clone());
    let solution = solve_common(&study.cohorts, scale, Cow::Owned(information), &target);
    let common = publish(&solution.estimates());
    let is_independent = overlap.is_none();
    let density = Density::new(study, &spread(study, &free, solution.coefficients, 0.0), scale, overlap)?;
    let is_saturated = own_rank == density.result.cohorts.iter().map(|terms| terms.rank).sum::<usize>();
    // The residual is the same difference, without the cancellation.
    let gain = if is_saturated { density.quadratic_form } else { own_explained - solution.explained };
    let heterogeneity = is_several.then(|| ChiSquareTest::new(gain, own_rank.saturating_sub(solution.rank)));
    let is_meta_analysis = is_independent && study.variants.len() == 1 && free.len() == 1;
    let mut notes = density.result.notes.clone();
    if solution.rank < free.len() && study.cohorts.iter().all(is_whole) {
        let message = "The LD is so nearly singular that some effects cannot be told apart. Free fewer variants.";
        notes.push(Note::new("reduced-rank", message));
    }
    let result = Fit {
        log_likelihood: density.result.log_likelihood,
        association: ChiSquareTest::new(solution.explained, solution.rank),
        random_effects: heterogeneity
            .as_ref()
            .filter(|_| is_meta_analysis)
            .map(|cochran| RandomEffects::new(&study.cohorts, cochran)),
        heterogeneity,
        cohorts: if is_several { own } else { vec![common.clone()] },
        common,
        scale,
        variants: study.variants.clone(),
        notes,
    };
    Ok(Fitted { result, free, density, information: shown, target })
}
