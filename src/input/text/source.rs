//! Pasted text: its lines, the clutter that consoles add, and errors that point into it.

use super::scan::{Scan, find_byte};
use crate::model::{Error, Note, Result, limits};

/// The whole text, which every cell is a slice of.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    line_end: char,
    has_quotes: bool,
}

impl<'a> Source<'a> {
    #[inline(never)]
    pub fn new(text: &'a str) -> Result<Self> {
        if text.len() > limits::TEXT_BYTES {
            let limit = limits::TEXT_BYTES >> 20;
            return Err(Error::new(
                "",
                format!("The text is over the limit of {limit} MB. Cut it down to one region."),
            ));
        }
        if text.bytes().take(512).any(|byte| byte == 0) {
            return Err(Error::new("", "This is not UTF-8 text. Save it as plain text or CSV, in UTF-8."));
        }
        if text.bytes().take(4096).any(|byte| byte == 0x1b) {
            return Err(Error::new("", "The text holds a terminal's colour codes. Print it again without colour."));
        }
        let line_end = if text.has_any("\n") { '\n' } else { '\r' };
        Ok(Self { text: text.strip_start("\u{feff}"), line_end, has_quotes: text.has_any("\"") })
    }

    /// The lines of `part` that hold something, clutter aside.
    pub fn lines(&self, part: &'a str) -> Lines<'a> {
        Lines { rest: part, line_end: self.line_end, has_quotes: self.has_quotes }
    }

    fn offset(&self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize)
    }

    /// The text from the start of `part` to the end.
    #[inline(never)]
    pub fn starting_at(&self, part: &str) -> &'a str {
        self.text.get(self.offset(part)..).unwrap_or("")
    }

    /// The last comment before `part`. NumPy's `savetxt` writes its header as one.
    pub fn comment_before(&self, part: &str) -> Option<&'a str> {
        let line = self.text.get(..self.offset(part))?.strip_end(" \r\n");
        line.cut_last("\r\n").map_or(line, |(_, last)| last).strip_prefix("# ")
    }

    /// The line and character at which `part` starts, both from 1.
    #[inline(never)]
    pub fn place(&self, part: &str) -> (usize, usize) {
        let before = self.text.get(..self.offset(part)).unwrap_or("");
        let line = before.bytes().filter(|&byte| byte == self.line_end as u8).count() + 1;
        (line, before.chars().rev().take_while(|&c| c != self.line_end).count() + 1)
    }

    /// An error that points at `part`.
    #[cold]
    #[inline(never)]
    pub fn error(&self, part: &str, message: &str) -> Error {
        let (line, column) = self.place(part);
        Error::new("", format!("Line {line}: {message}")).at_text(line, column)
    }

    /// The error for a cell that should be a number.
    #[cold]
    pub fn not_a_number(&self, cell: &str) -> Error {
        if is_elision(cell) {
            return self.cut_short(cell);
        }
        self.error(cell, &format!("{} is not a number. Correct or remove it.", quote(cell)))
    }

    /// The error for a printout that leaves values out.
    #[cold]
    pub fn cut_short(&self, part: &str) -> Error {
        self.error(
            part,
            "the printout is cut short, so values are missing. Write it whole, with write.table(x, \"x.txt\") in R, \
             np.savetxt(\"x.txt\", x) in NumPy or x.to_csv(\"x.csv\") in pandas.",
        )
    }

    /// The note for a title or footnote.
    #[inline(never)]
    pub fn skipped(&self, line: &str) -> Note {
        let message =
            format!("Line {}, {}, was taken as a caption and skipped.", self.place(line).0, quote(trim(line)));
        Note::new("line-skipped", message)
    }
}

/// See [`Source::lines`].
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    line_end: char,
    has_quotes: bool,
}

impl Lines<'_> {
    /// The length of the next line. A spreadsheet's quoted cell may hold a few line breaks.
    fn line_length(&self) -> usize {
        let end_after = |from: usize| {
            find_byte(&self.rest.as_bytes()[from..], self.line_end as u8).map_or(self.rest.len(), |at| from + at)
        };
        let is_open =
            |end: usize| self.has_quotes && self.rest[..end].bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        let first = end_after(0);
        let mut end = first;
        for _ in 0..4 {
            if !is_open(end) {
                return end;
            }
            let opens_cell = self.rest[..first]
                .cut_last("\"")
                .is_some_and(|(before, _)| before.is_empty() || before.ends_with([',', ';', '\t', '|']));
            if end == self.rest.len() || !opens_cell {
                break;
            }
            end = end_after(end + 1);
        }
        first
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_at(self.line_length());
            self.rest = rest.get(1..).unwrap_or(rest);
            if !is_clutter(trim(line)) {
                // pandas ends the lines of a wrapped table with a backslash.
                let line = line.strip_end("\r");
                return Some(line.strip_suffix(" \\").unwrap_or(line));
            }
        }
        None
    }
}

#[inline(never)]
pub(super) fn too_large() -> Error {
    let (entries, rows) = (limits::LD_ENTRIES / 1_000_000, limits::ROWS / 1_000_000);
    Error::new(
        "",
        format!(
            "This is over the limit of {entries} million entries or {rows} million rows. Cut it down to a smaller \
             region."
        ),
    )
}

/// Empty rows, rules, prompts, comments, and what consoles print around their data.
fn is_clutter(line: &str) -> bool {
    const STARTS: &str = "> |>>>|##|```|~~~|sep=|Name: |dtype: |Length: |Freq: |Signif. \
                          codes|<chr>|<dbl>|<int>|<fct>|<char>|<num>|attr(|In [|% |// ";
    // Nearly every row starts with a number or an rs name.
    if matches!(line.as_bytes(), [b'0'..=b'9', ..] | [b'r', b's', ..]) {
        return false;
    }
    let is_empty_row = line.chars().all(|c| is_space(c) || matches!(c, ',' | ';' | '|' | '"' | '$' | '>'));
    let is_rule = || line.strip_start(" \t|:+=-,;\"").is_empty() && line.has_text("--") && line != "---";
    let is_size = line.starts_with('[') && line.ends_with(" columns]");
    let is_comment = (line == "#" || line.starts_with("# ")) && !is_elision(line);
    is_empty_row || is_rule() || is_size || is_comment || line.after_one_of(STARTS).is_some()
}

/// Whether a row's name marks it as a spreadsheet's summary of the rows above.
#[inline(never)]
pub(super) fn is_total(name: &str) -> bool {
    !name.ends_with(|c: char| c.is_ascii_digit()) && name.is_one_of("total|totals|sum|mean|average|grand total")
}

/// Whether a cell or line stands for values that a printout left out.
#[inline(never)]
pub(super) fn is_elision(part: &str) -> bool {
    let part = trim(part);
    part.len() < 7 && part.is_one_of("...|..|…|⋯|⋮|⋱|---|\\dots|\\ldots|\\cdots|\\vdots|\\ddots")
        || part.starts_with("[ reached")
        || part.starts_with('#') && part.has_text(" more row")
}

/// White space, with the invisible characters that editors and web pages leave behind.
#[inline]
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{1a}')
}

#[inline(never)]
pub(super) fn trim(part: &str) -> &str {
    part.trim_matches(is_space)
}

/// A user's words within a message, cut to a readable length.
#[inline(never)]
pub(super) fn quote(part: &str) -> String {
    let mut shown = String::new();
    for (count, c) in part.chars().take(41).enumerate() {
        if !(is_space(c) && shown.ends_with(' ')) || count == 40 {
            shown.push(if count == 40 {
                '…'
            } else if is_space(c) {
                ' '
            } else {
                c
            });
        }
    }
    format!("“{shown}”")
}
