//! One number, as programs print it and as people type it.

use super::source::{cut, is_space, quote, trim};
use crate::model::{Error, Result};

/// Reads one typed number: a Unicode minus, a decimal comma and `1.2×10^-3` are all understood. It is always finite.
///
/// ```
/// assert_eq!(sumstep::input::text::read_number("−1,2 × 10⁻³").unwrap(), -0.0012);
/// ```
pub fn read_number(text: &str) -> Result<f64> {
    parse_number(trim(text)).ok_or_else(|| refusal(trim(text)))
}

/// Reads a sample size or a position, in which commas group thousands.
///
/// ```
/// assert_eq!(sumstep::input::text::read_count("45,411,941").unwrap(), 45_411_941.0);
/// ```
pub fn read_count(text: &str) -> Result<f64> {
    check_points(trim(text))?;
    parse_count(trim(text)).ok_or_else(|| refusal(trim(text)))
}

/// Refuses a count such as `6.000`, whose point may group thousands.
pub(super) fn check_points(cell: &str) -> Result<()> {
    match parse_number(cell).zip(parse_count(&cell.replace('.', ","))) {
        Some((small, large)) if cell.ends_with('0') && cell.contains('.') && large > small => {
            Err(Error::new("", format!("{} can be read as {small} or as {large}. Write one of these.", quote(cell))))
        }
        _ => Ok(()),
    }
}

fn refusal(cell: &str) -> Error {
    let cause =
        if cell.is_empty() { "The value is missing".into() } else { format!("{} is not a number", quote(cell)) };
    Error::new("", format!("{cause}. Write one finite number, such as 0.25 or -1.2e-3."))
}

/// The plain decimal that `text` starts with, correctly rounded, and its length in bytes.
#[inline(always)]
pub(super) fn leading_decimal(text: &str) -> Option<(f64, usize)> {
    const POWERS: [f64; 23] = [
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22,
    ];
    let bytes = text.as_bytes();
    let negative = *bytes.first()? == b'-';
    let start = usize::from(negative);
    let mut mantissa = 0;
    let mut end = take_digits(bytes, start, &mut mantissa);
    let (mut digits, mut exponent) = (end - start, 0);
    if bytes.get(end) == Some(&b'.') {
        let decimals = take_digits(bytes, end + 1, &mut mantissa) - (end + 1);
        (end, digits, exponent) = (end + 1 + decimals, digits + decimals, -(decimals as i64));
    }
    if digits == 0 {
        return None;
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let sign = *bytes.get(end + 1)?;
        let (first, mut power) = (end + 1 + usize::from(sign == b'-' || sign == b'+'), 0);
        end = take_digits(bytes, first, &mut power);
        if end == first || end - first > 9 {
            return None;
        }
        exponent += if sign == b'-' { -(power as i64) } else { power as i64 };
    }
    // An exact mantissa and an exact power of ten need one rounding only (Clinger 1990).
    if digits <= 19 && mantissa < 1 << 53 && (-22..=0).contains(&exponent) {
        let size = mantissa as i64 as f64 / POWERS[-exponent as usize];
        return Some((f64::from_bits(size.to_bits() | u64::from(negative) << 63), end));
    }
    text[..end].parse().ok().filter(|value: &f64| value.is_finite()).map(|value| (value, end))
}

/// Appends the digits from `at` to `value`, which wraps past 19 of them, and returns where they end.
#[inline(always)]
fn take_digits(bytes: &[u8], mut at: usize, value: &mut u64) -> usize {
    while let Some(digit) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')).filter(|&digit| digit < 10) {
        *value = value.wrapping_mul(10).wrapping_add(u64::from(digit));
        at += 1;
    }
    at
}

#[inline(never)]
fn parse_plain(cell: &str) -> Option<f64> {
    leading_decimal(cell).filter(|&(_, length)| length == cell.len()).map(|(value, _)| value)
}

/// A trimmed cell as a finite number. A comma is a decimal mark.
#[inline(never)]
pub(super) fn parse_number(cell: &str) -> Option<f64> {
    parse_plain(cell).or_else(|| parse_plain(&plain_spelling(cell)?))
}

/// As [`parse_number`], but marks between groups of three digits are dropped.
pub(super) fn parse_count(cell: &str) -> Option<f64> {
    let is_mark = |c: char| matches!(c, ',' | '\'' | '’' | '_') || is_space(c);
    let grouped = |whole: &str, is_mark: &dyn Fn(char) -> bool| {
        let mut groups = whole.split(is_mark);
        let fits = groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
        fits && groups.all(|group| is_digits(group) && group.len() == 3)
    };
    let (whole, fraction) = cut(cell, ".").unwrap_or((cell, ""));
    let without = |is_mark: &dyn Fn(char) -> bool| parse_plain(&cell.replace(is_mark, ""));
    if fraction.contains('.') && grouped(cell, &|c| c == '.') {
        without(&|c| c == '.')
    } else if whole.contains(is_mark) && grouped(whole, &is_mark) {
        without(&is_mark)
    } else {
        parse_number(cell)
    }
}

/// The natural logarithm of a positive cell, which may be too small for a float: `1e-400`.
pub(super) fn parse_logarithm(cell: &str) -> Option<f64> {
    let plain = plain_spelling(cell)?;
    let (mantissa, exponent) = cut(&plain, "e").unwrap_or((&plain, "0"));
    let power = parse_plain(exponent.trim_start_matches('+'))?;
    Some(libm::log(parse_plain(mantissa)?) + power * std::f64::consts::LN_10).filter(|ln| ln.is_finite())
}

/// Rewrites typography as `-1.2e-3`. `None` at the first character that no number holds.
fn plain_spelling(cell: &str) -> Option<String> {
    let cell = if cell.starts_with("np.") { cut(cell, "(")?.1.strip_suffix(')')? } else { cell };
    let cell = cell.trim_start_matches(['$', '+', '*']).trim_end_matches(['$', '*', '†', '‡', 'L']);
    let (cell, percent) = cell.strip_suffix('%').map_or((cell, ""), |rest| (trim(rest), "e-2"));
    let (mut plain, mut rest) = (String::new(), cell);
    while let Some(c) = rest.chars().next() {
        if let Some(exponent) = after_power_of_ten(rest, plain.is_empty()) {
            plain.push_str(if plain.is_empty() { "1e" } else { "e" });
            rest = exponent.trim_start_matches(['^', '*', '{', '(', ' ']).trim_end_matches(['}', ')']);
            continue;
        }
        rest = &rest[c.len_utf8()..];
        plain.push(match c {
            '0'..='9' | '.' | '+' => c,
            ',' | '·' => '.',
            'e' | 'E' | 'D' => 'e',
            '⁺' => '+',
            '０'..='９' | '．' => (c as u32 - 0xfee0) as u8 as char,
            _ if is_minus(c) => {
                rest = trim(rest);
                '-'
            }
            _ if plain.contains('e') => (b'0' + "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c)? as u8) as char,
            _ => return None,
        });
    }
    // A comma with no digit on one side separates values.
    (!cell.starts_with(',') && !cell.ends_with(',')).then(|| plain + percent)
}

/// What follows `× 10`, or a bare `10^` at the start of a number.
pub(super) fn after_power_of_ten(text: &str, at_start: bool) -> Option<&str> {
    if at_start {
        return text.strip_prefix("10").filter(|rest| rest.starts_with(['^', '⁻']));
    }
    let text = text.trim_start_matches(is_space);
    let times = ["×", "x", "X", "*", "⋅", "\\times", "\\cdot"].iter().find_map(|sign| text.strip_prefix(sign));
    let raised = || text.strip_prefix('·').filter(|rest| rest.contains(['^', '⁻', '−']));
    times.or_else(raised)?.trim_start_matches(is_space).strip_prefix("10")
}

pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '‐'..='—' | '⁻' | '﹣' | '－')
}

pub(super) fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// An empty cell, or a dash that stands for one.
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(is_minus) && cell != "---"
}

/// A blank, or any program's word for a value that it could not compute.
#[inline(never)]
pub(super) fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 14] =
        [".", "na", "nan", "#na", "n/a", "#n/a", "<na>", "null", "none", "nr", "inf", "na_real_", "#div/0!", "#num!"];
    is_blank(cell) || WORDS.iter().any(|word| cell.trim_start_matches('-').eq_ignore_ascii_case(word))
}
