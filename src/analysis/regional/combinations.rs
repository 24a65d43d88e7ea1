//! The tests that combine p-values, or pay for the largest of several statistics.

use super::outcome::{Attempt, Failure, Outcome, TestResult};
use super::region::{Region, Scores};
use super::regression::{leading_count, too_extreme};
use crate::model::{Error, Inverse, pick};
use crate::numeric::{self, Matrix, cauchy, dense, extremes, normal};

/// A p of 1 is minus infinity on the Cauchy scale, and would erase every other.
const CAUCHY_CAP: f64 = 0.99;

pub(super) fn cauchy_of(ln_ps: &[f64], weights: &[f64]) -> Outcome {
    let ln_ps: Vec<f64> = ln_ps.iter().map(|ln_p| ln_p.min(libm::log(CAUCHY_CAP))).collect();
    let found = cauchy::combine(&ln_ps, weights);
    let result = TestResult { statistic: Some(found.statistic), ..TestResult::default() };
    Outcome { ln_ps, levels: weights.to_vec(), scores: found.statistic_terms, ..Outcome::new(found.ln_p, result) }
}

pub(super) fn acat(region: &Region) -> Attempt {
    let scores = region.scores()?;
    Ok(cauchy_of(&scores.z().into_iter().map(normal::ln_two_sided).collect::<Vec<_>>(), &scores.variances()))
}

/// The chance that the largest of these standardized scores is as large as it is.
fn largest_of(scores: &Scores) -> Outcome {
    let Scores { values, covariance } = scores.standardized();
    let largest = dense::largest_magnitude(&values);
    let ln_p = extremes::max_abs_ln_upper(&Inverse::new(&covariance, 0.0).root(), largest);
    Outcome { scores: values, ..Outcome::new(ln_p, TestResult { statistic: Some(largest), ..TestResult::default() }) }
}

pub(super) fn min_p(region: &Region) -> Attempt {
    Ok(largest_of(region.scores()?))
}

pub(super) fn simple_m(region: &Region) -> Attempt {
    let Scores { values, covariance } = region.scores()?.standardized();
    let spectrum = numeric::eigenvalues(std::sync::Arc::unwrap_or_clone(covariance));
    let (tests, least) =
        (leading_count(&spectrum, 0.995, false), normal::ln_two_sided(dense::largest_magnitude(&values)));
    // 1 − (1 − p)^M is Mp long before p underflows.
    let ln_p = if least < -100.0 {
        least + libm::log(tests as f64)
    } else {
        libm::log(-libm::expm1(tests as f64 * libm::log1p(-libm::exp(least))))
    };
    let result = TestResult { effective_tests: Some(tests), ..TestResult::default() };
    Ok(Outcome { scores: values, spectrum, ln_ps: vec![least], ..Outcome::new(ln_p, result) })
}

pub(super) fn variable_threshold(region: &Region) -> Attempt {
    let Some(minor) = &region.weighting.minor_frequencies else {
        let error =
            Error::new(region.study.field(), "VT needs every variant's frequency. Give the cohorts' frequencies.");
        return Err(Failure::Unsupported(error));
    };
    let mut cuts = pick(minor, &dense::ascending_order(minor));
    cuts.dedup();
    let transform = Matrix::from_vec(
        minor.len(),
        cuts.len(),
        cuts.iter().flat_map(|cut| minor.iter().map(move |f| f64::from(f <= cut))).collect(),
    );
    let mut outcome = largest_of(&region.scores()?.transformed(&transform));
    let best = outcome.scores.iter().position(|z| Some(z.abs()) == outcome.result.statistic);
    outcome.result.threshold = best.map(|best| cuts[best]);
    Ok(Outcome { levels: cuts, transform: Some(transform), ..outcome })
}

pub(super) fn meta_usat(region: &Region) -> Attempt {
    let cohort = &region.study.cohorts[0];
    let inverse = cohort.spectral_inverse()?;
    let Inverse::Spectral { values, kept, .. } = inverse else { unreachable!("the inverse is spectral") };
    let coordinates = dense::apply_transposed(kept, &pick(&cohort.estimates, &cohort.factor()?.kept));
    let found = extremes::meta_usat(&values[..coordinates.len()], &coordinates).ok_or_else(|| too_extreme(region))?;
    let result = TestResult { omega: Some(found.omega), ..TestResult::default() };
    Ok(Outcome { ln_ps: found.ln_p_each, ..Outcome::new(found.ln_p, result) })
}
