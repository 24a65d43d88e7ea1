//! Walking the rows of a table.

use super::columns::Role;
use super::layout::{LONGEST, Layout};
use crate::input::text::cells::Separator;
use crate::input::text::number::is_missing;
use crate::input::text::scan::Scan;
use crate::input::text::source::{Lines, is_elision, is_total, quote, trim};
use crate::model::Result;

/// Walks the rows, keeping only the current one.
pub(crate) struct Rows<'a, 'b> {
    layout: &'b Layout<'a>,
    blocks: Vec<Lines<'a>>,
    pub cells: Vec<&'a str>,
    /// The first of the lines of words that have followed the last row.
    pub footnote: Option<&'a str>,
}

impl<'a, 'b> Rows<'a, 'b> {
    pub(super) fn new(layout: &'b Layout<'a>) -> Self {
        Self { layout, blocks: layout.blocks.clone(), cells: Vec::new(), footnote: None }
    }

    /// Moves to the next row, whatever its length, and returns its line.
    #[inline(never)]
    pub fn next_line(&mut self) -> Option<&'a str> {
        let Layout { separator, header, ref names, .. } = *self.layout;
        let line = self.blocks[0]
            .find(|&line| line != header && !is_latex_command(line) || line.as_ptr() == header.as_ptr())?;
        self.cells.clear();
        self.cells.extend(separator.split(line).take(2 * LONGEST));
        for block in &mut self.blocks[1..] {
            let mut more = separator.split(block.next().unwrap_or(""));
            if more.next() == self.cells.first().copied() {
                self.cells.extend(more.take(LONGEST));
            }
        }
        while self.cells.len() > names.len() && self.cells.pop_if(|cell| cell.is_empty() || is_stars(cell)).is_some() {}
        Some(line)
    }

    /// The number of lines still to come.
    pub fn remaining(&self) -> usize {
        self.blocks[0].clone().count()
    }

    /// Moves to the next row, which then has a cell for each column. `false` at the end.
    pub fn advance(&mut self) -> Result<bool> {
        let Layout { source, separator, ref names, ref roles, .. } = *self.layout;
        while let Some(line) = self.next_line() {
            let count = self.cells.len();
            if let Some(cell) =
                self.cells.iter().find(|cell| matches!(cell.len(), 2 | 3) && matches!(**cell, "..." | "…"))
            {
                return Err(source.cut_short(cell));
            }
            if self.cells.first().is_some_and(|cell| is_total(cell)) {
                self.footnote = self.footnote.or(Some(line));
                continue;
            }
            if count != names.len() || self.cells[1..].iter().all(|cell| cell.is_empty()) {
                if is_elision(line) {
                    return Err(source.cut_short(line));
                }
                let filled = self.cells.iter().filter(|cell| !cell.is_empty()).count();
                let first = self.cells.first().copied().unwrap_or("");
                if filled == 1 && roles.first() == Some(&Role::Variant) && !first.is_empty() && !first.has_any(" ") {
                    // LDSC leaves all but the name empty, and editors trim the tabs.
                    self.cells.resize(names.len(), &line[line.len()..]);
                } else if is_prose(line) {
                    self.footnote = self.footnote.or(Some(line));
                    continue;
                } else if count != names.len() {
                    let commas = separator == Separator::Comma && count > names.len();
                    let remedy = match commas {
                        true => "If commas are also decimal marks, use points, or separate cells with semicolons.",
                        false => "Give every column a value, with NA for a missing one.",
                    };
                    let message = format!(
                        "the row {} has {count} cells, but the header has {}. {remedy}",
                        quote(trim(line)),
                        names.len()
                    );
                    return Err(source.error(line, &message));
                }
            }
            return match self.footnote {
                Some(line) => {
                    Err(source.error(line, "words stand among the rows of the table. Correct or remove this line."))
                }
                None => Ok(true),
            };
        }
        Ok(false)
    }
}

/// Whether a line is a sentence rather than a damaged row.
fn is_prose(line: &str) -> bool {
    let words = || line.pieces(" \t,;").filter(|word| !word.is_empty());
    let is_wordy = |word: &&str| word.len() > 2 && !word.bytes().any(|byte| byte.is_ascii_digit()) && !is_missing(word);
    2 * words().filter(is_wordy).count() >= words().count()
}

pub(super) fn is_stars(cell: &str) -> bool {
    matches!(cell, "*" | "**" | "***")
}

pub(super) fn is_latex_command(line: &str) -> bool {
    line.strip_start(" ").starts_with('\\') && !line.has_any("&")
}
