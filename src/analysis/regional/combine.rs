//! The regional tests, unweighted, of the z-scores of regions, traits or methods.

use super::battery::{self, Battery};
use super::{RegionalInput, RegionalTests, Test, combinations};
use crate::analysis::PValue;
use crate::input::{Names, Numbers, Rectangle};
use crate::model::{Cohort, Error, LdSource, Matching, Note, Result, Statistics, Study, ld, limits, prose};
use crate::numeric::{Matrix, normal};
use serde::Deserialize;
use std::sync::Arc;

/// The input of [`combine`].
///
/// ```
/// use sumstep::{CombineInput, Test, combine};
/// let (z, correlation) = (Some([2.0, 1.0].into()), Some([[1.0, 0.5], [0.5, 1.0]].into()));
/// let result = combine(&CombineInput { z, correlation, ..Default::default() })?;
/// assert_eq!(result.tests[&Test::Burden].statistic, Some(9.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct CombineInput {
    /// The z-scores.
    pub z: Option<Numbers>,
    /// One-sided p-values, in place of `z`.
    pub p: Option<Numbers>,
    /// Their correlations under the null. Without them only ACAT can run.
    pub correlation: Option<Rectangle>,
    /// The tests. If left out: burden and ACAT for `p`; burden, SKAT, SKAT-O, MLR and PCA for `z`.
    pub tests: Option<Vec<Test>>,
    /// What each statistic is called.
    pub names: Option<Names>,
}

/// Combines correlated statistics into one p-value.
///
/// ```
/// use sumstep::{CombineInput, Test, combine};
/// let result = combine(&CombineInput { p: Some([0.01, 0.01].into()), ..Default::default() })?;
/// assert!((result.tests[&Test::Acat].tail.p - 0.01).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn combine(input: &CombineInput) -> Result<RegionalTests> {
    Ok(evaluate(&prepare(input)?, input)?.result)
}

fn read_ln_p(p: &Numbers) -> Result<Vec<f64>> {
    let values = p.read().map_err(|error| error.within("p").about("p"))?;
    let Some(j) = values.iter().position(|&p| p <= 0.0 || p > 1.0) else {
        return Ok(values.into_iter().map(libm::log).collect());
    };
    let message = format!(
        "p-value {} is {}. Each must be above 0 and at most 1; where one has underflowed, give z instead.",
        j + 1,
        prose::number(values[j])
    );
    Err(Error::new("p", message).at_cell(j, 0))
}

/// The statistics as one cohort whose standard errors are 1.
pub(crate) fn prepare(input: &CombineInput) -> Result<Study> {
    let (field, z) = match (&input.z, &input.p) {
        (Some(z), None) => ("z", z.read().map_err(|error| error.within("z").about("z"))?),
        // A p of 1 has no finite z; `evaluate` lets only ACAT see it.
        (None, Some(p)) => (
            "p",
            read_ln_p(p)?.into_iter().map(|ln_p| if ln_p < 0.0 { normal::upper_quantile(ln_p) } else { 0.0 }).collect(),
        ),
        _ => return Err(Error::new("z", "Give either z or p, and not both.")),
    };
    let count = z.len();
    if !(1..=limits::VARIANTS).contains(&count) || z.iter().any(|z| z.abs() > limits::Z) {
        return Err(Error::new(
            field,
            format!("Give 1 to {} statistics, with no z beyond a million.", limits::VARIANTS),
        ));
    }
    let variants = input.names.clone().map_or_else(|| (1..=count).map(|j| format!("v{j}")).collect(), |names| names.0);
    if variants.len() != count {
        return Err(Error::new(
            "names",
            format!("There are {} for {count} statistics. Give one for each.", prose::count(variants.len(), "name")),
        ));
    }
    let mut notes = Vec::new();
    let read = |given: &Rectangle| {
        let (matrix, assumed) = given.read_correlations(&variants, "statistic")?;
        notes.extend(assumed);
        ld::check_consistency(&matrix, &variants).map(|()| matrix)
    };
    let correlation = input.correlation.as_ref().map_or_else(|| Ok(Arc::new(Matrix::identity(count, count))), read);
    let mut cohort = Cohort {
        name: "Correlation".into(),
        field: field.into(),
        rows: (0..count).collect(),
        statistics: Statistics::ZAlone,
        se: vec![1.0; count],
        estimates: z,
        ld: correlation.map_err(|error| error.within("correlation").about("Correlation"))?,
        ld_source: Some(LdSource::Own),
        variants,
        ..Cohort::default()
    };
    let given = input.z.as_ref().or(input.p.as_ref()).map(|given| given.read_noting(false, &mut notes)).transpose()?;
    cohort.detect_rounding(ld::are_rounded(&given.unwrap_or_default()));
    Study { cohorts: vec![cohort], notes, ..Study::default() }.align(Matching::Union)
}

pub(crate) fn evaluate(study: &Study, input: &CombineInput) -> Result<Battery> {
    let ln_ps = input.p.as_ref().map(read_ln_p).transpose()?;
    let obstacle = if input.correlation.is_none() && study.variants.len() > 1 {
        Some(Error::new(
            "correlation",
            "Every test but ACAT needs the statistics' correlations. Give them; for independent ones, the identity \
             matrix.",
        ))
    } else {
        let certain = ln_ps.iter().flatten().position(|&ln_p| ln_p == 0.0);
        certain.map(|j| {
            Error::new(
                "p",
                format!("p-value {} is 1, whose z is infinite. Give it with more digits, or use ACAT alone.", j + 1),
            )
            .at_cell(j, 0)
        })
    };
    let tests = input.tests.as_deref().unwrap_or_default();
    if let Some(test) = tests.iter().find(|test| matches!(test, Test::Flm | Test::Vt | Test::Custom)) {
        return Err(Error::new(
            "tests",
            format!(
                "{} needs positions, frequencies or a C, which combine has not. Use regionalTests.",
                test.names().0
            ),
        ));
    }
    if let Some(obstacle) = obstacle.as_ref().filter(|_| tests.iter().any(|&test| test != Test::Acat)) {
        return Err(obstacle.clone());
    }
    let usual: &[Test] = match (&obstacle, &ln_ps) {
        (Some(_), _) => &[Test::Acat],
        (None, Some(_)) => &[Test::Burden, Test::Acat],
        (None, None) => &Test::USUAL[..5],
    };
    let mut battery =
        battery::run(study, &RegionalInput { tests: input.tests.clone(), ..RegionalInput::default() }, usual)?;
    if let Some(obstacle) = obstacle.filter(|_| input.tests.is_none()) {
        battery.result.notes.push(Note::new("test-left-out", obstacle.to_string()));
    }
    if let Some(ln_ps) = ln_ps {
        make_one_sided(&mut battery, &ln_ps);
    }
    Ok(battery)
}

/// A small p is evidence and a large one is not, which only burden and ACAT can respect.
fn make_one_sided(battery: &mut Battery, ln_ps: &[f64]) {
    let acat = || combinations::cauchy_of(ln_ps, &vec![1.0; ln_ps.len()]);
    let mut two_sided = Vec::new();
    for (test, outcome) in &mut battery.outcomes {
        match (*test, outcome.result.estimate.zip(outcome.result.se)) {
            (Test::Burden, Some((estimate, se))) => {
                outcome.result.tail = PValue::from_ln(normal::ln_upper(estimate / se))
            }
            (Test::Burden, None) => (),
            (Test::Acat, _) => *outcome = acat(),
            _ => two_sided.push(test.names().1),
        }
        battery.result.tests.insert(*test, outcome.result.clone());
    }
    if !two_sided.is_empty() {
        let message = format!(
            "Two-sided, so that a p-value near 1 counts as evidence too: {}.",
            crate::model::list_names(&two_sided)
        );
        battery.result.notes.push(Note::new("two-sided", message));
    }
}
