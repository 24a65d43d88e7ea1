//! LaTeX for `align`, broken into lines that fit a printed page, which TeX does not do for displayed mathematics.

use super::Math;

/// Widths are in points, at a 10-point size. This is the exported page's, less a margin for their error.
pub(super) const PAGE_WIDTH: usize = 470;
const INDENT: usize = 10;

fn total(items: &[Math]) -> usize {
    items.iter().map(Math::width).sum()
}

/// Of column `k` of a table, with the space beside it.
fn column_width(rows: &[Vec<Math>], k: usize) -> usize {
    10 + rows.iter().fold(0, |widest, row| widest.max(row[k].width()))
}

impl Math {
    /// An estimate, which errs upwards.
    pub(super) fn width(&self) -> usize {
        match self {
            Self::Variable(_) | Self::Bold(_) => 7,
            Self::Number(text) | Self::Word(text) => 5 * text.chars().count() + 1,
            Self::Operator(',' | '/' | '|') => 5,
            Self::Operator(_) => 14,
            Self::Space => 20,
            Self::Row(items) => total(items),
            Self::Fenced(_, body, _) => body.width() + if body.is_tall() { 20 } else { 8 },
            Self::Scripts(parts) => parts[0].width() + parts[1].width().max(parts[2].width()) * 4 / 5,
            Self::Fraction(parts) => parts[0].width().max(parts[1].width()) + 3,
            Self::Root(body) => body.width() + 10,
            Self::Accent(body, _) | Self::Tagged { body, .. } => body.width(),
            Self::Table(rows) => (0..rows[0].len()).map(|k| column_width(rows, k)).sum(),
        }
    }

    fn is_break_between(&self, next: &Self) -> bool {
        matches!(self, Self::Operator(',') | Self::Space)
            || (matches!(next, Self::Operator('+' | '−' | '×' | '=')) && !matches!(self, Self::Operator(_)))
    }
}

/// What stands to the right of an `&`.
pub(super) struct Lines {
    pub text: String,
    used: usize,
    room: usize,
}

impl Lines {
    pub fn new(math: &Math, room: usize) -> Self {
        let mut lines = Self { text: String::new(), used: 0, room };
        lines.add(math);
        lines
    }

    fn write(&mut self, latex: &str, width: usize) {
        self.text += latex;
        self.used += width;
    }

    fn start_line(&mut self) {
        self.text += " \\\\\n&\\quad ";
        self.used = INDENT;
    }

    /// Brackets that may open on one line and close on another.
    fn enclose(&mut self, open: char, body: &Math, close: char) {
        let size = if body.is_tall() { "bigg" } else { "big" };
        self.write(&format!("\\{size}l{open}"), 8);
        self.add(body);
        self.write(&format!("\\{size}r{close}"), 8);
    }

    /// A matrix in blocks of columns, one under another.
    fn add_blocks(&mut self, rows: &[Vec<Math>]) {
        let (mut start, count) = (0, rows[0].len());
        while start < count {
            let (mut end, mut width) = (start + 1, self.used + 50 + column_width(rows, start));
            while end < count && width + column_width(rows, end) <= self.room {
                (end, width) = (end + 1, width + column_width(rows, end));
            }
            self.text += if start == 0 { "\\left(" } else { "\\left.\\cdots" };
            self.text += &Math::Table(rows.iter().map(|row| row[start..end].to_vec()).collect()).to_latex();
            if end < count {
                self.text += "\\cdots\\right.";
                self.start_line();
            }
            start = end;
        }
        self.text += "\\right)";
    }

    fn add(&mut self, math: &Math) {
        match math {
            _ if self.used + math.width() <= self.room => self.write(&math.to_latex(), math.width()),
            Math::Row(items) => {
                for (i, term) in items.chunk_by(|item, next| !item.is_break_between(next)).enumerate() {
                    if i > 0 && self.used + total(term) > self.room {
                        self.start_line();
                    }
                    term.iter().for_each(|item| self.add(item));
                }
            }
            Math::Fenced(open, body, close) => match &**body {
                Math::Table(rows) => self.add_blocks(rows),
                _ => self.enclose(*open, body, *close),
            },
            Math::Fraction(parts) => {
                self.enclose('(', &parts[0], ')');
                self.start_line();
                self.write("\\big/", 8);
                self.enclose('(', &parts[1], ')');
            }
            Math::Root(body) => {
                self.enclose('(', body, ')');
                self.write("^{1/2}", 12);
            }
            Math::Scripts(parts) if matches!(parts[0], Math::Fenced(..)) => {
                self.add(&parts[0]);
                self.write(&super::latex::scripts(parts), 8);
            }
            _ => {
                self.start_line();
                self.write(&math.to_latex(), math.width());
            }
        }
    }
}
