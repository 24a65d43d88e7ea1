//! Complex arithmetic on two numbers at once, one in each SIMD lane.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, PI};
use std::ops::{Add, Mul};
use std::sync::OnceLock;

use libm::{exp, sincos};
use wide::f64x2;

use crate::numeric::dense::twice;

const TERMS: usize = 40;

/// Two complex numbers.
#[derive(Clone, Copy, Default)]
pub(in crate::numeric) struct Complex {
    pub re: f64x2,
    pub im: f64x2,
}

impl Add for Complex {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Add<f64> for Complex {
    type Output = Self;
    fn add(self, real: f64) -> Self {
        Self { re: self.re + twice(real), ..self }
    }
}

impl Mul for Complex {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }
}

impl Mul<f64> for Complex {
    type Output = Self;
    fn mul(self, real: f64) -> Self {
        Self { re: self.re * twice(real), im: self.im * twice(real) }
    }
}

impl Complex {
    pub fn squared_size(self) -> f64x2 {
        self.re * self.re + self.im * self.im
    }

    pub fn inverse(self) -> Self {
        let factor = f64x2::ONE / self.squared_size();
        Self { re: self.re * factor, im: -self.im * factor }
    }

    /// The principal square root of a number that is not 0.
    pub fn root(self) -> Self {
        let larger = ((self.squared_size().sqrt() + self.re.abs()) * 0.5).sqrt();
        let smaller = self.im * 0.5 / larger;
        let (is_left, is_below) = (self.re.simd_lt(f64x2::ZERO), self.im.simd_lt(f64x2::ZERO));
        Self {
            re: is_left.select(smaller.abs(), larger),
            im: is_left.select(is_below.select(-larger, larger), smaller),
        }
    }

    pub fn exponential(self) -> Self {
        let ((sine, cosine), size) = (self.im.sin_cos(), self.re.exp());
        Self { re: size * cosine, im: size * sine }
    }

    /// exp(z²)·erfc(z) in the right half-plane, to 2·10⁻¹⁴, by Weideman's (1994) rational series.
    #[inline(never)]
    pub fn scaled_erfc(self) -> Self {
        static COEFFICIENTS: OnceLock<[f64; TERMS]> = OnceLock::new();
        let centre = (TERMS as f64 * FRAC_1_SQRT_2).sqrt();
        let coefficients = COEFFICIENTS.get_or_init(|| weideman_coefficients(centre));
        let inverse = (self + centre).inverse();
        let ratio = inverse * (2.0 * centre) + -1.0;
        let squared = ratio * ratio;
        // Even and odd powers apart, so that neither waits for the other.
        let (mut even, mut odd) = (Self::default(), Self::default());
        for &[a, b] in coefficients.as_chunks().0.iter().rev() {
            (even, odd) = (even * squared + a, odd * squared + b);
        }
        ((even + odd * ratio) * inverse * 2.0 + 0.5 * FRAC_2_SQRT_PI) * inverse
    }
}

fn weideman_coefficients(centre: f64) -> [f64; TERMS] {
    let count = TERMS as f64;
    let mut coefficients = [centre * centre / (4.0 * count); TERMS];
    for k in 1..2 * TERMS {
        let angle = k as f64 * PI / (2.0 * count);
        let (sine, cosine) = sincos(0.5 * angle);
        let squared = (centre * sine / cosine).powi(2);
        let sample = (centre * centre + squared) * exp(-squared) / (2.0 * count);
        coefficients.iter_mut().zip(1..).for_each(|(a, n)| *a += sample * sincos(f64::from(n) * angle).1);
    }
    coefficients
}
