//! The worked steps of the likelihood.

use crate::analysis::likelihood::{CohortTerms, Density, Scale, mean_ld};
use crate::explain::Steps;
use crate::explain::givens::Givens;
use crate::model::{Cohort, Factor, Inverse, Study, pick};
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
        let why = "Two statistics are correlated only through the people whom they share. From here on, this matrix stands for R.";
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
    let geometry = Geometry { factor, terms, u: &u, se: &givens.se, correlation: &correlation };
    let (quadratic_form, log_determinant) = match (&factor.inverse, factor.kept.len()) {
        (Inverse::Triangular(_), 1 | 2) if sheet.is_worked => geometry.closed_forms(sheet),
        (Inverse::Triangular(_), _) => geometry.by_cholesky(sheet),
        (Inverse::Spectral { values, .. }, _) => geometry.by_eigenvalues(sheet, values),
    };

    let why = "The normal density charges for the misfit, and for the volume over which the estimates could have fallen. Here k \
               counts the variants, or the directions kept.";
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

const QUADRATIC_FORM: Label = Label("quadraticForm", "Q", "quadratic form");
const LOG_DETERMINANT: Label = Label("logDeterminant", "\"log\"|SRS|", "log determinant");
const WHY_QUADRATIC: &str = "The squared distance between the estimates and their mean. Residuals that LD would move together count \
                             for less, and those that go against it for more.";
const WHY_DETERMINANT: &str = "The determinant of the covariance measures the volume of the sampling error. Strong LD and small \
                               standard errors shrink it.";

/// The three ways to the quadratic form and the determinant.
struct Geometry<'a> {
    factor: &'a Factor,
    terms: &'a CohortTerms,
    u: &'a Cells,
    se: &'a Cells,
    correlation: &'a Cells,
}

impl Geometry<'_> {
    fn closed_forms(&self, sheet: &mut Sheet) -> (Ref, Ref) {
        let (u, se) = (pick(&self.u.entries, &self.factor.kept), pick(&self.se.entries, &self.factor.kept));
        let (quadratic_form, volume, formula) = if let [j, k] = self.factor.kept[..] {
            let r = self.correlation.at(j, k);
            let [of_misfit, of_volume] = if k == 1 {
                ["Q = *u^⊤R^{-1}*u = ÷{u_1^2+u_2^2-2ru_1u_2}{1-r^2}", "|SRS| = s_1^2 s_2^2 (1-r^2)"]
            } else {
                ["Q = *u^⊤R^{-1}*u = ÷{u_j^2+u_k^2-2ru_ju_k}{1-r^2}", "|SRS| = s_j^2 s_k^2 (1-r^2)"]
            };
            sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, of_misfit);
            let symbols = [0, 1].map(|i| sheet.quantities[u[i].0].symbol.clone());
            let squares = [0, 1].map(|i| {
                sheet.derived(
                    Label(&format!("square[{i}]"), &format!("{}^2", symbols[i]), "squared residual"),
                    u[i].squared(),
                )
            });
            let cross =
                sheet.derived(Label("crossProduct", &symbols.concat(), "product of the residuals"), u[0] * u[1]);
            let unshared =
                sheet.derived(Label("ldDeterminant", "1-r^2", "determinant of the LD"), Expr::from(1.0) - r.squared());
            let expr = (squares[0] + squares[1] - Expr::from(2.0) * r * cross) / unshared;
            (expr, se[0].squared() * se[1].squared() * unshared, of_volume)
        } else {
            sheet.step(
                "quadraticForm",
                "Quadratic form",
                "With one variant, the squared standardized residual.",
                "Q = u^2",
            );
            (u[0].squared(), se[0].squared(), "|SRS| = s^2")
        };
        let quadratic_form = sheet.always(QUADRATIC_FORM, self.terms.quadratic_form, quadratic_form);
        let why = if u.len() == 1 { "With one variant, the sampling variance." } else { WHY_DETERMINANT };
        sheet.step("logDeterminant", "Determinant", why, formula);
        let determinant = sheet.derived(Label("determinant", "|SRS|", "determinant"), volume);
        (quadratic_form, sheet.always(LOG_DETERMINANT, self.terms.log_determinant, determinant.log()))
    }

    fn by_cholesky(&self, sheet: &mut Sheet) -> (Ref, Ref) {
        let (kept, size) = (&self.factor.kept, self.factor.kept.len());
        let Inverse::Triangular(cholesky) = &self.factor.inverse else { unreachable!("the factor is triangular") };
        let why = "Nothing need be inverted. This triangular square root of R is filled in row by row, each entry from those before it.";
        sheet.step("cholesky", "Cholesky factor", why, "R = LL^⊤");
        sheet.subset.clone_from(kept);
        let entry = |lower: &Cells, j: usize, k: usize| {
            if j == 0 || k > j {
                return None;
            }
            let first = if j == k { 1.0.into() } else { self.correlation.at(kept[j], kept[k]).expr() };
            let rest = (0..k).fold(first, |rest, i| {
                rest - if j == k { lower.at(j, i).squared() } else { lower.at(j, i) * lower.at(k, i) }
            });
            Some(if j == k {
                rest.root()
            } else if k == 0 {
                rest
            } else {
                rest / lower.at(k, k)
            })
        };
        let lower =
            sheet.grid(Label("cholesky", "L", "Cholesky factor"), Kind::Computed, cholesky.shared_lower(), &[], &entry);

        let why = "Each residual is cleared of what the earlier ones predict, which leaves independent pieces.";
        sheet.step("whitened", "Forward substitution", why, "L*w = *u");
        let first = sheet.quantities.len();
        let substitute = |j: usize| {
            let rest = (0..j).fold(self.u[kept[j]].expr(), |rest, i| rest - lower.at(j, i) * Ref(first + i));
            if j == 0 { rest } else { rest / lower.at(j, j) }
        };
        let whitened = sheet.vector(
            Label("whitened", "w", "independent residual"),
            &self.factor.whiten(&self.terms.standardized_residual),
            &substitute,
        );
        sheet.subset.clear();
        sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, "Q = *u^⊤R^{-1}*u = ∑_j w_j^2");
        let quadratic_form =
            sheet.worked(QUADRATIC_FORM, self.terms.quadratic_form, &|| sum((0..size).map(|j| whitened[j].squared())));

        let why =
            "The volume of the sampling error. It is summed in logarithms, since the product itself soon underflows.";
        sheet.step("logDeterminant", "Log determinant", why, "\"log\"|SRS| = 2∑_j \"log\" s_j + 2∑_j \"log\" L_{jj}");
        let twice = |logs: Vec<Expr>| Expr::from(2.0) * sum(logs);
        let of_ld = cholesky.log_determinant();
        let of_se = sheet.worked(
            Label("logSeDeterminant", "\"log\"|S^2|", "part of the standard errors"),
            self.terms.log_determinant - of_ld,
            &|| twice(kept.iter().map(|&j| self.se[j].log()).collect()),
        );
        let of_ld = sheet.worked(Label("logLdDeterminant", "\"log\"|R|", "sum of the log pivots"), of_ld, &|| {
            twice((0..size).map(|j| lower.at(j, j).log()).collect())
        });
        (quadratic_form, sheet.always(LOG_DETERMINANT, self.terms.log_determinant, of_se + of_ld))
    }

    fn by_eigenvalues(&self, sheet: &mut Sheet, values: &[f64]) -> (Ref, Ref) {
        let why = "This LD has directions with no variance that can be told from noise, so it has no inverse. The residuals are \
                   measured along the other eigenvectors.";
        sheet.step("eigenvalues", "Directions that the LD supports", why, "R = UΛU^⊤ ; *x = U^⊤*u");
        let kept = sheet.stated_vector(Label("eigenvalues", "λ", "kept eigenvalue"), &values[..self.terms.rank]);
        let along: Vec<f64> = self
            .factor
            .whiten(&self.terms.standardized_residual)
            .iter()
            .zip(values)
            .map(|(w, value)| w * value.sqrt())
            .collect();
        let along = sheet.stated_vector(Label("coordinates", "x", "residual along direction"), &along);
        sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, "Q = ∑_i x_i^2 / λ_i");
        let quadratic_form = sheet.worked(QUADRATIC_FORM, self.terms.quadratic_form, &|| {
            sum((0..kept.rows()).map(|i| along[i].squared() / kept[i]))
        });
        let why = "The volume of the sampling error within the kept directions: the product of the covariance's eigenvalues that are not zero.";
        sheet.step(
            "logDeterminant",
            "Log pseudo-determinant",
            why,
            "\"log\"|SRS| = ∑_i \"log\" λ_i + \"log\"|U^⊤S^2U|",
        );
        (quadratic_form, sheet.stated(LOG_DETERMINANT, self.terms.log_determinant))
    }
}

fn write_total(sheet: &mut Sheet, density: &Density, parts: &[Contribution]) -> Ref {
    sheet.section("total", "", "All cohorts together", None);
    let total = Label("logLikelihood", "ℓ", "joint log likelihood");
    let Some(overlap) = &density.overlap else {
        let why = "Independent cohorts multiply their likelihoods, so the logarithms add. Add them unrounded, and round once, at the end.";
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
    let why = "Cohorts that share people have correlated errors, so their contributions do not simply add. Each cohort's residuals are \
               first freed of its own LD, so that only C ties them together.";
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
