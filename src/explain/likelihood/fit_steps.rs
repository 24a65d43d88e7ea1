//! The worked steps of the best fit.

use crate::analysis::ChiSquareTest;
use crate::analysis::likelihood::{Fitted, RandomEffects};
use crate::explain::Steps;
use crate::explain::givens::Givens;
use crate::model::{Study, pick};
use crate::worksheet::{Cells, Expr, Function, Kind, Label, Ref, Sheet, sum};

const STATISTIC: Label = Label("association.statistic", "χ^2", "likelihood-ratio statistic");

pub(super) fn write(study: &Study, fitted: &Fitted) -> Steps {
    let (mut sheet, fit) = (Sheet::default(), &fitted.result);
    sheet.fit_to(study.variants.len());
    let write_givens = |cohort: &crate::model::Cohort| {
        sheet.section(
            &format!("cohorts[{}]", cohort.index),
            &format!("cohorts[{}].", cohort.index),
            &cohort.name,
            Some(cohort.index),
        );
        Givens::write(&mut sheet, cohort, true, false)
    };
    let givens: Vec<Givens> = study.cohorts.iter().map(write_givens).collect();
    sheet.section("fit", "", "The common effect", None);
    let is_meta_analysis =
        study.variants.len() == 1 && fitted.free.len() == 1 && fitted.density.overlap.is_none() && givens.len() <= 12;
    let answer = if is_meta_analysis {
        write_meta_analysis(&mut sheet, study, fitted, &givens)
    } else {
        write_least_squares(&mut sheet, fitted)
    };
    sheet.step(
        "logLikelihood",
        "The height of the peak",
        "The likelihood's own steps, taken at this β, arrive here.",
        "",
    );
    sheet.stated(Label("logLikelihood", "ℓ('*β)", "highest log likelihood"), fit.log_likelihood);
    Steps { sheet, answer }
}

fn write_tail(sheet: &mut Sheet, id: &str, statistic: Ref, test: &ChiSquareTest) -> Ref {
    let df = sheet.stated(Label(&format!("{id}.df"), "\"df\"", "degrees of freedom"), test.df as f64);
    sheet.tail(
        Label(&format!("{id}.p"), "p", "p-value"),
        test.tail.ln(),
        (test.df > 0).then(|| statistic.expr().tail(Function::ChiSquareUpper, vec![df.expr()])),
    )
}

fn begin_association(sheet: &mut Sheet, formula: &'static str) {
    sheet.step(
        "association",
        "Is there any effect?",
        "Twice the rise of the log likelihood from β = 0 to its peak follows χ² if there is none.",
        formula,
    );
}

fn begin_heterogeneity(sheet: &mut Sheet, formula: &'static str) {
    let why = "Twice the further rise when each cohort has a β of its own. A small p speaks against one common effect.";
    sheet.step("heterogeneity", "Do the cohorts agree?", why, formula);
}

fn write_meta_analysis(sheet: &mut Sheet, study: &Study, fitted: &Fitted, givens: &[Givens]) -> Ref {
    let fit = &fitted.result;
    let (b, se): (Vec<Ref>, Vec<Ref>) = givens.iter().map(|given| (given.estimates[0], given.se[0])).unzip();
    sheet.step("weights", "Weights", "A cohort counts in proportion to its precision.", "w_a = 1/s_a^2");
    let precisions: Vec<f64> = study.cohorts.iter().map(|cohort| cohort.se[0].powi(-2)).collect();
    let w = sheet.vector(Label("weights", "w", "weight"), &precisions, &|a| Expr::from(1.0) / se[a].squared());
    let over_cohorts = |term: &dyn Fn(usize) -> Expr| sum((0..b.len()).map(term));
    let total = sheet.derived(Label("totalWeight", "∑_a w_a", "total weight"), sum(w.exprs()));
    sheet.step(
        "beta",
        "The best β",
        "With one variant the likelihood peaks at the weighted mean: this is inverse-variance meta-analysis.",
        "'β = ÷{∑_a w_a b_a}{∑_a w_a} ; \"se\" = ÷1{√{∑_a w_a}}",
    );
    let beta = sheet.always(
        Label("beta[0]", "'β", "common effect"),
        fitted.density.beta[0],
        over_cohorts(&|a| w[a] * b[a]) / total,
    );
    let error = sheet.always(
        Label("se[0]", "\"se\"", "standard error"),
        fit.common.se[0].unwrap_or_default(),
        Expr::from(1.0) / total.root(),
    );
    begin_association(sheet, "χ^2 = ('β/\"se\")^2");
    let statistic = sheet.always(STATISTIC, fit.association.statistic, (beta / error).squared());
    write_tail(sheet, "association", statistic, &fit.association);

    let Some((test, random)) = fit.heterogeneity.as_ref().zip(fit.random_effects.as_ref()) else { return beta };
    begin_heterogeneity(sheet, "Q = ∑_a w_a (b_a - 'β)^2");
    let q = sheet.always(
        Label("heterogeneity.statistic", "Q", "Cochran's Q"),
        test.statistic,
        over_cohorts(&|a| w[a] * (b[a] - beta).squared()),
    );
    write_tail(sheet, "heterogeneity", q, test);
    write_random_effects(sheet, random, [q, total], &w, &b, &se);
    beta
}

fn write_random_effects(
    sheet: &mut Sheet,
    random: &RandomEffects,
    [q, total]: [Ref; 2],
    w: &Cells,
    b: &[Ref],
    se: &[Ref],
) {
    let why = "DerSimonian and Laird let the true effect vary between cohorts, with the variance τ² that explains the \
               excess of Q. That evens out the weights and widens the interval.";
    sheet.step(
        "randomEffects",
        "Random effects",
        why,
        "τ^2 = ÷{\"max\"(0, Q - \"df\")}{∑w_a - ∑w_a^2/∑w_a} ; v_a = ÷1{s_a^2+τ^2}",
    );
    let excess = || Expr::Call(Function::Max, vec![0.0.into(), q - (b.len() - 1) as f64]);
    let spread = total - sum(w.entries.iter().map(|w| w.squared())) / total;
    let tau = sheet.always(
        Label("randomEffects.tauSquared", "τ^2", "variance between cohorts"),
        random.tau_squared,
        excess() / spread,
    );
    sheet.put(
        Label("randomEffects.iSquared", "I^2", "share of the spread that is real"),
        Kind::Computed,
        random.i_squared,
        (random.i_squared > 0.0).then(|| excess() / q),
    );
    let weight = |a: usize| {
        sheet.derived(
            Label(&format!("randomEffects.weights[{a}]"), &format!("v_{{{}}}", a + 1), "random-effects weight"),
            Expr::from(1.0) / (se[a].squared() + tau),
        )
    };
    let v: Vec<Ref> = (0..b.len()).map(weight).collect();
    let all = || sum(v.iter().map(|v| v.expr()));
    let mean = sheet.always(
        Label("randomEffects.estimate", "'β_{\"RE\"}", "mean effect"),
        random.estimate,
        sum((0..b.len()).map(|a| v[a] * b[a])) / all(),
    );
    let error = sheet.always(
        Label("randomEffects.se", "\"se\"", "standard error of the mean effect"),
        random.se,
        Expr::from(1.0) / all().root(),
    );
    sheet.tail(
        Label("randomEffects.p", "p", "p-value"),
        random.tail.ln(),
        Some((mean / error).call(Function::NormalTwoSided)),
    );
}

fn write_least_squares(sheet: &mut Sheet, fitted: &Fitted) -> Ref {
    let (fit, free) = (&fitted.result, &fitted.free);
    sheet.fit_to(free.len());
    let why = "The log likelihood is a quadratic in β. J is its curvature and t its slope at zero, summed over the \
               cohorts; M takes β to the expected estimates, and Σ is their covariance.";
    sheet.step("information", "Information", why, "J = M^⊤Σ^{-1}M ; *t = M^⊤Σ^{-1}*b");
    let information = fitted
        .information
        .clone()
        .filter(|_| !free.is_empty())
        .map(|matrix| sheet.stated_matrix(Label("information", "J", "information"), matrix));
    let t = sheet.stated_vector(Label("slope", "t", "slope at zero"), &fitted.target);

    sheet.step(
        "beta",
        "The best β",
        "The peak is where the slope vanishes; the sharper it is, the smaller the standard errors.",
        "'*β = J^{-1}*t ; \"se\"_j = √{(J^{-1})_{jj}}",
    );
    let determined: Vec<usize> = free.iter().copied().filter(|&j| fit.common.beta[j].is_some()).collect();
    let is_whole = determined.len() == free.len();
    let pair = information.filter(|_| is_whole && free.len() == 2).map(|j| {
        (
            sheet.derived(
                Label("informationDeterminant", "|J|", "determinant of the information"),
                j.at(0, 0) * j.at(1, 1) - j.at(0, 1).squared(),
            ),
            j,
        )
    });
    let values = |all: &[Option<f64>]| pick(all, &determined).into_iter().flatten().collect::<Vec<f64>>();
    let solve = |i: usize| pair.as_ref().map(|(size, j)| (j.at(1 - i, 1 - i) * t[i] - j.at(0, 1) * t[1 - i]) / *size);
    let beta = sheet.list(
        Label("beta", "'β", "common effect"),
        Kind::Computed,
        &values(&fit.common.beta),
        &determined,
        &solve,
    );
    let error = |i: usize| pair.as_ref().map(|(size, j)| (j.at(1 - i, 1 - i) / *size).root());
    sheet.list(Label("se", "\"se\"", "standard error"), Kind::Computed, &values(&fit.common.se), &determined, &error);

    begin_association(sheet, "χ^2 = 2[ℓ('*β) - ℓ(0)] = *t^⊤'*β");
    sheet.is_worked &= is_whole;
    let statistic =
        sheet.worked(STATISTIC, fit.association.statistic, &|| sum((0..free.len()).map(|i| t[i] * beta[i])));
    let answer = write_tail(sheet, "association", statistic, &fit.association);
    if let Some(test) = &fit.heterogeneity {
        begin_heterogeneity(sheet, "Q = 2[ℓ('*β_1, …, '*β_A) - ℓ('*β)]");
        let q = sheet.stated(Label("heterogeneity.statistic", "Q", "heterogeneity statistic"), test.statistic);
        write_tail(sheet, "heterogeneity", q, test);
    }
    answer
}
