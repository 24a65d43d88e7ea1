//! Rows of numbers under an optional header: what matrices and grids have in common.

use super::cells::{Separator, prefix, unescaped};
use super::literal::{Literal, without_assignment};
use super::number::{is_digits, is_missing, leading_decimal, parse_number};
use super::source::{Source, is_elision, trim};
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
}

impl<'a> Sheet<'a> {
    /// Reads the text, refusing at once a row of over `widest` values.
    pub fn read(source: Source<'a>, widest: usize) -> Result<Self> {
        let (header, rows, values, notes) = Default::default();
        let mut sheet = Self { source, header, rows, values, notes, by_column: false, separator: Separator::Spaces };
        match Literal::find(source)? {
            Some(literal) => sheet.read_literal(&literal, widest)?,
            None => {
                let first = source.lines(source.text).next().unwrap_or(source.text);
                let start = Some(without_assignment(first)).filter(|rest| trim(rest).is_empty() || is_numbers(rest));
                let text = source.starting_at(start.unwrap_or(first));
                match source.lines(text).nth(1) {
                    None if text.contains(';') => sheet.read_lines(&mut text.split(';').map(trim), widest)?,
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
            [body] => self.read_lines(&mut self.source.lines(body).flat_map(|line| line.split(';')).map(trim), widest),
            _ => self.read_lines(&mut literal.rows.iter().copied(), widest),
        }
    }

    /// R's `matrix(c(…), nrow = …)`.
    fn read_flat(&mut self, values: &'a str, literal: &Literal<'a>) -> Result<()> {
        self.separator = Separator::Comma;
        self.read_row(values, false, limits::LD_ENTRIES)?;
        let count = self.values.len();
        let Some(rows) = literal.row_count(count).filter(|&rows| rows > 0 && count > 0 && count % rows == 0) else {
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
        let (first, named) = self.read_heading(&sample);
        // Consoles wrap a wide matrix into blocks of columns, each under a header of its own.
        let (mut height, mut caption) = (None, None);
        for line in sample[first..].iter().copied().chain(lines) {
            if is_elision(line) || is_elision(self.separator.split(line).next().unwrap_or("")) {
                return Err(self.source.cut_short(line));
            }
            let ends_block = height.is_none_or(|height| self.rows.len() % height == 0) && !self.rows.is_empty();
            if ends_block && self.is_header(line) {
                caption = Some(line);
                continue;
            }
            if let Some(header) = caption.take() {
                let repeats = self.separator.split(line).next() == self.rows[0].name;
                if !repeats && !is_matlab_header(header) {
                    return Err(self.source.error(header, "words stand among the rows of numbers. Remove this line."));
                }
                self.header.extend(if repeats { self.separator.cells(header) } else { Vec::new() });
                height = height.or(Some(self.rows.len()));
            }
            self.read_row(line, named, widest)?;
        }
        self.notes.extend(caption.map(|line| self.source.skipped(line)));
        height.map_or(Ok(()), |height| self.join_blocks(height))
    }

    /// Takes the header and any titles. Returns the index of the first row of numbers, and whether rows have names.
    fn read_heading(&mut self, sample: &[&'a str]) -> (usize, bool) {
        let separator = self.separator;
        let width = |i: usize| sample.get(i).map(|line| separator.cells(line).len());
        let first_cell = |i: usize| sample.get(i).and_then(|line| separator.split(line).next());
        let has_name = |i: usize| first_cell(i).is_some_and(|cell| !is_value(cell));
        // “Table 1” looks like a named row, but for the line that follows it.
        let is_title = |i: usize| {
            let next = sample.get(i + 1);
            has_name(i) && width(i) <= Some(3) && next.is_some_and(|next| self.is_header(next) || !has_name(i + 1))
        };
        let is_bare_name =
            |i: usize| i > 0 && width(i) == Some(1) && separator.split(sample[i - 1]).any(|c| Some(c) == first_cell(i));
        let starts = |&i: &usize| is_bare_name(i) || !self.is_header(sample[i]) && !is_title(i);
        let first = (0..sample.len()).find(starts).unwrap_or(sample.len());
        let mut titles = &sample[..first];
        let mut named = has_name(first);
        if let Some((&line, above)) = titles.split_last().filter(|(line, _)| !is_matlab_header(line)) {
            let header = separator.cells(line);
            let widest = (first..sample.len()).filter_map(width).max().unwrap_or(0);
            let has_corner = header.first().is_some_and(|cell| cell.is_empty());
            if header.len() + 1 >= widest && (named || header.len() <= widest || sample.len() == SAMPLE) {
                named |= has_corner
                    || header.len() + 1 == widest && first_cell(first).is_some_and(is_digits) && header.len() > 1;
                if named || header.len() >= widest {
                    (self.header, titles) = (header, above);
                }
            }
        }
        self.notes.extend(titles.first().filter(|line| !is_matlab_header(line)).map(|line| self.source.skipped(line)));
        (first, named)
    }

    /// Whether a line is mostly words, or numbers the columns as pandas does.
    fn is_header(&self, line: &str) -> bool {
        if line.as_bytes().first().is_some_and(|&byte| byte == b'-') || line.starts_with("0.") {
            return false;
        }
        let cells: Vec<&str> = self.separator.split(prefix(line, 400)).take(9).collect();
        let Some((&corner, rest)) = cells.split_first() else { return true };
        let words = rest.iter().filter(|cell| !is_value(cell) && !is_elision(cell)).count();
        let filled = rest.iter().filter(|cell| !cell.is_empty()).count();
        let is_indented = corner.is_empty() || line.starts_with("    ") && self.separator == Separator::Spaces;
        let numbers = if corner.is_empty() { rest } else { &cells };
        let is_continued = !self.rows.is_empty() && self.rows[0].name.is_some_and(is_digits);
        let counts = is_indented && is_count(numbers) && (is_continued || self.rows.is_empty() && numbers.len() > 1);
        is_matlab_header(line) || counts || if is_value(corner) { 2 * words > filled } else { 2 * words >= filled }
    }

    fn read_row(&mut self, line: &'a str, named: bool, widest: usize) -> Result<()> {
        let mut cells = self.separator.split(line);
        let name = if named { cells.next() } else { None };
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
        if let Some(row) = stray.or(self.rows.last().filter(|_| self.rows.len() % height != 0)) {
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
    pub fn cell(&self, row: usize, column: usize) -> &'a str {
        let row = &self.rows[row];
        let skipped = if row.line == self.rows[0].line && self.by_column { row.start } else { 0 };
        self.separator.split(row.line).nth(skipped + column + usize::from(row.name.is_some())).unwrap_or(row.line)
    }

    /// The names of the last `count` columns, unless a program made them up.
    pub fn column_names(&self, count: usize) -> Option<Vec<String>> {
        let corner = self.header.len().checked_sub(count).filter(|&corner| corner <= 1)?;
        meaningful_names(&self.header[corner..])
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

pub(super) fn too_large() -> Error {
    let (entries, rows) = (limits::LD_ENTRIES / 1_000_000, limits::ROWS / 1_000_000);
    Error::new(
        "",
        format!(
            "This is over the limit of {entries} million entries or {rows} million rows. Cut it down to a smaller region."
        ),
    )
}

fn is_value(cell: &str) -> bool {
    parse_number(cell).is_some() || is_missing(cell)
}

fn is_numbers(line: &str) -> bool {
    line.split([' ', ',', ';', '\t']).take(3).all(|word| is_value(trim(word)))
}

fn is_matlab_header(line: &str) -> bool {
    trim(line)
        .strip_prefix("Column")
        .is_some_and(|rest| rest.starts_with("s ") || is_digits(trim(rest)) && rest.starts_with(' '))
}

/// Whether the cells are whole numbers that rise by one.
pub(super) fn is_count(cells: &[&str]) -> bool {
    let first = cells.first().and_then(|cell| cell.parse::<u32>().ok());
    first.is_some_and(|first| cells.iter().zip(u64::from(first)..).all(|(cell, number)| cell.parse() == Ok(number)))
}

/// `None` for the names that programs make up: `V1`, `X1`, `[,1]`, `[1,]`, `0`.
pub(super) fn meaningful_names(names: &[&str]) -> Option<Vec<String>> {
    let numbers: Vec<&str> = names.iter().map(|name| name.trim_matches(['V', 'X', '[', ']', ',', ':'])).collect();
    let is_made_up = is_count(&numbers) && matches!(numbers[0], "0" | "1");
    (!is_made_up && !names.iter().all(|name| name.is_empty()))
        .then(|| names.iter().map(|name| unescaped(name)).collect())
}
