//! Forward selection with backward elimination.

use super::joint::ln_ps;
use super::{EffectTable, Sample};
use crate::analysis::{PValue, ld_source};
use crate::input::{CohortInput, read_cohort};
use crate::model::{Error, Note, Result, Study, pick};
use crate::numeric::dense;
use serde::{Deserialize, Serialize};

/// Each round refits every variant, so their number is bounded.
const MOST_ROUNDS: usize = 200;

/// The input of [`stepwise`].
///
/// ```
/// use sumstep::{CohortInput, StepwiseInput, stepwise};
/// let input = StepwiseInput { cohort: CohortInput::new(3.0, 1.0), threshold: Some(0.01), ..Default::default() };
/// assert_eq!(stepwise(&input)?.selected, ["v1"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct StepwiseInput {
    /// The cohort.
    pub cohort: CohortInput,
    /// The p-value that a variant must be below; 5 × 10⁻⁸ if left out.
    pub threshold: Option<f64>,
    /// The multiple r² with the chosen variants above which one is passed over; 0.9 if left out.
    pub collinearity: Option<f64>,
    /// Whether Wald statistics are turned into score statistics where n is known; true if left out.
    pub adjust: Option<bool>,
}

impl StepwiseInput {
    pub(crate) fn threshold(&self) -> f64 {
        self.threshold.unwrap_or(5e-8)
    }
}

/// The result of [`stepwise`].
///
/// ```
/// use sumstep::{CohortInput, StepwiseInput, stepwise};
/// let cohort = CohortInput::new([0.8, 0.4], [0.1, 0.1]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let result = stepwise(&StepwiseInput { cohort, ..Default::default() })?;
/// assert_eq!((result.selected.len(), result.rounds.len()), (1, 2));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stepwise {
    /// The chosen variants, in order of entry.
    pub selected: Vec<String>,
    /// Their joint effects, in that order.
    pub joint: EffectTable,
    /// Every round, with the last, which adds nothing.
    pub rounds: Vec<Round>,
    /// All the variants.
    pub variants: Vec<String>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// One round of [`stepwise`].
///
/// ```
/// use sumstep::{CohortInput, StepwiseInput, stepwise};
/// let cohort = CohortInput::new([0.8, 0.4], [0.1, 0.1]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// let second = &stepwise(&StepwiseInput { cohort, ..Default::default() })?.rounds[1];
/// assert!(second.given == ["v1"] && second.added.is_none());
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Round {
    /// The variants chosen before it.
    pub given: Vec<String>,
    /// Each variant's p-value beside those, unless it was passed over.
    pub p: Vec<Option<f64>>,
    /// Their logarithms.
    pub log10_p: Vec<Option<f64>>,
    /// The variant that entered.
    pub added: Option<String>,
    /// Those that then left.
    pub dropped: Vec<String>,
}

/// Finds the independent signals of a region.
///
/// ```
/// use sumstep::{CohortInput, StepwiseInput, stepwise};
/// let cohort = CohortInput::new([0.8, 0.64], [0.1, 0.1]).with_own_ld([[1.0, 0.8], [0.8, 1.0]]);
/// assert_eq!(stepwise(&StepwiseInput { cohort, ..Default::default() })?.selected, ["v1"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn stepwise(input: &StepwiseInput) -> Result<Stepwise> {
    evaluate(&read_cohort(&input.cohort)?, input)
}

pub(crate) fn evaluate(study: &Study, input: &StepwiseInput) -> Result<Stepwise> {
    let (cohort, collinearity) = (&study.cohorts[0], input.collinearity.unwrap_or(0.9));
    for (field, value) in [("threshold", input.threshold()), ("collinearity", collinearity)] {
        if !(value > 0.0 && value <= 1.0) {
            return Err(Error::new(field, format!("The {field} must be above 0 and at most 1.")));
        }
    }
    cohort.check_ld()?;
    let (sample, ln_threshold) = (Sample::new(cohort, input.adjust), libm::log(input.threshold()));
    let mut notes: Vec<Note> = study.notes.iter().cloned().chain(cohort.unequal_n_note()).collect();
    let (mut selected, mut rounds, mut joint) = (Vec::new(), Vec::<Round>::new(), Vec::new());
    loop {
        let given = pick(&cohort.variants, &selected);
        let is_repeat = rounds
            .iter()
            .any(|round| round.given.len() == given.len() && given.iter().all(|name| round.given.contains(name)));
        let is_full = cohort.n.iter().flatten().any(|&n| n <= selected.len() as f64 + 2.0);
        if is_repeat || is_full || rounds.len() == MOST_ROUNDS {
            let why = if is_repeat {
                "it came back to an earlier choice"
            } else if is_full {
                "n allows no more variants"
            } else {
                "it reached its limit of 200 rounds"
            };
            notes.push(Note::new("selection-stopped", format!("Selection stopped because {why}.")));
            break;
        }
        let effects = sample.conditional(&selected, collinearity)?;
        let candidates = ln_ps(&effects);
        // Twins differ by rounding error alone, and the first of them should win.
        let least = candidates.iter().copied().fold(0.0, f64::min);
        let best = candidates.iter().position(|&ln_p| ln_p <= least * (1.0 - 1e-12)).filter(|_| least < ln_threshold);
        let (p, log10_p) = effects
            .iter()
            .map(|effect| effect.map(|effect| PValue::from_ln(effect.ln_p)).map(|tail| (tail.p, tail.log10_p)).unzip())
            .unzip();
        let mut round =
            Round { given, p, log10_p, added: best.map(|j| cohort.variants[j].clone()), dropped: Vec::new() };
        selected.extend(best);
        while best.is_some() && !selected.is_empty() {
            joint = sample.joint(&selected)?.effects;
            let worst = dense::ascending_order(&ln_ps(&joint))[selected.len() - 1];
            if joint[worst].is_some_and(|effect| effect.ln_p < ln_threshold) {
                break;
            }
            round.dropped.push(cohort.variants[selected.remove(worst)].clone());
            joint.clear();
        }
        rounds.push(round);
        if best.is_none() {
            break;
        }
    }
    let with_panel = |study: &Study| Ok(ln_ps(&Sample::new(&study.cohorts[0], input.adjust).joint(&selected)?.effects));
    ld_source::check(study, &ln_ps(&joint), &|i| cohort.variants[selected[i]].clone(), &with_panel)?;
    let (selected, joint) = (pick(&cohort.variants, &selected), EffectTable::new(&joint));
    Ok(Stepwise { selected, joint, rounds, variants: study.variants.clone(), notes })
}
