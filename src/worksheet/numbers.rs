//! Rounding, which happens only when a number is shown.

use super::Math;
use crate::model::prose;

pub(crate) const MOST_DIGITS: usize = 12;

/// The decimals shown. A small number gets more, so that three of its digits are significant.
#[derive(Clone, Copy)]
pub(crate) struct Digits(pub usize);

/// A rounded number: its digits, and its power of ten where it has one.
pub(crate) struct Shown(String, Option<i64>);

impl Digits {
    /// A short decimal, such as a determinant of 0.001875, is given whole; any other is rounded.
    #[inline(never)]
    pub fn exact_or_rounded(self, value: f64) -> Shown {
        let exponent = libm::log10(value.abs()).floor();
        let scaled = value * libm::pow(10.0, (self.0.max(4) as f64) - exponent);
        let is_short = (scaled - scaled.round()).abs() <= 1e-13 * scaled.abs();
        if value != 0.0 && !is_short {
            return self.rounded(value);
        }
        let Shown(digits, exponent) = shown(value, 0, self.0.max(4) + 1);
        Shown(prose::trim_zeros(&digits).into(), exponent)
    }

    #[inline(never)]
    pub fn rounded(self, value: f64) -> Shown {
        shown(value, self.0, self.0.clamp(1, 3).max(self.0.saturating_sub(1)))
    }

    /// A probability from its natural logarithm.
    #[inline(never)]
    pub fn probability(self, ln_p: f64) -> Shown {
        if ln_p > libm::log(1e-4) {
            return self.exact_or_rounded(libm::exp(ln_p));
        }
        let (mantissa, exponent) = prose::scientific(ln_p, self.0.saturating_sub(2).max(1));
        Shown(mantissa, Some(exponent))
    }

    /// As text for a table or a sentence.
    pub fn text(self, value: f64) -> String {
        self.rounded(value).to_text()
    }

    pub fn p_text(self, ln_p: f64) -> String {
        self.probability(ln_p).to_text()
    }
}

fn shown(value: f64, decimals: usize, significant: usize) -> Shown {
    let sign = if value < 0.0 { "−" } else { "" };
    if value == 0.0 || !value.is_finite() {
        return Shown(if value == 0.0 { "0".into() } else { "?".into() }, None);
    }
    let exponent = libm::log10(value.abs()).floor() as i32;
    if !(-5..9).contains(&exponent) {
        let (mantissa, exponent) = prose::scientific(libm::log(value.abs()), significant - 1);
        return Shown(format!("{sign}{mantissa}"), Some(exponent));
    }
    let decimals = decimals.max((significant as i32 - 1 - exponent).max(0) as usize);
    // By hand a half rounds up, whichever side of it the nearest double lies on.
    Shown(format!("{sign}{:.decimals$}", value.abs() * (1.0 + 1e-15)), None)
}

impl Shown {
    pub fn to_text(&self) -> String {
        self.1.map_or_else(|| self.0.clone(), |exponent| format!("{} × 10{}", self.0, prose::superscript(exponent)))
    }

    /// Whether it needs parentheses inside other arithmetic.
    pub fn is_compound(&self) -> bool {
        self.1.is_some() || self.0.starts_with('−')
    }

    pub fn into_math(self) -> Math {
        let Some(exponent) = self.1 else { return Math::Number(self.0) };
        let power = Math::Number("10".into()).with_script(2, Math::Number(exponent.to_string().replace('-', "−")));
        Math::Row(vec![Math::Number(self.0), Math::Operator('×'), power])
    }
}
