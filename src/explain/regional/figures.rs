//! The pictures of the regional tests.

use super::RegionalStory;
use super::steps::components;
use crate::analysis::regional::{Basis, Outcome, Test, pca_share};
use crate::explain::charts::{CHI_SQUARE_95, Z_95, along_region, ellipse, heat_panel};
use crate::explain::figure::{Colour, Figure, Handle, Heat, Mark, Panel, Tick, sample, spaced};
use crate::model::{pick, prose};
use crate::numeric::{Matrix, dense, distributions, mixture};

impl RegionalStory<'_> {
    pub(super) fn z_over_ld(&self) -> Figure {
        let (names, standardized) = (&self.battery.result.variants, self.battery.scores.standardized());
        let (x, axis) = along_region(self.battery.weighting.positions.as_ref(), names.len());
        let mut panel = Panel::new(axis, "z");
        panel.spans(
            Mark::Segments,
            Colour::MUTED,
            &x.iter()
                .zip(&standardized.values)
                .map(|(&x, &z)| [x, 0.0, x, z])
                .take(200)
                .filter(|_| names.len() <= 200)
                .collect::<Vec<_>>(),
        );
        panel.add(Mark::Points, Colour::ACCENT, x.clone(), standardized.values.clone()).name(names, !axis.is_empty());
        panel.frame(&[], &[0.0]);
        if axis.is_empty() {
            panel.x.name_slots(names, false);
        }
        panel.level(0.0, Colour::MUTED);
        if names.len() > 1 && self.uses_correlation() {
            let shown = pick(&dense::ascending_order(&x), &spaced(x.len(), 100));
            (panel.triangle, panel.anchors) = (
                Some(Heat::new(&dense::submatrix(&standardized.covariance, &shown, &shown), 100)),
                Some(pick(&x, &shown)),
            );
        }
        let rising = standardized.values.iter().filter(|&&z| z > 0.0).count();
        let alt = format!(
            "{rising} of {} z-scores are positive, and the largest in size is {}.",
            names.len(),
            prose::significant(dense::largest_magnitude(&standardized.values), 3)
        );
        let caption = if panel.triangle.is_some() {
            "Each z-score, above the correlations between them. Signs that agree favour the burden test; mixed ones \
             favour SKAT."
        } else {
            "The z-score of each statistic."
        };
        Figure::new(panel, caption, alt)
    }

    pub(super) fn weight_curve(&self) -> Option<Figure> {
        let weighting = &self.battery.weighting;
        let (minor, mut panel) =
            (weighting.minor_frequencies.as_ref()?, Panel::new("Minor allele frequency", "Weight"));
        if let Some([a, b]) = weighting.beta_shape {
            let (least, most) = (minor.iter().copied().fold(1.0, f64::min), dense::largest_magnitude(minor));
            panel.curve(Colour::MUTED, [if a < 1.0 { 0.5 * least } else { 0.0 }, (1.3 * most).min(0.5)], &|f| {
                distributions::beta_density(f, a, b)
            });
        }
        panel
            .add(Mark::Points, Colour::ACCENT, minor.clone(), weighting.weights.clone())
            .name(&self.battery.result.variants, true);
        panel.frame(&[0.0], &[0.0]);
        if weighting.weights.iter().all(|&weight| weight == 1.0) {
            panel.level(1.0, Colour::MUTED);
        }
        let alt = format!(
            "Weights against frequency; the largest is {}.",
            prose::number(dense::largest_magnitude(&weighting.weights))
        );
        Some(Figure::new(panel, "Each variant's weight by the frequency of its minor allele.", alt))
    }

    pub(super) fn transform(&self, test: Test, outcome: &Outcome) -> Option<Figure> {
        let names = &self.battery.result.variants;
        if let (Test::Flm, Some(_), Some(positions)) = (test, &outcome.transform, &self.battery.weighting.positions) {
            return self.basis_curves(positions);
        }
        let matrix = match &outcome.transform {
            Some(transform) => transform.clone(),
            None if test == Test::Pca => components(&self.battery.scores, outcome),
            None => Matrix::identity(names.len(), names.len()),
        };
        let columns: Vec<String> = (1..=matrix.ncols()).map(|k| k.to_string()).collect();
        let mut panel = heat_panel(&matrix, names, &columns, 100);
        panel.x.label = "Predictor".into();
        let alt = format!(
            "A heat map of C, with {} and {}.",
            prose::count(names.len(), "row"),
            prose::count(columns.len(), "column")
        );
        Some(Figure::new(
            panel,
            "Each column of C makes one predictor of the variants. The six tests differ only in C, and in fixed or \
             random effects.",
            alt,
        ))
    }

    fn basis_curves(&self, positions: &Vec<f64>) -> Option<Figure> {
        const MOST_CURVES: usize = 25;
        let (basis, (x, axis)) =
            (Basis::new(self.input.flm.as_ref()).ok()?, along_region(Some(positions), positions.len()));
        let order = dense::ascending_order(&x);
        let grid = sample(x[order[0]], x[order[x.len() - 1]], &|x| x).0;
        let (curves, mut panel) = (basis.at(&grid), Panel::new(axis, "Value of the function"));
        // More than a few waves hide each other.
        let shown =
            basis.size.min(if basis.kind == crate::analysis::regional::BasisKind::Fourier { 5 } else { MOST_CURVES });
        for k in 0..shown {
            panel.add(Mark::Line, Colour::series(k), grid.clone(), dense::column(&curves, k).to_vec());
        }
        panel.add(Mark::Points, Colour::INK, x.clone(), vec![0.0; x.len()]).name(&self.battery.result.variants, false);
        panel.frame(&[], &[]);
        let some = if shown < basis.size { format!("first {shown} of the ") } else { String::new() };
        let caption = format!("The {some}{} functions. Their values at the variants are the columns of C.", basis.size);
        Some(Figure::new(panel, &caption, format!("{shown} smooth curves over the positions of {} variants.", x.len())))
    }

    pub(super) fn eigenvalues(&self) -> Option<Figure> {
        let of = |test: Test| self.battery.outcomes.iter().find(|(own, _)| *own == test).map(|(_, outcome)| outcome);
        let values = of(Test::Pca).map(|pca| &pca.spectrum).or_else(|| of(Test::Skat)?.result.eigenvalues.as_ref())?;
        let (kept, total) =
            (of(Test::Pca).and_then(|pca| pca.result.df).unwrap_or(values.len()), values.iter().sum::<f64>());
        let bar = |(i, value): (usize, &f64)| [i as f64 + 0.6, 0.0, i as f64 + 1.4, 100.0 * value.max(0.0) / total];
        let (bars, mut panel): (Vec<[f64; 4]>, _) =
            (values.iter().enumerate().map(bar).collect(), Panel::new("Eigenvalue", "Share of the variance (%)"));
        panel.spans(Mark::Rects, Colour::ACCENT, &bars[..kept]);
        panel.spans(Mark::Rects, Colour::MUTED, &bars[kept..]);
        panel.frame(&[], &[]);
        panel.y.min = 0.0;
        let marked = (1..=values.len()).step_by(values.len().div_ceil(12));
        panel.x.ticks = Some(marked.map(|i| Tick { at: i as f64, label: i.to_string() }).collect());
        let mut caption = "The eigenvalues of A, which are the weights of SKAT's χ² mixture.".to_string();
        if of(Test::Pca).is_some() {
            panel.upright(kept as f64 + 0.5, Colour::INK);
            caption += &format!(
                " PCA keeps the {kept} left of the line, which reach {}%.",
                prose::number(100.0 * pca_share(self.input).ok()?)
            );
        }
        Some(Figure::new(
            panel,
            &caption,
            format!(
                "{}; the first holds {}% of the variance.",
                prose::count(values.len(), "eigenvalue"),
                prose::significant(bars[0][3], 3)
            ),
        ))
    }

    pub(super) fn null_density(&self, outcome: &Outcome) -> Option<Figure> {
        let (result, observed) = (&outcome.result, outcome.result.statistic?);
        let k = result.df.unwrap_or(1).max(1) as f64;
        let (axis, usual_end, density): (_, _, Box<dyn Fn(f64) -> f64>) =
            match (&result.eigenvalues, result.r_squared.and(self.battery.sample_size)) {
                (Some(weights), _) => {
                    ("Q", mixture::quantile(weights, libm::log(0.005))?, Box::new(|q| mixture::density(weights, q)))
                }
                (None, Some(n)) => (
                    "F",
                    distributions::chi_square_quantile(libm::log(0.002), k) / k,
                    Box::new(move |f| distributions::f_density(f, k, n - 1.0 - k)),
                ),
                (None, None) => (
                    "χ²",
                    distributions::chi_square_quantile(libm::log(0.005), k),
                    Box::new(|x| distributions::chi_square_density(x, k)),
                ),
            };
        // Far beyond the curve, the observed value would squeeze it into the axis.
        let (end, is_in_view) =
            if observed < 6.0 * usual_end { (usual_end.max(1.15 * observed), true) } else { (usual_end, false) };
        let mut panel = Panel::new(axis, "Density under the null");
        let (value, p) = (prose::number(observed), prose::probability(result.tail.ln()));
        // A density that rises without bound towards 0 is cut off; any other is followed there.
        let start = if density(0.002 * usual_end) > density(0.01 * usual_end) { 0.01 } else { 1e-5 } * usual_end;
        let mut shade = |colour, from: f64| {
            // Even steps in the square root crowd the points where the curve bends.
            let (roots, y) = sample(from.sqrt(), end.sqrt(), &|root| density(root * root));
            let x: Vec<f64> = roots.iter().map(|root| root * root).collect();
            panel.add(Mark::Area, colour, [&x[..], &[end, from]].concat(), [&y[..], &[0.0; 2]].concat());
            panel.add(Mark::Line, colour, x, y);
        };
        shade(Colour::MUTED, start);
        if is_in_view {
            shade(Colour::ACCENT, observed.max(start));
        }
        panel.frame(&[0.0], &[0.0]);
        (panel.x.min, panel.y.min) = (0.0, 0.0);
        if is_in_view {
            let height = 0.75 * panel.y.max;
            panel.spans(Mark::Segments, Colour::ACCENT, &[[observed, 0.0, observed, height]]).dashed = true;
            panel
                .add(Mark::Points, Colour::ACCENT, vec![observed], vec![height])
                .name(&[format!("{axis} = {value}, p = {p}")], true);
        }
        let caption = format!(
            "How {axis} is distributed with no association. The area beyond the observed {value}{} is the p-value.",
            if is_in_view { "" } else { ", far off to the right," }
        );
        Some(Figure::new(
            panel,
            &caption,
            format!("The null density of {axis}, whose tail beyond {value} has area {p}."),
        ))
    }

    pub(super) fn p_over_rho(&self) -> Option<Figure> {
        let result = self.battery.result.tests.get(&Test::SkatO)?;
        let (x, y): (Vec<f64>, Vec<f64>) =
            result.grid.iter().flatten().map(|mixture| (mixture.rho, -mixture.tail.log10_p)).unzip();
        let mut panel = Panel::new("ρ, from SKAT (0) to burden (1)", "−log₁₀ p");
        panel.add(Mark::Line, Colour::ACCENT, x.clone(), y.clone());
        panel.add(Mark::Points, Colour::ACCENT, x, y);
        panel.frame(&[0.0, 1.0], &[0.0]);
        panel.level(-result.tail.log10_p, Colour::INK);
        let alt = format!(
            "The p-value at each ρ, least at ρ = {}; SKAT-O's own is {}.",
            prose::number(result.rho?),
            prose::probability(result.tail.ln())
        );
        let caption = "The evidence at each ρ. SKAT-O's own p lies below the peak, because choosing the best ρ has to \
                       be paid for.";
        Some(
            Figure::new(panel, caption, alt)
                .with_legend(&[("One ρ", Colour::ACCENT, "point"), ("SKAT-O", Colour::INK, "dashed")]),
        )
    }

    /// For two variants of one cohort: the z that each test accepts at level 0.05.
    pub(super) fn rejection_regions(&self) -> Option<Figure> {
        let (cohort, covariance) = (&self.study.cohorts[0], &self.battery.scores.covariance);
        let z = cohort.z(&cohort.score_se(self.input.adjust != Some(false)));
        let factors = [0, 1].map(|j| {
            covariance[(j, j)].sqrt() * (self.battery.weighting.signs[j] * self.battery.weighting.weights[j]).signum()
        });
        let [x, y] = [0, 1].map(|j| format!("z for {}", cohort.variants[j]));
        let (mut panel, reach) =
            (Panel { square: true, ..Panel::new(&x, &y) }, 4.2_f64.max(1.1 * dense::largest_magnitude(&z)));
        panel.frame(&[-reach, reach], &[-reach, reach]);
        panel.level(0.0, Colour::MUTED);
        panel.upright(0.0, Colour::MUTED);

        let (length, far) = (libm::hypot(factors[0], factors[1]), 2.0 * reach);
        let (across, distance) =
            (factors.map(|factor| factor / length), Z_95 * covariance.sum().max(0.0).sqrt() / length);
        let edge = |side: f64| {
            [
                side * across[0] - far * across[1],
                side * across[1] + far * across[0],
                side * across[0] + far * across[1],
                side * across[1] - far * across[0],
            ]
        };
        panel.spans(Mark::Segments, Colour::series(0), &[edge(distance), edge(-distance)]);
        let weights: Vec<f64> =
            crate::numeric::eigenvalues(Matrix::clone(covariance)).iter().map(|value| value.max(0.0)).collect();
        let (x, y) = ellipse(
            &[0.0; 2],
            &factors.map(|factor| 1.0 / factor.abs()),
            0.0,
            mixture::quantile(&weights, libm::log(0.05))?,
        );
        panel.add(Mark::Line, Colour::series(1), x, y);
        let level = self
            .battery
            .sample_size
            .filter(|&n| n > 3.0)
            .map_or(CHI_SQUARE_95, |n| (n - 1.0) * (1.0 - libm::pow(0.05, 2.0 / (n - 3.0))));
        let (x, y) = ellipse(&[0.0; 2], &[1.0; 2], cohort.correlation()[(0, 1)], level);
        panel.add(Mark::Line, Colour::series(2), x, y);

        let can_drag = !cohort.is_adjustable() && !self.is_one_sided;
        panel.handle = can_drag.then(|| Handle::in_plane("z", &z));
        if !can_drag {
            panel.add(Mark::Points, Colour::INK, vec![z[0]], vec![z[1]]);
        }
        let caption = format!(
            "Each test rejects at level 0.05 outside its own boundary, so each is strongest in its own directions.{}",
            if can_drag { " Drag the point." } else { "" }
        );
        let alt = format!(
            "Boundaries of three tests in the plane of two z-scores, with the observed point at {}, {}.",
            prose::number(z[0]),
            prose::number(z[1])
        );
        Some(Figure::new(panel, &caption, alt).with_legend(&[
            ("Burden", Colour::series(0), "line"),
            ("SKAT", Colour::series(1), "line"),
            ("MLR", Colour::series(2), "line"),
        ]))
    }
}
