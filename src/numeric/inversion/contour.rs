//! The trapezoid rule on the hyperbola z = c + β(sin(0.4 + it) − sin 0.4), through a real point c.

use std::f64::consts::PI;

use libm::{exp, log};
use wide::f64x2;

use super::complex::Complex;
use super::form::{Form, Point};
use crate::numeric::dense::twice;

/// The sine and cosine of 0.4, the lean of the asymptotes. Many equal weights allow π/4 at most.
const LEAN: (f64, f64) = (0.389_418_342_308_650_5, 0.921_060_994_002_885_1);
const MOST_PAIRS: usize = 200;
/// Factors multiplied before their product's size is checked.
const RUN: usize = 16;

/// How finely to integrate.
#[derive(Clone, Copy)]
pub(in crate::numeric) struct Rule {
    step: f64,
    /// The share of the first term at which the sum stops.
    cutoff: f64,
    /// The error in ln p from which one more Newton step is enough for a quantile.
    pub(super) last_miss: f64,
}

impl Rule {
    /// A relative error of 10⁻¹⁰.
    pub const FINE: Self = Self { step: 0.09, cutoff: 1e-13, last_miss: 1e-6 };
    /// A relative error of 10⁻⁶, with a third of the work.
    pub const COARSE: Self = Self { step: 0.15, cutoff: 1e-7, last_miss: 1e-3 };
}

/// Of z and κ(z), two terms whose sum stands for 1/κ in the integrand.
pub(in crate::numeric) type Factor<'a> = &'a dyn Fn(Complex, Complex) -> [Complex; 2];

/// The part of two terms that does not depend on x: a term is `weight`·exp(`exponent` − x·`offset`).
struct NodePair {
    offset: Complex,
    exponent: Complex,
    weight: Complex,
    /// About |`weight`|², but free of its chance cancellations.
    squared_bound: f64x2,
}

/// An integral and its derivative in x, both in units of exp(`ln_scale`).
pub(in crate::numeric) struct Integral {
    pub ln_scale: f64,
    pub value: f64,
    pub derivative: f64,
}

/// (1/2πi) ∫ exp(K(z) − zx)·sign(c)/z dz, which is P(Q > 2x) for c > 0 and P(Q < 2x) for c < 0.
pub(in crate::numeric) struct Contour<'a> {
    form: &'a Form<'a>,
    point: Point,
    rule: Rule,
    factor: Option<Factor<'a>>,
    /// λ/(1 − λc) and w/(1 − λc)².
    tilted: Vec<[f64; 2]>,
    width: f64,
    /// exp(t) at the next two nodes, and its ratio from one node to the next.
    growth: (f64x2, f64),
    nodes: Vec<NodePair>,
}

impl<'a> Contour<'a> {
    #[inline(never)]
    pub fn new(form: &'a Form, point: Point, rule: Rule, factor: Option<Factor<'a>>) -> Self {
        let tilt = |(lambda, load): (&f64, &f64)| {
            let inverse = 1.0 / (1.0 - lambda * point.z);
            [lambda * inverse, load * inverse * inverse]
        };
        let tilted = form.variances.iter().zip(form.loads).map(tilt).collect();
        let clearance = if point.z > 0.0 { point.z.min(form.edge - point.z) } else { -point.z };
        let width = (1.8 * clearance).min(5.0 / point.curvature().sqrt());
        let ratio = exp(rule.step);
        let growth = (f64x2::from([1.0, ratio]), ratio);
        Self { form, point, rule, factor, tilted, width, growth, nodes: Vec::with_capacity(32) }
    }

    /// Nodes are kept, so another x costs little.
    #[inline(never)]
    pub fn integrate(&mut self, x: f64) -> Option<Integral> {
        let centre = self.point.z;
        let (mut value, mut derivative, mut halving) = (f64x2::ZERO, f64x2::ZERO, f64x2::from([0.5, 1.0]));
        for k in 0..MOST_PAIRS {
            if k == self.nodes.len() {
                self.add_nodes();
            }
            let node = &self.nodes[k];
            let wave = (node.exponent + node.offset * -x).exponential();
            let term = wave * node.weight;
            value += term.re * halving;
            derivative -= (term * (node.offset + centre)).re * halving;
            halving = f64x2::ONE;
            let [_, last] = (wave.squared_size() * node.squared_bound).to_array();
            if last < self.rule.cutoff.powi(2) * self.nodes[0].squared_bound.to_array()[0] {
                let unit = self.rule.step * self.width / (PI * centre.abs());
                let ln_scale = self.point.cumulant - centre * x;
                return Some(Integral {
                    ln_scale,
                    value: unit * value.reduce_add(),
                    derivative: unit * derivative.reduce_add(),
                });
            }
        }
        None
    }

    #[inline(never)]
    fn add_nodes(&mut self) {
        let (Point { z: centre, kappa: central_kappa, .. }, (growth, ratio)) = (self.point, self.growth);
        self.growth.0 *= f64x2::splat(ratio * ratio);
        let (cosh, sinh) = ((growth + 1.0 / growth) * 0.5, (growth - 1.0 / growth) * 0.5);
        let offset = Complex { re: (cosh - 1.0) * LEAN.0, im: sinh * LEAN.1 } * self.width;
        let speed = Complex { re: cosh * LEAN.1, im: sinh * -LEAN.0 };
        let Sums { root, ln_size, load } = Sums::over(&self.tilted, offset);
        let kappa = offset * (load + self.form.slope) * -1.0 + central_kappa;
        let mut exponent = offset * load * (0.5 * self.form.least_square.unwrap_or(0.0));
        exponent.re -= ln_size * 0.5;
        let common = speed * (root * (offset * (1.0 / centre) + 1.0)).inverse();
        let [one, other] = match self.factor {
            Some(factor) => factor(offset + centre, kappa).map(|term| term * central_kappa),
            None => [(kappa * (1.0 / central_kappa)).root().inverse(), Complex::default()],
        };
        let squared_bound = common.squared_size() * (one.squared_size() + other.squared_size());
        self.nodes.push(NodePair { offset, exponent, weight: common * (one + other), squared_bound });
    }
}

/// With fᵢ = (1 − λᵢz)/(1 − λᵢc): Π √fᵢ and Σ wᵢ/((1 − λᵢc)²fᵢ).
struct Sums {
    root: Complex,
    /// The logarithm of a positive factor taken out of the product before its root.
    ln_size: f64x2,
    load: Complex,
}

impl Sums {
    /// One root of the product stands for all the roots. Its sign changes each time the product, which only ever
    /// turns clockwise, crosses the negative axis.
    #[inline(never)]
    fn over(tilted: &[[f64; 2]], offset: Complex) -> Self {
        let (mut product, mut load) = (Complex::default() + 1.0, Complex::default());
        let (mut ln_size, mut odd_turns, mut was_below) = (f64x2::ZERO, f64x2::ZERO, f64x2::ZERO);
        for run in tilted.chunks(RUN) {
            for &[lambda, weight] in run {
                // The factor is a − ib.
                let (a, b) = (f64x2::ONE - offset.re * twice(lambda), offset.im * twice(lambda));
                product = Complex { re: product.re * a + product.im * b, im: product.im * a - product.re * b };
                let below = product.im.simd_lt(f64x2::ZERO);
                odd_turns ^= was_below & !below;
                was_below = below;
                let share = twice(weight) / (a * a + b * b);
                load = Complex { re: load.re + share * a, im: load.im + share * b };
            }
            let size = product.re.abs() + product.im.abs();
            if (size.simd_lt(twice(1e-60)) | size.simd_gt(twice(1e60))).any() {
                product = Complex { re: product.re / size, im: product.im / size };
                ln_size += f64x2::from(size.to_array().map(log));
            }
        }
        let sign = Complex { re: odd_turns.select(-f64x2::ONE, f64x2::ONE), im: f64x2::ZERO };
        Self { root: product.root() * sign, ln_size, load }
    }
}
