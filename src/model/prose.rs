//! Numbers as they are written in a sentence.

use std::f64::consts::LN_10;

/// Drops the zeros that end a decimal fraction.
pub(crate) fn trim_zeros(decimal: &str) -> &str {
    if decimal.contains('.') { decimal.trim_end_matches('0').trim_end_matches('.') } else { decimal }
}

/// Four significant digits.
pub(crate) fn number(value: f64) -> String {
    significant(value, 4)
}

/// At most `digits` significant digits, in scientific form where that is shorter to read.
#[inline(never)]
pub(crate) fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.abs().to_string();
    }
    let exponent = libm::log10(value.abs()).floor() as i32;
    let sign = if value < 0.0 { "−" } else { "" };
    if (-4..7).contains(&exponent) {
        let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
        return format!("{sign}{}", trim_zeros(&format!("{:.decimals$}", value.abs())));
    }
    let (mantissa, exponent) = scientific(libm::log(value.abs()), digits - 1);
    format!("{sign}{} × 10{}", trim_zeros(&mantissa), superscript(exponent))
}

/// A probability from its natural logarithm, to three significant digits at any depth.
pub(crate) fn probability(ln_p: f64) -> String {
    if ln_p > -600.0 {
        return significant(libm::exp(ln_p), 3);
    }
    let (mantissa, exponent) = scientific(ln_p, 2);
    format!("{mantissa} × 10{}", superscript(exponent))
}

/// The mantissa and the power of ten of the number whose natural logarithm is `ln`.
pub(crate) fn scientific(ln: f64, decimals: usize) -> (String, i64) {
    let exponent = (ln / LN_10).floor();
    let mantissa = format!("{:.decimals$}", libm::exp(ln - exponent * LN_10).clamp(1.0, 10.0));
    if mantissa.starts_with("10") {
        (format!("{:.decimals$}", 1.0), exponent as i64 + 1)
    } else {
        (mantissa, exponent as i64)
    }
}

/// A whole number in raised digits.
pub(crate) fn superscript(exponent: i64) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    exponent.to_string().chars().map(|c| c.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize])).collect()
}

/// "1 variant", "2 variants".
#[inline(never)]
pub(crate) fn count(how_many: usize, noun: &str) -> String {
    format!("{how_many} {noun}{}", if how_many == 1 { "" } else { "s" })
}
