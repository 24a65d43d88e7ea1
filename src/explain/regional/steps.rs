//! The worked steps of the six tests that are one regression on the scores.

use super::RegionalStory;
use super::score_steps::Written;
use crate::analysis::regional::{Outcome, Scores, Test};

use crate::numeric::{Matrix, Spectrum, dense};
use crate::worksheet::{Cells, Expr, Function, Kind, Label, Ref, Sheet, sum};
use std::sync::Arc;

pub(super) const P: Label = Label("p", "p", "p-value");

impl RegionalStory<'_> {
    pub(super) fn write_burden(&self, sheet: &mut Sheet, written: &Written, outcome: &Outcome) -> Ref {
        let (result, count) = (&outcome.result, written.scores.rows());
        sheet.step(
            "transform",
            "One predictor: the sum",
            "C is a column of ones: all variants are taken to push the same way, so opposite effects cancel.",
            "C = *1 ; C^⊤*U = ∑_j U_j ; C^⊤AC = ∑_{j,k} A_{jk}",
        );
        let total = sheet
            .worked(Label("sum", "∑_j U_j", "sum of the scores"), outcome.scores[0], &|| sum(written.scores.exprs()));
        let pair = |j, k| {
            if j == k { written.covariance.at(j, j).expr() } else { Expr::from(2.0) * written.covariance.at(j, k) }
        };
        let variance = result.eigenvalues.as_ref().map_or(0.0, |values| values[0]);
        let variance = sheet.worked(Label("eigenvalues[0]", "λ", "variance of the sum"), variance, &|| {
            sum((0..count).flat_map(|j| (j..count).map(move |k| pair(j, k))))
        });
        sheet.step(
            "statistic",
            "Statistic",
            "Q has the units of the scores, squared, so it means nothing until it is set against its variance λ.",
            "Q = (∑_j U_j)^2",
        );
        let statistic =
            sheet.always(Label("statistic", "Q", "statistic"), result.statistic.unwrap_or_default(), total.squared());
        let Some((estimate, se)) = result.estimate.zip(result.se) else { return sheet.tail(P, result.tail.ln(), None) };
        sheet.always(Label("estimate", "'γ", "effect of the burden"), estimate, total / variance);
        sheet.always(Label("se", "\"se\"", "its standard error"), se, Expr::from(1.0) / variance.root());
        if self.is_one_sided {
            sheet.step(
                "p",
                "Tail",
                "Only small p-values count as evidence, so the tail is one-sided.",
                "p = P(Z > ∑_j U_j / √λ)",
            );
            return sheet.tail(P, result.tail.ln(), Some((total / variance.root()).call(Function::NormalUpper)));
        }
        sheet.step(
            "p",
            "Tail",
            "With one predictor, Q over its variance is χ² on one degree of freedom.",
            "p = P(χ_1^2 > Q/λ)",
        );
        let ratio = sheet.derived(Label("ratio", "Q/λ", "statistic over its variance"), statistic / variance);
        sheet.tail(P, result.tail.ln(), Some(ratio.expr().tail(Function::ChiSquareUpper, vec![1.0.into()])))
    }

    /// Writes C, CᵀU and, where it is small, CᵀAC. Gives the last two.
    fn write_transform(
        &self,
        sheet: &mut Sheet,
        written: &Written,
        scores: &Scores,
        outcome: &Outcome,
        why: &'static str,
    ) -> (Cells, Cells) {
        let Some(transform) = &outcome.transform else {
            sheet.step(
                "transform",
                "Every variant is a predictor",
                "C is the identity, so the scores and their covariance are used as they are.",
                "C = I ; *t = *U ; B = A",
            );
            return (written.scores.clone(), written.covariance.clone());
        };
        sheet.step("transform", "The predictors", why, "*t = C^⊤*U ; B = C^⊤AC");
        sheet.is_worked &= transform.ncols() <= 4;
        let columns = sheet.stated_matrix(Label("transform", "C", "transform"), transform.clone());
        let combined = |k| sum((0..transform.nrows()).map(|j| columns.at(j, k) * written.scores[j]));
        let transformed = sheet.vector(Label("scores", "t", "score of predictor"), &outcome.scores, &combined);
        let covariance = (transform.ncols() <= 12).then(|| scores.transformed(transform).covariance);
        (
            transformed,
            covariance.map_or_else(Cells::default, |matrix| {
                sheet.grid(
                    Label("covariance", "B", "covariance of predictors"),
                    Kind::Computed,
                    &matrix,
                    &[],
                    &|_, _, _| None,
                )
            }),
        )
    }

    pub(super) fn write_random(&self, sheet: &mut Sheet, written: &Written, outcome: &Outcome) -> Ref {
        let (t, b) = self.write_transform(
            sheet,
            written,
            &self.battery.scores,
            outcome,
            "Each column of your C combines the variants into one predictor.",
        );
        let why = "With random effects no coefficient is estimated: the test asks whether their variance is zero. \
                   Squares cannot cancel. Q has units, so its size means nothing without the eigenvalues.";
        sheet.step("statistic", "Statistic", why, "Q = *t^⊤*t");
        let statistic =
            sheet.worked(Label("statistic", "Q", "statistic"), outcome.result.statistic.unwrap_or_default(), &|| {
                sum(t.entries.iter().map(|t| t.squared()))
            });
        sheet.step(
            "eigenvalues",
            "Eigenvalues",
            "Along the eigenvectors of B the scores are independent, with the eigenvalues as their variances.",
            "B = VΛV^⊤",
        );
        let eigenvalues = outcome.result.eigenvalues.as_deref().unwrap_or_default();
        let of_pair = |i: usize| {
            let centre = (b.at(0, 0) + b.at(1, 1)) / 2.0;
            let radius = (((b.at(0, 0) - b.at(1, 1)) / 2.0).squared() + b.at(0, 1).squared()).root();
            if i == 0 { centre + radius } else { centre - radius }
        };
        let lambda = sheet.list(Label("eigenvalues", "λ", "eigenvalue"), Kind::Computed, eigenvalues, &[], &|i| {
            (eigenvalues.len() == 2).then(|| of_pair(i))
        });
        sheet.step(
            "p",
            "Tail",
            "Under the null Q is a weighted sum of independent χ². Its tail is integrated exactly.",
            "p = P(∑_i λ_i χ_1^2 > Q)",
        );
        sheet.tail(
            P,
            outcome.result.tail.ln(),
            (sheet.is_worked && eigenvalues[0] > 0.0)
                .then(|| statistic.expr().tail(Function::MixtureUpper, lambda.exprs())),
        )
    }

    pub(super) fn write_fixed(&self, sheet: &mut Sheet, written: &Written, test: Test, outcome: &Outcome) -> Ref {
        let (mut written, mut scores) = (written.clone(), &self.battery.scores);
        if let Some(projected) = self.battery.projected.as_ref().filter(|_| test != Test::Pca) {
            let why = "This test inverts the LD, so it takes the scores only in the directions, and with the \
                       correlations, that the notes describe.";
            sheet.step("projected", "Scores that can be inverted", why, "");
            written.scores = sheet.stated_vector(Label("projectedScores", "U", "projected score"), &projected.values);
            written.covariance = sheet.grid(
                Label("projectedCovariance", "A", "projected covariance"),
                Kind::Computed,
                &projected.covariance,
                &[],
                &|_, _, _| None,
            );
            scores = projected;
        }
        let (rank, is_whole) = (outcome.result.df.unwrap_or_default(), outcome.result.df == Some(outcome.scores.len()));
        type Coefficient = Box<dyn Fn(&Cells, usize) -> Option<Expr>>;
        let (t, coefficient): (Cells, Coefficient) = if test == Test::Pca {
            let (t, lambda) = write_components(sheet, scores, outcome);
            (t, Box::new(move |t, i| Some(t[i] / lambda[i])))
        } else {
            let why = if test == Test::Flm {
                "The effects are taken to vary smoothly along the region: each column of C is one smooth function of \
                 position."
            } else {
                "Each column of your C combines the variants into one predictor."
            };
            let (t, b) = self.write_transform(sheet, &written, scores, outcome, why);
            let solve = move |t: &Cells, i: usize| match rank {
                1 if is_whole => Some(t[0] / b.at(0, 0)),
                2 if is_whole => Some(
                    (b.at(1 - i, 1 - i) * t[i] - b.at(0, 1) * t[1 - i])
                        / (b.at(0, 0) * b.at(1, 1) - b.at(0, 1).squared()),
                ),
                _ => None,
            };
            (t, Box::new(solve))
        };
        sheet.step(
            "coefficients",
            "Coefficients",
            "With fixed effects each predictor gets a coefficient, as in any multiple regression.",
            "'*γ = B^{-1}*t",
        );
        let gamma =
            sheet.list(Label("coefficients", "'γ", "coefficient"), Kind::Computed, &outcome.coefficients, &[], &|i| {
                coefficient(&t, i)
            });
        let why = "The variation in the scores that the predictors account for. Each independent predictor costs a \
                   degree of freedom.";
        sheet.step("chiSquare", "What they explain", why, "χ^2 = *t^⊤'*γ ; k = \"rank\" B");
        sheet.is_worked &= scores.values.len() <= 4 && (outcome.transform.is_some() || test == Test::Pca || is_whole);
        let chi_square = sheet.worked(
            Label("chiSquare", "χ^2", "explained χ²"),
            outcome.result.chi_square.unwrap_or_default(),
            &|| sum((0..t.rows()).map(|i| t[i] * gamma[i])),
        );
        let k = sheet.stated(Label("df", "k", "rank"), rank as f64);

        let Some((r_squared, people)) = outcome.result.r_squared.zip(self.battery.sample_size) else {
            sheet.aliases.push((format!("{}statistic", sheet.prefix), chi_square));
            sheet.step(
                "p",
                "Tail",
                "Without one sample of known size, the statistic is referred to χ².",
                "p = P(χ_k^2 > χ^2)",
            );
            return sheet.tail(
                P,
                outcome.result.tail.ln(),
                (rank > 0).then(|| chi_square.expr().tail(Function::ChiSquareUpper, vec![k.expr()])),
            );
        };
        sheet.step(
            "p",
            "F test",
            "With n known, this is exactly the F test of the regression on the individuals.",
            "R^2 = ÷{χ^2}{n-1} ; F = ÷{R^2/k}{(1-R^2)/(n-1-k)}",
        );
        let n = written.n.unwrap_or_else(|| sheet.stated(Label("n", "n", "median number of people"), people).expr());
        let r_squared = sheet.always(
            Label("rSquared", "R^2", "share of variance explained"),
            r_squared,
            chi_square / (n.clone() - 1.0),
        );
        let left = sheet.derived(Label("residualDf", "n-1-k", "residual degrees of freedom"), n - 1.0 - k);
        let f = sheet.always(
            Label("statistic", "F", "F statistic"),
            outcome.result.statistic.unwrap_or_default(),
            r_squared * left / ((Expr::from(1.0) - r_squared) * k),
        );
        sheet.tail(P, outcome.result.tail.ln(), Some(f.expr().tail(Function::FUpper, vec![k.expr(), left.expr()])))
    }
}

/// PCA's C, which the test itself never forms. Its signs agree with the test's scores.
pub(super) fn components(scores: &Scores, outcome: &Outcome) -> Matrix {
    let (all, kept) = (Vec::from_iter(0..scores.values.len()), Vec::from_iter(0..outcome.scores.len()));
    let mut vectors = dense::submatrix(&Spectrum::new(Matrix::clone(&scores.covariance)).vectors, &all, &kept);
    for (i, along) in dense::apply_transposed(&vectors, &scores.values).into_iter().enumerate() {
        dense::scale(dense::column_mut(&mut vectors, i), if along * outcome.scores[i] < 0.0 { -1.0 } else { 1.0 });
    }
    vectors
}

fn write_components(sheet: &mut Sheet, scores: &Scores, outcome: &Outcome) -> (Cells, Cells) {
    let why = "C holds the leading eigenvectors of A, as many as reach the chosen share of the variance. They are \
               uncorrelated, so B is diagonal.";
    sheet.step("transform", "Principal components", why, "A = VΛV^⊤ ; C = (V_1, …, V_k) ; *t = C^⊤*U ; B = Λ_k");
    let lambda = sheet.stated_vector(Label("eigenvalues", "λ", "eigenvalue"), &outcome.spectrum);
    if scores.values.len() <= 12 {
        sheet.grid(
            Label("transform", "C", "leading eigenvectors"),
            Kind::Computed,
            &Arc::new(components(scores, outcome)),
            &[],
            &|_, _, _| None,
        );
    }
    (sheet.stated_vector(Label("scores", "t", "score of component"), &outcome.scores), lambda)
}
