//! The χ², F, t and Beta distributions, with tails in logarithms. Degrees of freedom need not be whole.

use std::f64::consts::LN_2;

use libm::{exp, log};

use super::incomplete::{BetaPoint, ln_gamma_factor, ln_upper_gamma};
use super::{bounded_ln_p, ln_complement, normal};

/// Past this, F's tail is a pure power, and its argument is about to overflow.
const POWER_LAW: f64 = 1e100;

/// ln P(χ² > x). With no degrees of freedom there is nothing to test, and p is 1.
#[inline(never)]
pub fn chi_square_ln_upper(x: f64, df: f64) -> f64 {
    if x > 0.0 && df > 0.0 { bounded_ln_p(ln_upper_gamma(0.5 * df, 0.5 * x.min(f64::MAX))) } else { 0.0 }
}

/// ln P(F > f).
#[inline(never)]
pub fn f_ln_upper(f: f64, df1: f64, df2: f64) -> f64 {
    if df2 == f64::INFINITY {
        chi_square_ln_upper(f * df1, df1)
    } else if f > POWER_LAW * POWER_LAW {
        bounded_ln_p(f_ln_upper(POWER_LAW * POWER_LAW, df1, df2) - 0.5 * df2 * log(f / (POWER_LAW * POWER_LAW)))
    } else if f > 0.0 && df1 > 0.0 && df2 > 0.0 {
        bounded_ln_p(f_as_beta(f, df1, df2).ln_lower())
    } else {
        0.0
    }
}

/// ln P(|T| > |t|).
pub fn t_ln_two_sided(t: f64, df: f64) -> f64 {
    if df == f64::INFINITY {
        normal::ln_two_sided(t)
    } else if t.abs() > POWER_LAW {
        bounded_ln_p(f_ln_upper(POWER_LAW * POWER_LAW, 1.0, df) - df * log(t.abs() / POWER_LAW))
    } else {
        f_ln_upper(t * t, 1.0, df)
    }
}

fn f_as_beta(f: f64, df1: f64, df2: f64) -> BetaPoint {
    let total = df2 + df1 * f;
    let x = df2 / total;
    BetaPoint { a: 0.5 * df2, b: 0.5 * df1, x, y: df1 * f / total, excess: 0.5 * df1 * x * (f - 1.0) }
}

/// The x with ln P(χ² > x) = `ln_upper_p`.
pub fn chi_square_quantile(ln_upper_p: f64, df: f64) -> f64 {
    invert_tail(&|x| chi_square_ln_upper(x, df), ln_upper_p, df - ln_upper_p)
}

/// The t with ln P(T > t) = `ln_upper_p`: one-sided, so negative for p above ½.
pub fn t_quantile(ln_upper_p: f64, df: f64) -> f64 {
    let (sign, ln_tail) = if ln_upper_p > -LN_2 { (-1.0, ln_complement(ln_upper_p)) } else { (1.0, ln_upper_p) };
    sign * invert_tail(&|t| t_ln_two_sided(t, df), ln_tail + LN_2, normal::upper_quantile(ln_tail))
}

/// The positive x at which a falling `ln_tail` equals `ln_p`, or about the largest number if there is none.
///
/// ln(−ln p) is nearly straight in ln x, which suits the secant method; bisection guards it.
#[inline(never)]
pub(super) fn invert_tail(ln_tail: &dyn Fn(f64) -> f64, ln_p: f64, guess: f64) -> f64 {
    const SECANT_STEPS: u32 = 20;
    if ln_p >= 0.0 {
        return 0.0;
    }
    let (mut low, mut high) = (f64::MIN_POSITIVE, f64::MAX);
    let (mut x, mut previous) = (guess.clamp(low, high), None);
    for step in 0..SECANT_STEPS + 64 {
        let miss = log(ln_tail(x) / ln_p);
        *(if miss < 0.0 { &mut low } else { &mut high }) = x;
        if miss.abs() <= 4.0 * f64::EPSILON || high - low <= 2.0 * f64::EPSILON * high {
            break;
        }
        let slope = previous.map_or(1.0, |(last_x, last_miss)| (miss - last_miss) / log(x / last_x));
        let next = x * exp(-miss / slope);
        if next == x && slope.is_finite() {
            break;
        }
        previous = Some((x, miss));
        x = if step < SECANT_STEPS && low < next && next < high { next } else { low.sqrt() * high.sqrt() };
    }
    x
}

/// The density, at 0, of a distribution that starts as `coefficient`·x^(`shape` − 1).
fn density_at_zero(shape: f64, coefficient: f64) -> f64 {
    if shape == 1.0 {
        coefficient
    } else if shape < 1.0 {
        f64::INFINITY
    } else {
        0.0
    }
}

/// The density of Beta(a, b); infinite at an end whose shape is below 1.
pub fn beta_density(x: f64, a: f64, b: f64) -> f64 {
    let y = 1.0 - x;
    if x == 0.0 {
        density_at_zero(a, b)
    } else if y == 0.0 {
        density_at_zero(b, a)
    } else if x > 0.0 && y > 0.0 {
        exp(BetaPoint { a, b, x, y, excess: a * y - b * x }.ln_factor() - log(x * y))
    } else {
        0.0
    }
}

/// The density of χ²; infinite at 0 for `df` below 2.
pub fn chi_square_density(x: f64, df: f64) -> f64 {
    if x == 0.0 {
        density_at_zero(0.5 * df, 0.5)
    } else if x > 0.0 && x.is_finite() {
        exp(ln_gamma_factor(0.5 * df, 0.5 * x) - log(x))
    } else {
        0.0
    }
}

/// The density of F; infinite at 0 for `df1` below 2.
pub fn f_density(f: f64, df1: f64, df2: f64) -> f64 {
    if f == 0.0 {
        density_at_zero(0.5 * df1, 1.0)
    } else if f > 0.0 && (f * df1).is_finite() {
        exp(f_as_beta(f, df1, df2).ln_factor() - log(f))
    } else {
        0.0
    }
}
