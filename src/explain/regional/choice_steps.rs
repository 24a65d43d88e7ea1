//! The worked steps of the tests that choose among several statistics, or combine their p-values.

use super::score_steps::Written;
use super::steps::P;
use crate::analysis::regional::{Outcome, Test};
use crate::worksheet::{Cells, Expr, Function, Kind, Label, Ref, Sheet, sum};

const WHY_PAID: &str = "Having looked at several statistics, we must pay for the look. The p-value is the chance that \
                        the best of them would be this good under the null, so it is above the best single p, and \
                        below Bonferroni's.";

pub(super) fn write_skat_o(sheet: &mut Sheet, written: &Written, outcome: &Outcome) -> Ref {
    let why = "Random effects that correlate by ρ run from SKAT (ρ = 0) to the burden test (ρ = 1). Each ρ has its \
               own statistic and its own exact p.";
    sheet.step("grid", "Mixtures of SKAT and burden", why, "Q_ρ = (1-ρ)∑_j U_j^2 + ρ(∑_j U_j)^2");
    let ends = sheet.is_worked.then(|| {
        let squares = sheet.derived(
            Label("skat", "∑_j U_j^2", "SKAT's statistic"),
            sum(written.scores.entries.iter().map(|score| score.squared())),
        );
        (
            squares,
            sheet
                .derived(Label("burden", "(∑_j U_j)^2", "the burden statistic"), sum(written.scores.exprs()).squared()),
        )
    });
    let grid = outcome.result.grid.as_deref().unwrap_or_default();
    let symbols: Vec<String> = grid
        .iter()
        .map(|mixture| crate::model::prose::significant(mixture.rho.max(1e-4) * f64::from(mixture.rho > 0.0), 3))
        .collect();
    for (i, mixture) in grid.iter().enumerate() {
        let expr =
            ends.map(|(squares, burden)| Expr::from(1.0 - mixture.rho) * squares + Expr::from(mixture.rho) * burden);
        sheet.put(
            Label(&format!("grid[{i}].statistic"), &format!("Q_{{{}}}", symbols[i]), "statistic at this ρ"),
            Kind::Computed,
            mixture.statistic,
            expr,
        );
    }
    sheet.step(
        "least",
        "The least p",
        "Each statistic is a weighted sum of χ², with weights that depend on ρ.",
        "T = \"min\"_ρ p_ρ",
    );
    for (i, mixture) in grid.iter().enumerate() {
        sheet.tail(
            Label(&format!("grid[{i}].p"), &format!("p_{{{}}}", symbols[i]), "p-value at this ρ"),
            mixture.tail.ln(),
            None,
        );
    }
    let least = grid.iter().map(|mixture| mixture.tail.ln()).fold(0.0, f64::min);
    sheet.tail(Label("least", "T", "least p-value"), least, None);
    sheet.stated(Label("rho", "'ρ", "best ρ"), outcome.result.rho.unwrap_or_default());
    sheet.step("p", "Paying for the choice", WHY_PAID, "p = P(\"min\"_ρ p_ρ ≤ T)");
    sheet.tail(P, outcome.result.tail.ln(), None)
}

fn write_tails(sheet: &mut Sheet, ln_ps: &[f64], symbols: &[&str]) -> Vec<Ref> {
    if ln_ps.len() > 12 {
        sheet.stated_vector(
            Label("parts", "{\"log\"_{10} p}", "log p-values"),
            &ln_ps.iter().map(|ln_p| ln_p / std::f64::consts::LN_10).collect::<Vec<_>>(),
        );
        return Vec::new();
    }
    let symbol =
        |i: usize| symbols.get(i).map_or_else(|| format!("p_{{{}}}", i + 1), |symbol| format!("p_{{\"{symbol}\"}}"));
    ln_ps
        .iter()
        .enumerate()
        .map(|(i, &ln_p)| sheet.tail(Label(&format!("parts[{i}]"), &symbol(i), "p-value of a part"), ln_p, None))
        .collect()
}

pub(super) fn write_cauchy(sheet: &mut Sheet, test: Test, outcome: &Outcome) -> Ref {
    sheet.step(
        "parts",
        "The p-values to combine",
        "Each is capped at 0.99, since a p of 1 would erase all the others.",
        "",
    );
    let parts = write_tails(sheet, &outcome.ln_ps, if test == Test::AcatO { &["burden", "SKAT", "ACAT"] } else { &[] });
    let why =
        "On the Cauchy scale a weighted mean keeps its far tail whatever the correlation, so the LD is not needed.";
    sheet.step(
        "statistic",
        "Cauchy combination",
        why,
        "c_j = \"tan\"((0.5-p_j)π) ; T = ÷{∑_j v_j c_j}{∑_j v_j} ; p = 0.5 - \"arctan\"(T)/π",
    );
    // Beyond this depth the tangent cannot be taken as it is written.
    sheet.is_worked &= outcome.ln_ps.iter().all(|&ln_p| ln_p > -12.0);
    let terms = sheet.vector(Label("terms", "c", "Cauchy term"), &outcome.scores, &|j| {
        ((Expr::from(0.5) - parts[j]) * Expr::Pi).call(Function::Tan)
    });
    let weights = sheet.stated_vector(Label("weights", "v", "weight"), &outcome.levels);
    let mean = || sum((0..terms.rows()).map(|j| weights[j] * terms[j])) / sum(weights.exprs());
    let statistic =
        sheet.worked(Label("statistic", "T", "Cauchy statistic"), outcome.result.statistic.unwrap_or_default(), &mean);
    sheet.tail(
        P,
        outcome.result.tail.ln(),
        sheet.is_worked.then(|| Expr::from(0.5) - statistic.expr().call(Function::Arctan) / Expr::Pi),
    )
}

fn write_z(sheet: &mut Sheet, written: &Written, outcome: &Outcome) -> Cells {
    sheet.step("z", "Single variants", "Each score in its own standard deviations.", "z_j = U_j / √{A_{jj}}");
    sheet.vector(Label("z", "z", "z-score"), &outcome.scores, &|j| {
        written.scores[j] / written.covariance.at(j, j).root()
    })
}

fn largest(z: &Cells) -> Expr {
    Expr::Call(Function::Max, z.entries.iter().map(|z| z.expr().call(Function::Abs)).collect())
}

pub(super) fn write_largest(sheet: &mut Sheet, written: &Written, test: Test, outcome: &Outcome) -> Ref {
    let z = if test == Test::Vt {
        sheet.step(
            "cuts",
            "A burden test at each threshold",
            "No one threshold of frequency is known to be right, so each observed one is tried.",
            "z_c = ÷{∑_{\"MAF\"_j ≤ c} U_j}{√{∑_{\"MAF\"_j, \"MAF\"_k ≤ c} A_{jk}}}",
        );
        sheet.stated_vector(Label("cuts", "c", "threshold"), &outcome.levels);
        let z = sheet.stated_vector(Label("z", "z", "burden z"), &outcome.scores);
        sheet.stated(Label("threshold", "'c", "best threshold"), outcome.result.threshold.unwrap_or_default());
        z
    } else {
        write_z(sheet, written, outcome)
    };
    sheet.step("p", "Paying for the choice", WHY_PAID, "p = P(\"max\"|Z| ≥ T)");
    sheet.worked(Label("statistic", "T", "largest z"), outcome.result.statistic.unwrap_or_default(), &|| largest(&z));
    sheet.tail(P, outcome.result.tail.ln(), None)
}

pub(super) fn write_simple_m(sheet: &mut Sheet, written: &Written, outcome: &Outcome) -> Ref {
    let z = write_z(sheet, written, outcome);
    let why = "Variants in LD are fewer tests than they seem. M counts the eigenvalues of the LD that reach 99.5% of \
               its variance.";
    sheet.step("p", "Effective number of tests", why, "p = 1 - (1 - p_{\"min\"})^M");
    let least = sheet.tail(
        Label("least", "p_{\"min\"}", "least p-value"),
        outcome.ln_ps[0],
        sheet.is_worked.then(|| largest(&z).call(Function::NormalTwoSided)),
    );
    sheet.stated_vector(Label("eigenvalues", "λ", "eigenvalue"), &outcome.spectrum);
    let tests = sheet.stated(
        Label("effectiveTests", "M", "effective number of tests"),
        outcome.result.effective_tests.unwrap_or_default() as f64,
    );
    sheet.tail(
        P,
        outcome.result.tail.ln(),
        (outcome.ln_ps[0] > -12.0).then(|| Expr::from(1.0) - (Expr::from(1.0) - least).power(tests.expr())),
    )
}

pub(super) fn write_meta_usat(sheet: &mut Sheet, outcome: &Outcome) -> Ref {
    sheet.step(
        "grid",
        "Mixtures of MLR and SKAT",
        "One statistic allows for the correlation and the other ignores it. Each mixture ω has its own exact p.",
        "T_ω = ω*U^⊤A^{-1}*U + (1-ω)*U^⊤*U",
    );
    write_tails(sheet, &outcome.ln_ps, &["0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7", "0.8", "0.9", "1"]);
    sheet.stated(Label("omega", "'ω", "best ω"), outcome.result.omega.unwrap_or_default());
    sheet.step("p", "Paying for the choice", WHY_PAID, "p = P(\"min\"_ω p_ω ≤ p_{'ω})");
    sheet.tail(P, outcome.result.tail.ln(), None)
}
