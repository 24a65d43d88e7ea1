//! The regression on the individuals, told, with Simpson's paradox and separation where they arise.

use super::strata::{Stratum, picture, strata};
use crate::analysis::individuals::{Method, RegressInput, Regression};
use crate::explain::charts::{Series, forest};
use crate::explain::figure::Colour;
use crate::explain::report::ReportTable;
use crate::explain::{Report, Scope, Steps, Story, View};
use crate::worksheet::{Digits, Function, Kind, Label, Sheet};
use std::f64::consts::LN_10;

const MOST_SHOWN: usize = 12;

pub(crate) struct RegressionStory<'a> {
    fit: &'a Regression,
    strata: Vec<Stratum>,
}

impl<'a> RegressionStory<'a> {
    pub fn new(input: &RegressInput, fit: &'a Regression) -> Self {
        Self { fit, strata: strata(input, fit).unwrap_or_default() }
    }

    fn is_logistic(&self) -> bool {
        self.fit.method != Method::LeastSquares
    }

    /// The two groups and the pool, or nothing.
    fn groups(&self) -> &[Stratum] {
        if self.strata.len() > 1 { &self.strata } else { &[] }
    }

    /// A slope as it is spoken of: for the logistic family, its odds ratio.
    fn effect(&self, slope: f64) -> f64 {
        if self.is_logistic() { libm::exp(slope) } else { slope }
    }

    fn add_row(&self, table: &mut ReportTable, name: &str, fit: &Regression, j: usize, digits: Digits) {
        let remark = match j {
            0 if self.is_logistic() => " (odds)",
            _ if fit.method == Method::Firth && !std::ptr::eq(fit, self.fit) => " (Firth)",
            _ => "",
        };
        let mut cells = vec![format!("{name}{remark}"), digits.text(fit.estimates[j]), digits.text(fit.se[j])];
        cells.extend(self.is_logistic().then(|| digits.text(self.effect(fit.estimates[j]))));
        let [lower, upper] = [fit.lower[j], fit.upper[j]].map(|end| digits.text(self.effect(end)));
        cells.extend([format!("{lower} to {upper}"), digits.p_text(fit.log10_p[j] * LN_10)]);
        table.add(cells, None, false);
    }
}

/// Why R's number is no estimate.
fn separation(whose: &str, fit: &Regression) -> Option<String> {
    let stopped = fit.glm.as_ref()?;
    let j = (1..stopped.se.len()).fold(1, |worst, j| if stopped.se[j] > stopped.se[worst] { j } else { worst });
    let odds = libm::exp(stopped.estimates[j]);
    let odds = if (1e3..1e15).contains(&odds) { odds.round().to_string() } else { Digits(4).text(odds) };
    Some(format!(
        "{whose} R's glm prints an odds ratio of {odds}. The predictors settle some people's outcome without error, \
         so a larger effect always fits better, and R prints where it gave up, after {} iterations. That number comes \
         from its tolerance, not from the data. Firth's estimate is used instead.",
        stopped.iterations
    ))
}

impl Story for RegressionStory<'_> {
    fn title(&self) -> &'static str {
        "Regression on the individuals"
    }

    fn steps(&self, _: Scope) -> Steps {
        let (mut sheet, fit) = (Sheet::default(), self.fit);
        sheet.section("regression", "", "The regression", None);
        let (title, why, formula) = match fit.method {
            Method::LeastSquares => (
                "Least squares",
                "X has a column of ones, and one for each predictor. The intercept comes first.",
                "'*β = (X^⊤X)^{-1}X^⊤*y ; \"se\"_j^2 = 'σ^2 [(X^⊤X)^{-1}]_{jj}",
            ),
            Method::MaximumLikelihood => (
                "Maximum likelihood",
                "The log odds are linear in the predictors, and Newton's method climbs the likelihood. The intercept \
                 comes first.",
                "\"log\" ÷{π_i}{1-π_i} = *x_i^⊤*β ; \"se\"_j^2 = [(X^⊤WX)^{-1}]_{jj} ; W_{ii} = π_i(1-π_i)",
            ),
            Method::Firth => (
                "Firth's penalised likelihood",
                "The likelihood has no peak, so a penalty that grows as the information vanishes gives it one. The \
                 intercept comes first.",
                "'*β = \"argmax\" [ℓ(*β) + ÷{1}{2} \"log\" |X^⊤WX|] ; W_{ii} = π_i(1-π_i)",
            ),
        };
        sheet.step("estimates", title, why, formula);
        let estimates = sheet.stated_vector(Label("estimates", "'β", "coefficient"), &fit.estimates);
        let se = sheet.stated_vector(Label("se", "\"se\"", "standard error"), &fit.se);
        let (why, formula) = match fit.method {
            Method::Firth => {
                ("Each coefficient is held at zero, and twice the fall in the penalised log likelihood is χ².", "")
            }
            _ => ("Each coefficient is measured in its own standard errors.", "t_j = 'β_j / \"se\"_j"),
        };
        sheet.step("p", "Tests", why, formula);
        for j in 1..fit.estimates.len().min(MOST_SHOWN) {
            let ratio = (estimates.rows() > 0 && fit.method != Method::Firth).then(|| estimates[j] / se[j]);
            let tail = ratio.map(|t| match fit.method {
                Method::LeastSquares => t.tail(Function::TTwoSided, vec![(fit.df as f64).into()]),
                _ => t.call(Function::NormalTwoSided),
            });
            sheet.tail(Label(&format!("p[{j}]"), &format!("p_{{{}}}", j + 1), "p-value"), fit.log10_p[j] * LN_10, tail);
        }
        let mut answer = estimates.entries.get(1).copied();
        let Label(id, symbol, name) = if self.is_logistic() {
            Label("oddsRatio", "\"OR\"", "odds ratio")
        } else {
            Label("slope", "'β", "slope")
        };
        if self.is_logistic() || answer.is_none() {
            let why = "The effect of one more unit of the first predictor, with any others held fixed.";
            sheet.step(id, "The first predictor", why, if self.is_logistic() { "\"OR\" = e^{'β_2}" } else { "" });
            answer = Some(sheet.put(
                Label(id, symbol, name),
                Kind::Computed,
                self.effect(fit.estimates[1]).min(f64::MAX),
                None,
            ));
        }
        for (i, group) in self.groups().iter().enumerate() {
            sheet.section(&format!("groups[{i}]"), &format!("groups[{i}]."), &group.name, None);
            let why = if i < 2 {
                "Among these people the group is the same, so it cannot pass for an effect of the predictor."
            } else {
                "With the group left out, whatever differs between the groups is put down to the predictor."
            };
            sheet.step("fit", "The first predictor alone", why, "");
            sheet.stated(Label("n", "n", "number of people"), group.fit.n as f64);
            sheet.stated(Label(id, symbol, name), self.effect(group.fit.estimates[1]).min(f64::MAX));
        }
        Steps { sheet, answer: answer.expect("it was just written") }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (fit, digits) = (self.fit, view.digits());
        let told = |fit: &Regression| digits.text(self.effect(fit.estimates[1]));
        let mut sentence = format!(
            "The {} of {} is {} (p = {}){}.",
            if self.is_logistic() { "odds ratio" } else { "effect" },
            fit.names[1],
            told(fit),
            digits.p_text(fit.log10_p[1] * LN_10),
            match &fit.names[2..] {
                [] => String::new(),
                others => format!(", with {} held fixed", crate::model::list_names(others)),
            }
        );
        let mut remarks = Vec::new();
        if let [first, second, pool] = self.groups() {
            let [within, other, pooled] = [first, second, pool].map(|group| told(&group.fit));
            sentence +=
                &format!(" It is {within} where {}, {other} where {}, and {pooled} pooled.", first.name, second.name);
            if [first, second].iter().all(|group| group.fit.estimates[1] * pool.fit.estimates[1] < 0.0) {
                remarks.push(format!(
                    "This is Simpson's paradox: both groups point one way and the pool the other, because {} goes \
                     with both {} and the outcome.",
                    fit.names[2], fit.names[1]
                ));
            }
            for group in [first, second] {
                remarks.extend(separation(&format!("Where {},", group.name), &group.fit));
            }
        }
        remarks.extend(separation("For these data", fit));
        (sentence, remarks)
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (fit, digits) = (self.fit, view.digits());
        let columns = if self.is_logistic() { "#Log odds|#SE|#Odds ratio" } else { "#Estimate|#SE" };
        let mut table =
            ReportTable::new("coefficients", "The coefficients", &format!("Term|{columns}|#95% interval|#p"));
        fit.names.iter().enumerate().for_each(|(j, name)| self.add_row(&mut table, name, fit, j, digits));
        if let Some((r_squared, overall)) = fit.r_squared.zip(fit.overall.as_ref()) {
            let (share, f, p) =
                (digits.text(r_squared), digits.text(overall.statistic), digits.p_text(overall.tail.ln()));
            table.caption =
                Some(format!("R² = {share}; F = {f} on {} and {} degrees of freedom, p = {p}.", overall.df, fit.df));
        }
        report.tables.push(table);
        if !self.groups().is_empty() {
            let mut table =
                ReportTable::new("groups", "The first predictor alone", &format!("People|{columns}|#95% interval|#p"));
            self.groups().iter().for_each(|group| self.add_row(&mut table, &group.name, &group.fit, 1, digits));
            report.tables.push(table);
        }
        let label = if self.groups().is_empty() { "The fit" } else { "Groups and pool" };
        let chosen = report.offer(view, &[(!self.strata.is_empty(), "groups", label), (true, "forest", "Forest plot")]);
        let figure = if chosen == "groups" {
            picture(&self.strata, &fit.names[1], self.is_logistic())
        } else {
            let shown = 1..fit.names.len().min(2 * MOST_SHOWN);
            let intervals = shown.clone().map(|j| Some([fit.estimates[j], fit.lower[j], fit.upper[j]])).collect();
            let series = [Series { label: "Estimate".into(), colour: Colour::ACCENT, intervals }];
            let axis = if self.is_logistic() { "Log odds ratio" } else { "Effect" };
            forest(&fit.names[shown], &series, axis, "The coefficients, with 95% intervals.", false)
        };
        report.show(chosen, Some(figure));
        report.define(&[
            ("X , *y", "the predictors and the outcome, a row for each person"),
            ("'β_j", "a coefficient; the first is the intercept"),
        ]);
        if self.is_logistic() {
            report.define(&[("π_i", "person i's chance of being a case")]);
        }
    }
}
