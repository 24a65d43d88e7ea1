//! The table of the tests, and that of what other programs would print.

use super::RegionalStory;
use crate::analysis::regional::{self, Effects, RegionalInput, Test};
use crate::explain::report::{Action, ReportTable};
use crate::numeric::approximations;
use crate::worksheet::Digits;

/// A test's C, and when it is the one to use.
pub(super) fn character(test: Test) -> (&'static str, &'static str) {
    match test {
        Test::Burden => ("one column of ones", "most variants push the same way"),
        Test::Skat => ("identity; random", "effects go both ways, or many variants have none"),
        Test::SkatO => ("between those two", "you cannot say which of burden and SKAT fits"),
        Test::Mlr => ("identity; fixed", "variants are few, and effects may hide behind their LD"),
        Test::Pca => ("leading eigenvectors; fixed", "LD is strong, and a few directions hold the signal"),
        Test::Flm => ("smooth curves; fixed", "neighbouring variants have similar effects"),
        Test::Custom => ("your own", "you know how the effects are structured"),
        Test::Acat => ("", "a few variants carry the signal, or the LD is doubtful"),
        Test::AcatO => ("", "you want one p-value that is never far from the best"),
        Test::MinP => ("", "a single variant carries the signal"),
        Test::SimpleM => ("", "you want a quick stand-in for minP"),
        Test::Vt => ("", "rare variants act alike, but how rare is unknown"),
        Test::MetaUsat => ("", "only some of several traits may be affected"),
    }
}

impl RegionalStory<'_> {
    pub(super) fn test_tables(&self, focus: Test, digits: Digits) -> Vec<ReportTable> {
        let mut usual =
            ReportTable::new("tests", "One model, several tests", "Test|#p|C, and its effects|The one to use when");
        let mut others = ReportTable::new("otherTests", "Other tests", "Test|#p|The one to use when");
        for (&test, result) in &self.battery.result.tests {
            let ((key, name), transform, occasion) = (test.names(), character(test).0, self.occasion(test));
            let p = digits.p_text(result.tail.ln());
            let cells = [name, &p, transform, &occasion].into_iter().filter(|cell| !cell.is_empty()).map(String::from);
            if transform.is_empty() { &mut others } else { &mut usual }.add(
                cells.collect(),
                Some(Action::focus(key)),
                test == focus,
            );
        }
        if usual.rows.is_empty() {
            others.title = "Tests";
        }
        others.folded = !usual.rows.is_empty() && !others.rows.iter().any(|row| row.marked);
        [usual, others].into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    pub(super) fn approximations(&self, digits: Digits) -> ReportTable {
        let mut table =
            ReportTable::new("approximations", "Why does my R output differ?", "Test|Method|#Its p|#Exact p|#Ratio");
        let mut add = |test: Test, method: &str, ln_p: f64| {
            let exact = self.battery.result.tests[&test].tail.ln();
            let ratio = crate::model::prose::significant(libm::exp((ln_p - exact).clamp(-690.0, 690.0)), 3);
            table.add(
                vec![test.names().1.into(), method.into(), digits.p_text(ln_p), digits.p_text(exact), ratio],
                None,
                false,
            );
        };
        let is_random = |test| {
            test == Test::Skat
                || (test == Test::Custom
                    && self.input.custom.as_ref().is_some_and(|custom| custom.effects == Some(Effects::Random)))
        };
        for (&test, result) in &self.battery.result.tests {
            if let (true, Some(weights), Some(q)) = (is_random(test), &result.eigenvalues, result.statistic) {
                add(test, "Liu's moment match", approximations::liu_ln_upper(weights, q));
                add(test, "Saddlepoint", approximations::saddlepoint_ln_upper(weights, q));
            }
            let (scores, rhos): (_, Vec<f64>) =
                (&self.battery.scores, result.grid.iter().flatten().map(|mixture| mixture.rho).collect());
            if let Some(ln_p) = (!rhos.is_empty())
                .then(|| approximations::lee_skat_o_ln_p(&scores.covariance, &scores.values, &rhos))
                .flatten()
            {
                add(test, "Lee's approximation", ln_p);
            }
        }
        if self.input.adjust != Some(false) && self.study.cohorts.iter().any(|cohort| cohort.is_adjustable()) {
            // One test at a time, since unadjusted statistics can imply R² above 1 for some.
            for &test in self.battery.result.tests.keys() {
                let unadjusted = RegionalInput { adjust: Some(false), tests: Some(vec![test]), ..self.input.clone() };
                if let Ok(battery) = regional::evaluate(self.study, &unadjusted) {
                    add(test, "Without the Wald-to-score step", battery.result.tests[&test].tail.ln());
                }
            }
        }
        table.caption = Some(
            "R's packages approximate these tails, and most take b/se for a score. They are shown for comparison \
             alone."
                .into(),
        );
        table
    }
}
