//! The regional tests, told as one model.

mod choice_steps;
mod figures;
mod score_steps;
mod steps;
mod tables;

use super::charts::add_ld_sliders;
use super::report::{Choice, Choices};
use super::{Report, Scope, Steps, Story, View};
use crate::analysis::regional::{Battery, Outcome, RegionalInput, Test};
use crate::model::Study;
use crate::worksheet::Sheet;

pub(crate) struct RegionalStory<'a> {
    pub study: &'a Study,
    pub input: &'a RegionalInput,
    pub battery: &'a Battery,
    /// Whether the statistics are those of `combine`, and whether they came as p-values.
    pub is_combination: bool,
    pub is_one_sided: bool,
}

impl RegionalStory<'_> {
    fn outcome(&self, test: Test) -> &Outcome {
        &self.battery.outcomes.iter().find(|(own, _)| *own == test).expect("only tests that ran are told").1
    }

    /// ACAT alone can combine statistics whose correlation is unknown.
    fn uses_correlation(&self) -> bool {
        !self.is_combination || self.battery.result.tests.keys().any(|&test| test != Test::Acat)
    }

    /// When a test is the one to use.
    fn occasion(&self, test: Test) -> String {
        let occasion = tables::character(test).1;
        if self.is_combination {
            occasion.replace("variant", "statistic").replace("LD", "correlation")
        } else {
            occasion.into()
        }
    }

    /// Burden needs nothing that can be missing, so at least one test has run.
    fn focus(&self, key: Option<&str>) -> Test {
        let tests = || self.battery.result.tests.keys().copied();
        tests().find(|test| Some(test.names().0) == key).or(tests().next()).unwrap_or(Test::Burden)
    }
}

impl Story for RegionalStory<'_> {
    fn title(&self) -> &'static str {
        if self.is_combination { "Combined tests" } else { "Regional tests" }
    }

    fn steps(&self, scope: Scope) -> Steps {
        let (mut sheet, count) = (Sheet::default(), self.battery.result.variants.len());
        sheet.fit_to(count);
        let written = self.write_scores(&mut sheet);
        let tests = if let Scope::One(key) = scope {
            vec![self.focus(key)]
        } else {
            self.battery.result.tests.keys().copied().collect()
        };
        let mut answers = Vec::new();
        for test in tests {
            let (outcome, (key, name), sheet) = (self.outcome(test), test.names(), &mut sheet);
            sheet.fit_to(count);
            sheet.section(key, &format!("{key}."), name, None);
            answers.push(match test {
                Test::Burden => self.write_burden(sheet, &written, outcome),
                Test::SkatO => choice_steps::write_skat_o(sheet, &written, outcome),
                Test::Acat | Test::AcatO => choice_steps::write_cauchy(sheet, test, outcome),
                Test::MinP | Test::Vt => choice_steps::write_largest(sheet, &written, test, outcome),
                Test::SimpleM => choice_steps::write_simple_m(sheet, &written, outcome),
                Test::MetaUsat => choice_steps::write_meta_usat(sheet, outcome),
                _ if outcome.result.df.is_some() => self.write_fixed(sheet, &written, test, outcome),
                _ => self.write_random(sheet, &written, outcome),
            });
        }
        Steps { sheet, answer: answers[0] }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let test = self.focus(view.focus.as_deref());
        let (p, null) = (
            view.digits().p_text(self.outcome(test).result.tail.ln()),
            if self.is_combination { "every null hypothesis held" } else { "no variant here affected the trait" },
        );
        let sentence = format!(
            "{}: if {null}, a statistic this extreme would have probability {p}. Use this test when {}.",
            test.names().1,
            self.occasion(test)
        );
        (
            sentence,
            vec!["Choose the test before you see the data: the least of several p-values is not a p-value.".into()],
        )
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (test, tests, digits) = (self.focus(view.focus.as_deref()), &self.battery.result.tests, view.digits());
        let (outcome, count) = (self.outcome(test), self.battery.result.variants.len());
        report.tables = self.test_tables(test, digits);
        report.tables.extend((view.approximations == Some(true)).then(|| self.approximations(digits)));
        let options = tests.keys().map(|test| Choice::new(test.names().0, test.names().1)).collect();
        report.choices = Some(Choices { label: "Test", chosen: test.names().0.into(), options });
        let is_regression = outcome.result.df.is_some() || outcome.result.eigenvalues.is_some();
        let is_plane =
            count == 2 && self.study.variants.len() == 2 && self.study.cohorts.len() == 1 && !self.is_one_sided;
        let chosen = report.offer(
            view,
            &[
                (is_plane, "regions", "Rejection regions"),
                (true, "z", if self.is_combination { "z-scores" } else { "z and LD" }),
                (self.battery.weighting.minor_frequencies.is_some(), "weights", "Weights"),
                (is_regression, "transform", "The matrix C"),
                (tests.contains_key(&Test::Pca) || tests.contains_key(&Test::Skat), "eigenvalues", "Eigenvalues"),
                (is_regression && !(self.is_one_sided && test == Test::Burden), "null", "Null distribution"),
                (tests.contains_key(&Test::SkatO), "rho", "SKAT-O over ρ"),
            ],
        );
        report.show(
            chosen,
            match chosen {
                "regions" => self.rejection_regions(),
                "weights" => self.weight_curve(),
                "transform" => self.transform(test, outcome),
                "eigenvalues" => self.eigenvalues(),
                "null" => self.null_density(outcome),
                "rho" => self.p_over_rho(),
                _ => Some(self.z_over_ld()),
            },
        );
        if !self.is_combination {
            add_ld_sliders(self.study, report);
        }
        report.define(&[
            ("z_j , ~s_j", "a variant's score statistic, and its standard error under the null"),
            ("r , R", "the signed correlation of two variants, and the LD matrix of them"),
            ("w_j", "a variant's weight"),
            ("*U , A", "the weighted scores, and their covariance under the null"),
            ("C", "here, the matrix whose columns combine the variants into predictors"),
            ("*t , B", "the predictors' scores, and their covariance"),
            ("λ_i", "an eigenvalue"),
            ("R^2", "the share of the trait's variance that is explained; not the LD"),
        ]);
    }
}
