//! The smooth functions of position on which FLM regresses.

use super::{BasisKind, FlmOptions};
use crate::model::{Error, Result, limits};
use crate::numeric::Matrix;
use std::f64::consts::TAU;

const HIGHEST_ORDER: usize = 20;

pub(crate) struct Basis {
    pub kind: BasisKind,
    pub size: usize,
    order: usize,
}

impl Basis {
    pub fn new(options: Option<&FlmOptions>) -> Result<Self> {
        let FlmOptions { basis, size, order } = options.cloned().unwrap_or_default();
        let (kind, size, order) = (basis.unwrap_or(BasisKind::Fourier), size.unwrap_or(25), order.unwrap_or(4));
        if !(1..=limits::VARIANTS).contains(&size) {
            return Err(Error::new(
                "flm.size",
                format!("FLM's size is {size}. Give from 1 to {} functions.", limits::VARIANTS),
            ));
        }
        if kind == BasisKind::Fourier && size % 2 == 0 {
            let message = format!(
                "A Fourier basis is a constant and pairs of waves, so its size is odd. Use {} or {}.",
                size - 1,
                size + 1
            );
            return Err(Error::new("flm.size", message));
        }
        let highest = size.min(HIGHEST_ORDER);
        if kind == BasisKind::BSpline && !(1..=highest).contains(&order) {
            return Err(Error::new(
                "flm.order",
                format!("With {size} B-splines the order must be from 1 to {highest}, not {order}."),
            ));
        }
        Ok(Self { kind, size, order })
    }

    /// A row for each position, the first of which is taken to 0 and the last to 1.
    pub fn at(&self, positions: &[f64]) -> Matrix {
        let (first, last) = positions.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let scaled =
            positions.iter().map(|position| if last > first { (position - first) / (last - first) } else { 0.0 });
        let rows: Vec<f64> = scaled
            .flat_map(|x| if self.kind == BasisKind::Fourier { self.waves(x) } else { self.splines(x) })
            .collect();
        Matrix::from_row_slice(positions.len(), self.size, &rows)
    }

    fn waves(&self, x: f64) -> Vec<f64> {
        let (sine, cosine) = libm::sincos(TAU * x);
        let mut values = vec![1.0];
        let mut wave = (sine, cosine);
        while values.len() < self.size {
            // A node must be exactly zero, or its rounding error would count as a direction.
            values.extend([wave.0, wave.1].map(|value: f64| if value.abs() < 1e-12 { 0.0 } else { value }));
            wave = (wave.0 * cosine + wave.1 * sine, wave.1 * cosine - wave.0 * sine);
        }
        values
    }

    /// The Cox–de Boor recurrence, over the few splines that are not zero at x.
    fn splines(&self, x: f64) -> Vec<f64> {
        let intervals = self.size + 1 - self.order;
        let knot = |i: usize| (i + 1).saturating_sub(self.order).min(intervals) as f64;
        let x = x * intervals as f64;
        let last = (x as usize).min(intervals - 1) + self.order - 1;
        let mut values = vec![0.0; self.size + 1];
        values[last] = 1.0;
        for degree in 1..self.order {
            let rise =
                |i: usize| if knot(i + degree) > knot(i) { (x - knot(i)) / (knot(i + degree) - knot(i)) } else { 0.0 };
            for i in last - degree..=last {
                values[i] = rise(i) * values[i] + (1.0 - rise(i + 1)) * values[i + 1];
            }
        }
        values.truncate(self.size);
        values
    }
}
