//! Finding out whether an answer rests on where the LD came from, when the user has not said.

use crate::model::{Error, LdSource, Result, Study, prose};

/// The size of a usual reference panel.
const USUAL_PANEL: f64 = 500.0;
const LEVEL: f64 = 0.05;

/// The study with a usual panel wherever the LD's source is unsaid; None if that cannot matter to any of `ln_ps`.
pub(crate) fn with_usual_panel(study: &Study, ln_ps: &[f64]) -> Option<Study> {
    first_unsaid(study).filter(|_| ln_ps.iter().any(|&ln_p| ln_p < libm::log(LEVEL)))?;
    let mut doubted = study.clone();
    for cohort in &mut doubted.cohorts {
        cohort.ld_source.get_or_insert(LdSource::Panel(USUAL_PANEL));
    }
    Some(doubted)
}

fn first_unsaid(study: &Study) -> Option<usize> {
    study.cohorts.iter().position(|cohort| cohort.ld_source.is_none() && cohort.len() > 1)
}

/// The question to put, if a significant p loses half its digits under a usual panel.
pub(crate) fn question(study: &Study, what: &str, own_ln_p: f64, panel_ln_p: f64) -> Option<Error> {
    let cohort = &study.cohorts[first_unsaid(study)?];
    (own_ln_p < libm::log(LEVEL) && panel_ln_p > 0.5 * own_ln_p).then(|| {
        cohort.refuse(
            "ldN",
            format!(
                "where does this LD come from? If it is the sample's own, {what} has p = {}; if it is from a \
                 reference panel of {USUAL_PANEL}, p = {}. Set ldN to \"own\", or to the size of the panel.",
                prose::probability(own_ln_p),
                prose::probability(panel_ln_p)
            ),
        )
    })
}

/// Refuses if any p depends on the LD's source. `again` gives the same p's for another study.
pub(crate) fn check(
    study: &Study,
    ln_ps: &[f64],
    name: &dyn Fn(usize) -> String,
    again: &dyn Fn(&Study) -> Result<Vec<f64>>,
) -> Result<()> {
    let Some(doubted) = with_usual_panel(study, ln_ps) else { return Ok(()) };
    // A panel that leaves nothing to test leaves no evidence.
    let doubted = again(&doubted).unwrap_or_else(|_| vec![0.0; ln_ps.len()]);
    (0..ln_ps.len()).find_map(|i| question(study, &name(i), ln_ps[i], doubted[i])).map_or(Ok(()), Err)
}
