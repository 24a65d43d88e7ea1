//! The pictures of the likelihood and of its maximum.

use crate::analysis::likelihood::{Density, Fitted};
use crate::explain::charts::{CHI_SQUARE_95, MOST_PANELS, Series, Z_95, ellipse, forest, interval};
use crate::explain::figure::{Colour, Figure, Handle, Mark, Panel};
use crate::model::{Study, list_names, prose};
use crate::numeric::dense;
use crate::worksheet::Digits;

fn by_cohort(study: &Study, figure: Figure) -> Figure {
    let shown = study.cohorts.iter().take(MOST_PANELS).filter(|_| study.cohorts.len() > 1);
    figure.with_legend(
        &shown.map(|cohort| (cohort.name.as_str(), Colour::series(cohort.index), "point")).collect::<Vec<_>>(),
    )
}

pub(super) fn observed_against_expected(study: &Study, density: &Density) -> Figure {
    let mut panel = Panel { square: true, ..Panel::new("Expected estimate μ", "Observed estimate b") };
    let (mut reach, mut worst) = (Vec::new(), 0.0_f64);
    for (cohort, terms) in study.cohorts.iter().zip(&density.result.cohorts).take(MOST_PANELS) {
        let bar = |j: usize| {
            [
                terms.mean[j],
                cohort.estimates[j] - Z_95 * cohort.se[j],
                terms.mean[j],
                cohort.estimates[j] + Z_95 * cohort.se[j],
            ]
        };
        let (bars, colour): (Vec<[f64; 4]>, _) = ((0..cohort.len()).map(bar).collect(), Colour::series(cohort.index));
        reach.extend(bars.as_flattened());
        if cohort.len() <= 50 {
            panel.spans(Mark::Segments, colour, &bars);
        }
        panel
            .add(Mark::Points, colour, terms.mean.clone(), cohort.estimates.clone())
            .name(&cohort.variants, cohort.index == 0 && cohort.len() > 1);
        worst = worst.max(dense::largest_magnitude(&terms.standardized_residual));
    }
    panel.frame(&reach, &reach);
    panel.spans(Mark::Segments, Colour::MUTED, &[[panel.x.min, panel.x.min, panel.x.max, panel.x.max]]).dashed = true;
    let caption = "Each estimate, with its 95% interval, against what β leads us to expect. The residual is its \
                   height above the diagonal.";
    let alt = format!(
        "Observed against expected estimates. The farthest lies {} standard errors from the diagonal.",
        prose::significant(worst, 3)
    );
    by_cohort(study, Figure::new(panel, caption, alt))
}

pub(super) fn covariance_ellipses(study: &Study, density: &Density) -> Figure {
    let [x, y] = [0, 1].map(|j| format!("Estimate for {}", study.variants[j]));
    let (mut panel, mut spoken) = (Panel { square: true, ..Panel::new(&x, &y) }, Vec::new());
    for (cohort, terms) in study.cohorts.iter().zip(&density.result.cohorts).take(MOST_PANELS) {
        let (colour, mean, observed) = (Colour::series(cohort.index), &terms.mean, &cohort.estimates);
        let (x, y) = ellipse(mean, &cohort.se, cohort.correlation()[(0, 1)], CHI_SQUARE_95);
        panel.add(Mark::Area, colour, x.clone(), y.clone());
        panel.add(Mark::Line, colour, x, y);
        panel.spans(Mark::Segments, colour, &[[mean[0], mean[1], observed[0], observed[1]]]).dashed = true;
        panel.add(Mark::Rings, colour, vec![mean[0]], vec![mean[1]]);
        panel.add(Mark::Points, colour, vec![observed[0]], vec![observed[1]]);
        spoken.push(format!(
            "{} {}",
            if terms.quadratic_form <= CHI_SQUARE_95 { "inside for" } else { "outside for" },
            cohort.name
        ));
    }
    panel.frame(&[], &[]);
    let caption = "If β is true, 95% of studies give estimates inside the ellipse. LD tilts it, so a residual along \
                   the tilt costs less than one across it.";
    let figure = Figure::new(
        panel,
        caption,
        format!("Covariance ellipses. The observed estimates lie {}.", list_names(&spoken)),
    );
    by_cohort(study, figure).with_legend(&[("Observed b", Colour::INK, "point"), ("Expected μ", Colour::INK, "ring")])
}

/// The contours of ℓ over two β. `candidate` can be dragged.
pub(super) fn surface(
    study: &Study,
    fitted: &Fitted,
    candidate: Option<&[f64]>,
    pinned: Option<&[f64]>,
) -> Option<Figure> {
    let (best, information) = (&fitted.density.beta, fitted.information.as_ref()?);
    let se: Vec<f64> = fitted.result.common.se.iter().copied().collect::<Option<_>>()?;
    let r = -information[(0, 1)] / (information[(0, 0)] * information[(1, 1)]).sqrt();
    let [x, y] = [0, 1].map(|j| format!("β for {}", study.variants[j]));
    let mut panel = Panel { square: true, ..Panel::new(&x, &y) };
    for fall in [6.0, 3.0, 1.5, 0.5] {
        let (x, y) = ellipse(best, &se, r, 2.0 * fall);
        let top = dense::ascending_order(&y)[y.len() - 1];
        panel.add(Mark::Area, Colour::ACCENT, x.clone(), y.clone());
        panel.add(Mark::Text, Colour::MUTED, vec![x[top]], vec![y[top]]).name(&[format!("−{fall}")], true);
    }
    panel.add(Mark::Rings, Colour::INK, vec![best[0]], vec![best[1]]);
    let mut legend = vec![("Best fit", Colour::INK, "ring")];
    if let Some(pinned) = pinned {
        panel.add(Mark::Points, Colour::WARNING, vec![pinned[0]], vec![pinned[1]]);
        legend.push(("Pinned β", Colour::WARNING, "point"));
    }
    let shown = candidate.unwrap_or(&[0.0; 2]);
    panel.frame(&shown[..1], &shown[1..]);
    panel.level(0.0, Colour::MUTED);
    panel.upright(0.0, Colour::MUTED);
    panel.handle = candidate.map(|beta| Handle::in_plane("beta", beta));
    let caption = format!(
        "The log likelihood over all β; each contour says how far it has fallen from its peak, and −3 bounds a 95% \
         region.{}",
        if candidate.is_some() { " Drag the point to try another β." } else { "" }
    );
    let [first, second, peak] = [best[0], best[1], fitted.result.log_likelihood].map(prose::number);
    Some(
        Figure::new(
            panel,
            &caption,
            format!("Contours of the log likelihood, which peaks at {peak} where β is {first} and {second}."),
        )
        .with_legend(&legend),
    )
}

/// ℓ as β_j alone moves. It is a parabola, so three values draw it.
pub(super) fn profile(study: &Study, density: &Density, j: usize, can_drag: bool) -> Option<Figure> {
    let (here, value) = (density.beta[j], density.result.log_likelihood);
    let step = study.cohorts[0].se[j].max(1e-3 * here.abs());
    let moved = |by: f64| {
        let mut beta = density.beta.clone();
        beta[j] += by;
        density.at(study, &beta, density.result.scale).ok()
    };
    let (below, above) = (moved(-step)?, moved(step)?);
    let (slope, curvature) = ((above - below) / (2.0 * step), (2.0 * value - above - below) / (step * step));
    let (peak, width) =
        Some((here + slope / curvature, 1.0 / curvature.sqrt())).filter(|(peak, width)| (peak + width).is_finite())?;
    let height = |beta: f64| value + slope * (beta - here) - 0.5 * curvature * (beta - here).powi(2);
    let reach = (3.0 * width).max(1.1 * (here - peak).abs());
    let mut panel = Panel::new(&format!("β for {}", study.variants[j]), "Log likelihood ℓ");
    panel.curve(Colour::ACCENT, [peak - reach, peak + reach], &height);
    panel.add(Mark::Rings, Colour::INK, vec![peak], vec![height(peak)]);
    panel.frame(&[], &[]);
    panel.level(height(peak + Z_95 * width), Colour::MUTED);
    panel.handle = can_drag.then(|| Handle {
        target: "beta",
        x: here,
        y: value,
        x_index: j,
        y_index: None,
        values: density.beta.clone(),
    });
    let caption = "The log likelihood as this β moves and any others stay. The dashed line, 1.92 below the peak, cuts \
                   off a 95% interval.";
    let alt = format!("A parabola that peaks at {} where β is {}.", prose::number(height(peak)), prose::number(peak));
    Some(Figure::new(panel, caption, alt).with_legend(&[("Peak", Colour::INK, "ring")]))
}

/// A waterfall: each bar starts where the last one ended.
pub(super) fn contributions(study: &Study, density: &Density, digits: Digits) -> Figure {
    let total = density.result.log_likelihood;
    let mut parts: Vec<(String, f64, Colour)> = match &density.result.cohorts[..] {
        [only] => {
            let (volume, misfit) = (-0.5 * only.log_determinant, -0.5 * only.quadratic_form);
            [("Constant", total - volume - misfit), ("Determinant", volume), ("Quadratic form", misfit)]
                .map(|(name, part)| (name.into(), part, Colour::series(0)))
                .into()
        }
        all => study
            .cohorts
            .iter()
            .zip(all)
            .map(|(cohort, terms)| (cohort.name.clone(), terms.log_likelihood, Colour::series(cohort.index)))
            .collect(),
    };
    if density.overlap.is_some() {
        parts.push(("Overlap".into(), total - parts.iter().map(|part| part.1).sum::<f64>(), Colour::MUTED));
    }
    parts.push(("Total".into(), total, Colour::INK));
    let (mut panel, mut reached, mut ends) = (Panel::new("", "Log likelihood"), 0.0, Vec::new());
    for (i, (_, part, colour)) in parts.iter().enumerate() {
        let (x, start) = (i as f64, if i + 1 == parts.len() { 0.0 } else { reached });
        reached = start + part;
        panel.spans(Mark::Rects, *colour, &[[x - 0.3, start, x + 0.3, reached]]);
        if i + 1 < parts.len() {
            panel.spans(Mark::Segments, Colour::MUTED, &[[x + 0.3, reached, x + 0.7, reached]]);
        }
        ends.push(start.max(reached));
    }
    panel.frame(&[], &[]);
    let (lift, values): (f64, Vec<String>) =
        (0.04 * (panel.y.max - panel.y.min), parts.iter().map(|part| digits.text(part.1)).collect());
    if parts.len() <= 10 {
        panel
            .add(
                Mark::Text,
                Colour::INK,
                (0..parts.len()).map(|i| i as f64).collect(),
                ends.iter().map(|end| end + lift).collect(),
            )
            .name(&values, true);
    }
    panel.y.max += lift;
    panel.x.name_slots(&parts.iter().map(|part| part.0.clone()).collect::<Vec<_>>(), false);
    panel.level(0.0, Colour::MUTED);
    let spoken: Vec<String> = parts.iter().zip(&values).map(|(part, value)| format!("{} {value}", part.0)).collect();
    Figure::new(
        panel,
        "Each bar starts where the last one ended, and together they reach the total.",
        format!("A waterfall chart: {}.", list_names(&spoken)),
    )
}

/// Each cohort's own β for variant j, and the common one.
pub(super) fn own_effects(study: &Study, fitted: &Fitted, j: usize) -> Figure {
    let fit = &fitted.result;
    let own = study
        .cohorts
        .iter()
        .zip(&fit.cohorts)
        .map(|(cohort, own)| (cohort.name.clone(), Colour::series(cohort.index), interval(own.beta[j], own.se[j])));
    let common = (study.cohorts.len() > 1)
        .then(|| ("Common β".into(), Colour::INK, interval(fit.common.beta[j], fit.common.se[j])));
    let random = fit
        .random_effects
        .as_ref()
        .map(|random| ("Random effects".into(), Colour::MUTED, interval(Some(random.estimate), Some(random.se))));
    let all: Vec<_> = own.chain(common).chain(random).collect();
    let rows: Vec<String> = all.iter().map(|row| row.0.clone()).collect();
    let alone = |(i, (label, colour, interval)): (usize, (String, Colour, Option<[f64; 3]>))| Series {
        label,
        colour,
        intervals: (0..rows.len()).map(|row| interval.filter(|_| row == i)).collect(),
    };
    let caption = "The β that each cohort would choose alone, with 95% intervals. Where they disagree, a common \
                   effect is in doubt.";
    forest(
        &rows,
        &all.into_iter().enumerate().map(alone).collect::<Vec<_>>(),
        &format!("β for {}", study.variants[j]),
        caption,
        false,
    )
}
