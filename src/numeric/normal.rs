//! The standard normal distribution, with tails in logarithms.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

use libm::{erf, erfc, exp, log, log1p};

use super::{bounded_ln_p, ln_complement};

/// ln √(2π).
pub(super) const LN_ROOT_TWO_PI: f64 = 0.918_938_533_204_672_8;
/// From here on the asymptotic series is exact to rounding, and `erfc` is about to underflow.
const FAR: f64 = 30.0;

/// The density φ(z).
pub fn density(z: f64) -> f64 {
    exp(-0.5 * z * z - LN_ROOT_TWO_PI)
}

/// ln P(Z > z).
#[inline(never)]
pub fn ln_upper(z: f64) -> f64 {
    bounded_ln_p(if z < 0.0 {
        log1p(-0.5 * erfc(-z * FRAC_1_SQRT_2))
    } else if z < FAR {
        log(0.5 * erfc(z * FRAC_1_SQRT_2))
    } else {
        -0.5 * z * z - LN_ROOT_TWO_PI + log(far_mills_ratio(z))
    })
}

/// ln P(|Z| > |z|).
pub fn ln_two_sided(z: f64) -> f64 {
    bounded_ln_p(if z.abs() < 0.5 { log1p(-erf(z.abs() * FRAC_1_SQRT_2)) } else { LN_2 + ln_upper(z.abs()) })
}

/// P(Z > z)/φ(z), for z ≥ `FAR`.
fn far_mills_ratio(z: f64) -> f64 {
    (1..8).rev().fold(1.0, |rest, k| 1.0 - f64::from(2 * k - 1) / (z * z) * rest) / z
}

/// The z with ln P(Z > z) = `ln_p`; infinite when p is 0 or 1.
#[inline(never)]
pub fn upper_quantile(ln_p: f64) -> f64 {
    if ln_p > -LN_2 {
        return -upper_quantile(ln_complement(ln_p.min(0.0)).min(-LN_2));
    }
    if ln_p == -LN_2 {
        return 0.0;
    }
    let bound = (-ln_p).sqrt() / FRAC_1_SQRT_2;
    if bound > 1e10 {
        return bound;
    }
    // Abramowitz and Stegun 26.2.22 is within 0.003; Newton's method does the rest.
    let mut z = bound - (2.30753 + 0.27061 * bound) / (1.0 + bound * (0.99229 + 0.04481 * bound));
    for _ in 0..8 {
        let ln_tail = ln_upper(z);
        let step = (ln_tail - ln_p) * if z < FAR { exp(ln_tail) / density(z) } else { far_mills_ratio(z) };
        z += step;
        if step.abs() <= 1e-9 * z {
            break;
        }
    }
    z
}
