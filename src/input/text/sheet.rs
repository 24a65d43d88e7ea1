//! Rows of numbers under an optional header: what matrices and grids have in common.

use super::cells::Separator;
use super::heading::{Heading, is_count, is_matlab_header, is_value, is_words, meaningful_names};
use super::literal::{Literal, without_assignment};
use super::number::{is_digits, is_missing, leading_decimal, parse_number};
use super::scan::Scan;
use super::source::{Source, is_elision, is_total, quote, too_large, trim};
use crate::model::{Error, Note, Result, limits};

/// How many lines decide the separator, and how many may stand above the numbers.
const SAMPLE: usize = 12;

/// One row of a [`Sheet`].
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    pub name: Option<&'a str>,
    pub start: usize,
    pub len: usize,
}

/// Rows that may differ in length. Empty cells at the end of a row are left out; other missing values are NaN.
pub(super) struct Sheet<'a> {
    pub source: Source<'a>,
    pub header: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
    pub values: Vec<f64>,
    /// Whether each of `rows` is in fact a column.
    pub by_column: bool,
    pub notes: Vec<Note>,
    separator: Separator,
    /// How many cells of each row stand before its numbers.
    margin: usize,
}

impl<'a> Sheet<'a> {
    /// Reads the text, refusing at once a row of over `widest` values.
    pub fn read(source: Source<'a>, widest: usize) -> Result<Self> {
        let (header, rows, values, notes) = Default::default();
        let mut sheet =
            Self { source, header, rows, values, notes, by_column: false, separator: Separator::Spaces, margin: 0 };
        match Literal::find(source)? {
            Some(literal) => sheet.read_literal(&literal, widest)?,
            None => {
                let first = source.lines(source.text).next().unwrap_or(source.text);
                let start = Some(without_assignment(first)).filter(|rest| trim(rest).is_empty() || is_numbers(rest));
                let text = source.starting_at(start.unwrap_or(first));
                match source.lines(text).nth(1) {
                    None if text.has_any(";") => sheet.read_lines(&mut text.pieces(";").map(trim), widest)?,
                    _ => sheet.read_lines(&mut source.lines(text), widest)?,
                }
            }
        }
        if sheet.values.is_empty() {
            return Err(Error::new("", "There are no rows of numbers here. Paste one row of values on each line."));
        }
        Ok(sheet)
    }

    fn read_literal(&mut self, literal: &Literal<'a>, widest: usize) -> Result<()> {
        self.by_column = literal.by_column;
        match literal.rows[..] {
            [values] if literal.arguments.is_some() => self.read_flat(values, literal),
            [body] => self.read_lines(&mut self.source.lines(body).flat_map(|line| line.pieces(";")).map(trim), widest),
            _ => self.read_lines(&mut literal.rows.iter().copied(), widest),
        }
    }

    /// R's `matrix(c(…), nrow = …)`.
    fn read_flat(&mut self, values: &'a str, literal: &Literal<'a>) -> Result<()> {
        self.separator = Separator::Comma;
        self.read_row(values, limits::LD_ENTRIES)?;
        let count = self.values.len();
        let Some(rows) = literal.row_count(count).filter(|&rows| rows > 0 && count > 0 && count.is_multiple_of(rows))
        else {
            return Err(self.source.error(values, &format!("these {count} values do not fill the rows. Check nrow.")));
        };
        let len = if self.by_column { rows } else { count / rows };
        self.rows = (0..count / len).map(|i| Row { line: values, name: None, start: i * len, len }).collect();
        self.header = literal.names.map_or(Vec::new(), |names| Separator::Comma.cells(names));
        Ok(())
    }

    fn read_lines(&mut self, lines: &mut dyn Iterator<Item = &'a str>, widest: usize) -> Result<()> {
        let mut lines = lines.filter(|line| !line.is_empty());
        let sample: Vec<&str> = lines.by_ref().take(SAMPLE).collect();
        self.separator = Separator::of(&sample);
        let Heading { title, header, first_row, margin } = Heading::find(&sample, self.separator);
        (self.header, self.margin) = (header, margin);
        self.notes.extend(title.map(|line| self.source.skipped(line)));
        // Consoles wrap a wide matrix into blocks of columns, each under a header of its own.
        let (mut height, mut caption) = (None, None);
        for line in sample[first_row..].iter().copied().chain(lines) {
            if is_elision(line) || is_elision(self.separator.split(line).next().unwrap_or("")) {
                return Err(self.source.cut_short(line));
            }
            let ends_block =
                height.is_none_or(|height| self.rows.len().is_multiple_of(height)) && !self.rows.is_empty();
            if ends_block && self.is_caption(line) {
                caption = caption.or(Some(line));
                continue;
            }
            if let Some(header) = caption.take() {
                let repeats = self.separator.split(line).next() == self.rows[0].name;
                if self.header.len() > limits::ROWS {
                    return Err(too_large());
                }
                if !repeats && !is_matlab_header(header) {
                    return Err(self
                        .source
                        .error(header, "words stand among the rows of numbers. Correct or remove this line."));
                }
                self.header.extend(if repeats { self.separator.cells(header) } else { Vec::new() });
                height = height.or(Some(self.rows.len()));
            }
            self.read_row(line, widest)?;
        }
        if let Some(line) = caption {
            // A last row with a mistyped value is no footnote.
            let cells = self.separator.cells(line);
            let is_row =
                cells.len() == self.margin + self.usual_length() && !cells.first().is_some_and(|cell| is_total(cell));
            let is_damaged = is_row && line.bytes().any(|byte| byte.is_ascii_digit());
            if let Some(cell) = cells.iter().skip(self.margin).find(|cell| is_damaged && !is_value(cell)) {
                return Err(self.source.not_a_number(cell));
            }
            self.notes.push(self.source.skipped(line));
        }
        height.map_or(Ok(()), |height| self.join_blocks(height))
    }

    /// Whether a line among the rows starts a block of columns, or is a footnote.
    fn is_caption(&self, line: &str) -> bool {
        let counts_on = || {
            let is_numbered = self.rows[0].name.is_some_and(is_digits) && self.separator == Separator::Spaces;
            is_numbered
                && line.starts_with("    ")
                && is_count(&self.separator.cells(line))
                && self
                    .header
                    .last()
                    .is_some_and(|last| is_count(&[last, self.separator.split(line).next().unwrap_or("")]))
                && self.separator.cells(line).len() <= self.rows[0].len
        };
        is_words(self.separator, line) || counts_on() || self.separator.split(line).next().is_some_and(is_total)
    }

    #[inline(never)]
    fn read_row(&mut self, line: &'a str, widest: usize) -> Result<()> {
        let mut cells = self.separator.split(line);
        let name = self.margin.checked_sub(1).map(|last| cells.nth(last).unwrap_or(&line[line.len()..]));
        let (start, mut end) = (self.values.len(), self.values.len());
        while let Some(rest) = cells.rest {
            let before = self.values.len();
            cells.rest = Some(read_plain(rest, self.separator as u8, &mut self.values, start + widest));
            if self.values.len() > before {
                end = self.values.len();
            }
            let Some(cell) = cells.next() else { break };
            self.values.push(match parse_number(cell) {
                Some(value) => value,
                None if is_missing(cell) => f64::NAN,
                None if self.rows.is_empty() && !cell.starts_with(|c: char| !c.is_alphabetic()) => {
                    let message = format!(
                        "{} is not a number. Correct it, or remove its column: only the first may hold words.",
                        quote(cell)
                    );
                    return Err(self.source.error(cell, &message));
                }
                None => return Err(self.source.not_a_number(cell)),
            });
            if !cell.is_empty() {
                end = self.values.len();
            }
            if end - start > widest || self.values.len() > limits::LD_ENTRIES {
                return Err(too_large());
            }
        }
        self.values.truncate(end);
        if self.rows.is_empty() {
            self.values
                .reserve_exact((end.saturating_mul(end)).min(self.source.text.len() / 2).min(limits::LD_ENTRIES));
        }
        self.rows.push(Row { line, name, start, len: end - start });
        if end > limits::LD_ENTRIES || self.rows.len() > limits::ROWS { Err(too_large()) } else { Ok(()) }
    }

    fn join_blocks(&mut self, height: usize) -> Result<()> {
        let strays = |(i, row): &(usize, &Row)| row.name != self.rows[i % height].name;
        let stray = self.rows.iter().enumerate().find(strays).map(|(_, row)| row);
        if let Some(row) = stray.or(self.rows.last().filter(|_| !self.rows.len().is_multiple_of(height))) {
            return Err(self
                .source
                .error(row.line, "this block of columns has other rows than the first. Paste it whole."));
        }
        let mut values = Vec::with_capacity(self.values.len());
        for i in 0..height {
            let start = values.len();
            for part in self.rows[i..].iter().step_by(height) {
                values.extend_from_slice(&self.values[part.start..part.start + part.len]);
            }
            (self.rows[i].start, self.rows[i].len) = (start, values.len() - start);
        }
        self.rows.truncate(height);
        self.values = values;
        Ok(())
    }

    /// The text of an entry, or of its row where that was pieced together.
    #[inline(never)]
    pub fn cell(&self, row: usize, column: usize) -> &'a str {
        let row = &self.rows[row];
        let skipped = if row.line == self.rows[0].line && self.by_column { row.start } else { 0 };
        self.separator
            .split(row.line)
            .nth(skipped + column + self.margin.max(usize::from(row.name.is_some())))
            .unwrap_or(row.line)
    }

    /// The names of the last `count` columns, unless a program made them up.
    #[inline(never)]
    pub fn column_names(&self, count: usize) -> Option<Vec<String>> {
        let header = self.filled_header();
        let corner = header.len().checked_sub(count).filter(|&corner| corner <= 1)?;
        meaningful_names(&header[corner..])
    }

    /// The header, without the empty cells that a spreadsheet leaves at its end.
    fn filled_header(&self) -> &[&'a str] {
        &self.header[..self.header.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)]
    }

    /// The first name in the header that stands beyond `count` columns of numbers.
    pub fn name_beyond(&self, count: usize) -> Option<&'a str> {
        self.filled_header().get(count + self.margin.min(1)).copied()
    }

    /// The error for the first row whose length is not `expected` of its index.
    pub fn check_lengths(&self, expected: &dyn Fn(usize) -> usize) -> Result<()> {
        let Some((i, row)) = self.rows.iter().enumerate().find(|(i, row)| row.len != expected(*i)) else {
            return Ok(());
        };
        let commas = self.separator == Separator::Comma && row.len > expected(i);
        let remedy = if commas { "If commas are also decimal marks, use points." } else { "Add or remove values." };
        Err(self
            .source
            .error(row.line, &format!("row {} has {} values, not {}. {remedy}", i + 1, row.len, expected(i))))
    }

    /// The length that most rows share, if most do.
    #[inline(never)]
    pub fn usual_length(&self) -> usize {
        let vote = |(length, lead): (usize, usize), row: &Row| match lead {
            0 => (row.len, 1),
            _ => (length, if row.len == length { lead + 1 } else { lead - 1 }),
        };
        self.rows.iter().fold((0, 0), vote).0
    }
}

/// Reads plain decimals for as long as `mark` follows each, and returns the rest. Large files spend their time here.
#[inline(never)]
fn read_plain<'a>(text: &'a str, mark: u8, values: &mut Vec<f64>, most: usize) -> &'a str {
    let bytes = text.as_bytes();
    let mut done = 0;
    while values.len() < most {
        let start = done + bytes[done..].iter().take_while(|&&byte| byte == b' ').count();
        let Some((value, length)) = text.get(start..).and_then(leading_decimal) else { break };
        let end = start + length;
        // After a space may come `× 10⁻³`.
        let continues = mark == b' ' && matches!(bytes.get(end + 1), Some(b'x' | b'*' | b'\\' | 0x80..));
        if bytes.get(end) != Some(&mark) || continues {
            break;
        }
        values.push(value);
        done = end + 1;
    }
    &text[done..]
}

fn is_numbers(line: &str) -> bool {
    line.pieces(" ,;\t").take(3).all(|word| is_value(trim(word)))
}
