//! The complex functions that the contour integrals need.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, PI};
use std::sync::OnceLock;

use libm::{exp, sincos};

pub(in crate::numeric) type Complex = nalgebra::Complex<f64>;

const TERMS: usize = 40;

/// The principal square root of a number that is not 0.
#[inline]
pub(in crate::numeric) fn root(z: Complex) -> Complex {
    let larger = (0.5 * (z.norm_sqr().sqrt() + z.re.abs())).sqrt();
    let smaller = 0.5 * z.im / larger;
    if z.re >= 0.0 {
        Complex::new(larger, smaller)
    } else {
        Complex::new(smaller.abs(), if z.im < 0.0 { -larger } else { larger })
    }
}

/// exp(z).
pub(super) fn exponential(z: Complex) -> Complex {
    let (sine, cosine) = sincos(z.im);
    Complex::new(cosine, sine) * exp(z.re)
}

/// exp(z²)·erfc(z) in the right half-plane, to 2·10⁻¹⁴, by Weideman's (1994) rational series.
pub(in crate::numeric) struct ScaledErfc {
    centre: f64,
    coefficients: [f64; TERMS],
}

impl ScaledErfc {
    pub fn get() -> &'static Self {
        static SERIES: OnceLock<ScaledErfc> = OnceLock::new();
        SERIES.get_or_init(|| {
            let count = TERMS as f64;
            let centre = (count * FRAC_1_SQRT_2).sqrt();
            let mut coefficients = [centre * centre / (4.0 * count); TERMS];
            for k in 1..2 * TERMS {
                let angle = k as f64 * PI / (2.0 * count);
                let (sine, cosine) = sincos(0.5 * angle);
                let squared = (centre * sine / cosine).powi(2);
                let sample = (centre * centre + squared) * exp(-squared) / (2.0 * count);
                coefficients.iter_mut().zip(1..).for_each(|(a, n)| *a += sample * sincos(f64::from(n) * angle).1);
            }
            Self { centre, coefficients }
        })
    }

    #[inline(never)]
    pub fn at(&self, z: Complex) -> Complex {
        let inverse = (z + self.centre).inv();
        let ratio = inverse * (2.0 * self.centre) - 1.0;
        let squared = ratio * ratio;
        // Even and odd powers apart, so that neither waits for the other.
        let zero = Complex::new(0.0, 0.0);
        let pairs = self.coefficients.as_chunks().0.iter().rev();
        let (even, odd) = pairs.fold((zero, zero), |(even, odd), [a, b]| (even * squared + a, odd * squared + b));
        ((even + odd * ratio) * inverse * 2.0 + 0.5 * FRAC_2_SQRT_PI) * inverse
    }
}
