//! A number as it was written, which claims no more than its digits.

use crate::input::text::read_number;
use crate::model::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub value: f64,
    /// The place of the last digit written: 3 for 0.280, and 9 for 1.5e-8.
    pub decimals: i32,
}

impl Claim {
    pub fn read(written: &str) -> Result<Self> {
        let value = read_number(written)?;
        let mantissa = written.split(['e', 'E', 'd', 'D', '×', 'x', 'X', '*', '·', '^']).next().unwrap_or(written);
        let digits = |text: &str| text.chars().filter_map(|c| c.to_digit(10)).collect::<Vec<_>>();
        // The digits as a whole number count units of the last place, however the power of ten is spelt.
        let units = digits(mantissa).into_iter().fold(0.0, |units, digit| 10.0 * units + f64::from(digit));
        let decimals = if units == 0.0 {
            mantissa.rfind(['.', ',']).map_or(0, |mark| digits(&mantissa[mark..]).len() as i32)
        } else if value == 0.0 {
            return Err(Error::new("", "The number is too small to hold. For a p-value, give log10P instead."));
        } else {
            (libm::log10(units) - libm::log10(value.abs())).round() as i32
        };
        Ok(Self { value, decimals })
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
