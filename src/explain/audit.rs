//! The check of each cohort's LD, as a page shows it.

use super::figure::{Colour, Figure, Mark, Panel};
use crate::analysis::check_ld::{self, LdCheck};
use crate::model::{Cohort, Note, Result, list_names, pick, prose};
use serde::Serialize;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Audit {
    pub cohorts: Vec<CohortAudit>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CohortAudit {
    pub cohort: usize,
    pub notes: Vec<Note>,
    pub suspects: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<Figure>,
    /// Whether to ask which alleles the LD's signs count: it names none, and some effect allele is the major one.
    pub signs_unknown: bool,
}

impl Audit {
    pub fn add(&mut self, cohort: &Cohort, are_signs_said: bool) -> Result<()> {
        if cohort.len() > 1 {
            let check = check_ld::evaluate(cohort, None)?;
            let has_major = cohort.frequencies.iter().flatten().any(|&frequency| frequency > 0.5);
            let (figure, signs_unknown) = (
                Some(observed_against_expected(cohort, &check)),
                has_major && !cohort.ld_has_alleles && !are_signs_said,
            );
            self.cohorts.push(CohortAudit {
                cohort: cohort.index,
                notes: check.notes,
                suspects: check.suspects,
                figure,
                signs_unknown,
            });
        }
        Ok(())
    }
}

fn observed_against_expected(cohort: &Cohort, check: &LdCheck) -> Figure {
    let mut panel = Panel { square: true, ..Panel::new("z expected from the other variants", "Observed z") };
    let (suspects, others): (Vec<usize>, Vec<usize>) =
        cohort.all().into_iter().partition(|&j| check.suspects.contains(&check.variants[j]));
    for (places, colour, is_named) in [(others, Colour::series(cohort.index), false), (suspects, Colour::WARNING, true)]
    {
        panel
            .add(Mark::Points, colour, pick(&check.expected, &places), pick(&check.z, &places))
            .name(&pick(&check.variants, &places), is_named);
    }
    panel.frame(&check.z, &check.expected);
    panel.spans(Mark::Segments, Colour::MUTED, &[[panel.x.min, panel.x.min, panel.x.max, panel.x.max]]).dashed = true;
    let caption = format!(
        "Where the LD fits, the points follow the diagonal; a wrong sign mirrors a point across zero. The mismatch s is {}.",
        prose::significant(if check.mismatch < 1e-6 { 0.0 } else { check.mismatch }, 2)
    );
    let suspects = if check.suspects.is_empty() { "none".into() } else { list_names(&check.suspects) };
    Figure {
        id: "audit",
        title: cohort.name.clone(),
        ..Figure::new(panel, &caption, format!("Observed against expected z. Suspects: {suspects}."))
    }
}
