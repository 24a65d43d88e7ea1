//! Running the chosen tests on one region.

use super::outcome::{Attempt, Failure, Outcome};
use super::region::{Region, Scores};
use super::regression::{self, Transform};
use super::{Effects, RegionalInput, RegionalTests, Test, Weighting, combinations};
use crate::analysis::ld_source;
use crate::input::read_cohorts;
use crate::model::{Error, Matching, Note, Result, Study};

/// The tests of a region, with their intermediates.
pub(crate) struct Battery {
    pub result: RegionalTests,
    pub outcomes: Vec<(Test, Outcome)>,
    pub weighting: Weighting,
    pub scores: Scores,
    /// Whether those are already projected, since only tests that invert were run.
    pub is_projected: bool,
    /// The scores of the tests that invert the LD, where those differ.
    pub projected: Option<Scores>,
    pub sample_size: Option<f64>,
}

/// Tests whether any variant of a region is associated with the trait.
///
/// ```
/// use sumstep::{CohortInput, RegionalInput, Test, regional_tests};
/// let cohort = CohortInput::new([2.0, 1.0], [1.0, 1.0]).with_own_ld([[1.0, 0.0], [0.0, 1.0]]);
/// let result = regional_tests(&RegionalInput { cohorts: vec![cohort], ..Default::default() })?;
/// assert!((result.tests[&Test::Skat].tail.p - (-2.5_f64).exp()).abs() < 1e-10);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn regional_tests(input: &RegionalInput) -> Result<RegionalTests> {
    Ok(evaluate(&read_cohorts(&input.cohorts, Matching::Union, &|_| ())?, input)?.result)
}

pub(crate) fn evaluate(study: &Study, input: &RegionalInput) -> Result<Battery> {
    if input.tests.iter().flatten().any(|&test| test == Test::MetaUsat) {
        return Err(Error::new("tests", "metaUsat combines traits, not variants. Use it in combine."));
    }
    let usual = Test::USUAL.into_iter().chain(input.custom.as_ref().map(|_| Test::Custom));
    run(study, input, &usual.collect::<Vec<_>>())
}

/// Runs the input's tests, or else those of `usual` that the data support.
pub(super) fn run(study: &Study, input: &RegionalInput, usual: &[Test]) -> Result<Battery> {
    let tests = input.tests.as_deref().unwrap_or(usual);
    if tests.is_empty() {
        return Err(Error::new("tests", "No test is chosen. Name at least one, or leave tests out."));
    }
    let mut notes = study.notes.clone();
    let weighting = Weighting::new(study, input.weights.as_ref(), &mut notes)?;
    let (adjust, all) = (input.adjust != Some(false), study.variants.len());
    let region = Region::new(study, &weighting, adjust);
    let inverts = |test: Test| match test {
        Test::Custom => input.custom.as_ref().is_some_and(|custom| custom.effects != Some(Effects::Random)),
        other => matches!(other, Test::Mlr | Test::Flm | Test::MetaUsat),
    };
    let mut leave_out = |code, test: Test, error: Error| {
        notes.push(Note::new(code, format!("{} is left out. {error}", test.names().1)));
        if input.tests.is_some() { Err(error) } else { Ok(()) }
    };

    // Those that invert go first, since their factor also shows the others that the LD needs no repair.
    // PCA is next, since it leaves SKAT its eigenvalues.
    let turn = |test: Test| if inverts(test) { 0 } else { 1 + u8::from(test != Test::Pca) };
    let mut outcomes: Vec<(Test, Outcome)> = Vec::new();
    for &test in (0..3).flat_map(|now| tests.iter().filter(move |&&test| turn(test) == now)) {
        if outcomes.iter().all(|(done, _)| *done != test) {
            match attempt(test, &region, input, all) {
                Ok(outcome) => outcomes.push((test, outcome)),
                Err(Failure::Unsupported(error)) => leave_out("test-left-out", test, error)?,
                Err(Failure::Refused(error)) => return Err(error),
            }
        }
    }

    let ln_ps: Vec<f64> =
        outcomes.iter().take_while(|(test, _)| inverts(*test)).map(|(_, outcome)| outcome.result.tail.ln()).collect();
    if let Some(doubted) = ld_source::with_usual_panel(study, &ln_ps) {
        let doubted = Region::new(&doubted, &weighting, adjust);
        for (i, &ln_p) in ln_ps.iter().enumerate().rev() {
            let test = outcomes[i].0;
            let with_panel = attempt(test, &doubted, input, all).map_or(0.0, |outcome| outcome.result.tail.ln());
            if let Some(question) = ld_source::question(study, test.names().1, ln_p, with_panel) {
                leave_out("ld-source-needed", test, question)?;
                outcomes.remove(i);
            }
        }
    }
    if outcomes.iter().any(|(test, _)| inverts(*test)) {
        region.projected_scores()?;
        for cohort in &region.study.cohorts {
            notes.extend(cohort.factor_notes()?);
        }
    }

    if let Some(custom) = input.custom.as_ref().filter(|_| tests.contains(&Test::Custom)) {
        notes.extend(custom.transform.read(Some(all))?.notes);
    }

    let (variants, sample_size) = (region.study.variants.clone(), region.sample_size());
    let (plain, mut projected) = region.into_scores(outcomes.iter().any(|(test, _)| !inverts(*test)))?;
    let is_projected = plain.is_none();
    let (scores, repairs) = plain.unwrap_or_else(|| (projected.take().unwrap_or_default(), Vec::new()));
    notes.extend(repairs);
    let mut result = RegionalTests { tests: Default::default(), variants, notes };
    outcomes.iter().for_each(|(test, outcome)| drop(result.tests.insert(*test, outcome.result.clone())));
    Ok(Battery { result, outcomes, weighting, scores, is_projected, projected, sample_size })
}

fn attempt(test: Test, region: &Region, input: &RegionalInput, all: usize) -> Attempt {
    match (test, regression::model_of(test, region, input, all)?) {
        (Test::Burden, Some((transform, _))) => burden(region, transform),
        (_, Some((transform, Effects::Random))) => regression::random_effects(region, transform),
        (_, Some((transform, Effects::Fixed))) => regression::fixed_effects(region, transform),
        (Test::SkatO, _) => regression::best_mixture(region, input),
        (Test::Acat, _) => combinations::acat(region),
        (Test::AcatO, _) => {
            let ln_p = |part| attempt(part, region, input, all).map(|outcome| outcome.result.tail.ln());
            Ok(combinations::cauchy_of(&[ln_p(Test::Burden)?, ln_p(Test::Skat)?, ln_p(Test::Acat)?], &[1.0; 3]))
        }
        (Test::MinP, _) => combinations::min_p(region),
        (Test::SimpleM, _) => combinations::simple_m(region),
        (Test::Vt, _) => combinations::variable_threshold(region),
        _ => combinations::meta_usat(region),
    }
}

/// With one column, the random effect can be estimated too.
fn burden(region: &Region, transform: Transform) -> Attempt {
    let mut outcome = regression::random_effects(region, transform)?;
    if let Some(&[variance]) = outcome.result.eigenvalues.as_deref().filter(|values| values[0] > 0.0) {
        (outcome.result.estimate, outcome.result.se) =
            (Some(outcome.scores[0] / variance), Some(1.0 / variance.sqrt()));
    }
    Ok(outcome)
}
