//! The regularised incomplete gamma and beta functions, in logarithms.
//!
//! Their leading factors are written as deviances from the mean (Loader 2000). Differences of log-gamma functions
//! would lose a digit for each digit of the degrees of freedom.

use libm::{lgamma, log};

use super::ln_complement;
use super::normal::LN_ROOT_TWO_PI;

/// Series and fractions take about 9√a terms at worst, so this serves any a below 10¹².
const MOST_TERMS: u32 = 10_000_000;

/// ln Γ(a) less Stirling's approximation to it.
#[inline(never)]
fn stirling_error(a: f64) -> f64 {
    if a < 20.0 {
        return lgamma(a) - (a - 0.5) * log(a) + a - LN_ROOT_TWO_PI;
    }
    let r = 1.0 / (a * a);
    (1.0 / 12.0 - r * (1.0 / 360.0 - r * (1.0 / 1260.0 - r * (1.0 / 1680.0 - r / 1188.0)))) / a
}

/// a·ln(a/x) + x − a, given `excess` = a − x free of cancellation.
#[inline(never)]
fn deviance(a: f64, x: f64, excess: f64) -> f64 {
    let ratio = excess / (a + x);
    if ratio.abs() > 0.2 {
        return a * (log(a) - log(x)) - excess;
    }
    let squared = ratio * ratio;
    let series = (1..14).rev().fold(0.0, |rest, k| squared * (1.0 / f64::from(2 * k + 1) + rest));
    ratio * (excess + 2.0 * a * series)
}

/// b₀ + a₁/(b₁ + a₂/(b₂ + …)) by Lentz's method, where `term(k)` is (aₖ, bₖ).
#[inline(never)]
fn continued_fraction(first: f64, term: &dyn Fn(f64) -> (f64, f64)) -> f64 {
    let (mut value, mut numerator_ratio, mut denominator_ratio) = (first, first, 0.0);
    for k in 1..MOST_TERMS {
        let (a, b) = term(f64::from(k));
        numerator_ratio = b + a / numerator_ratio;
        denominator_ratio = 1.0 / (b + a * denominator_ratio);
        let change = numerator_ratio * denominator_ratio;
        value *= change;
        if (change - 1.0).abs() <= f64::EPSILON || change.is_nan() {
            break;
        }
    }
    value
}

/// ln(xᵃe⁻ˣ/Γ(a)).
pub(super) fn ln_gamma_factor(a: f64, x: f64) -> f64 {
    0.5 * log(a) - LN_ROOT_TWO_PI - stirling_error(a) - deviance(a, x, a - x)
}

/// ln(Γ(a, x)/Γ(a)), for positive, finite a and x.
pub(super) fn ln_upper_gamma(a: f64, x: f64) -> f64 {
    let ln_factor = ln_gamma_factor(a, x);
    if x >= a + 1.0 {
        return ln_factor - log(continued_fraction(x - a + 1.0, &|k| (k * (a - k), x - a + 1.0 + 2.0 * k)));
    }
    let (mut term, mut sum) = (1.0, 1.0);
    for k in 1..MOST_TERMS {
        term *= x / (a + f64::from(k));
        sum += term;
        if term < 0.25 * f64::EPSILON * sum {
            break;
        }
    }
    ln_complement(ln_factor + log(sum / a))
}

/// A point of the Beta(a, b) distribution, with the differences that would cancel if formed from x.
#[derive(Clone, Copy)]
pub(super) struct BetaPoint {
    pub a: f64,
    pub b: f64,
    pub x: f64,
    /// 1 − x.
    pub y: f64,
    /// a − (a + b)x, positive below the mean.
    pub excess: f64,
}

impl BetaPoint {
    /// ln(xᵃyᵇ/B(a, b)).
    #[inline(never)]
    pub fn ln_factor(self) -> f64 {
        let Self { a, b, x, y, excess } = self;
        let total = a + b;
        0.5 * log(a / total * b) - LN_ROOT_TWO_PI + stirling_error(total)
            - (stirling_error(a) + stirling_error(b))
            - (deviance(a, total * x, excess) + deviance(b, total * y, -excess))
    }

    /// ln Iₓ(a, b), by the continued fraction of DiDonato and Morris (1992).
    pub fn ln_lower(self) -> f64 {
        let Self { a, b, x, y, excess } = self;
        if excess < 0.0 {
            return ln_complement(Self { a: b, b: a, x: y, y: x, excess: -excess }.ln_lower());
        }
        let term = |k: f64| {
            let width = a + 2.0 * k - 1.0;
            let shared = k * (b - k) * x / width;
            (
                (a + k - 1.0) / width * (a + b + k - 1.0) * x * shared,
                k + shared + (a + k) / (width + 2.0) * (excess + 1.0 + k * (1.0 + y)),
            )
        };
        self.ln_factor() - log(continued_fraction(a / (a + 1.0) * (excess + 1.0), &term))
    }
}
