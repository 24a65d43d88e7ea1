//! Vectors and matrices written as code: brackets, R's calls and LaTeX's environments.

use super::cells::{Separator, prefix, without_latex_rules};
use super::number::{is_digits, parse_number};
use super::scan::Scan;
use super::source::{Source, is_elision, too_large, trim};
use crate::model::{Result, limits};

/// The parts of a literal that hold its values.
#[derive(Default)]
pub(super) struct Literal<'a> {
    /// The innermost brackets' contents, or LaTeX's rows.
    pub rows: Vec<&'a str>,
    /// The column names, from R's `dimnames`.
    pub names: Option<&'a str>,
    /// What follows the values in R's `matrix(…)` or `structure(…)`, which give them as one list.
    pub arguments: Option<&'a str>,
    /// Whether each of `rows` is in fact a column.
    pub by_column: bool,
}

impl<'a> Literal<'a> {
    /// `None` for text that is laid out in plain lines.
    pub fn find(source: Source<'a>) -> Result<Option<Self>> {
        if let Some(rows) = latex_rows(source.text) {
            return Ok(Some(Self { rows, ..Self::default() }));
        }
        let starts = source.lines(source.text).take(3).map(|line| trim(without_assignment(line)));
        let mut before_numbers = starts.take_while(|line| !line.starts_with(|c: char| c.is_ascii_digit()));
        let Some(start) = before_numbers.find(|line| opens_literal(line)) else { return Ok(None) };
        let code = source.starting_at(start);
        let mut literal = Self { by_column: code.starts_with("cbind("), ..Self::default() };
        let is_flat = code.starts_with("structure(") || code.starts_with("matrix(c(");
        let (mut depth, mut opened, mut in_scalar) = (0_usize, None, false);
        let mut closed = 0;
        for (at, byte) in code.bytes().enumerate() {
            match byte {
                b'(' if code[..at].ends_with("64") || code[..at].ends_with("32") => in_scalar = true,
                b')' if in_scalar => in_scalar = false,
                b'(' | b'[' | b'{' => {
                    if !literal.rows.is_empty() && opened.is_none() {
                        let between = &code[closed..at];
                        if is_flat || between.ends_with("shape=") {
                            break;
                        }
                        check_between_rows(source, between)?;
                    }
                    (depth, opened) = (depth + 1, Some(at + 1));
                }
                b')' | b']' | b'}' => {
                    literal.rows.extend(opened.take().map(|from| &code[from..at]));
                    if literal.rows.len() > limits::ROWS {
                        return Err(too_large());
                    }
                    (depth, closed) = (depth.saturating_sub(1), at + 1);
                    // Rows may each have brackets with none around them all; `^{T}` is not a row.
                    if depth == 0 && !code[closed..].strip_start(" ,;\r\n").starts_any("[(") {
                        check_ending(source, &code[closed..])?;
                        break;
                    }
                }
                _ => {}
            }
        }
        if let Some(from) = opened {
            return Err(source.error(&code[from - 1..], "this bracket is never closed. Paste the values to their end."));
        }
        if let (true, Some(values)) = (is_flat, literal.rows.first()) {
            let arguments = &source.starting_at(values)[values.len()..];
            literal.names = arguments.cut("imnames").and_then(|(_, names)| column_names(names));
            literal.by_column = !arguments.cut("byrow").is_some_and(|(_, value)| after_equals(value).starts_with('T'));
            literal.arguments = Some(arguments);
            literal.rows.truncate(1);
        }
        Ok(Some(literal))
    }

    /// The number of rows that R's arguments give to `count` values.
    pub fn row_count(&self, count: usize) -> Option<usize> {
        let arguments = self.arguments?;
        let integer = |text: &str| after_equals(text).until("L,:) \r\n").parse::<usize>().ok();
        let named = |name| integer(arguments.cut(name)?.1);
        let positional = || integer(arguments.cut(",")?.1);
        named("nrow")
            .or_else(|| named("im = c("))
            .or_else(|| named("im = "))
            .or_else(|| count.checked_div(named("ncol")?))
            .or_else(positional)
    }
}

fn after_equals(text: &str) -> &str {
    text.strip_start(" =\r\n")
}

/// The last `c("a", "b")` of `dimnames = list(…)`.
fn column_names(list: &str) -> Option<&str> {
    let first = list.cut("c(")?.1;
    Some(first.cut("c(").map_or(first, |(_, second)| second).until(")"))
}

fn check_between_rows(source: Source, between: &str) -> Result<()> {
    let mut words = between.pieces(",; \r\n");
    match words.find(|word| is_elision(word) || parse_number(word).is_some()) {
        Some(word) if is_elision(word) => Err(source.cut_short(word)),
        Some(word) => Err(source.error(word, "this number stands outside the brackets of any row. Move it into one.")),
        None => Ok(()),
    }
}

/// Only a transpose mark or a comment may follow the last bracket: `[1, 2] / 10` is not read as `[1, 2]`.
fn check_ending(source: Source, ending: &str) -> Result<()> {
    let code = source.lines(ending).map(|line| line.until("#%"));
    match code.into_iter().find(|line| line.bytes().any(|byte| byte.is_ascii_digit())) {
        Some(line) => {
            Err(source.error(trim(line), "numbers follow the closing bracket. Give only the values themselves."))
        }
        None => Ok(()),
    }
}

/// What follows `R =`, `beta <-` or `Out[1]:`.
#[inline(never)]
pub(super) fn without_assignment(line: &str) -> &str {
    let head = prefix(line, 60);
    let name = ["<-", "=", "]:"].iter().find_map(|sign| head.cut(sign).map(|(name, _)| (name, sign.len())));
    match name {
        Some((name, sign)) if !trim(name).is_empty() && !name.has_any("(,\t;\"") => &line[name.len() + sign..],
        _ => line,
    }
}

fn opens_literal(line: &str) -> bool {
    const CALLS: &str = "|c|t|array|asarray|matrix|structure|rbind|cbind|tensor|list|\\left";
    let Some((call, _)) = prefix(line, 20).cut_any("([{") else { return false };
    let call = call.cut_last(".$").map_or(call, |(_, name)| name);
    let is_r_printout = line.starts_with("[,") || without_r_index(line).len() < line.len();
    call.is_one_of(CALLS) && !is_r_printout
}

/// A line of R's printout without its leading `[1]` or `[1,]`.
#[inline(never)]
pub(super) fn without_r_index(line: &str) -> &str {
    let index = trim(line).strip_prefix('[').and_then(|rest| rest.cut("]"));
    match index {
        Some((index, rest)) if is_digits(index.strip_end(",")) && rest.starts_any(" \t") => rest,
        _ => line,
    }
}

/// The rows of the innermost LaTeX environment.
fn latex_rows(text: &str) -> Option<Vec<&str>> {
    prefix(text, 1_000).cut("\\begin{")?;
    let mut body = text.cut("\\end{").map_or(text, |(body, _)| body);
    while let Some((_, inner)) = body.cut("\\begin{") {
        body = inner;
    }
    body = body.cut("}")?.1;
    if body.starts_any("{[") {
        body = body.cut_any("}]")?.1;
    }
    let rows = std::iter::successors(Some(body), |rest| Some(rest.cut("\\\\")?.1)).map(without_latex_rules);
    Some(rows.filter(|row| !Separator::Ampersand.cells(row).is_empty()).take(limits::ROWS + 1).collect())
}
