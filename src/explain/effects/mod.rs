//! Joint effects and the selection of variants, told.

mod joint;
mod lasso;
mod steps;
mod stepwise;

pub(crate) use joint::JointStory;
pub(crate) use lasso::LassoStory;
pub(crate) use stepwise::StepwiseStory;

use super::charts::along_region;
use super::figure::{Colour, Figure, Mark, Panel};
use super::report::Action;
use crate::analysis::effects::EffectTable;
use crate::model::{Cohort, pick, prose};
use crate::worksheet::Digits;
use std::f64::consts::LN_10;

const KEY: [(&str, &str); 7] = [
    ("b_j , s_j", "a marginal estimate, and its standard error"),
    ("z_j , ~s_j", "the score statistic, and the standard error under the null"),
    ("r , R", "the signed correlation of two variants, and the LD matrix of them"),
    ("G", "the inverse of the LD among the variants in the model"),
    ("n , k", "the number of people, and of variants in the model"),
    ("R^2", "the share of the trait's variance that is explained; not the LD"),
    ("'β_j", "an effect with the other variants held fixed"),
];

/// The estimate, its interval, t and p; and the odds ratio if wanted.
fn effect_cells(table: &EffectTable, j: usize, digits: Digits, with_odds: bool) -> Vec<String> {
    let (Some(estimate), Some(lower), Some(upper), Some(t), Some(log10_p)) =
        (table.estimates[j], table.lower[j], table.upper[j], table.t[j], table.log10_p[j])
    else {
        return vec![String::new(); 4 + usize::from(with_odds)];
    };
    let mut cells = vec![
        digits.text(estimate),
        format!("{} to {}", digits.text(lower), digits.text(upper)),
        Digits(2).text(t),
        digits.p_text(log10_p * LN_10),
    ];
    let [odds, least, most] = [estimate, lower, upper].map(|log_odds| Digits(2).text(libm::exp(log_odds)));
    cells.extend(with_odds.then(|| format!("{odds} ({least} to {most})")));
    cells
}

/// One round of stepwise selection.
struct Selection {
    threshold: f64,
    entrant: Option<usize>,
}

/// Each variant's evidence alone, and where it falls or rises to. A click on one conditions on it.
fn regional_plot(
    cohort: &Cohort,
    alone: &[Option<f64>],
    (label, now): (&str, &[Option<f64>]),
    given: &[usize],
    selection: Option<Selection>,
) -> Figure {
    let (x, axis) = along_region(cohort.positions.as_ref(), cohort.len());
    let (mut panel, height) = (Panel::new(axis, "−log₁₀ p"), |log10_p: Option<f64>| -log10_p.unwrap_or(0.0));
    let tested: Vec<usize> = cohort.all().into_iter().filter(|&j| now[j].is_some()).collect();
    if cohort.len() <= 200 {
        panel.spans(
            Mark::Segments,
            Colour::MUTED,
            &tested.iter().map(|&j| [x[j], height(alone[j]), x[j], height(now[j])]).collect::<Vec<_>>(),
        );
    }
    for (kind, colour, places, log10_p, is_named) in [
        (Mark::Rings, Colour::MUTED, &cohort.all()[..], alone, false),
        (Mark::Points, Colour::ACCENT, &tested, now, false),
        (Mark::Points, Colour::WARNING, given, alone, true),
    ] {
        let names = pick(&cohort.variants, places);
        let layer = panel
            .add(kind, colour, pick(&x, places), places.iter().map(|&j| height(log10_p[j])).collect())
            .name(&names, is_named);
        layer.actions = Some(names.iter().map(|name| Action::given(name)).collect());
    }
    if let Some(j) = selection.as_ref().and_then(|selection| selection.entrant) {
        panel
            .add(Mark::Points, Colour::ACCENT, vec![x[j]], vec![height(now[j])])
            .name(&[format!("{} enters", cohort.variants[j])], true);
    }
    let threshold = selection.map(|selection| -libm::log10(selection.threshold));
    panel.frame(&[], &[0.0, threshold.unwrap_or(0.0)]);
    if axis.is_empty() {
        panel.x.name_slots(&cohort.variants, false);
    }
    threshold.into_iter().for_each(|level| panel.level(level, Colour::INK));
    let least = |all: &[Option<f64>]| prose::probability(all.iter().flatten().copied().fold(0.0, f64::min) * LN_10);
    let alt = format!(
        "A regional plot. The least p is {} for variants alone, and {} with the others held fixed.",
        least(alone),
        least(now)
    );
    let legend =
        [("Alone", Colour::MUTED, "ring"), (label, Colour::ACCENT, "point"), ("Given", Colour::WARNING, "point")];
    let caption = "A signal that was only borrowed through LD falls; one that was masked rises. Click a variant to \
                   condition on it.";
    Figure::new(panel, caption, alt)
        .with_legend(&legend[..if given.is_empty() { 2 } else { 3 }])
        .with_legend(threshold.map(|_| ("Threshold", Colour::INK, "dashed")).as_slice())
}
