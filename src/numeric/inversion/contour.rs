//! The trapezoid rule on the hyperbola z = c + β(sin(0.4 + it) − sin 0.4), through a real point c.

use std::f64::consts::PI;

use libm::{exp, log};
use wide::f64x2;

use super::complex::{Complex, exponential, root};
use super::form::{Form, Point};

/// The sine and cosine of 0.4, the lean of the asymptotes. Many equal weights allow π/4 at most.
const LEAN: (f64, f64) = (0.389_418_342_308_650_5, 0.921_060_994_002_885_1);
const MOST_NODES: usize = 400;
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

/// The part of a term that does not depend on x: the term is `weight`·exp(`exponent` − x·`offset`).
struct Node {
    offset: Complex,
    exponent: Complex,
    weight: Complex,
    /// At least |`weight`|², and free of its chance cancellations.
    squared_bound: f64,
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
    /// exp(t) at the next node, and its ratio from one node to the next.
    growth: (f64, f64),
    nodes: Vec<Node>,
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
        Self { form, point, rule, factor, tilted, width, growth: (1.0, exp(rule.step)), nodes: Vec::with_capacity(64) }
    }

    /// Nodes are kept, so another x costs little.
    #[inline(never)]
    pub fn integrate(&mut self, x: f64) -> Option<Integral> {
        let centre = self.point.z;
        let (mut value, mut derivative) = (0.0, 0.0);
        for k in 0..MOST_NODES {
            if k == self.nodes.len() {
                self.add_two_nodes();
            }
            let node = &self.nodes[k];
            let wave = exponential(node.exponent - node.offset * x);
            let term = wave * node.weight * if k == 0 { 0.5 } else { 1.0 };
            value += term.re;
            derivative -= (term * (node.offset + centre)).re;
            if wave.norm_sqr() * node.squared_bound < (0.5 * self.rule.cutoff).powi(2) * self.nodes[0].squared_bound {
                let unit = self.rule.step * self.width / (PI * centre.abs());
                let ln_scale = self.point.cumulant - centre * x;
                return Some(Integral { ln_scale, value: unit * value, derivative: unit * derivative });
            }
        }
        None
    }

    fn add_two_nodes(&mut self) {
        let [(first, first_speed), (second, second_speed)] = [(); 2].map(|()| {
            let (growth, ratio) = self.growth;
            self.growth.0 *= ratio;
            let (cosh, sinh) = (0.5 * (growth + 1.0 / growth), 0.5 * (growth - 1.0 / growth));
            (
                Complex::new(LEAN.0 * (cosh - 1.0), LEAN.1 * sinh) * self.width,
                Complex::new(LEAN.1 * cosh, -LEAN.0 * sinh),
            )
        });
        let sums = Sums::over(&self.tilted, f64x2::new([first.re, second.re]), f64x2::new([first.im, second.im]));
        self.add_node(first, first_speed, &sums, 0);
        self.add_node(second, second_speed, &sums, 1);
    }

    #[inline(never)]
    fn add_node(&mut self, offset: Complex, speed: Complex, sums: &Sums, lane: usize) {
        let pick = |[re, im]: [f64x2; 2]| Complex::new(re.to_array()[lane], im.to_array()[lane]);
        let (load, z) = (pick(sums.load), offset + self.point.z);
        let kappa = -offset * (load + self.form.slope) + self.point.kappa;
        let sign = if sums.odd_turns.to_array()[lane].to_bits() == 0 { 1.0 } else { -1.0 };
        let exponent = (offset * load * self.form.least_square.unwrap_or(0.0) - sums.ln_size[lane]) * 0.5;
        let common = speed * sign / (root(pick(sums.product)) * (z / self.point.z));
        let (factor, squared_size) = match self.factor {
            Some(factor) => {
                let [one, other] = factor(z, kappa).map(|term| term * self.point.kappa);
                (one + other, 2.0 * (one.norm_sqr() + other.norm_sqr()))
            }
            None => {
                let factor = root(kappa / self.point.kappa).inv();
                (factor, factor.norm_sqr())
            }
        };
        self.nodes.push(Node {
            offset,
            exponent,
            weight: common * factor,
            squared_bound: common.norm_sqr() * squared_size,
        });
    }
}

/// With fᵢ = (1 − λᵢz)/(1 − λᵢc): Π fᵢ and Σ wᵢ/((1 − λᵢc)²fᵢ), at two nodes side by side.
struct Sums {
    product: [f64x2; 2],
    /// The logarithm of a positive factor taken out of the product.
    ln_size: [f64; 2],
    /// Whether the product has crossed the negative axis an odd number of times, which changes its root's sign.
    odd_turns: f64x2,
    load: [f64x2; 2],
}

impl Sums {
    #[inline(never)]
    fn over(tilted: &[[f64; 2]], right: f64x2, up: f64x2) -> Self {
        let (mut re, mut im, mut load_re, mut load_im) = (f64x2::ONE, f64x2::ZERO, f64x2::ZERO, f64x2::ZERO);
        let (mut ln_size, mut odd_turns, mut was_below) = ([0.0; 2], f64x2::ZERO, f64x2::ZERO);
        for run in tilted.chunks(RUN) {
            for &[lambda, load] in run {
                // The factor is a − ib with b ≥ 0, so the product only ever turns clockwise.
                let (a, b) = (f64x2::ONE - right * lambda, up * lambda);
                (re, im) = (re * a + im * b, im * a - re * b);
                let below = im.simd_lt(f64x2::ZERO);
                odd_turns ^= was_below & !below;
                was_below = below;
                let share = f64x2::splat(load) / (a * a + b * b);
                load_re += share * a;
                load_im += share * b;
            }
            let size = re.abs() + im.abs();
            if !size.to_array().iter().all(|size| (1e-60..1e60).contains(size)) {
                (re, im) = (re / size, im / size);
                ln_size.iter_mut().zip(size.to_array()).for_each(|(total, size)| *total += log(size));
            }
        }
        Self { product: [re, im], ln_size, odd_turns, load: [load_re, load_im] }
    }
}
