//! A number as it was written, which claims no more than its digits.

use crate::input::text::read_number;
use crate::model::Result;

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub value: f64,
    /// The place of the last digit written: 3 for 0.280, and 9 for 1.5e-8.
    pub decimals: i32,
}

impl Claim {
    pub fn read(written: &str) -> Result<Self> {
        let value = read_number(written)?;
        let mantissa = written.split(['e', 'E', 'd', 'D', '×', 'x', 'X', '*', '·']).next().unwrap_or(written);
        let fraction =
            mantissa.rfind(['.', ',']).map_or(0, |mark| mantissa[mark..].chars().filter(char::is_ascii_digit).count());
        let scale = read_number(mantissa).map_or(1.0, |mantissa| value / mantissa);
        let exponent = if scale.is_normal() { libm::log10(scale.abs()).round() as i32 } else { 0 };
        Ok(Self { value, decimals: fraction as i32 - exponent })
    }

    /// Half a unit of the last digit. A value exactly half way may be rounded either way.
    pub fn reach(self) -> f64 {
        0.5 * libm::pow(10.0, -f64::from(self.decimals)) * (1.0 + 1e-9) + 1e-14 * self.value.abs()
    }

    /// Whether `value` rounds to the claim.
    pub fn fits(self, value: f64) -> bool {
        (value - self.value).abs() <= self.reach()
    }
}

/// Rounds as people do, with halves away from zero.
pub(super) fn round(value: f64, decimals: i32) -> f64 {
    let unit = libm::pow(10.0, f64::from(decimals));
    Some((value * unit * (1.0 + 1e-14)).round() / unit).filter(|rounded| rounded.is_finite()).unwrap_or(value)
}

/// The decimals at which `value` has this many significant digits.
pub(super) fn decimals_for(value: f64, significant: i32) -> i32 {
    if value.is_normal() { significant - 1 - libm::log10(value.abs()).floor() as i32 } else { significant }
}
