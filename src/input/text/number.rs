//! One number, as programs print it and as people type it.

use super::scan::Scan;
use super::source::{is_space, quote, trim};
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
    match parse_number(cell).zip(parse_count(&cell.replaced(".", ","))) {
        Some((small, large)) if cell.ends_with('0') && cell.has_any(".") && large > small => {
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
        let decimals = take_many_digits(bytes, end + 1, &mut mantissa) - (end + 1);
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

/// The same, eight bytes at a time, so that no branch depends on how many of them are digits (after Lemire 2021).
#[inline(always)]
fn take_many_digits(bytes: &[u8], mut at: usize, value: &mut u64) -> usize {
    const EACH_BYTE: u64 = u64::MAX / 255;
    const POWERS: [u32; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    while let Some(&group) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let digits = u64::from_le_bytes(group) ^ (EACH_BYTE * u64::from(b'0'));
        // A byte over 9 gets its top bit. Its carry can spoil only the bytes after it.
        let count = ((digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80)).trailing_zeros() / 8;
        let digits = digits.unbounded_shl(64 - 8 * count);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        let number = (fours & 0xffff) * 10_000 + (fours >> 32);
        *value = value.wrapping_mul(POWERS[count as usize].into()).wrapping_add(number);
        at += count as usize;
        if count < 8 {
            return at;
        }
    }
    take_digits(bytes, at, value)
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
#[inline(never)]
pub(super) fn parse_count(cell: &str) -> Option<f64> {
    const MARKS: &str = ",'’_ \u{a0}\u{2009}\u{202f}";
    if is_digits(cell) {
        return parse_plain(cell);
    }
    let (whole, fraction) = cell.cut(".").unwrap_or((cell, ""));
    let (digits, marks) = if fraction.has_any(".") { (cell, ".") } else { (whole, MARKS) };
    let mut groups = digits.pieces(marks);
    let leads = groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
    let is_grouped = leads && groups.all(|group| is_digits(group) && group.len() == 3);
    if is_grouped { parse_number(&cell.replaced(marks, "")) } else { parse_number(cell) }
}

/// The natural logarithm of a positive cell, which may be too small for a float: `1e-400`.
pub(super) fn parse_logarithm(cell: &str) -> Option<f64> {
    let plain = plain_spelling(cell)?;
    let (mantissa, exponent) = plain.cut("e").unwrap_or((&plain, "0"));
    let power = parse_plain(exponent.strip_start("+"))?;
    Some(libm::log(parse_plain(mantissa)?) + power * std::f64::consts::LN_10).filter(|ln| ln.is_finite())
}

/// Rewrites typography as `-1.2e-3`. `None` at the first character that no number holds.
fn plain_spelling(cell: &str) -> Option<String> {
    let cell = if cell.starts_with("np.") { cell.cut("(")?.1.strip_suffix(')')? } else { cell };
    let cell = cell.strip_start("$+*").strip_end("$*†‡L");
    let (cell, percent) = cell.strip_suffix('%').map_or((cell, ""), |rest| (trim(rest), "e-2"));
    let (mut plain, mut rest) = (String::new(), cell);
    while let Some(c) = rest.chars().next() {
        if let Some(exponent) = after_power_of_ten(rest, plain.is_empty()) {
            plain.push_str(if plain.is_empty() { "1e" } else { "e" });
            rest = exponent.strip_start("^*{( ").strip_end("})");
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
            _ if plain.has_any("e") => (b'0' + "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == c)? as u8) as char,
            _ => return None,
        });
    }
    // A comma with no digit on one side separates values.
    (!cell.starts_with(',') && !cell.ends_with(',')).then(|| plain + percent)
}

/// What follows `× 10`, or a bare `10^` at the start of a number.
#[inline(never)]
pub(super) fn after_power_of_ten(text: &str, at_start: bool) -> Option<&str> {
    if at_start {
        return text.strip_prefix("10").filter(|rest| rest.starts_any("^⁻"));
    }
    let text = text.trim_start_matches(is_space);
    let times = text.after_one_of("×|x|X|*|⋅|\\times|\\cdot");
    let raised = || text.strip_prefix('·').filter(|rest| rest.has_any("^⁻−"));
    times.or_else(raised)?.trim_start_matches(is_space).strip_prefix("10")
}

pub(super) fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '‐'..='—' | '⁻' | '﹣' | '－')
}

#[inline(never)]
pub(super) fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// An empty cell, or a dash that stands for one.
#[inline(never)]
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(is_minus) && cell != "---"
}

/// A blank, or any program's word for a value that it could not compute.
#[inline(never)]
pub(super) fn is_missing(cell: &str) -> bool {
    const WORDS: &str = ".|na|nan|#na|n/a|#n/a|<na>|null|none|nr|inf|na_real_|#div/0!|#num!";
    !cell.ends_with(|c: char| c.is_ascii_digit()) && (is_blank(cell) || cell.strip_start("-").is_one_of(WORDS))
}
