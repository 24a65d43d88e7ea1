//! Logistic regression: by maximum likelihood, by Firth's penalised likelihood, and as R's `glm` stops.

use super::qr::{Qr, unit};
use crate::numeric::{Matrix, dense};

/// No step of Firth's method moves a person's log odds by more than this.
const LONGEST_STEP: f64 = 5.0;
/// A fit has converged when a step moves nobody's log odds by this much.
const SHORTEST_STEP: f64 = 1e-9;
/// The same where only the maximum's height matters, whose error is about the square of this.
const SHORTEST_PROFILE_STEP: f64 = 1e-5;

/// A design with an intercept, and outcomes of 0 or 1.
pub(super) struct Logistic<'a> {
    pub x: Matrix,
    pub y: &'a [f64],
}

/// Coefficients, with what follows from them.
pub(super) struct Point {
    pub beta: Vec<f64>,
    /// The factors of W^½X, so that RᵀR is the information.
    pub information: Qr,
    /// The log-likelihood, with Firth's penalty where that applies.
    objective: f64,
    weights: Vec<f64>,
    residuals: Vec<f64>,
}

impl Logistic<'_> {
    fn weighted(&self, weights: &[f64]) -> Option<Qr> {
        let (mut x, roots): (Matrix, Vec<f64>) = (self.x.clone(), weights.iter().map(|w| w.sqrt()).collect());
        for j in 0..x.ncols() {
            dense::column_mut(&mut x, j).iter_mut().zip(&roots).for_each(|(entry, root)| *entry *= root);
        }
        Qr::new(x, 1e-14).ok()
    }

    fn at(&self, beta: Vec<f64>, penalised: bool) -> Option<Point> {
        let (mut objective, mut weights, mut residuals) = (0.0, Vec::new(), Vec::new());
        for (eta, y) in dense::apply(&self.x, &beta).into_iter().zip(self.y) {
            // From the smaller of the two probabilities, which keeps its digits.
            let (sign, odds) = (2.0 * y - 1.0, libm::exp(-eta.abs()));
            objective += (sign * eta).min(0.0) - libm::log1p(odds);
            weights.push(odds / ((1.0 + odds) * (1.0 + odds)));
            residuals.push(sign * if sign * eta > 0.0 { odds } else { 1.0 } / (1.0 + odds));
        }
        let information = self.weighted(&weights)?;
        if penalised {
            objective += (0..beta.len()).map(|j| libm::log(information.pivot(j))).sum::<f64>();
        }
        Some(Point { beta, information, objective, weights, residuals })
    }

    /// Moves along `step`, halved until the objective does not fall. Returns whether the maximum is reached.
    fn climb(&self, point: &mut Point, mut step: Vec<f64>, penalised: bool) -> bool {
        let shortest = if step.len() < point.beta.len() { SHORTEST_PROFILE_STEP } else { SHORTEST_STEP };
        let longest = if penalised { LONGEST_STEP } else { f64::MAX };
        step.resize(point.beta.len(), 0.0);
        let length = dense::largest_magnitude(&dense::apply(&self.x, &step));
        let mut share = (longest / length).min(1.0);
        while share * length >= shortest {
            let mut beta = point.beta.clone();
            dense::add_scaled(&mut beta, share, &step);
            let floor = point.objective - 1e-13 * point.objective.abs();
            if let Some(next) = self.at(beta, penalised).filter(|next| next.objective >= floor) {
                *point = next;
                return false;
            }
            share /= 2.0;
        }
        true
    }

    /// `None` under separation, when the information in some direction vanishes as the likelihood still rises.
    pub fn maximum_likelihood(&self, unweighted: &Qr) -> Option<Point> {
        let size = self.x.ncols();
        let mut point = self.at(vec![0.0; size], false)?;
        for _ in 0..100 {
            if (0..size).any(|j| point.information.pivot(j) < 1e-6 * unweighted.pivot(j)) {
                return None;
            }
            let step = point.information.solve(dense::apply_transposed(&self.x, &point.residuals));
            if self.climb(&mut point, step, false) {
                return Some(point);
            }
        }
        None
    }

    /// Maximises Firth's likelihood over the first `free` coefficients.
    pub fn firth(&self, start: Vec<f64>, free: usize) -> Option<Point> {
        let mut point = self.at(start, true)?;
        for _ in 0..300 {
            // The penalty acts as half a case and half a control, weighted by leverage, for each person.
            let (mut scores, mut weights) = (point.residuals.clone(), point.weights.clone());
            for (i, leverage) in point.information.leverages().into_iter().enumerate() {
                scores[i] += leverage * (0.5 - self.y[i] + point.residuals[i]);
                weights[i] *= 1.0 + leverage;
            }
            let mut gradient = dense::apply_transposed(&self.x, &scores);
            gradient.truncate(free);
            let step = self.weighted(&weights)?.solve(gradient);
            if self.climb(&mut point, step, true) {
                break;
            }
        }
        Some(point)
    }

    /// Where R's `glm` stops with its default start, tolerance and cap, and after how many iterations.
    pub fn as_r_stops(&self) -> Option<(Vec<f64>, Qr, usize)> {
        // R holds the odds within machine precision.
        let odds = |eta: f64| if eta.abs() > 30.0 { libm::pow(f64::EPSILON, -eta.signum()) } else { libm::exp(eta) };
        let mean = |eta: f64| odds(eta) / (1.0 + odds(eta));
        let slope = |eta: f64| {
            if eta.abs() > 30.0 { f64::EPSILON } else { odds(eta) / ((1.0 + odds(eta)) * (1.0 + odds(eta))) }
        };
        let deviance = |eta: &[f64]| {
            -2.0 * eta.iter().zip(self.y).map(|(&e, y)| libm::log((1.0 - y - mean(e)).abs())).sum::<f64>()
        };
        let mut eta: Vec<f64> = self.y.iter().map(|y| (2.0 * y - 1.0) * libm::log(3.0)).collect();
        for iteration in 1.. {
            let weights: Vec<f64> = eta.iter().map(|&e| slope(e) * slope(e) / (mean(e) * (1.0 - mean(e)))).collect();
            let working = |i: usize| (eta[i] + (self.y[i] - mean(eta[i])) / slope(eta[i])) * weights[i].sqrt();
            let qr = self.weighted(&weights)?;
            let beta = qr.backward(qr.remove(&mut (0..eta.len()).map(working).collect::<Vec<_>>()));
            let before = deviance(&std::mem::replace(&mut eta, dense::apply(&self.x, &beta)));
            if (deviance(&eta) - before).abs() < 1e-8 * (deviance(&eta) + 0.1) || iteration == 25 {
                return Some((beta, qr, iteration));
            }
        }
        None
    }
}

/// Firth's likelihood as a function of one coefficient, the others refitted.
pub(super) struct Profile<'a> {
    /// The design, with that coefficient's column last.
    model: Logistic<'a>,
    best: Point,
}

impl<'a> Profile<'a> {
    pub fn new(model: &Logistic<'a>, best: &Point, j: usize) -> Option<Self> {
        let last = best.beta.len() - 1;
        let mut order: Vec<usize> = (0..=last).collect();
        order.swap(j, last);
        let people: Vec<usize> = (0..model.y.len()).collect();
        let model = Logistic { x: dense::submatrix(&model.x, &people, &order), y: model.y };
        Some(Self { best: model.at(order.iter().map(|&k| best.beta[k]).collect(), true)?, model })
    }

    /// Twice the fall in penalised log-likelihood when the coefficient is held at `value`.
    pub fn ratio_statistic(&self, value: f64) -> Option<f64> {
        self.statistic(value, true)
    }

    fn statistic(&self, value: f64, thorough: bool) -> Option<f64> {
        let last = self.best.beta.len() - 1;
        // Starts from the quadratic approximation's answer.
        let (ridge, mut start) = (self.best.information.solve(unit(last + 1, last)), self.best.beta.clone());
        dense::add_scaled(&mut start, (value - self.best.beta[last]) / ridge[last], &ridge);
        start[last] = value;
        let first = self.model.firth(start, last)?;
        // The penalty is not concave: under complete separation there can be a maximum on each side of the estimate's ray.
        let mut opposite = self.best.beta.clone();
        dense::scale(&mut opposite, 2.0 * (value / self.best.beta[last]).clamp(0.0, 10.0));
        dense::add_scaled(&mut opposite, -1.0, &first.beta);
        opposite[last] = value;
        let highest = thorough
            .then(|| self.model.firth(opposite, last))
            .flatten()
            .map_or(first.objective, |second| second.objective.max(first.objective));
        Some((2.0 * (self.best.objective - highest)).max(0.0))
    }

    /// The value, on the side of the sign of `z`, at which the statistic is z².
    pub fn interval_end(&self, z: f64) -> Option<f64> {
        let holds = |&end: &f64| self.ratio_statistic(end).is_some_and(|statistic| (statistic - z * z).abs() < 1e-5);
        self.search(z, false).filter(holds).or_else(|| self.search(z, true))
    }

    fn search(&self, z: f64, thorough: bool) -> Option<f64> {
        let last = self.best.beta.len() - 1;
        let value = |distance: f64| self.best.beta[last] + distance * z / self.best.information.pivot(last);
        // The statistic's root is nearly linear in the distance, so secants converge fast; a bracket guards them.
        let (mut inside, mut outside) = (0.0, f64::INFINITY);
        let (mut previous, mut distance) = ((0.0, -z.abs()), 1.0);
        for _ in 0..60 {
            let excess = self.statistic(value(distance), thorough).map_or(f64::INFINITY, f64::sqrt) - z.abs();
            if excess.abs() < 1e-7 {
                return Some(value(distance));
            }
            *(if excess < 0.0 { &mut inside } else { &mut outside }) = distance;
            let secant = distance - excess * (distance - previous.0) / (excess - previous.1);
            previous = (distance, excess);
            let is_safe = secant > inside && secant < outside.min(2.0 * distance);
            distance = if is_safe { secant } else { (0.5 * (inside + outside)).min(2.0 * distance) };
        }
        outside.is_finite().then(|| value(outside))
    }
}
