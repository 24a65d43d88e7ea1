//! The likelihood and its maximum, told.

mod figures;
mod fit_steps;
mod geometry;
mod steps;

use super::charts::{add_ld_sliders, interval, ld_maps};
use super::report::{ReportTable, Slider};
use super::{Report, Scope, Steps, Story, View};
use crate::analysis::likelihood::{Density, FitInput, Fitted, LikelihoodInput, Scale, fit_on_scale};
use crate::model::{Study, limits, prose};
use crate::numeric::dense;

/// Up to this many variants the best fit is found unasked, and up to the second each β has a slider.
const MOST_FITTED: usize = 50;
const MOST_SLIDING: usize = 6;

const KEY: [(&str, &str); 9] = [
    ("*b", "a cohort's estimates, each from a regression on one variant"),
    ("s_j , S", "a standard error, and the diagonal matrix of them"),
    ("r , R", "the signed correlation of two variants, and the LD matrix of them"),
    ("*β", "the true effects, common to all cohorts"),
    ("*μ", "the estimates that β leads us to expect"),
    ("*d , *u", "the residuals, plain and in standard errors"),
    ("Q", "the quadratic form: the squared distance from b to μ"),
    ("C", "here, the correlations between the cohorts' sampling errors"),
    ("ℓ", "the log likelihood, a natural logarithm"),
];

fn assumptions(study: &Study, density: &Density) -> String {
    let scale =
        if density.result.scale == Scale::Standardized { "per standard deviation of genotype" } else { "per allele" };
    let cohorts = match (study.cohorts.len(), &density.overlap) {
        (1, _) => "",
        (_, None) => " The cohorts share no people, and, as a separate assumption, have the same β.",
        (_, Some(_)) => " The cohorts' errors correlate as the overlap says, and they have the same β.",
    };
    format!("The estimates are taken to be normal, with effects {scale}, and the LD to fit the sample.{cohorts}")
}

fn choose_variant(study: &Study, view: &View, figure: &str, report: &mut Report) -> usize {
    let j = view.focus_among(&study.variants, 0);
    if matches!(figure, "profile" | "forest") {
        report.choose_among("Variant", &study.variants, j);
    }
    j
}

pub(crate) struct LikelihoodStory<'a> {
    pub study: &'a Study,
    pub input: &'a LikelihoodInput,
    pub density: &'a Density,
}

impl LikelihoodStory<'_> {
    fn pinned<'v>(&self, view: &'v View) -> Option<&'v [f64]> {
        view.pinned.as_deref().filter(|pinned| {
            pinned.len() == self.density.beta.len() && dense::largest_magnitude(pinned) <= limits::MAGNITUDE
        })
    }

    fn fit(&self) -> Option<Fitted> {
        fit_on_scale(
            self.study,
            &FitInput { overlap: self.input.overlap.clone(), ..FitInput::default() },
            self.density.result.scale,
        )
        .ok()
    }

    /// The range depends on the data and not on β, so that it holds still under the thumb.
    fn add_beta_sliders(&self, report: &mut Report) {
        for (j, &beta) in self.density.beta.iter().enumerate() {
            let reach = self
                .study
                .cohorts
                .iter()
                .map(|cohort| cohort.estimates[j].abs() + 3.0 * cohort.se[j])
                .fold(0.0, f64::max);
            let unit = libm::pow(10.0, libm::log10(reach).floor());
            let reach = (reach / unit).ceil() / (1.0 / unit);
            report.sliders.push(Slider {
                target: "beta",
                cohort: 0,
                row: j,
                column: 0,
                min: beta.min(-reach),
                max: beta.max(reach),
            });
        }
    }
}

impl Story for LikelihoodStory<'_> {
    fn title(&self) -> &'static str {
        "Joint likelihood"
    }

    fn steps(&self, _: Scope) -> Steps {
        steps::write(self.study, self.density)
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (result, digits) = (&self.density.result, view.digits());
        let whose = match result.cohorts.len() {
            1 => "the estimates".into(),
            2 => "both cohorts together".into(),
            count => format!("all {count} cohorts together"),
        };
        let mut sentence =
            format!("At this β, the log likelihood of {whose} is {}.", digits.text(result.log_likelihood));
        if let Some(pinned) =
            self.pinned(view).and_then(|pinned| self.density.at(self.study, pinned, result.scale).ok())
        {
            let gain = result.log_likelihood - pinned;
            let ratio = if gain.abs() < 600.0 {
                prose::number(libm::exp(gain))
            } else {
                format!("exp({})", prose::number(gain))
            };
            sentence += &format!(" At the pinned β it is {}, so the likelihood ratio is {ratio}.", digits.text(pinned));
        }
        let reminder =
            "This is the logarithm of a density: it may be positive, and it is not the probability that β is true.";
        (sentence, vec![assumptions(self.study, self.density), reminder.into()])
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (study, density, count) = (self.study, self.density, self.study.variants.len());
        let fitted = (count <= MOST_FITTED).then(|| self.fit()).flatten();
        let surface = fitted
            .as_ref()
            .filter(|_| count == 2)
            .and_then(|fitted| figures::surface(study, fitted, Some(&density.beta), self.pinned(view)));
        let chosen = report.offer(
            view,
            &[
                (surface.is_some(), "surface", "Likelihood surface"),
                (count == 1, "profile", "Along β"),
                (count == 2, "ellipses", "Covariance ellipses"),
                (count > 1, "observed", "Observed and expected"),
                (count > 1, "profile", "Along one β"),
                (true, "contributions", "Contributions"),
                (study.cohorts.len() > 1, "forest", "Forest plot"),
                (count > 1, "ld", "LD"),
            ],
        );
        let j = choose_variant(study, view, chosen, report);
        report.best_beta = fitted.as_ref().map(|fitted| fitted.density.beta.clone());
        report.show(
            chosen,
            match chosen {
                "surface" => surface,
                "ellipses" => Some(figures::covariance_ellipses(study, density)),
                "profile" => figures::profile(study, density, j, true),
                "contributions" => Some(figures::contributions(study, density, view.digits())),
                "forest" => fitted.or_else(|| self.fit()).map(|fitted| figures::own_effects(study, &fitted, j)),
                "ld" => Some(ld_maps(study)),
                _ => Some(figures::observed_against_expected(study, density)),
            },
        );
        if count <= MOST_SLIDING {
            self.add_beta_sliders(report);
        }
        add_ld_sliders(study, report);
        report.define(&KEY);
    }
}

pub(crate) struct FitStory<'a> {
    pub study: &'a Study,
    pub fitted: &'a Fitted,
}

impl Story for FitStory<'_> {
    fn title(&self) -> &'static str {
        "Best fit"
    }

    fn steps(&self, _: Scope) -> Steps {
        fit_steps::write(self.study, self.fitted)
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (fit, digits) = (&self.fitted.result, view.digits());
        let p = digits.p_text(fit.association.tail.ln());
        let mut sentence = match (&fit.common.beta[..], &fit.common.se[..]) {
            (&[Some(beta)], &[Some(se)]) => format!(
                "The best β is {}, with standard error {}; against no effect, p = {p}.",
                digits.text(beta),
                digits.text(se)
            ),
            _ => format!(
                "The best β has log likelihood {}; against no effect at all, p = {p}.",
                digits.text(fit.log_likelihood)
            ),
        };
        if let Some(test) = &fit.heterogeneity {
            sentence +=
                &format!(" The test of whether the cohorts differ gives p = {}.", digits.p_text(test.tail.ln()));
        }
        (sentence, vec![assumptions(self.study, &self.fitted.density)])
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (study, fitted, count, digits) = (self.study, self.fitted, self.study.variants.len(), view.digits());
        let mut table = ReportTable::new("effects", "The common effects", "Variant|#β|#Standard error|#95% interval");
        for &j in &fitted.free {
            let (common, mut cells) = (&fitted.result.common, vec![study.variants[j].clone()]);
            cells.extend(match interval(common.beta[j], common.se[j]).zip(common.se[j]) {
                Some(([beta, lower, upper], se)) => {
                    [digits.text(beta), digits.text(se), format!("{} to {}", digits.text(lower), digits.text(upper))]
                }
                None => ["undetermined", "", ""].map(String::from),
            });
            table.add(cells, None, false);
        }
        report.tables.extend((count > 1).then_some(table));
        let surface =
            (count == 2 && fitted.free.len() == 2).then(|| figures::surface(study, fitted, None, None)).flatten();
        let chosen = report.offer(
            view,
            &[
                (study.cohorts.len() > 1, "forest", "Forest plot"),
                (surface.is_some(), "surface", "Likelihood surface"),
                (true, "profile", "Along one β"),
                (count > 1, "observed", "Observed and expected"),
                (count > 1, "ld", "LD"),
            ],
        );
        let j = choose_variant(study, view, chosen, report);
        report.show(
            chosen,
            match chosen {
                "surface" => surface,
                "profile" => figures::profile(study, &fitted.density, j, false),
                "observed" => Some(figures::observed_against_expected(study, &fitted.density)),
                "ld" => Some(ld_maps(study)),
                _ => Some(figures::own_effects(study, fitted, j)),
            },
        );
        add_ld_sliders(study, report);
        report.define(&KEY);
    }
}
