//! Every variant's marginal effect beside its joint or conditional one.

use super::{Effect, EffectTable, JointFit, Sample};
use crate::analysis::ld_source;
use crate::input::{CohortInput, Names, read_cohort};
use crate::model::{Factor, Note, Result, Study, list_names, pick};
use serde::{Deserialize, Serialize};

/// The input of [`joint_effects`].
///
/// ```
/// use sumstep::{CohortInput, JointInput, joint_effects};
/// let cohort = CohortInput::new([0.8, 0.4], [0.1, 0.1]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let input = JointInput { cohort, given: Some(["v1"].into()), adjust: None };
/// assert!(joint_effects(&input)?.conditional.is_some());
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct JointInput {
    /// The cohort.
    pub cohort: CohortInput,
    /// The variants to condition on. If left out, all are fitted jointly.
    pub given: Option<Names>,
    /// Whether Wald statistics are turned into score statistics where n is known; true if left out.
    pub adjust: Option<bool>,
}

/// The result of [`joint_effects`].
///
/// ```
/// use sumstep::{CohortInput, JointInput, joint_effects};
/// let cohort = CohortInput::new([0.8, 0.4], [0.1, 0.1]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let effects = joint_effects(&JointInput { cohort, ..Default::default() })?;
/// assert!(effects.marginal.p[1] < Some(0.001) && effects.joint.unwrap().p[1] > Some(0.99));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct JointEffects {
    /// The variants, in the order of the tables.
    pub variants: Vec<String>,
    /// Each variant on its own.
    pub marginal: EffectTable,
    /// All of them together, unless some are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joint: Option<EffectTable>,
    /// Each beside the given ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditional: Option<EffectTable>,
    /// The share of the trait's variance that the joint fit explains, where n is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_squared: Option<f64>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// The result with its intermediates.
pub(crate) struct JointWorking {
    pub result: JointEffects,
    pub given: Vec<usize>,
    /// The joint or the conditional effects.
    pub effects: Vec<Option<Effect>>,
    pub fit: Option<JointFit>,
}

/// The multiple regression of the trait on the variants, from their summaries: exactly what `lm()` gives.
///
/// ```
/// use sumstep::{CohortInput, JointInput, joint_effects};
/// let cohort = CohortInput::new([0.4, 0.2], [0.1, 0.1]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let joint = joint_effects(&JointInput { cohort, ..Default::default() })?.joint.unwrap();
/// assert!(joint.estimates[1].unwrap().abs() < 1e-12); // LD accounts for all of the second effect.
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn joint_effects(input: &JointInput) -> Result<JointEffects> {
    Ok(evaluate(&read_cohort(&input.cohort)?, input)?.result)
}

pub(super) fn ln_ps(effects: &[Option<Effect>]) -> Vec<f64> {
    effects.iter().map(|effect| effect.map_or(0.0, |effect| effect.ln_p)).collect()
}

pub(crate) fn evaluate(study: &Study, input: &JointInput) -> Result<JointWorking> {
    let cohort = &study.cohorts[0];
    let named = input.given.as_ref().map_or(Ok(Vec::new()), |names| study.find("given", &names.0))?;
    let given: Vec<usize> = cohort.all().into_iter().filter(|j| named.contains(j)).collect();
    let regress = |study: &Study| -> Result<(Vec<Option<Effect>>, Option<JointFit>)> {
        let sample = Sample::new(&study.cohorts[0], input.adjust);
        if !given.is_empty() {
            cohort.check_ld()?;
            return Ok((sample.conditional(&given, 1.0)?, None));
        }
        let fit = sample.joint(&cohort.all());
        if !fit.as_ref().is_ok_and(|fit| fit.factor.is_plain()) {
            cohort.check_ld()?;
        }
        fit.map(|fit| (fit.effects.clone(), Some(fit)))
    };
    let (effects, fit) = regress(study)?;
    ld_source::check(study, &ln_ps(&effects), &|j| cohort.variants[j].clone(), &|study| Ok(ln_ps(&regress(study)?.0)))?;

    let mut notes = study.notes.clone();
    notes.extend(cohort.unequal_n_note());
    match &fit {
        Some(fit) => notes.extend(fit.factor.notes(cohort, &cohort.variants)),
        None => notes.extend(conditional_notes(study, &given, &effects)?),
    }
    let table = Some(EffectTable::new(&effects));
    let (joint, conditional) = if fit.is_some() { (table, None) } else { (None, table) };
    let marginal = EffectTable::new(&Sample::new(cohort, input.adjust).conditional(&[], 1.0)?);
    let r_squared = fit.as_ref().and_then(|fit| Some(fit.explained / (fit.n? - 1.0)));
    let result = JointEffects { variants: study.variants.clone(), marginal, joint, conditional, r_squared, notes };
    Ok(JointWorking { result, given, effects, fit })
}

fn conditional_notes(study: &Study, given: &[usize], effects: &[Option<Effect>]) -> Result<Vec<Note>> {
    let cohort = &study.cohorts[0];
    let mut notes = Factor::new(cohort, &cohort.ld, given, None)?.notes(cohort, &pick(&cohort.variants, given));
    let missing = cohort.all().into_iter().filter(|j| effects[*j].is_none() && !given.contains(j));
    let (twins, combinations): (Vec<usize>, Vec<usize>) =
        missing.partition(|&j| given.iter().any(|&k| Factor::is_perfect(cohort.ld[(j, k)])));
    for (code, what, places) in [
        ("redundant-variant", "in perfect LD with one", twins),
        ("reduced-rank", "too near a combination", combinations),
    ] {
        if !places.is_empty() {
            let names = list_names(&pick(&cohort.variants, &places));
            notes.push(
                cohort.note(
                    code,
                    format!("no effect can be estimated for what is {what} of the given variants: {names}."),
                ),
            );
        }
    }
    Ok(notes)
}
