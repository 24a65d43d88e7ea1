//! A list of numbers or words: a row, a column, or a console's printout.

use super::cells::{Separator, unescaped, unquoted};
use super::heading::is_count;
use super::literal::{Literal, without_assignment, without_r_index};
use super::number::{check_points, is_digits, is_minus, is_missing, parse_count, parse_number};
use super::scan::Scan;
use super::source::{Source, is_elision, quote, trim};
use crate::model::{Error, Note, Result, limits};
use serde::Serialize;

/// Finite numbers, in order. See [`read_vector`].
///
/// ```
/// use sumstep::read_vector;
/// assert_eq!(read_vector("c(0.3, -0.1)")?.values, [0.3, -0.1]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NumberList {
    /// The numbers.
    pub values: Vec<f64>,
    /// What was assumed or left out.
    pub notes: Vec<Note>,
}

/// Reads a list of numbers. A missing value is refused, since the later ones would shift.
///
/// ```
/// let list = sumstep::input::text::read_vector("beta <- c(0.3, -0.1)").unwrap();
/// assert_eq!(list.values, [0.3, -0.1]);
/// ```
pub fn read_vector(text: &str) -> Result<NumberList> {
    read_list(text, false)
}

/// Reads sample sizes or positions, in which commas group thousands.
///
/// ```
/// assert_eq!(sumstep::input::text::read_counts("6,000 5,800").unwrap().values, [6000.0, 5800.0]);
/// ```
pub fn read_counts(text: &str) -> Result<NumberList> {
    read_list(text, true)
}

/// Reads names or alleles. Where each has a line or a cell of its own, it may hold spaces.
///
/// ```
/// assert_eq!(sumstep::input::text::read_words(r#"c("rs1", "rs2")"#), ["rs1", "rs2"]);
/// ```
pub fn read_words(text: &str) -> Vec<String> {
    let Ok(source) = Source::new(text) else { return Vec::new() };
    let literal = Literal::find(source).ok().flatten();
    let parts = literal.as_ref().map_or(vec![source.text], |literal| literal.rows.clone());
    let lines: Vec<&str> = parts.into_iter().flat_map(|part| source.lines(part)).take(limits::ROWS).collect();
    let is_printout = literal.is_some() || lines.first().is_some_and(|&line| without_r_index(line) != line);
    let marks = [Separator::Tab, Separator::Comma, Separator::Semicolon];
    let marked = marks.into_iter().find(|&mark| lines.iter().any(|line| line.as_bytes().contains(&(mark as u8))));
    let separator = marked.unwrap_or(if lines.len() > 1 && !is_printout { Separator::Tab } else { Separator::Spaces });
    let words = lines.into_iter().flat_map(|line| separator.split(without_r_index(line)));
    words.filter(|word| !word.is_empty()).take(limits::ROWS).map(unescaped).collect()
}

fn read_list(text: &str, counts: bool) -> Result<NumberList> {
    let parse = if counts { parse_count } else { parse_number };
    let source = Source::new(text)?;
    let literal = Literal::find(source)?;
    let (mut lines, mut may_wrap) = (Vec::new(), literal.as_ref().is_some_and(|literal| literal.rows.len() == 1));
    let mut count = 0;
    for part in literal.map_or(vec![source.text], |literal| literal.rows) {
        for line in source.lines(part) {
            if is_elision(line) {
                return Err(source.cut_short(line));
            }
            let bare = without_r_index(if lines.is_empty() && !may_wrap { without_assignment(line) } else { line });
            may_wrap |= trim(line).starts_with('[') && line.cut(",]").is_none() || trim(line).ends_with(',');
            lines.push((line, words(bare, &mut count)?));
        }
    }
    let mut notes = Vec::new();
    settle_commas(source, &mut lines, counts, &mut notes)?;
    may_wrap |= drop_names(source, &mut lines, parse, &mut notes);
    if let [(_, first), (line, _), ..] = &lines[..]
        && !may_wrap
        && first.len() > 1
        && lines.iter().all(|(_, words)| words.len() == first.len())
    {
        let message = format!(
            "this is a table of {} rows and {} columns. Paste one row or one column.",
            lines.len(),
            first.len()
        );
        return Err(source.error(line, &message));
    }
    if lines.iter().map(|(_, words)| words.len()).sum::<usize>() > limits::ROWS {
        return Err(too_long());
    }
    let mut values = Vec::new();
    for &word in lines.iter().flat_map(|(_, words)| words) {
        values.push(parse(word).ok_or_else(|| match is_missing(word) {
            true => source.error(
                word,
                &format!("value {} is missing. Fill it in, or remove that entry from every list.", values.len() + 1),
            ),
            false => source.not_a_number(word),
        })?);
    }
    if let ([_], Some((_, words)), true) = (&values[..], lines.last(), counts) {
        check_points(words[0])?;
    }
    if values.is_empty() {
        return Err(Error::new("", "There are no numbers here. Separate values with spaces or new lines."));
    }
    Ok(NumberList { values, notes })
}

fn too_long() -> Error {
    Error::new("", format!("The list is over the limit of {} values. Cut it down.", limits::ROWS))
}

/// A line and its words.
type Line<'a> = (&'a str, Vec<&'a str>);

/// Splits at all but commas within a word. An empty cell between two others is kept, to be refused.
fn words<'a>(line: &'a str, count: &mut usize) -> Result<Vec<&'a str>> {
    let mut words = Vec::new();

    for cell in trim(line).strip("\t;&|,").pieces("\t;&|") {
        let before = words.len();
        *count += 1;
        if *count > 4 * limits::ROWS {
            return Err(too_long());
        }
        // R's `c(a = 1, b = 2)` names its values.
        for word in Separator::Spaces.split(cell) {
            match word {
                "=" => drop(words.pop()),
                "," => {}
                _ => words.push(unquoted(word.strip_suffix(',').unwrap_or(word))),
            }
            *count += 1 + word.bytes().filter(|&byte| byte == b',').count();
            if *count > 4 * limits::ROWS {
                return Err(too_long());
            }
        }
        if words.len() == before && !trim(line).is_empty() {
            words.push(trim(cell));
        }
    }
    Ok(words)
}

/// Splits words at their commas, unless those are decimal marks or group thousands.
fn settle_commas<'a>(source: Source<'a>, lines: &mut [Line<'a>], counts: bool, notes: &mut Vec<Note>) -> Result<()> {
    let has_digits =
        |word: &&str| word.has_any(",") && word.pieces(",").any(|part| parse_number(unquoted(part)).is_some());
    let all = || lines.iter().flat_map(|(_, words)| words.iter().copied());
    let Some(first) = all().find(has_digits) else { return Ok(()) };
    let is_alone =
        lines.iter().flat_map(|(_, words)| words).filter(|word| word.bytes().any(|b| b.is_ascii_digit())).count() == 1;
    let parts: Vec<&str> = first.pieces(",").collect();
    let untitled = lines.iter().filter(|(_, words)| words.first().is_some_and(|word| parse_number(word).is_some()));
    let has_points = untitled.flat_map(|(_, words)| words).any(|word| word.has_any("."));
    if counts && all().filter(has_digits).all(|word| parse_count(word) != parse_number(word)) {
        if is_alone && parts[0].len() == 3 {
            let message =
                format!("{} was read as one number. For several, put a space after each comma.", quote(first));
            notes.push(Note::new("commas-assumed", message));
        }
        return Ok(());
    }
    let is_zero = |part: &str| part.trim_start_matches(is_minus) == "0";
    let is_decimal = all().filter(has_digits).all(|word| parse_number(word).is_some()) && !has_points;
    if is_decimal && (!(is_alone || counts && lines.len() == 1) || is_zero(parts[0]) && !is_zero(parts[1])) {
        return Ok(());
    }
    let is_pair =
        |pair: &[&str]| pair.len() == 2 && is_digits(pair[0].trim_start_matches(is_minus)) && is_digits(pair[1]);
    if !counts && !first.has_any(".") && parts.chunks(2).all(is_pair) {
        let decimals: Vec<String> = parts.chunks(2).take(3).map(|pair| pair.join(".")).collect();
        let (whole, decimal) = (quote(&parts[..parts.len().min(6)].join("; ")), quote(&decimals.join("; ")));
        let remedy = "Write decimals with points, or put a space after each comma that separates values.";
        // Short lists of single digits, such as weights, are seldom decimals.
        if parts.len() == 2 && !is_zero(parts[1]) || parts.chunks(2).any(|pair| pair[1].len() > 1) {
            return Err(source
                .error(first, &format!("the commas can be read in two ways, as {whole} or as {decimal}. {remedy}")));
        }
        if !parts.chunks(2).all(|pair| is_zero(pair[1])) {
            notes
                .push(Note::new("commas-assumed", format!("The list was read as {whole}, not as {decimal}. {remedy}")));
        }
    } else if let Some(word) =
        all().filter(has_digits).find(|word| word.pieces(",").any(has_leading_zero)).filter(|_| !counts)
    {
        return Err(
            source.error(word, "commas seem to be both separators and decimal marks. Write decimals with points.")
        );
    }
    for (_, words) in lines {
        *words = words.iter().flat_map(|word| word.pieces(",")).map(|word| word.strip("\"")).collect();
    }
    Ok(())
}

fn has_leading_zero(part: &str) -> bool {
    part.len() > 1 && part.starts_with('0') && is_digits(part)
}

/// Drops a heading, R's lines of names, and a column of names or row numbers. Returns whether lines of names went.
fn drop_names(source: Source, lines: &mut Vec<Line>, parse: fn(&str) -> Option<f64>, notes: &mut Vec<Note>) -> bool {
    let is_word = |word: &str| parse(word).is_none() && !is_missing(word) && !is_elision(word);
    // A mistyped number such as `0.1x` must be refused, not taken for a heading.
    let is_name = |word: &str| {
        is_word(word)
            && (word.has_any(":") || !word.starts_with(|c: char| c.is_ascii_digit() || c == '.' || is_minus(c)))
    };
    let is_names = |words: &[&str]| words.iter().all(|word| is_name(word) || word.is_empty());
    lines.retain(|(_, words)| !words.is_empty());
    let alternates =
        |pair: &[Line]| matches!(pair, [(_, names), (_, values)] if is_names(names) && names.len() == values.len());
    if lines.len() > 2 && lines[0].1.len() > 1 && lines.chunks(2).all(alternates) {
        lines.retain(|(_, words)| !is_names(words));
        return true;
    }
    let last_starts_with_name = lines.last().is_some_and(|(_, words)| is_name(words[0]));
    let has_decimal = |words: &[&str]| words.iter().any(|word| parse(word).is_some_and(|value| value.fract() != 0.0));
    let is_title =
        |words: &[&str]| is_name(words[0]) && !has_decimal(words) && (!last_starts_with_name || words.len() > 2);
    let is_heading = |(_, words): &&Line| is_names(words) || is_title(words);
    let headings = lines.iter().take(lines.len().saturating_sub(1).min(4)).take_while(is_heading).count();
    let first_title = lines.drain(..headings).find(|(_, words)| !is_names(words));
    notes.extend(first_title.map(|(line, _)| source.skipped(line)));
    if lines.iter().all(|(_, words)| words.len() == 2) {
        let firsts: Vec<&str> = lines.iter().map(|(_, words)| words[0]).collect();
        let is_series = source.text.cut("dtype: ").is_some();
        if is_series
            || firsts.iter().all(|word| is_name(word))
            || lines.len() > 1 && is_count(&firsts) && matches!(firsts[0], "0" | "1")
        {
            lines.iter_mut().for_each(|(_, words)| drop(words.drain(..1)));
        }
    }
    false
}
