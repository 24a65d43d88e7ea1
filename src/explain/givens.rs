//! The first steps of every analysis: what a cohort gives, and its score statistics.

use crate::model::{Cohort, Statistics};
use crate::worksheet::{Cells, Expr, Kind, Label, Sheet};

pub(super) struct Givens {
    pub estimates: Cells,
    pub se: Cells,
    /// Where z was given instead of estimates.
    pub z: Option<Cells>,
    /// One entry, or one for each variant where n differs.
    pub n: Option<Cells>,
    pub ld: Cells,
}

impl Givens {
    /// With `needs_estimates`, those that follow from z are written too.
    pub fn write(sheet: &mut Sheet, cohort: &Cohort, needs_estimates: bool, needs_n: bool) -> Self {
        let input = |field: &str| format!("input.cohorts[{}].{field}", cohort.index);
        let given = |sheet: &mut Sheet, field, symbol, name, values: &[f64]| {
            sheet.list(Label(&input(field), symbol, name), Kind::Given, values, &cohort.rows, &|_| None)
        };
        sheet.step(
            "given",
            "What is given",
            if cohort.len() == 1 {
                "The result of a regression on one variant."
            } else {
                "Each variant was analysed on its own. The LD says how those separate results are correlated."
            },
            "",
        );
        let z = (cohort.statistics != Statistics::Estimates)
            .then(|| given(sheet, "z", "z", "z-score", &cohort.z(&cohort.se)));
        let mut estimates =
            if z.is_none() { given(sheet, "estimates", "b", "estimate", &cohort.estimates) } else { Cells::default() };
        let mut se = if cohort.statistics == Statistics::ZAlone {
            Cells::default()
        } else {
            given(sheet, "se", "s", "standard error", &cohort.se)
        };
        let n = cohort.n.as_ref().filter(|_| needs_n).map(|n| match cohort.unequal_n() {
            Some(n) => given(sheet, "n", "n", "number of people", n),
            None => Cells {
                columns: 1,
                entries: vec![sheet.put(Label(&input("n"), "n", "number of people"), Kind::Given, n[0], None)],
            },
        });
        let ld = match cohort.len() {
            1 => Cells {
                columns: 1,
                entries: vec![sheet.hold(Label(&input("ld[0][0]"), "R", "LD"), Kind::Given, 1.0, None)],
            },
            _ => sheet.grid(Label(&input("ld"), "R", "LD"), Kind::Given, &cohort.ld, &cohort.rows, &|_, _, _| None),
        };
        if cohort.statistics == Statistics::ZAlone {
            if cohort.frequencies.is_some() || cohort.n.is_some() {
                let why = "A z-score has no units. They are restored from the allele frequency f and from n, leaving \
                           out whichever is unknown.";
                sheet.step("se", "Standard errors for z", why, "s_j = ÷1{√{2f_j(1-f_j)n_j}}");
            }
            se = sheet.stated_vector(Label("se", "s", "standard error"), &cohort.se);
        }
        if let Some(z) = z.as_ref().filter(|_| needs_estimates) {
            sheet.step(
                "estimates",
                "Estimates from z",
                "A z-score is an estimate in units of its standard error.",
                "b_j = z_j s_j",
            );
            estimates = sheet.vector(Label("estimates", "b", "estimate"), &cohort.estimates, &|j| z[j] * se[j]);
        }
        Self { estimates, se, z, n, ld }
    }

    /// n for variant j.
    pub fn people(&self, j: usize) -> Option<Expr> {
        self.n.as_ref().and_then(|n| n.entries.get(j).or(n.entries.first())).map(|n| n.expr())
    }

    /// Writes s̃ and z, and gives both.
    pub fn write_scores(&self, sheet: &mut Sheet, cohort: &Cohort, adjust: bool) -> (Cells, Cells) {
        if let Some(z) = &self.z {
            return (self.se.clone(), z.clone());
        }
        let (b, null_se) = (&self.estimates, cohort.score_se(adjust));
        let z = cohort.z(&null_se);
        if !(adjust && cohort.is_adjustable()) {
            sheet.step(
                "z",
                "z-scores",
                "Dividing by the standard error puts every variant on one scale.",
                "z_j = b_j / s_j",
            );
            return (self.se.clone(), sheet.vector(Label("z", "z", "z-score"), &z, &|j| b[j] / self.se[j]));
        }
        let why = "A regression's standard error uses the residuals of its own fit. Taking each back to the trait's \
                   whole variance makes the variants comparable, and what follows equal to an analysis of the \
                   individuals.";
        sheet.step(
            "z",
            "From Wald to score statistics",
            why,
            "~s_j = s_j √{÷{(b_j/s_j)^2+n-2}{n-1}} ; z_j = b_j / ~s_j",
        );
        let widen = |j| {
            let n = self.people(j)?;
            Some(self.se[j] * (((b[j] / self.se[j]).squared() + n.clone() - 2.0) / (n - 1.0)).root())
        };
        let null_se =
            sheet.list(Label("scoreSe", "~s", "standard error under the null"), Kind::Computed, &null_se, &[], &widen);
        let z = sheet.vector(Label("z", "z", "z-score"), &z, &|j| b[j] / null_se[j]);
        (null_se, z)
    }
}
