//! The worked steps of a regression on a set of variants.

use crate::analysis::effects::{Effect, JointFit, Sample};
use crate::explain::givens::Givens;
use crate::model::{Cohort, pick};
use crate::worksheet::{Cells, Expr, Function, Kind, Label, Ref, Sheet, sum};
use std::sync::Arc;

/// A cohort's score statistics on the sheet.
pub(super) struct Written<'a> {
    pub sample: Sample<'a>,
    pub givens: Givens,
    pub se: Cells,
    pub z: Cells,
}

impl<'a> Written<'a> {
    pub fn new(sheet: &mut Sheet, cohort: &'a Cohort, adjust: Option<bool>) -> Self {
        sheet.fit_to(cohort.len());
        sheet.section("cohort", "", &cohort.name, Some(0));
        let givens = Givens::write(sheet, cohort, false, true);
        let (se, z) = givens.write_scores(sheet, cohort, adjust != Some(false));
        Self { sample: Sample::new(cohort, adjust), givens, se, z }
    }

    /// Writes the regression on `set`, and the effects of its members at `wanted`, whose ids end in `places`.
    /// Gives their estimates, or what the set explains if none can be written.
    pub fn write_regression(
        &self,
        sheet: &mut Sheet,
        set: &[usize],
        fit: &JointFit,
        wanted: &[usize],
        places: &[usize],
    ) -> Vec<Ref> {
        let (cohort, kept) = (self.sample.cohort, pick(set, &fit.factor.kept));
        let (size, is_plain) = (kept.len(), fit.factor.inverse.rank() == kept.len() && !self.sample.is_unequal);
        sheet.is_worked = size <= 4 && is_plain && self.z.rows() > 0;
        let (z, r) = (|i: usize| self.z[kept[i]], |i: usize, k: usize| self.givens.ld.at(kept[i], kept[k]));

        let why = "G undoes the LD among the variants in the model. Its diagonal says how much LD inflates each one's \
                   variance.";
        sheet.step(
            "inverse",
            "Inverse of the LD",
            why,
            if size == 2 { "G = R^{-1} ; G_{jj} = ÷1{1-r^2} ; G_{jk} = ÷{-r}{1-r^2}" } else { "G = R^{-1}" },
        );
        sheet.subset.clone_from(&kept);
        let entry = |_: &Cells, i: usize, k: usize| {
            (size == 2)
                .then(|| if i == k { 1.0.into() } else { -r(0, 1).expr() } / (Expr::from(1.0) - r(0, 1).squared()))
        };
        let inverse = if size <= 200 {
            sheet.grid(
                Label("inverse", "G", "inverse of the LD"),
                Kind::Computed,
                &Arc::new(fit.factor.inverse.matrix()),
                &[],
                &entry,
            )
        } else {
            Cells::default()
        };

        let why = "Each z is cleared of what it has borrowed from the others. Q is what the variants explain together.";
        sheet.step(
            "solved",
            "Removing borrowed signal",
            why,
            if self.sample.is_unequal {
                "*g = G(*z/√{*n}) ; Q = *z^⊤(R∘O)^{-1}*z"
            } else {
                "*g = G*z ; Q = *z^⊤*g"
            },
        );
        let solved = sheet.vector(Label("solved", "g", "cleared z"), &fit.solved, &|i| {
            sum((0..size).map(|k| inverse.at(i, k) * z(k)))
        });
        let explained = sheet.worked(Label("explained", "Q", "explained χ²"), fit.explained, &|| {
            sum((0..size).map(|i| z(i) * solved[i]))
        });
        let residual = fit.n.map(|people| {
            let why = "The model explains the share R² of the trait. What is left, per degree of freedom, scales \
                       every standard error: this is why even uncorrelated variants gain precision when fitted \
                       together.";
            sheet.step("residual", "What is left unexplained", why, "R^2 = ÷Q{n-1} ; v = ÷{n-1-Q}{n-1-k}");
            let n = self
                .givens
                .people(0)
                .filter(|_| !self.sample.is_unequal)
                .unwrap_or_else(|| sheet.stated(Label("n", "n", "median number of people"), people).expr());
            let r_squared =
                sheet.derived(Label("rSquared", "R^2", "share of variance explained"), explained / (n.clone() - 1.0));
            sheet.aliases.extend((sheet.prefix == "joint.").then(|| ("rSquared".into(), r_squared)));
            let df = sheet.derived(
                Label("df", "n-1-k", "residual degrees of freedom"),
                n.clone() - 1.0 - fit.factor.inverse.rank() as f64,
            );
            (sheet.derived(Label("residualVariance", "v", "residual variance"), (n - 1.0 - explained) / df), df)
        });

        let found = wanted.iter().zip(places).filter_map(|(&member, &place)| {
            Some((fit.factor.kept.iter().position(|&i| i == member)?, place, fit.effects[member]?))
        });
        let (members, places, effects): (Vec<usize>, Vec<usize>, Vec<Effect>) = found.collect();
        sheet.subset = pick(&kept, &members);
        let column = |of: fn(&Effect) -> f64| effects.iter().map(of).collect::<Vec<f64>>();
        let formula = match (self.sample.is_unequal, residual) {
            (true, _) => "'β_j = ~s_j √{n_j} g_j ; \"se\"_j^2 = v [M^{-1}~S(R∘O)~SM^{-⊤}]_{jj}",
            (false, Some(_)) => "'β_j = ~s_j g_j ; \"se\"_j = ~s_j √{G_{jj} v}",
            (false, None) => "'β_j = ~s_j g_j ; \"se\"_j = ~s_j √{G_{jj}}",
        };
        let why = if cohort.panel().is_some() {
            "Back in the trait's units. Since the LD is a panel's, each variance is widened for the error that the \
             other signals leak into it."
        } else {
            "Back in the trait's units: the effect of each variant with the others held fixed."
        };
        sheet.step("estimates", "Effects and their standard errors", why, formula);
        let estimates = sheet.list(
            Label("estimates", "'β", "effect"),
            Kind::Computed,
            &column(|effect| effect.estimate),
            &places,
            &|e| Some(self.se[kept[members[e]]] * solved[members[e]]),
        );
        let error = |e: usize| {
            let (i, own) = (members[e], inverse.at(members[e], members[e]));
            let variance = residual.map_or(own.expr(), |(v, _)| own * v);
            let leak = |people: f64| Expr::from(1.0) + (explained * own - solved[i].squared()) / people;
            Some(
                self.se[kept[i]]
                    * cohort.panel().into_iter().fold(variance, |variance, people| variance * leak(people)).root(),
            )
        };
        let se = sheet.list(
            Label("se", "\"se\"", "standard error"),
            Kind::Computed,
            &column(|effect| effect.se),
            &places,
            &error,
        );

        sheet.step(
            "p",
            "Tests",
            if residual.is_some() {
                "Exactly the t tests of the regression on the individuals."
            } else {
                "Without n, the ratio is referred to the normal distribution."
            },
            "t_j = 'β_j / \"se\"_j",
        );
        let t = sheet.list(
            Label("t", "t", "t statistic"),
            Kind::Computed,
            &column(|effect| effect.estimate / effect.se),
            &places,
            &|e| Some(estimates[e] / se[e]),
        );
        for (e, t) in t.entries.iter().enumerate() {
            let tail = residual.map_or(t.expr().call(Function::NormalTwoSided), |(_, df)| {
                t.expr().tail(Function::TTwoSided, vec![df.expr()])
            });
            sheet.tail(
                Label(&format!("p[{}]", places[e]), &format!("p_{{{}}}", kept[members[e]] + 1), "p-value"),
                effects[e].ln_p,
                Some(tail),
            );
        }
        sheet.subset.clear();
        if estimates.entries.is_empty() { vec![explained] } else { estimates.entries }
    }
}
