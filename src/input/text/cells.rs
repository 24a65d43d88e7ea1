//! Splitting a line into cells, and finding what separates them.

use super::number::{after_power_of_ten, parse_number};
use super::scan::{Scan, find_byte};
use super::source::{is_space, trim};
use crate::model::limits;

/// What stands between cells.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Separator {
    Tab = b'\t',
    Bar = b'|',
    Semicolon = b';',
    Ampersand = b'&',
    Comma = b',',
    Spaces = b' ',
}

impl Separator {
    /// In order of how surely each one, where present, is the separator.
    pub const ALL: [Self; 6] = [Self::Tab, Self::Bar, Self::Semicolon, Self::Ampersand, Self::Comma, Self::Spaces];

    /// The separator of most of the given lines, so that a title does not decide it.
    pub fn of(lines: &[&str]) -> Self {
        let is_common = |separator: &Self| {
            let count = lines.iter().filter(|line| separator.divides(prefix(line, 2_000))).count();
            count > 0
                && 2 * count >= lines.len()
                && !(*separator == Self::Comma && lines.iter().any(|line| has_decimal_commas(line)))
        };
        Self::ALL.into_iter().find(is_common).unwrap_or(Self::Spaces)
    }

    #[inline(never)]
    fn divides(self, line: &str) -> bool {
        let words = |part| Self::Spaces.split(part);
        let is_number = |word: &&str| parse_number(word).is_some();
        match self {
            _ if self != Self::Spaces && find_byte(line.as_bytes(), self as u8).is_none() => false,
            Self::Tab if line.bytes().all(|byte| byte == b'\t' || byte.is_ascii_graphic()) => true,
            // Tabs mixed with spaces are only white space.
            Self::Tab => self.split(line).all(|cell| words(cell).filter(is_number).count() < 2),
            Self::Bar => trim(line).starts_with('|') || line.cut(" | ").is_some() || self.has_number(line),
            Self::Comma => {
                // R's `[,1]` and `[1,]` hold commas too.
                let mut with_commas = words(line).filter(|word| word.has_any(",") && !word.starts_with('[')).take(8);
                let is_decimal = with_commas.all(|word| is_number(&word));
                words(line).nth(1).is_none() || !is_decimal || line.has_any("\"") && self.has_number(line)
            }
            _ => self.split(line).nth(1).is_some(),
        }
    }

    #[inline(never)]
    fn has_number(self, line: &str) -> bool {
        self.split(line).skip(1).any(|cell| parse_number(cell).is_some())
    }

    /// The cells of a line, without their padding and quotes.
    #[inline(never)]
    pub fn split(self, line: &str) -> Cells<'_> {
        let line = match self {
            Self::Bar => trim(line).strip_prefix('|').map_or(line, |inner| inner.strip_suffix('|').unwrap_or(inner)),
            Self::Ampersand => without_latex_rules(line),
            _ => line,
        };
        Cells { rest: Some(line), separator: self }
    }

    /// The cells of a line, less any empty ones at its end.
    #[inline(never)]
    pub fn cells(self, line: &str) -> Vec<&str> {
        let mut cells: Vec<&str> = self.split(line).take(limits::ROWS + 1).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }
}

/// Whether a line holds numbers with decimal commas that spaces separate.
fn has_decimal_commas(line: &str) -> bool {
    let words = Separator::Spaces.split(prefix(line, 200));
    words.filter(|word| word.has_any(",") && parse_number(word).is_some()).count() > 1
}

/// At most the first `bytes` of a line.
#[inline(never)]
pub(super) fn prefix(line: &str, bytes: usize) -> &str {
    (0..=bytes).rev().find_map(|end| line.get(..end.min(line.len()))).unwrap_or(line)
}

/// A row of a LaTeX table, without the rules before it and the `\\` after it.
#[inline(never)]
pub(super) fn without_latex_rules(row: &str) -> &str {
    let mut row = trim(row.cut("\\\\").map_or(row, |(cells, _)| cells));
    while let Some(rest) = row.after_one_of("\\hline|\\toprule|\\midrule|\\bottomrule") {
        row = trim(rest);
    }
    row
}

/// See [`Separator::split`].
#[derive(Clone)]
pub(super) struct Cells<'a> {
    pub rest: Option<&'a str>,
    separator: Separator,
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.take()?;
        if self.separator == Separator::Spaces {
            let rest = rest.trim_start_matches(is_space);
            let (cell, rest) = rest.split_at(word_length(rest));
            self.rest = Some(rest).filter(|_| !cell.is_empty());
            return self.rest.map(|_| unquoted(cell));
        }
        let (bytes, mark) = (rest.as_bytes(), self.separator as u8);
        let mut end = quoted_length(rest);
        while end < bytes.len() && (bytes[end] != mark || mark == b'|' && end > 0 && bytes[end - 1] == b'\\') {
            end += 1;
        }
        self.rest = rest.get(end + 1..);
        let is_bare = end > 0 && starts_bare(rest) && bytes[end - 1].is_ascii_alphanumeric();
        Some(if is_bare { &rest[..end] } else { unquoted(trim(&rest[..end])) })
    }
}

/// Whether `text` starts as nearly all cells do, with neither padding nor a quote.
#[inline]
fn starts_bare(text: &str) -> bool {
    text.as_bytes().first().is_none_or(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The length of the quoted string that `text` starts with, or 0.
#[inline]
fn quoted_length(text: &str) -> usize {
    if starts_bare(text) {
        return 0;
    }
    let Some(mut rest) = text.strip_start(" ").strip_prefix('"') else { return 0 };
    while let Some((_, after)) = rest.cut_any("\"") {
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            None => return text.len() - after.len(),
        }
    }
    0
}

/// The length of the first word. `6.2 × 10−9`, `0.12 ± 0.02` and `1.1 (1.0, 1.2)` are each one word.
fn word_length(text: &str) -> usize {
    let word_end = |from: usize| {
        let plain = from + text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
        text[plain..].find(is_space).map_or(text.len(), |length| plain + length)
    };
    let mut end = word_end(quoted_length(text));
    while let Some(next) = text[end..].strip_prefix([' ', '\u{a0}', '\u{2009}', '\u{202f}']) {
        let rest = match next.as_bytes().first() {
            Some(b'(') => prefix(next, 60).cut(")").map(|(inside, _)| &next[inside.len()..]),
            Some(b'x' | b'*' | b'\\' | 0x80..) => next.strip_prefix("± ").or_else(|| after_power_of_ten(next, false)),
            _ => None,
        };
        let Some(rest) = rest else { break };
        end = word_end(text.len() - rest.len());
    }
    end
}

#[inline]
pub(super) fn unquoted(cell: &str) -> &str {
    if starts_bare(cell) {
        return cell;
    }
    const QUOTES: [(&str, &str); 5] = [("\"", "\""), ("'", "'"), ("“", "”"), ("`", "`"), ("**", "**")];
    QUOTES.iter().find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(close)).map_or(cell, trim)
}

/// A name as its author meant it, without the escapes of CSV, Markdown and LaTeX.
#[inline(never)]
pub(super) fn unescaped(cell: &str) -> String {
    let mut name = String::with_capacity(cell.len());
    for c in cell.chars() {
        if c == '"' && name.ends_with('"') || matches!(c, '|' | '_') && name.ends_with('\\') {
            name.pop();
        }
        name.push(c);
    }
    name
}
