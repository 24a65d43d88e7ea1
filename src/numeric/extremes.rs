//! The chance that the most extreme of several dependent tests is as extreme as observed, by importance sampling.
//!
//! Seeds are fixed. Sampling stops at a standard error of ½%, so that 2% is four standard errors.

use libm::{exp, log};
use wide::f64x2;

use super::dense::{column, dot, outer_gram, product};
use super::distributions::chi_square_ln_upper;
use super::mixture::{self, Mixture};
use super::{Matrix, Random, bounded_ln_p, first_least, normal};

const STANDARD_ERROR: f64 = 0.005;
/// Rounds drawn before their spread is trusted, and at most.
const ROUNDS: (usize, usize) = (256, 100_000);
/// Gaussian vectors drawn with one matrix product.
const BATCH: usize = 32;
/// ω runs from 0 to 1 in this many steps.
const OMEGA_STEPS: u8 = 10;

/// The mean of independent, positive estimates, drawn until it is precise enough.
#[inline(never)]
fn precise_mean(fewest: usize, estimate: &mut dyn FnMut(usize) -> f64) -> f64 {
    let (mut count, mut sum, mut squares) = (0, 0.0, 0.0);
    while count < fewest.max(ROUNDS.0)
        || (count < ROUNDS.1 && squares / (sum * sum) - 1.0 / count as f64 > STANDARD_ERROR.powi(2))
    {
        let value = estimate(count);
        (count, sum, squares) = (count + 1, sum + value, squares + value * value);
    }
    sum / count as f64
}

/// ln P(max |zⱼ| ≥ `threshold`) for z = `factor`·N(0, I), whose rows have unit length. Within 2% at any depth.
///
/// Given that a chosen zⱼ is past the threshold, the mean of 1/(the number that are) turns Bonferroni's bound into
/// the chance itself (Owen, Maximov and Chertkov 2019).
///
/// ```
/// use sumstep::numeric::{Matrix, extremes, normal};
/// let ln_p = extremes::max_abs_ln_upper(&Matrix::identity(3, 3), 8.0);
/// assert!((ln_p - normal::ln_two_sided(8.0) - 3f64.ln()).abs() < 0.02);
/// ```
pub fn max_abs_ln_upper(factor: &Matrix, threshold: f64) -> f64 {
    let (size, rank) = factor.shape();
    let (ln_single, ln_one_sided) = (normal::ln_two_sided(threshold.max(0.0)), normal::ln_upper(threshold));
    // Near p = 1, and where ln p has no digits left for it, the correction is lost in the error.
    if size <= 1 || !(-1e13..=-0.005).contains(&ln_single) {
        return ln_single;
    }
    let correlation = outer_gram(factor);
    let mut random = Random::new(2019);
    // One Gaussian vector costs as much as `rank` conditionings, so it serves several: evenly spaced variants,
    // each with its own slice of the tail.
    let picks = size.min(16 + rank / 4);
    let (mut draws, mut slices) = (Matrix::default(), (0..picks).collect::<Vec<usize>>());
    // Every variant is picked many times before stopping, since one that stands alone can outweigh all the others.
    let share = precise_mean(32 * size / picks, &mut |round| {
        if round % BATCH == 0 {
            draws =
                product(factor, &Matrix::from_vec(rank, BATCH, (0..rank * BATCH).map(|_| random.normal()).collect()));
        }
        let (draw, start) = (column(&draws, round % BATCH), random.below(size));
        let mut sum = 0.0;
        for pick in 0..picks {
            let j = (pick * size + start) / picks;
            slices.swap(pick, pick + random.below(picks - pick));
            // The slices are thinnest just past the threshold, where few others are past it and the count matters most.
            let [near, far] = [0, 1].map(|side| ((slices[pick] + side) as f64 / picks as f64).powi(2));
            let value = normal::upper_quantile(ln_one_sided + log(1.0 - near - (far - near) * random.uniform()));
            let shift = if pick % 2 == 0 { value } else { -value } - draw[j];
            sum += (far - near) / count_beyond(draw, shift, column(&correlation, j), threshold).max(1.0);
        }
        sum
    });
    bounded_ln_p(ln_single + log(share * size as f64))
}

/// How many entries of `draw` + `shift`·`direction` are at least `threshold` in size.
#[inline(never)]
fn count_beyond(draw: &[f64], shift: f64, direction: &[f64], threshold: f64) -> f64 {
    let ((draw_pairs, draw_rest), (direction_pairs, direction_rest)) = (draw.as_chunks(), direction.as_chunks());
    let mut counts = f64x2::ZERO;
    for (&draw, &direction) in draw_pairs.iter().zip(direction_pairs) {
        counts +=
            (f64x2::from(draw) + f64x2::from(direction) * shift).abs().simd_ge(f64x2::splat(threshold)) & f64x2::ONE;
    }
    let last =
        draw_rest.iter().zip(direction_rest).any(|(draw, direction)| (draw + direction * shift).abs() >= threshold);
    counts.reduce_add() + f64::from(last)
}

/// metaUSAT (Ray and Boehnke 2018): the least p of ω·zᵀU⁻¹z + (1 − ω)·zᵀz over ω = 0, 0.1, …, 1.
#[derive(Clone)]
pub struct MetaUsat {
    /// The ω of least p; the first, on a tie.
    pub omega: f64,
    /// ln p for each ω.
    pub ln_p_each: Vec<f64>,
    /// The logarithm of the chance of so small a least p.
    pub ln_p: f64,
}

/// metaUSAT from U's positive eigenvalues and the coordinates of z on their eigenvectors. Within 2% at any depth.
///
/// `None` when there is no eigenvalue, or a statistic is past what a tail can be computed for.
///
/// ```
/// let test = sumstep::numeric::extremes::meta_usat(&[1.8, 0.2], &[0.0, 2.0]).unwrap();
/// assert_eq!(test.omega, 1.0);
/// assert!(test.ln_p > -10.0);
/// ```
pub fn meta_usat(eigenvalues: &[f64], coordinates: &[f64]) -> Option<MetaUsat> {
    eigenvalues.first()?;
    let whitened: Vec<f64> = coordinates.iter().zip(eigenvalues).map(|(z, lambda)| z * z / lambda).collect();
    let omega = |step: usize| step as f64 / f64::from(OMEGA_STEPS);
    let weights = |step: usize| eigenvalues.iter().map(|&lambda| blend(omega(step), lambda)).collect::<Vec<f64>>();
    let (mut ln_p_each, mut tests) = (Vec::new(), Vec::new());
    for weights in (0..=OMEGA_STEPS.into()).map(weights) {
        ln_p_each.push(mixture::ln_upper(&weights, dot(&weights, &whitened))?);
    }
    let (best, ln_least) = first_least(&ln_p_each)?;
    let mut ln_p = ln_least;
    if ln_least < -0.005 {
        for step in 0..ln_p_each.len() {
            tests.push(Blend::new(omega(step), &weights(step), ln_least)?);
        }
        ln_p = bounded_ln_p(ln_least + log(inflation(&tests, best, eigenvalues, ln_least)));
    }
    Some(MetaUsat { omega: omega(best), ln_p_each, ln_p })
}

fn blend(omega: f64, lambda: f64) -> f64 {
    omega + (1.0 - omega) * lambda
}

/// The test at one ω, and the exponential tilt of the whitened z towards where it rejects.
struct Blend {
    omega: f64,
    level: f64,
    tilt: f64,
    /// The tilted variances.
    variances: Vec<f64>,
    ln_normaliser: f64,
}

impl Blend {
    fn new(omega: f64, weights: &[f64], ln_p: f64) -> Option<Self> {
        let (level, mixture) = (mixture::quantile(weights, ln_p)?, Mixture::new(weights));
        let point = mixture.form().mean_at(0.5 * level / mixture.unit, 0.1).filter(|point| point.z > 0.0);
        let (tilt, ln_normaliser) = point.map_or((0.0, 0.0), |point| (point.z / mixture.unit, point.cumulant));
        let variances = weights.iter().map(|weight| 1.0 / (1.0 - tilt * weight)).collect();
        Some(Self { omega, level, tilt, variances, ln_normaliser })
    }
}

/// P(some test rejects) over the p that they all have.
///
/// The whitened z's squared length is χ² whatever its direction, so only directions are drawn, one from each tilt.
fn inflation(tests: &[Blend], best: usize, eigenvalues: &[f64], ln_least: f64) -> f64 {
    let (df, count) = (eigenvalues.len() as f64, tests.len() as f64);
    let mut random = Random::new(2018);
    let mut round = |_| {
        let mut total = 1.0;
        for source in tests {
            let (mut length, mut weighted) = (0.0, 0.0);
            for (variance, lambda) in source.variances.iter().zip(eigenvalues) {
                let square = variance * random.normal().powi(2);
                (length, weighted) = (length + square, weighted + square * lambda);
            }
            let weight = |test: &Blend| blend(test.omega, weighted / length);
            let needed = |test: &Blend| test.level / weight(test);
            let (own, least) = (needed(&tests[best]), tests.iter().map(needed).fold(f64::INFINITY, f64::min));
            if least < own {
                let ln_tail = chi_square_ln_upper(least, df);
                let ln_density = |test: &Blend| -test.ln_normaliser - 0.5 * df * log(1.0 - test.tilt * weight(test));
                let density: f64 = tests.iter().map(|test| exp(ln_density(test) - (ln_tail - ln_least))).sum();
                total += (1.0 - exp(chi_square_ln_upper(own, df) - ln_tail)).max(0.0) / density;
            }
        }
        total
    };
    precise_mean(0, &mut round).min(count)
}
