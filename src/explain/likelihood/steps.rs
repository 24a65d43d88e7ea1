//! The worked steps of the likelihood.

use super::geometry::{Geometry, QUADRATIC_FORM};
use crate::analysis::likelihood::{CohortTerms, Density, Scale, mean_ld};
use crate::explain::Steps;
use crate::explain::givens::Givens;
use crate::model::{Cohort, Study};
use crate::worksheet::{Cells, Expr, Kind, Label, Ref, Sheet, half, sum};
use std::sync::Arc;

/// One cohort's part of the total.
struct Contribution {
    log_determinant: Ref,
    log_likelihood: Ref,
}

pub(super) fn write(study: &Study, density: &Density) -> Steps {
    let mut sheet = Sheet::default();
    sheet.fit_to(study.variants.len());
    sheet.section("candidate", "", "The candidate", None);
    sheet.step(
        "beta",
        "The effects on trial",
        "The likelihood asks how well these true effects, the same in every cohort, account for the estimates.",
        "",
    );
    let beta = sheet.list(Label("input.beta", "β", "candidate effect"), Kind::Given, &density.beta, &[], &|_| None);
    let parts: Vec<Contribution> =
        study.cohorts.iter().map(|cohort| write_cohort(&mut sheet, study, density, cohort, &beta)).collect();
    let answer = match &parts[..] {
        [only] => {
            sheet.aliases.push(("logLikelihood".into(), only.log_likelihood));
            only.log_likelihood
        }
        _ => write_total(&mut sheet, density, &parts),
    };
    Steps { sheet, answer }
}

fn write_cohort(sheet: &mut Sheet, study: &Study, density: &Density, cohort: &Cohort, beta: &Cells) -> Contribution {
    let (a, terms) = (cohort.index, &density.result.cohorts[cohort.index]);
    sheet.section(&format!("cohorts[{a}]"), &format!("cohorts[{a}]."), &cohort.name, Some(a));
    let givens = Givens::write(sheet, cohort, true, cohort.unequal_n().is_some());
    let mean = write_mean(sheet, cohort, density.result.scale, terms, &givens, beta);
    sheet.step("residual", "Residual", "What the candidate leaves unexplained.", "d_j = b_j - μ_j");
    let residual =
        sheet.vector(Label("residual", "d", "residual"), &terms.residual, &|j| givens.estimates[j] - mean[j]);
    sheet.step(
        "standardizedResidual",
        "Standardized residual",
        "The same gap matters more where the estimate is more precise.",
        "u_j = d_j / s_j",
    );
    let u =
        sheet.vector(Label("standardizedResidual", "u", "standardized residual"), &terms.standardized_residual, &|j| {
            residual[j] / givens.se[j]
        });

    let mut correlation = givens.ld.clone();
    if let Some(n) = cohort.unequal_n().and(givens.n.as_ref()) {
        let why = "Two statistics are correlated only through the people whom they share. From here on, this matrix \
                   stands for R.";
        sheet.step("correlation", "Correlation under unequal n", why, "V_{jk} = R_{jk} ÷{√{n_j n_k}}{\"max\" n}");
        let most = || Expr::Call(crate::worksheet::Function::Max, n.exprs());
        let shared = |_: &Cells, j, k| (j != k).then(|| givens.ld.at(j, k) * ((n[j] * n[k]).root() / most()));
        correlation = sheet.grid(
            Label("correlation", "V", "correlation of the statistics"),
            Kind::Computed,
            cohort.correlation(),
            &[],
            &shared,
        );
    }
    let factor = cohort.factor().expect("the likelihood has used it");
    if factor.kept.len() < cohort.len() {
        let why = "Variants in perfect LD repeat each other. From here on, only one of them is kept.";
        sheet.step("kept", "Setting copies aside", why, "");
        sheet.stated(Label("kept", "m", "variants kept"), factor.kept.len() as f64);
    }
    let whitened = density.overlap.is_none().then(|| &density.whitened[a][..]);
    let (quadratic_form, log_determinant) =
        Geometry { factor, terms, u: &u, whitened, se: &givens.se, correlation: &correlation }.write(sheet);

    let why = "The normal density charges for the misfit, and for the volume over which the estimates could have \
               fallen. Here k counts the variants, or the directions kept.";
    sheet.step("logLikelihood", "Log likelihood", why, "ℓ = -÷k2 \"log\"(2π) - ÷{1}{2} \"log\"|SRS| - ÷{1}{2} Q");
    let constant = write_constant(sheet, terms.rank);
    let (symbol, kind) = if study.cohorts.len() > 1 {
        (format!("ℓ_{{{}}}", a + 1), Kind::Unrounded)
    } else {
        ("ℓ".into(), Kind::Rounded)
    };
    let expr = constant - half() * log_determinant - half() * quadratic_form;
    let log_likelihood =
        sheet.put(Label("logLikelihood", &symbol, "log likelihood"), kind, terms.log_likelihood, Some(expr));
    Contribution { log_determinant, log_likelihood }
}

fn write_constant(sheet: &mut Sheet, rank: usize) -> Ref {
    sheet.derived(
        Label("constant", "c", "constant term"),
        -(Expr::from(rank as f64) / 2.0 * (Expr::from(2.0) * Expr::Pi).log()),
    )
}

fn write_mean(
    sheet: &mut Sheet,
    cohort: &Cohort,
    scale: Scale,
    terms: &CohortTerms,
    givens: &Givens,
    beta: &Cells,
) -> Cells {
    let formula = match (scale, cohort.unequal_n()) {
        (Scale::Standardized, _) => "*μ = R*β",
        (Scale::PerAllele, None) => "*μ = SRS^{-1}*β",
        (Scale::PerAllele, Some(_)) => "*μ = DRD^{-1}*β ; D_{jj} = s_j √{n_j}",
    };
    sheet.step(
        "mean",
        "Expected estimates",
        if cohort.len() == 1 {
            "A lone variant's estimate centres on its own effect."
        } else {
            "A variant's estimate picks up its own effect, and through LD a share of every other's."
        },
        formula,
    );
    let unit = |j: usize| givens.people(j).map_or(givens.se[j].expr(), |n| givens.se[j] * n.root());
    let term = |j: usize, k: usize| {
        let r = if cohort.mean_ld.is_some() { mean_ld(cohort)[(j, k)].into() } else { givens.ld.at(j, k).expr() };
        match scale {
            _ if j == k => beta[k].expr(),
            Scale::Standardized => r * beta[k],
            Scale::PerAllele => r * (unit(j) / unit(k)) * beta[k],
        }
    };
    sheet.vector(Label("mean", "μ", "expected estimate"), &terms.mean, &|j| sum((0..cohort.len()).map(|k| term(j, k))))
}

fn write_total(sheet: &mut Sheet, density: &Density, parts: &[Contribution]) -> Ref {
    sheet.section("total", "", "All cohorts together", None);
    let total = Label("logLikelihood", "ℓ", "joint log likelihood");
    let Some(overlap) = &density.overlap else {
        let why = "Independent cohorts multiply their likelihoods, so the logarithms add. Add them unrounded, and \
                   round once, at the end.";
        sheet.step("logLikelihood", "Add, then round", why, "ℓ = ∑_a ℓ_a");
        let terms = sum(parts.iter().map(|part| part.log_likelihood.expr()));
        let unrounded = sheet.put(
            Label("sum", "∑_a ℓ_a", "unrounded sum"),
            Kind::Unrounded,
            density.result.log_likelihood,
            Some(terms),
        );
        return sheet.put(total, Kind::Rounded, density.result.log_likelihood, Some(unrounded.expr()));
    };

    let (count, rank) = (parts.len(), density.result.cohorts[0].rank);
    sheet.is_worked &= count <= 4;
    let why = "Cohorts that share people have correlated errors, so their contributions do not simply add. Each \
               cohort's residuals are first freed of its own LD, so that only C ties them together.";
    sheet.step("overlap", "Shared people", why, "*w_a = R_a^{-1/2}*u_a");
    sheet.grid(
        Label("input.overlap", "C", "overlap"),
        Kind::Given,
        &Arc::new(overlap.matrix.clone()),
        &[],
        &|_, _, _| None,
    );
    let precision =
        sheet.stated_matrix(Label("overlapInverse", "{C^{-1}}", "inverse of the overlap"), overlap.cholesky.inverse());
    let freed = |(a, w): (usize, &Vec<f64>)| {
        sheet.stated_vector(Label(&format!("freed[{a}]"), &format!("{{*w_{{{}}}}}", a + 1), "residual freed of LD"), w)
    };
    let freed: Vec<Cells> = density.whitened.iter().enumerate().map(freed).collect();

    sheet.step(
        "quadraticForm",
        "Joint quadratic form",
        "Residuals that agree across overlapping cohorts are partly the same evidence.",
        "Q = ∑_{a,b} (C^{-1})_{ab} *w_a·*w_b",
    );
    let pair = |a: usize, b: usize| {
        let term = precision.at(a, b)
            * sum((0..freed[a].rows()).map(|j| if a == b { freed[a][j].squared() } else { freed[a][j] * freed[b][j] }));
        if a == b { term } else { Expr::from(2.0) * term }
    };
    let quadratic_form = sheet.worked(QUADRATIC_FORM, density.quadratic_form, &|| {
        sum((0..count).flat_map(|a| (a..count).map(move |b| pair(a, b))))
    });
    sheet.step(
        "logDeterminant",
        "Joint determinant",
        "Overlap narrows the joint distribution once for each of the k directions.",
        "\"log\"|Σ| = ∑_a \"log\"|S_aR_aS_a| + k \"log\"|C|",
    );
    let of_overlap = sheet.stated(
        Label("overlapDeterminant", "|C|", "determinant of the overlap"),
        libm::exp(overlap.cholesky.log_determinant()),
    );
    let expr = sum(parts.iter().map(|part| part.log_determinant.expr())) + Expr::from(rank as f64) * of_overlap.log();
    let log_determinant =
        sheet.always(Label("logDeterminant", "\"log\"|Σ|", "joint log determinant"), density.log_determinant, expr);
    sheet.step(
        "logLikelihood",
        "Joint log likelihood",
        "One normal density covers the estimates of all A cohorts.",
        "ℓ = -÷{Ak}2 \"log\"(2π) - ÷{1}{2} \"log\"|Σ| - ÷{1}{2} Q",
    );
    let constant = write_constant(sheet, count * rank);
    sheet.put(
        total,
        Kind::Rounded,
        density.result.log_likelihood,
        Some(constant - half() * log_determinant - half() * quadratic_form),
    )
}
