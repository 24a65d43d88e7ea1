//! The one model behind the six tests: the scores regressed on the columns of C, with fixed or random effects.

use super::basis::Basis;
use super::outcome::{Attempt, Failure, Mixture, Outcome, TestResult};
use super::region::Region;
use super::{Effects, RegionalInput, Test};
use crate::analysis::PValue;
use crate::analysis::normal_equations::Solution;
use crate::model::{Error, Result, limits, prose};
use crate::numeric::{self, Matrix, dense, distributions, mixture, skat_o};
use std::sync::Arc;

const USUAL_RHOS: [f64; 8] = [0.0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5, 1.0];

/// C. Its two special forms are never written out, since they need no multiplying.
pub(super) enum Transform {
    Identity,
    /// The leading eigenvectors of A that reach this share of its trace.
    Components(f64),
    Columns(Matrix),
}

/// The C and the kind of effects that make `test`, where it is such a regression.
pub(super) fn model_of(
    test: Test,
    region: &Region,
    input: &RegionalInput,
    all: usize,
) -> std::result::Result<Option<(Transform, Effects)>, Failure> {
    let count = region.study.variants.len();
    Ok(Some(match test {
        Test::Burden => (Transform::Columns(Matrix::from_vec(count, 1, vec![1.0; count])), Effects::Random),
        Test::Skat => (Transform::Identity, Effects::Random),
        Test::Mlr => (Transform::Identity, Effects::Fixed),
        Test::Pca => (Transform::Components(pca_share(input)?), Effects::Fixed),
        Test::Flm => (smooth_transform(region, input)?, Effects::Fixed),
        Test::Custom => custom_model(region, input, all)?,
        _ => return Ok(None),
    }))
}

pub(crate) fn pca_share(input: &RegionalInput) -> Result<f64> {
    let share = input.pca.as_ref().and_then(|pca| pca.variance).unwrap_or(0.85);
    let message = || {
        format!(
            "PCA's share of the variance is {}. Give one above 0 and at most 1, such as 0.85.",
            prose::number(share)
        )
    };
    if share > 0.0 && share <= 1.0 { Ok(share) } else { Err(Error::new("pca.variance", message())) }
}

fn smooth_transform(region: &Region, input: &RegionalInput) -> std::result::Result<Transform, Failure> {
    let basis = Basis::new(input.flm.as_ref())?;
    let Some(positions) = &region.weighting.positions else {
        let cohorts = &region.study.cohorts;
        let lacking = cohorts.iter().find(|cohort| cohort.positions.is_none()).unwrap_or(&cohorts[0]);
        return Err(Failure::Unsupported(lacking.refuse("positions", "FLM needs the variants' positions. Add them.")));
    };
    Ok(if positions.len() <= basis.size { Transform::Identity } else { Transform::Columns(basis.at(positions)) })
}

fn custom_model(region: &Region, input: &RegionalInput, all: usize) -> Result<(Transform, Effects)> {
    let custom = input.custom.as_ref().ok_or_else(|| {
        Error::new("custom", "The custom test needs its C. Give custom.transform, with a row for each variant.")
    })?;
    let given = custom.transform.read(Some(all)).map_err(|error| error.within("custom.transform").about("C"))?.values;
    if given.nrows() != all || !(1..=limits::VARIANTS).contains(&given.ncols()) {
        let (rows, columns) = (prose::count(given.nrows(), "row"), prose::count(given.ncols(), "column"));
        let message = format!(
            "C has {rows} and {columns}. Give a row for each of the {all} variants, and 1 to {} columns.",
            limits::VARIANTS
        );
        return Err(Error::new("custom.transform", message));
    }
    let transform = dense::submatrix(&given, &region.weighting.used, &Vec::from_iter(0..given.ncols()));
    if transform.iter().all(|&entry| entry == 0.0) {
        return Err(Error::new(
            "custom.transform",
            "C is zero at every variant that is used. Give it an entry that is not.",
        ));
    }
    Ok((Transform::Columns(transform), custom.effects.unwrap_or(Effects::Fixed)))
}

/// Q = |Cᵀs|², a mixture of χ² whose weights are the eigenvalues of CᵀAC.
pub(super) fn random_effects(region: &Region, transform: Transform) -> Attempt {
    let (scores, eigenvalues, transform) = match transform {
        Transform::Columns(columns) => {
            let scores = region.scores()?.transformed(&columns);
            (scores.values, numeric::eigenvalues(Arc::unwrap_or_clone(scores.covariance)), Some(columns))
        }
        _ => (region.scores()?.values.clone(), region.reduction()?.eigenvalues(), None),
    };
    let eigenvalues: Vec<f64> = eigenvalues.into_iter().map(|value| value.max(0.0)).collect();
    let statistic = dense::dot(&scores, &scores);
    let ln_p = if eigenvalues[0] > 0.0 {
        mixture::ln_upper(&eigenvalues, statistic).ok_or_else(|| too_extreme(region))?
    } else {
        0.0
    };
    let result = TestResult { statistic: Some(statistic), eigenvalues: Some(eigenvalues), ..TestResult::default() };
    Ok(Outcome { transform, scores, ..Outcome::new(ln_p, result) })
}

pub(super) fn too_extreme(region: &Region) -> Error {
    Error::new(
        region.study.field(),
        "The statistic is too far in the tail to evaluate. Check the standard errors and their units.",
    )
}

/// χ² = sᵀC (CᵀAC)⁻ Cᵀs, on the rank of CᵀAC.
pub(super) fn fixed_effects(region: &Region, transform: Transform) -> Attempt {
    let mut outcome = Outcome::default();
    let (chi_square, rank) = match (transform, &region.study.cohorts[..]) {
        (Transform::Components(share), _) => {
            let (eigenvalues, mut coordinates) = region.reduction()?.project(&region.scores()?.values);
            coordinates.truncate(leading_count(&eigenvalues, share, true));
            outcome.coefficients = coordinates.iter().zip(&eigenvalues).map(|(x, value)| x / value).collect();
            (outcome.scores, outcome.spectrum) = (coordinates, eigenvalues);
            (dense::dot(&outcome.scores, &outcome.coefficients), outcome.scores.len())
        }
        // The weights cancel, which leaves zᵀR⁻¹z and the factor that the cohort already has.
        (Transform::Identity, [only]) => {
            let ((z, factors), factor) = (region.terms(0), only.factor()?);
            outcome.coefficients = vec![0.0; z.len()];
            for (&j, solved) in factor.kept.iter().zip(factor.inverse.solve(&crate::model::pick(&z, &factor.kept))) {
                outcome.coefficients[j] = solved / factors[j];
            }
            outcome.scores = z.iter().zip(&factors).map(|(z, by)| z * by).collect();
            let whitened = factor.whiten(&z);
            (dense::dot(&whitened, &whitened), whitened.len())
        }
        (transform, _) => {
            let all = region.projected_scores()?;
            let scores = if let Transform::Columns(columns) = transform {
                all.transformed(outcome.transform.insert(columns))
            } else {
                all.clone()
            };
            let solution = Solution::new(Arc::unwrap_or_clone(scores.covariance), &scores.values, false);
            (outcome.scores, outcome.coefficients) = (scores.values, solution.coefficients);
            (solution.explained, solution.rank)
        }
    };
    Ok(Outcome { result: fixed_tail(region, chi_square, rank)?, ..outcome })
}

/// The fewest of the descending eigenvalues that reach `share` of their sum.
pub(super) fn leading_count(eigenvalues: &[f64], share: f64, with_ties: bool) -> usize {
    let real = &eigenvalues[..eigenvalues.iter().take_while(|&&value| value > 1e-10 * eigenvalues[0]).count()];
    let (needed, mut reached) = ((share - 1e-12) * real.iter().sum::<f64>(), 0.0);
    let is_enough = |value: &f64| {
        reached += value;
        reached >= needed
    };
    let Some(last) = real.iter().position(is_enough) else { return real.len() };
    if with_ties { real.iter().take_while(|&&value| value >= real[last] * (1.0 - 1e-9)).count() } else { last + 1 }
}

/// F where the scores come from one sample of known size, and else χ².
fn fixed_tail(region: &Region, chi_square: f64, rank: usize) -> std::result::Result<TestResult, Failure> {
    let (k, cohort) = (rank as f64, &region.study.cohorts[0]);
    let result = TestResult {
        statistic: Some(chi_square),
        chi_square: Some(chi_square),
        df: Some(rank),
        ..TestResult::default()
    };
    if rank == 0 {
        return Ok(TestResult { tail: PValue::from_ln(0.0), ..result });
    }
    let Some(n) = region.sample_size() else {
        return Ok(TestResult { tail: PValue::from_ln(distributions::chi_square_ln_upper(chi_square, k)), ..result });
    };
    if k >= n - 1.0 {
        return Err(Failure::Unsupported(cohort.too_few_people(rank, n)));
    }
    let r_squared = cohort.r_squared(chi_square, n)?;
    let statistic = r_squared / k * (n - 1.0 - k) / (1.0 - r_squared);
    let tail = PValue::from_ln(distributions::f_ln_upper(statistic, k, n - 1.0 - k));
    Ok(TestResult { tail, statistic: Some(statistic), r_squared: Some(r_squared), ..result })
}

/// Random effects that correlate by ρ, which runs from SKAT's C to the burden's; the best ρ is paid for exactly.
pub(super) fn best_mixture(region: &Region, input: &RegionalInput) -> Attempt {
    let given = input.skat_o.as_ref().and_then(|options| options.rho.as_ref());
    let rhos = given
        .map_or(Ok(USUAL_RHOS.to_vec()), |rhos| rhos.read())
        .map_err(|error| error.within("skatO.rho").about("SKAT-O's ρ"))?;
    if !(1..=200).contains(&rhos.len()) || !rhos.iter().all(|rho| (0.0..=1.0).contains(rho)) {
        return Err(Error::new("skatO.rho", "SKAT-O needs 1 to 200 values of ρ, each from 0 to 1.").into());
    }
    let mut rhos = crate::model::pick(&rhos, &dense::ascending_order(&rhos));
    rhos.dedup();
    let found =
        skat_o::exact(region.reduction()?, &region.scores()?.values, &rhos).ok_or_else(|| too_extreme(region))?;
    let mixture =
        |i: usize| Mixture { rho: rhos[i], statistic: found.statistics[i], tail: PValue::from_ln(found.ln_p_each[i]) };
    let grid = Some((0..rhos.len()).map(mixture).collect());
    let result = TestResult {
        rho: Some(rhos[found.best]),
        statistic: Some(found.statistics[found.best]),
        grid,
        ..TestResult::default()
    };
    Ok(Outcome::new(found.ln_p, result))
}
