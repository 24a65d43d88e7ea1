//! The distribution of Q = Σ wᵢχ²₁, for weights that are not negative.

use libm::exp;

use super::dense::largest_magnitude;
use super::distributions::chi_square_density;
use super::inversion::{Contour, Form, Rule};

/// The positive weights, in units of the largest.
pub(super) struct Mixture {
    pub weights: Vec<f64>,
    pub unit: f64,
    no_loads: Vec<f64>,
}

impl Mixture {
    #[inline(never)]
    pub fn new(weights: &[f64]) -> Self {
        let mut weights = weights.to_vec();
        weights.retain(|&weight| weight > 0.0);
        let unit = largest_magnitude(&weights).max(f64::from_bits(1));
        weights.iter_mut().for_each(|weight| *weight /= unit);
        Self { no_loads: vec![0.0; weights.len()], weights, unit }
    }

    pub fn form(&self) -> Form<'_> {
        Form { variances: &self.weights, loads: &self.no_loads, slope: 0.0, edge: 1.0, least_square: None }
    }
}

/// ln P(Q > q), with a relative error in p below 10⁻⁹. `None` when q is over 10¹³ times the largest weight.
///
/// ```
/// // Two weights of 1 make an exponential distribution of mean 2.
/// let ln_p = sumstep::numeric::mixture::ln_upper(&[1.0, 1.0], 5000.0).unwrap();
/// assert!((ln_p + 2500.0).abs() < 1e-9);
/// ```
pub fn ln_upper(weights: &[f64], q: f64) -> Option<f64> {
    let mixture = Mixture::new(weights);
    if mixture.weights.is_empty() {
        return (q <= 0.0).then_some(0.0);
    }
    mixture.form().ln_upper(q / mixture.unit, Rule::FINE)
}

/// The density of Q, to about five digits; infinite at 0 for a single weight.
///
/// ```
/// assert!((sumstep::numeric::mixture::density(&[1.0, 1.0], 2.0) - 0.5 / 1f64.exp()).abs() < 1e-6);
/// ```
pub fn density(weights: &[f64], q: f64) -> f64 {
    let mixture = Mixture::new(weights);
    let (form, x) = (mixture.form(), 0.5 * q / mixture.unit);
    let in_units = match mixture.weights[..] {
        [] => 0.0,
        [_] => chi_square_density(2.0 * x, 1.0),
        [a, b] if (0.0..1e-18 * a * b).contains(&x) => 0.5 / (a * b).sqrt(),
        _ => (form.saddle(x).flatten())
            .and_then(|point| Contour::new(&form, point, Rule::COARSE, None).integrate(x))
            .map_or(0.0, |integral| 0.5 * exp(integral.ln_scale) * integral.derivative.abs()),
    };
    in_units / mixture.unit
}

/// The q with ln P(Q > q) = `ln_p`. `None` when that is past what [`ln_upper`] can compute.
///
/// ```
/// assert!((sumstep::numeric::mixture::quantile(&[1.0, 1.0], -3.0).unwrap() - 6.0).abs() < 1e-9);
/// ```
pub fn quantile(weights: &[f64], ln_p: f64) -> Option<f64> {
    let mixture = Mixture::new(weights);
    if mixture.weights.is_empty() || ln_p > -1e-25 {
        return Some(0.0);
    }
    Some(mixture.form().quantile(ln_p, Rule::FINE)? * mixture.unit).filter(|q| q.is_finite())
}
