//! Marking claimed numbers as a teacher would.

use super::Version;
use super::claim::{Claim, decimals_for, round};
use super::mistakes::{Change, MISTAKES, ROUNDED_EARLY};
use crate::explain::Scope;
use crate::model::{Error, Result};
use crate::problem::Problem;
use crate::worksheet::{Kind, Ref, Sheet};
use serde::Serialize;
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// Past this many steps behind a number, no one has worked it by hand.
const MOST_BY_HAND: usize = 300;
/// A miss of more units of the last digit is blamed on rounding only where the very number can be reproduced.
const MOST_UNITS_LOST: f64 = 30.0;

/// The result of [`check_working`].
///
/// ```
/// use sumstep::{Problem, check_working};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
/// assert!(check_working(&problem, &[("association.statistic", "4"), ("association.p", "0.046")])?.correct);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    /// Whether every claim is right.
    pub correct: bool,
    /// The verdict on each, by its path.
    #[cfg_attr(test, ts(type = "Record<string, Verdict>"))]
    pub claims: BTreeMap<String, Verdict>,
}

/// The verdict on one claim.
///
/// ```
/// use sumstep::{Problem, check_working};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "fit", "cohorts": [{ "z": 2 }] }"#)?;
/// let verdict = &check_working(&problem, &[("beta[0]", "-2.00")])?.claims["beta[0]"];
/// assert_eq!((verdict.correct, verdict.value, verdict.mistake), (false, 2.0, Some("wrong-allele")));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// Whether the true value rounds to the claim, at the digits written.
    pub correct: bool,
    /// The true value.
    pub value: f64,
    /// The first known mistake whose result rounds to a wrong claim.
    pub mistake: Option<&'static str>,
    /// What to tell the claim's author. It never gives the true value away.
    pub message: String,
    /// Whether a wrong claim follows rightly from an earlier wrong one.
    pub follows_through: bool,
    /// The id of the first step that departs from the right working.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub departs_at: Option<String>,
}

/// Checks numbers as they were written. Each claim is a path in the result, or a step's id, and its text.
///
/// ```
/// use sumstep::{Problem, check_working};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "likelihood", "beta": [0.4, 0],
///     "cohorts": [{ "estimates": [0.3, 0.1], "se": [0.2, 0.25], "ld": [[1, 0.5], [0.5, 1]] }] }"#)?;
/// let checked = check_working(&problem, &[("cohorts[0].quadraticForm", "0.410")])?;
/// assert_eq!(checked.claims["cohorts[0].quadraticForm"].mistake, Some("ignored-ld"));
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn check_working(problem: &Problem, claims: &[(&str, &str)]) -> Result<Checked> {
    let (analysis, study) = (&problem.analysis, problem.analysis.prepare(&|_| ())?);
    let working = analysis.evaluate(&study)?;
    let right = Version::new(analysis, &study, &working, Scope::All)?;
    let sheet = &right.steps.sheet;
    let mut read = Vec::new();
    for &(path, written) in claims {
        let field = format!("claims.{path}");
        let unknown = || {
            Error::new(
                &field,
                format!("No number stands at \"{path}\". Use a path in the result, or the id of a step."),
            )
        };
        read.push((
            path,
            right.value(path).ok_or_else(unknown)?,
            Claim::read(written).map_err(|error| error.within(&field).about(path))?,
        ));
    }
    let on_sheet: Vec<(Ref, Claim)> =
        read.iter().filter_map(|&(path, _, claim)| Some((sheet.find(path)?, claim))).collect();
    // Solving again is the costly part, and serves every claim.
    let solved: [OnceCell<Option<Version>>; MISTAKES.len()] = Default::default();

    let mut verdicts = BTreeMap::new();
    for (path, value, claim) in read {
        let mut verdict = Verdict {
            correct: claim.fits(value),
            value,
            mistake: None,
            message: "Right.".into(),
            follows_through: false,
            departs_at: None,
        };
        let wanted = problem
            .questions
            .iter()
            .find(|question| question.path == path)
            .map_or(i32::MIN, |question| question.digits.min(12) as i32);
        if verdict.correct && claim.decimals < wanted && !(Claim { decimals: wanted, ..claim }).fits(value) {
            (verdict.correct, verdict.message) =
                (false, format!("Right as far as it goes, but {wanted} decimals are wanted."));
        } else if !verdict.correct {
            let target = sheet.find(path);
            let named = MISTAKES.iter().zip(&solved).find_map(|(mistake, solved)| {
                let make = || right.under(mistake, (analysis, &study, &working), Scope::All, claim.decimals);
                let explains = |version: &Option<Version>| {
                    let version = version
                        .as_ref()
                        .filter(|version| version.value(path).is_some_and(|value| claim.fits(value)))?;
                    Some((mistake, first_departure(sheet, version, target)))
                };
                match mistake.change {
                    _ if mistake.id == ROUNDED_EARLY => {
                        is_rounded_early(sheet, target?, claim, &on_sheet).then_some((mistake, None))
                    }
                    Change::Steps(_) => explains(&make()),
                    _ => explains(solved.get_or_init(make)),
                }
            });
            let nearly = || {
                MISTAKES
                    .iter()
                    .find(|mistake| mistake.id == ROUNDED_EARLY)
                    .filter(|_| target.is_some_and(|target| is_within_rounding(sheet, target, claim)))
            };
            let (mistake, departure) = named.or_else(|| Some((nearly()?, None))).unzip();
            let origin = target.and_then(|target| follows_from(sheet, target, claim, &on_sheet));
            (verdict.mistake, verdict.follows_through) = (mistake.map(|mistake| mistake.id), origin.is_some());
            verdict.departs_at = origin.or(departure.flatten()).map(|Ref(i)| sheet.quantities[i].id.clone());
            verdict.message = match (origin, mistake) {
                (Some(Ref(i)), _) => {
                    format!("This follows rightly from your {}, which is where the slip is.", sheet.quantities[i].name)
                }
                (None, Some(mistake)) => mistake.advice.into(),
                (None, None) if claim.fits(-value) => "The size is right, but the sign is not.".into(),
                (None, None) => "That is not it, and no usual slip gives it. Check the steps before this one.".into(),
            };
        }
        verdicts.insert(path.to_string(), verdict);
    }
    Ok(Checked { correct: verdicts.values().all(|verdict| verdict.correct), claims: verdicts })
}

/// The steps on which `target` rests, in order, without itself.
fn ancestors(sheet: &Sheet, Ref(target): Ref) -> Vec<Ref> {
    let mut is_needed = vec![false; target + 1];
    is_needed[target] = true;
    for i in (0..=target).rev() {
        if let Some(expr) = sheet.quantities[i].expr.as_ref().filter(|_| is_needed[i]) {
            expr.sources().into_iter().for_each(|Ref(source)| is_needed[source] = true);
        }
    }
    (0..target).filter(|&i| is_needed[i]).map(Ref).collect()
}

fn first_departure(sheet: &Sheet, mistaken: &Version, target: Option<Ref>) -> Option<Ref> {
    let departs = |&Ref(i): &Ref| {
        let own = &sheet.quantities[i];
        own.kind != Kind::Given
            && mistaken
                .value(&own.id)
                .is_some_and(|other| (other - own.value).abs() > 1e-9 * own.value.abs().max(other.abs()))
    };
    ancestors(sheet, target?).into_iter().chain(target).find(departs)
}

/// The value of `target` when the author's own numbers stand for the earlier steps.
fn from_own_numbers(sheet: &Sheet, target: Ref, claims: &[(Ref, Claim)]) -> f64 {
    let own =
        |step: Ref| claims.iter().find(|(claimed, _)| *claimed == step && step != target).map(|(_, claim)| claim.value);
    sheet.rework(&mut |step, value| own(step).unwrap_or(value))[target.0]
}

/// The first wrong claim behind `target`, if this claim is what that leads to.
fn follows_from(sheet: &Sheet, target: Ref, claim: Claim, claims: &[(Ref, Claim)]) -> Option<Ref> {
    let wrong: Vec<(Ref, Claim)> =
        claims.iter().copied().filter(|(step, claim)| !claim.fits(sheet.quantities[step.0].value)).collect();
    let origin = ancestors(sheet, target).into_iter().find(|step| wrong.iter().any(|(claimed, _)| claimed == step))?;
    [claims, &wrong].into_iter().any(|claims| claim.fits(from_own_numbers(sheet, target, claims))).then_some(origin)
}

/// Whether the claim is what comes of rounding every step, or of carrying on from the author's own rounded ones.
fn is_rounded_early(sheet: &Sheet, target: Ref, claim: Claim, claims: &[(Ref, Claim)]) -> bool {
    let carried = |decimals: &dyn Fn(f64) -> i32| {
        let is_kept = |step: Ref| step == target || sheet.quantities[step.0].kind == Kind::Given;
        claim.fits(
            sheet.rework(&mut |step, value| if is_kept(step) { value } else { round(value, decimals(value)) })
                [target.0],
        )
    };
    let right: Vec<(Ref, Claim)> =
        claims.iter().copied().filter(|(step, claim)| claim.fits(sheet.quantities[step.0].value)).collect();
    claim.fits(from_own_numbers(sheet, target, &right))
        || (2..=5).any(|digits| {
            carried(&|_| digits)
                || carried(&|value| decimals_for(value, digits))
                || carried(&|value| digits.max(decimals_for(value, 2)))
        })
}

/// Whether rounding some of the steps, to two or three decimals but three digits, could move the answer so far.
fn is_within_rounding(sheet: &Sheet, target: Ref, claim: Claim) -> bool {
    let (steps, truth) = (ancestors(sheet, target), sheet.quantities[target.0].value);
    let effect_of_rounding = |&step: &Ref| {
        let own = &sheet.quantities[step.0];
        let decimals = claim.decimals.clamp(2, 3).max(decimals_for(own.value, 3));
        if own.kind == Kind::Given || (round(own.value, decimals) - own.value).abs() < 1e-12 * own.value.abs() {
            return 0.0;
        }
        let nudged = own.value + 0.5 * libm::pow(10.0, -f64::from(decimals)) * f64::from(own.value != 0.0);
        (sheet.rework(&mut |reached, value| if reached == step { nudged } else { value })[target.0] - truth).abs()
    };
    let miss = (claim.value - truth).abs();
    steps.len() <= MOST_BY_HAND
        && miss <= 2.0 * MOST_UNITS_LOST * claim.reach()
        && miss <= claim.reach() + steps.iter().map(effect_of_rounding).sum::<f64>()
}
