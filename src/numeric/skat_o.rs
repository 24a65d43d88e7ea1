//! SKAT-O: the least p of Q = (1 − ρ)sᵀs + ρ(Σs)² over a grid of ρ, and the exact chance of one so small.
//!
//! With y the standardised Σs and R the squared length of the rest of s, each Q/(1 − ρ) is R + slope·y². So each test
//! rejects above a line in the plane of y² and R, and some test does above the lines' lower envelope.

use std::f64::consts::LN_2;

use libm::{exp, log};

use super::dense::{dot, largest_magnitude, scale};
use super::eigen::Tridiagonal;
use super::inversion::{Complex, Contour, Form, Rule};
use super::{Reduction, bounded_ln_p, first_least, normal};

/// The tests of the grid, and their combination.
#[derive(Clone)]
pub struct SkatO {
    /// Q for each ρ.
    pub statistics: Vec<f64>,
    /// ln p for each ρ.
    pub ln_p_each: Vec<f64>,
    /// The place in the grid of the least p; the first, on a tie.
    pub best: usize,
    /// The logarithm of the chance of so small a least p.
    pub ln_p: f64,
}

/// Q for each ρ.
///
/// ```
/// assert_eq!(sumstep::numeric::skat_o::statistics(&[1.0, 2.0], &[0.0, 0.5, 1.0]), [5.0, 7.0, 9.0]);
/// ```
pub fn statistics(scores: &[f64], rhos: &[f64]) -> Vec<f64> {
    let (squares, total) = (dot(scores, scores), scores.iter().sum::<f64>());
    rhos.iter().map(|rho| (1.0 - rho) * squares + rho * total * total).collect()
}

/// SKAT-O for scores whose positive semidefinite covariance is in `reduction`, and ascending `rhos` in [0, 1].
///
/// `None` when the covariance is 0, the grid is empty, or a statistic is past what a tail can be computed for.
///
/// ```
/// use sumstep::numeric::{Matrix, Reduction, skat_o};
/// let test = skat_o::exact(&Reduction::new(Matrix::identity(2, 2)), &[3.0, -3.0], &[0.0, 1.0]).unwrap();
/// assert_eq!(test.best, 0);
/// assert!(-9.0 < test.ln_p && test.ln_p < -9.0 + 2f64.ln());
/// ```
pub fn exact(reduction: &Reduction, scores: &[f64], rhos: &[f64]) -> Option<SkatO> {
    let split = Split::new(reduction)?;
    let statistics = statistics(scores, rhos);
    let (mut lines, mut ln_p_each) = (Vec::new(), Vec::new());
    for (&rho, statistic) in rhos.iter().zip(&statistics) {
        if rho < 1.0 {
            let line = Line { form: split.form(rho), level: statistic / split.trace / (1.0 - rho) };
            ln_p_each.push(line.form.ln_upper(line.level, Rule::FINE)?);
            lines.push(line);
        } else {
            ln_p_each.push(split.burden_ln_p(*statistic));
        }
    }
    let (best, ln_least) = first_least(&ln_p_each)?;
    let mut ln_p = ln_least;
    if rhos.len() > 1 && split.burden > 0.0 && largest_magnitude(&split.variances) > 0.0 && ln_least < -1e-12 {
        for (line, _) in lines.iter_mut().zip(&ln_p_each).filter(|(_, own)| **own != ln_least) {
            line.level = line.form.quantile(ln_least, Rule::FINE)?;
        }
        let inflation = inflation(&lines, lines.len() < rhos.len(), ln_least)?;
        ln_p = bounded_ln_p(ln_least + log(inflation.max(1.0).min(rhos.len() as f64)));
    }
    Some(SkatO { statistics, ln_p_each, best, ln_p })
}

/// The scores' covariance over its trace, split into the part that their sum explains and the rest.
pub(super) struct Split {
    pub size: f64,
    pub trace: f64,
    /// The variance of Σs/√m.
    pub burden: f64,
    /// The eigenvalues of the covariance of the rest, given y.
    pub variances: Vec<f64>,
    /// The squared mean of the rest on each eigenvector, at y = 1.
    pub loads: Vec<f64>,
}

impl Split {
    pub fn new(reduction: &Reduction) -> Option<Self> {
        let Tridiagonal { mut diagonal, mut coupling } = reduction.tridiagonal.clone();
        let total = Some(diagonal.iter().sum::<f64>()).filter(|total| *total > 0.0)?;
        scale(&mut diagonal, 1.0 / total);
        scale(&mut coupling, 1.0 / total);
        let (size, trace) = (diagonal.len() as f64, total * reduction.unit);
        let burden = if diagonal[0] > 1e-12 { diagonal[0] } else { 0.0 };
        // At rank one the rest would be pure rounding, which acts through its square root.
        if burden > 0.0 && dot(&diagonal, &diagonal) + 2.0 * dot(&coupling, &coupling) > 1.0 - 1e-14 {
            return Some(Self { size, trace, burden, variances: vec![0.0], loads: vec![(1.0 - burden).max(0.0)] });
        }
        let mut rest = Tridiagonal { diagonal: diagonal[1..].to_vec(), coupling: coupling[1..].to_vec() };
        let explained = if burden > 0.0 { (coupling[0] * coupling[0] / burden).min(diagonal[1].max(0.0)) } else { 0.0 };
        *rest.diagonal.first_mut()? -= explained;
        let mut loads = vec![0.0; rest.diagonal.len()];
        loads[0] = 1.0;
        let mut variances = rest.diagonalise(&mut loads);
        loads.iter_mut().for_each(|load| *load = explained * load.powi(2));
        variances.iter_mut().filter(|variance| **variance <= 16.0 * f64::EPSILON).for_each(|variance| *variance = 0.0);
        Some(Self { size, trace, burden, variances, loads })
    }

    /// ln p at ρ = 1.
    pub fn burden_ln_p(&self, statistic: f64) -> f64 {
        if self.burden > 0.0 {
            normal::ln_two_sided((statistic / self.trace / (self.size * self.burden)).sqrt())
        } else {
            0.0
        }
    }

    /// Q/(1 − ρ), over the trace.
    pub fn form(&self, rho: f64) -> Form<'_> {
        let slope = self.burden * (1.0 + self.size * rho / (1.0 - rho));
        let edge = 1.0 / self.largest_weight(slope);
        Form { variances: &self.variances, loads: &self.loads, slope, edge, least_square: None }
    }

    /// The largest root of μ = slope + Σw + Σ wλ/(μ − λ), approached from above so that it is never too small.
    fn largest_weight(&self, slope: f64) -> f64 {
        let (top, base) = (largest_magnitude(&self.variances), slope + self.loads.iter().sum::<f64>());
        let mut gap = base;
        for _ in 0..100 {
            if gap <= 1e-13 * top {
                break;
            }
            let (mut sum, mut residue) = (0.0, 0.0);
            for (lambda, load) in self.variances.iter().zip(&self.loads) {
                let inverse = 1.0 / (top - lambda + gap);
                sum += load * lambda * inverse;
                residue += load * lambda * (gap * inverse).powi(2);
            }
            let linear = base + sum - residue / gap - top;
            let radical = (linear * linear + 4.0 * residue).sqrt();
            let previous = gap;
            gap = if linear >= 0.0 { 0.5 * (linear + radical) } else { 2.0 * residue / (radical - linear) };
            if previous - gap <= 1e-13 * (top + gap) {
                break;
            }
        }
        top + gap
    }
}

/// A test that rejects when R + slope·y² exceeds `level`.
struct Line<'a> {
    form: Form<'a>,
    level: f64,
}

/// P(some test rejects) over the p that they all have, from the corners of the lines' lower envelope.
fn inflation(lines: &[Line], with_burden: bool, ln_least: f64) -> Option<f64> {
    let end = if with_burden { normal::upper_quantile(ln_least - LN_2).powi(2) } else { f64::INFINITY };
    let mut current = lines.iter().reduce(|lowest, line| if line.level < lowest.level { line } else { lowest })?;
    let (mut square, mut total) = (0.0, 1.0);
    loop {
        let (mut crossing, mut next) = (end, None);
        for line in lines.iter().filter(|line| line.form.slope > current.form.slope) {
            let place = (line.level - current.level) / (line.form.slope - current.form.slope);
            if place < crossing {
                (crossing, next) = (place, Some(line));
            }
        }
        square = crossing.max(square);
        if square.is_finite() {
            total += corner_share(current, next, square, ln_least)?;
        }
        let Some(line) = next else { return Some(total).filter(|total| total.is_finite()) };
        current = line;
    }
}

/// P(y² > `square`, `next` rejects and `current` does not) over the least p. No `next` means the burden test.
///
/// The integral over y has a closed form, which leaves one contour integral.
fn corner_share(current: &Line, next: Option<&Line>, square: f64, ln_least: f64) -> Option<f64> {
    let form = Form { least_square: Some(square), ..next.unwrap_or(current).form };
    let x = 0.5 * (current.level - current.form.slope * square);
    let Some(point) = form.saddle(x)? else { return Some(0.0) };
    let beyond = |kappa: Complex| {
        let root = kappa.root();
        (root * (0.5 * square).sqrt()).scaled_erfc() * root.inverse()
    };
    let factor = |z: Complex, kappa: Complex| {
        let rejected = if next.is_some() { beyond(kappa) } else { Complex::default() };
        [rejected, beyond(kappa + z * (form.slope - current.form.slope)) * -1.0]
    };
    let integral = Contour::new(&form, point, Rule::FINE, Some(&factor)).integrate(x)?;
    let share = point.z.signum() * integral.value * exp(integral.ln_scale - 0.5 * square - ln_least);
    Some(share + f64::from(next.is_none() && point.z > 0.0))
}
