//! A quadratic form Q, known by its cumulant function K(z) = ln E exp(zQ/2), and the saddlepoints of its tails.

use std::f64::consts::TAU;

use libm::{exp, log};

use super::{Contour, Rule};
use crate::numeric::{bounded_ln_p, ln_complement};

/// Beyond this multiple of the largest weight, the saddlepoint cannot be told from the singularity.
const DEEPEST: f64 = 1e13;
/// A lower tail with a logarithm below this leaves p at 1.
const LN_NEGLIGIBLE: f64 = -45.0;

/// Q = `slope`·y² + Σ (√λᵢ·uᵢ + √wᵢ·y)², for independent standard normal y and uᵢ.
///
/// With G(z) = Σ wᵢ/(1 − λᵢz) and κ(z) = 1 − z(`slope` + G), K(z) = −½ Σ ln(1 − λᵢz) − ½ ln κ.
#[derive(Clone, Copy)]
pub(in crate::numeric) struct Form<'a> {
    /// The λᵢ, none above 1.
    pub variances: &'a [f64],
    /// The wᵢ.
    pub loads: &'a [f64],
    pub slope: f64,
    /// The first singularity of K on the positive axis.
    pub edge: f64,
    /// When only y² above some a counts, K has azG/2 − ln κ for −½ ln κ, and the integrand gains a factor.
    pub least_square: Option<f64>,
}

/// K and its derivatives at a real point.
#[derive(Clone, Copy)]
pub(in crate::numeric) struct Point {
    pub z: f64,
    pub cumulant: f64,
    pub mean: f64,
    pub variance: f64,
    pub kappa: f64,
}

impl Point {
    /// The second derivative of K(z) − zx − ln|z|, the logarithm of the tail's integrand.
    pub fn curvature(&self) -> f64 {
        self.variance + 1.0 / (self.z * self.z)
    }
}

/// How far a point is from the one sought: a value that grows with |z|, and its derivative. `None` when near enough.
type Miss<'a> = &'a dyn Fn(&Point) -> Option<(f64, f64)>;

impl Form<'_> {
    #[inline(never)]
    pub fn at(&self, z: f64) -> Point {
        let (mut ln_product, mut product, mut mean, mut variance) = (0.0, 1.0, 0.0, 0.0);
        // zG and its two derivatives.
        let (mut shift, mut shift_slope, mut shift_bend) = (0.0, 0.0, 0.0);
        for (&lambda, &load) in self.variances.iter().zip(self.loads) {
            let inverse = 1.0 / (1.0 - lambda * z);
            let (tilted, tilted_load) = (lambda * inverse, load * inverse);
            product *= inverse;
            if !(1e-100..1e100).contains(&product) {
                (ln_product, product) = (ln_product + log(product), 1.0);
            }
            mean += tilted;
            variance += tilted * tilted;
            shift += z * tilted_load;
            shift_slope += tilted_load * inverse;
            shift_bend += 2.0 * tilted_load * inverse * tilted;
        }
        let (square, power) = self.least_square.map_or((0.0, 0.5), |square| (square, 1.0));
        let kappa = 1.0 - z * self.slope - shift;
        let fall = (self.slope + shift_slope) / kappa;
        Point {
            z,
            cumulant: 0.5 * (ln_product + log(product) + square * shift) - power * log(kappa),
            mean: 0.5 * (mean + square * shift_slope) + power * fall,
            variance: 0.5 * (variance + square * shift_bend) + power * (fall * fall + shift_bend / kappa),
            kappa,
        }
    }

    /// Newton's method with a bracket, in a variable that stretches one side of the real axis over the whole line.
    #[inline(never)]
    fn search(&self, upper: bool, miss: Miss) -> Option<Point> {
        let (mut place, mut low, mut high) = (0.0, f64::NEG_INFINITY, f64::INFINITY);
        for _ in 0..100 {
            let z = if upper { self.edge / (1.0 + exp(-place)) } else { -self.edge * exp(place) };
            let point = self.at(z);
            let Some((value, derivative)) = miss(&point) else { return Some(point) };
            *(if value < 0.0 { &mut low } else { &mut high }) = place;
            let stretch = if upper { z * (1.0 - z / self.edge) } else { z };
            place -= (value / (derivative * stretch)).clamp(-4.0, 4.0);
            if !(low < place && place < high) {
                place = 0.5 * (low + high);
            }
        }
        None
    }

    /// The point where K′ is x, to within `tolerance` standard deviations.
    pub fn mean_at(&self, x: f64, tolerance: f64) -> Option<Point> {
        let sign = (x - self.at(0.0).mean).signum();
        self.search(sign > 0.0, &|&Point { mean, variance, .. }| {
            let near = (mean - x).abs() < tolerance * variance.sqrt();
            (!near).then(|| (sign * log(mean / x), sign * variance / mean))
        })
    }

    /// The saddlepoint of the smaller tail at Q = 2x. The inner `None` means that Q is all but surely above 2x.
    pub fn saddle(&self, x: f64) -> Option<Option<Point>> {
        if x * self.edge <= 1e-50 {
            return Some(None);
        }
        if x.is_nan() || 2.0 * x * self.edge > DEEPEST {
            return None;
        }
        let upper = x >= self.at(0.0).mean;
        let negligible = |point: &Point| !upper && point.cumulant - point.z * x < LN_NEGLIGIBLE;
        let point = self.search(upper, &|point| {
            let Point { z, mean, variance, .. } = *point;
            if (mean - x - 1.0 / z).abs() < 0.1 * point.curvature().sqrt() || negligible(point) {
                None
            } else if upper {
                Some((log(mean / (x + 1.0 / z)), variance / mean + 1.0 / (z * (z * x + 1.0))))
            } else {
                Some((log(x / (mean - 1.0 / z)), -point.curvature() / (mean - 1.0 / z)))
            }
        })?;
        Some(Some(point).filter(|point| !negligible(point)))
    }

    /// ln P(Q > q).
    #[inline(never)]
    pub fn ln_upper(&self, q: f64, rule: Rule) -> Option<f64> {
        let Some(point) = self.saddle(0.5 * q)? else { return Some(0.0) };
        let integral = Contour::new(self, point, rule, None).integrate(0.5 * q)?;
        let ln_tail = Some(integral.ln_scale + log(integral.value)).filter(|ln_tail| !ln_tail.is_nan())?;
        Some(bounded_ln_p(if point.z > 0.0 { ln_tail } else { ln_complement(ln_tail) }))
    }

    /// The q with ln P(Q > q) = `ln_p`, from a single contour.
    #[inline(never)]
    pub fn quantile(&self, ln_p: f64, rule: Rule) -> Option<f64> {
        // Nearer the median, an upper contour's first guess of x can be negative.
        let upper = ln_p < log(0.2);
        let target = if upper { ln_p } else { ln_complement(ln_p) };
        let rounding = -8.0 * f64::EPSILON * target;
        let point = self.search(upper, &|point| {
            let (z, curvature) = (point.z, point.curvature());
            let guess = point.cumulant - z * point.mean + 1.0 - 0.5 * log(TAU * curvature * z * z);
            // Far out, one step of z moves the guess by more than 0.05, and a contour serves a wider range of x.
            let near = (guess - target).abs() < 0.05 - 1e-3 * target;
            (!near).then(|| (log((1.0 - guess) / (1.0 - target)), z * curvature / (1.0 - guess)))
        })?;
        let mut contour = Contour::new(self, point, rule, None);
        let mut x = point.mean - 1.0 / point.z;
        for _ in 0..30 {
            let integral = contour.integrate(x)?;
            let miss = integral.ln_scale + log(integral.value) - target;
            x -= miss * integral.value / integral.derivative;
            if miss.abs() < rule.last_miss + rounding {
                return Some(2.0 * x);
            }
        }
        None
    }
}
