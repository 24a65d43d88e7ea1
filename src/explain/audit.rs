//! The check of each cohort's LD, as a page shows it.

use super::figure::{Colour, Figure, Mark, Panel};
use super::{Report, Scope, Steps, Story, View};
use crate::analysis::check_ld::{self, LdCheck};
use crate::model::{Cohort, Inverse, Note, Result, ld, list_names, pick, prose};
use crate::numeric::dense;
use crate::worksheet::{Label, Sheet};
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
            let expected = expected_from_the_sound(cohort, &check);
            let has_major = cohort.frequencies.iter().flatten().any(|&frequency| frequency > 0.5);
            let (figure, signs_unknown) = (
                Some(Figure {
                    title: cohort.name.clone(),
                    ..observed_against_expected(cohort.index, &check, &expected)
                }),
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

fn suspects_and_others(check: &LdCheck) -> (Vec<usize>, Vec<usize>) {
    (0..check.z.len()).partition(|&j| check.suspects.contains(&check.variants[j]))
}

/// Each z as the variants that are not suspects predict it. With the suspects among them, the LD would be shrunk
/// until it predicted nothing.
fn expected_from_the_sound(cohort: &Cohort, check: &LdCheck) -> Vec<f64> {
    let ((suspects, others), mut expected) = (suspects_and_others(check), check.expected.clone());
    if suspects.is_empty() || others.is_empty() {
        return expected;
    }
    let mut sound = cohort.clone();
    sound.keep(&others);
    let Ok(again) = check_ld::evaluate(&sound, None) else { return expected };
    let share = 1.0 - again.mismatch.max(0.001);
    let shrunk = ld::with_scaled_pairs(sound.correlation(), &vec![share.sqrt(); others.len()]);
    let solved = Inverse::new(&shrunk, 0.0).solve(&again.z);
    for j in suspects {
        expected[j] = share * dense::dot(&pick(dense::column(cohort.correlation(), j), &others), &solved);
    }
    others.into_iter().zip(again.expected).for_each(|(j, value)| expected[j] = value);
    expected
}

fn observed_against_expected(cohort: usize, check: &LdCheck, expected: &[f64]) -> Figure {
    let mut panel = Panel { square: true, ..Panel::new("z expected from the other variants", "Observed z") };
    let (suspects, others) = suspects_and_others(check);
    for (places, colour, is_named) in [(others, Colour::series(cohort), false), (suspects, Colour::WARNING, true)] {
        panel
            .add(Mark::Points, colour, pick(expected, &places), pick(&check.z, &places))
            .name(&pick(&check.variants, &places), is_named);
    }
    panel.frame(&check.z, expected);
    panel.spans(Mark::Segments, Colour::MUTED, &[[panel.x.min, panel.x.min, panel.x.max, panel.x.max]]).dashed = true;
    let caption = format!(
        "Where the LD fits, the points follow the diagonal; a wrong sign mirrors a point across zero. The mismatch s \
         is {}.",
        prose::significant(if check.mismatch < 1e-6 { 0.0 } else { check.mismatch }, 2)
    );
    let suspects = if check.suspects.is_empty() { "none".into() } else { list_names(&check.suspects) };
    Figure {
        id: "audit",
        ..Figure::new(panel, &caption, format!("Observed against expected z. Suspects: {suspects}."))
    }
}

/// The check as an analysis of its own.
pub(crate) struct CheckStory<'a>(pub &'a LdCheck);

impl Story for CheckStory<'_> {
    fn title(&self) -> &'static str {
        "Check of the LD"
    }

    fn steps(&self, _: Scope) -> Steps {
        let (mut sheet, check) = (Sheet::default(), self.0);
        sheet.section("check", "", "The statistics against their LD", None);
        let why = "The LD is shrunk towards independence by the share s that makes the statistics likeliest.";
        sheet.step("mismatch", "The mismatch", why, "*z ∼ N(*0, V) ; V = (1-s)R + sI");
        sheet.stated_vector(Label("z", "z", "z-score"), &check.z);
        let answer = sheet.stated(Label("mismatch", "s", "mismatch"), check.mismatch);
        let why = "The other variants predict each z. The difference is in standard deviations.";
        let formula = "e_j = z_j - ÷{(V^{-1}*z)_j}{(V^{-1})_{jj}} ; d_j = (z_j-e_j) √{(V^{-1})_{jj}}";
        sheet.step("expected", "Each z from the others", why, formula);
        sheet.stated_vector(Label("expected", "e", "expected z"), &check.expected);
        sheet.stated_vector(Label("standardizedDifference", "d", "difference"), &check.standardized_difference);
        Steps { sheet, answer }
    }

    fn conclusion(&self, _: &View) -> (String, Vec<String>) {
        let suspects = if self.0.suspects.is_empty() { "no variant".into() } else { list_names(&self.0.suspects) };
        (format!("The statistics contradict the LD at {suspects}."), Vec::new())
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        report.variants.clone_from(&self.0.variants);
        let chosen = report.offer(view, &[(true, "audit", "Observed against expected")]);
        report.show(chosen, Some(observed_against_expected(0, self.0, &self.0.expected)));
    }
}
