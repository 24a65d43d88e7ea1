//! The kinds of figure that several analyses share.

use super::figure::{Colour, Figure, Heat, Mark, Panel, sample};
use super::report::{Action, Report, Slider};
use crate::model::{Study, list_names, prose};
use crate::numeric::{Cholesky, Matrix, dense};
use std::f64::consts::TAU;

/// Half the width of a normal 95% interval, in standard errors.
pub(super) const Z_95: f64 = 1.959963984540054;
/// The 95% point of χ² on two degrees of freedom, −2 log 0.05.
pub(super) const CHI_SQUARE_95: f64 = 5.991464547107982;
/// More cohorts than this would repeat their colours.
pub(super) const MOST_PANELS: usize = 6;
const MOST_SLIDING: usize = 4;

/// The points at squared Mahalanobis distance `level` from `centre`, for these standard deviations and correlation.
pub(super) fn ellipse(centre: &[f64], spread: &[f64], r: f64, level: f64) -> (Vec<f64>, Vec<f64>) {
    let along = |axis: usize, lag: f64| {
        sample(0.0, TAU, &|angle| centre[axis] + level.sqrt() * spread[axis] * libm::cos(angle - lag)).1
    };
    (along(0, 0.0), along(1, libm::acos(r.clamp(-1.0, 1.0))))
}

pub(super) fn heat_panel(matrix: &Matrix, rows: &[String], columns: &[String], most: usize) -> Panel {
    let mut panel = Panel { square: matrix.is_square(), ..Panel::new("", "") };
    panel.x.name_slots(columns, false);
    panel.y.name_slots(rows, true);
    panel.add(Mark::Heat, Colour::ACCENT, Vec::new(), Vec::new()).heat = Some(Heat::new(matrix, most));
    panel
}

pub(super) fn ld_maps(study: &Study) -> Figure {
    let shown = &study.cohorts[..study.cohorts.len().min(MOST_PANELS)];
    let (mut panels, mut strongest) = (Vec::new(), Vec::new());
    for cohort in shown {
        panels.push(Panel {
            title: Some(cohort.name.clone()),
            ..heat_panel(&cohort.ld, &cohort.variants, &cohort.variants, 100)
        });
        let largest =
            (0..cohort.len()).map(|k| dense::largest_magnitude(&dense::column(&cohort.ld, k)[..k])).fold(0.0, f64::max);
        strongest.push(format!("{} in {}", prose::significant(largest, 2), cohort.name));
    }
    let caption = "The signed correlation r between each pair of variants. Every cohort keeps its own.".into();
    Figure {
        panels,
        caption,
        alt: format!("Heat maps of LD. The strongest correlation is {}.", list_names(&strongest)),
        ..Figure::default()
    }
}

/// One set of estimates in a forest plot: for each row, (estimate, lower, upper) if it has one.
pub(super) struct Series {
    pub label: String,
    pub colour: Colour,
    pub intervals: Vec<Option<[f64; 3]>>,
}

pub(super) fn interval(estimate: Option<f64>, se: Option<f64>) -> Option<[f64; 3]> {
    estimate.zip(se).map(|(estimate, se)| [estimate, estimate - Z_95 * se, estimate + Z_95 * se])
}

/// With `are_clickable`, a click on a point conditions on its row's variant.
pub(super) fn forest(rows: &[String], series: &[Series], axis: &str, caption: &str, are_clickable: bool) -> Figure {
    let (mut panel, mut spoken) = (Panel::new(axis, ""), Vec::new());
    for (i, Series { label, colour, intervals }) in series.iter().enumerate() {
        let mut drawn = (Vec::new(), Vec::new(), Vec::new());
        for (j, [estimate, lower, upper]) in
            intervals.iter().enumerate().filter_map(|(j, interval)| Some((j, (*interval)?)))
        {
            let sharing = |some: &[Series]| some.iter().filter(|other| other.intervals[j].is_some()).count() as f64;
            let y =
                j as f64 + (sharing(&series[..i]) - 0.5 * (sharing(series) - 1.0)) * (0.6 / sharing(series)).min(0.22);
            drawn.0.push([lower, y, upper, y]);
            drawn.1.push(estimate);
            drawn.2.push(rows[j].clone());
            spoken.push(format!(
                "{}{} {}",
                rows[j],
                if *label == rows[j] { String::new() } else { format!(" ({label})") },
                prose::significant(estimate, 3)
            ));
        }
        let y = panel.spans(Mark::Segments, *colour, &drawn.0).y.clone();
        panel.add(Mark::Points, *colour, drawn.1, y).name(&drawn.2, false).actions =
            are_clickable.then(|| drawn.2.iter().map(|name| Action::given(name)).collect());
    }
    panel.frame(&[0.0], &[]);
    panel.y.name_slots(rows, true);
    panel.upright(0.0, Colour::MUTED);
    let legend: Vec<_> = series
        .iter()
        .filter(|one| !rows.contains(&one.label))
        .map(|one| (one.label.as_str(), one.colour, "point"))
        .collect();
    Figure::new(panel, caption, format!("A forest plot with 95% intervals: {}.", list_names(&spoken)))
        .with_legend(&legend)
}

/// Where the variants stand along a regional plot, and the name of that axis.
pub(super) fn along_region(positions: Option<&Vec<f64>>, count: usize) -> (Vec<f64>, &'static str) {
    match positions {
        Some(positions) if dense::largest_magnitude(positions) >= 1e6 => {
            (positions.iter().map(|x| x / 1e6).collect(), "Position (Mb)")
        }
        Some(positions) => (positions.clone(), "Position"),
        None => ((0..count).map(|j| j as f64).collect(), ""),
    }
}

/// For each r of a small problem, the range in which the LD stays positive definite.
pub(super) fn add_ld_sliders(study: &Study, report: &mut Report) {
    for cohort in
        study.cohorts.iter().filter(|cohort| cohort.len() <= MOST_SLIDING && !cohort.is_ld_altered).take(MOST_PANELS)
    {
        let mut nudged = Matrix::clone(&cohort.ld);
        nudged.fill_diagonal(1.0 + 1e-9);
        let Some(precision) = Cholesky::new(nudged).map(|cholesky| cholesky.inverse()) else { continue };
        for (row, column) in (0..cohort.len()).flat_map(|j| (j + 1..cohort.len()).map(move |k| (j, k))) {
            // The determinant is a parabola in r, and these are its roots.
            let (r, reach, cross) = (
                cohort.ld[(row, column)],
                (precision[(row, row)] * precision[(column, column)]).sqrt(),
                precision[(row, column)],
            );
            let inwards = |bound: f64| ((bound.min(1.0) - 0.004) * 100.0).floor() / 100.0;
            let (min, max) = (-inwards(1.0 / (reach + cross) - r), inwards(r + 1.0 / (reach - cross)));
            report.sliders.push(Slider {
                target: "ld",
                cohort: cohort.index,
                row,
                column,
                min: min.min(r),
                max: max.max(r),
            });
        }
    }
}
