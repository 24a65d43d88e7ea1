//! Choosing the rows of a table that is larger than its region.

use super::TableOptions;
use super::columns::Role;
use super::layout::Layout;
use crate::input::text::matrix::split_label;
use crate::input::text::number::{is_minus, is_missing, parse_count};
use crate::input::text::scan::Scan;
use crate::input::text::source::{quote, trim};
use crate::model::{Error, Note, Result};
use std::collections::HashMap;

/// A range of positions, ends included.
struct Region<'a> {
    chromosome: Option<&'a str>,
    from: f64,
    to: f64,
}

impl<'a> Region<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (chromosome, range) =
            text.cut(":").map_or((None, text), |(name, range)| (Some(bare_chromosome(name)), range));
        let (from, to) = range.split_once(is_minus)?;
        Some(Self { chromosome, from: parse_count(trim(from))?, to: parse_count(trim(to))? }).filter(|r| r.from <= r.to)
    }
}

/// `chr07` and `7` are the same, as are `23` and `X`.
#[inline(never)]
fn bare_chromosome(name: &str) -> &str {
    match trim(name).strip_start("chrCHR0") {
        "23" | "x" => "X",
        name => name,
    }
}

/// Decides which rows are read, and counts the others.
pub(super) struct Selection<'a, 'b> {
    name_columns: Vec<usize>,
    kept: Option<HashMap<&'b str, usize>>,
    region: Option<(Region<'b>, usize)>,
    chromosome: Option<usize>,
    test: Option<(usize, &'a str)>,
    pub outside: usize,
    other_terms: usize,
}

impl<'a, 'b> Selection<'a, 'b> {
    pub fn new(layout: &Layout<'a>, options: &'b TableOptions) -> Result<Self> {
        let name_columns: Vec<usize> =
            layout.used.iter().copied().filter(|&j| layout.roles[j] == Role::Variant).collect();
        let kept = options.keep.as_ref().filter(|_| !name_columns.is_empty()).map(|labels| {
            let mut kept = HashMap::new();
            for (j, label) in labels.iter().enumerate() {
                kept.insert(label.as_str(), j);
                kept.insert(split_label(label).map_or(label.as_str(), |parts| parts.0), j);
            }
            kept
        });
        let region = match options.region.as_deref().map(trim).filter(|text| !text.is_empty()) {
            None => None,
            Some(text) => {
                let unreadable = || {
                    Error::new("", format!("{} is not a region. Write it as 19:45,000,000-45,500,000.", quote(text)))
                };
                let unplaced =
                    || Error::new("", "The table has no column of positions to choose a region by. Clear the region.");
                Some((Region::parse(text).ok_or_else(unreadable)?, layout.column(Role::Position).ok_or_else(unplaced)?))
            }
        };
        let (chromosome, test) =
            (layout.column(Role::Chromosome), layout.column(Role::Test).and_then(|j| Some((j, main_term(layout, j)?))));
        Ok(Self { name_columns, kept, region, chromosome, test, outside: 0, other_terms: 0 })
    }

    /// `None` for a row that is passed over; otherwise its name, if it has one.
    pub fn admit(&mut self, cells: &[&'a str]) -> Option<Option<&'a str>> {
        if self.test.is_some_and(|(column, term)| !cells[column].eq_ignore_ascii_case(term)) {
            self.other_terms += 1;
            return None;
        }
        let is_inside = self.region.as_ref().is_none_or(|(region, column)| {
            let chromosomes = region.chromosome.zip(self.chromosome);
            chromosomes.is_none_or(|(wanted, column)| bare_chromosome(cells[column]) == wanted)
                && parse_count(cells[*column]).is_some_and(|position| (region.from..=region.to).contains(&position))
        });
        let mut names = self.name_columns.iter().map(|&column| cells[column]);
        let name = match &self.kept {
            _ if !is_inside => None,
            None => Some(names.find(|name| !is_missing(name))),
            Some(kept) => {
                let is_kept = |name: &&str| {
                    kept.contains_key(name) || split_label(name).is_some_and(|parts| kept.contains_key(parts.0))
                };
                // FinnGen lists all of a variant's names in one cell.
                names
                    .find_map(|cell| {
                        Some(cell)
                            .filter(is_kept)
                            .or_else(|| cell.pieces(",").filter(|name| name.len() < cell.len()).find(is_kept))
                    })
                    .map(Some)
            }
        };
        self.outside += usize::from(name.is_none());
        name
    }

    /// What the rows that were passed over are outside of.
    pub fn bounds(&self) -> &'static str {
        match (&self.region, &self.kept) {
            (Some(_), Some(_)) => "the region or the LD's labels",
            (Some(_), None) => "the region",
            _ => "the LD's labels",
        }
    }

    pub fn add_notes(&self, notes: &mut Vec<Note>) {
        if self.outside > 0 {
            let rows = if self.outside == 1 { "row" } else { "rows" };
            notes.push(Note::new(
                "variant-dropped",
                format!("Left out: {} {rows} outside {}.", self.outside, self.bounds()),
            ));
        }
        if let Some((_, term)) = self.test.filter(|(_, term)| self.other_terms > 0 || !term.eq_ignore_ascii_case("ADD"))
        {
            notes.push(Note::new("term-chosen", format!("Only the rows whose test is {} were read.", quote(term))));
        }
    }
}

/// The additive term, or failing that the first that is not the intercept.
fn main_term<'a>(layout: &Layout<'a>, column: usize) -> Option<&'a str> {
    let (mut rows, mut first) = (layout.rows(), None);
    for _ in 0..200 {
        match rows.next_line().and_then(|_| rows.cells.get(column).copied()) {
            Some(term) if term.eq_ignore_ascii_case("ADD") => return Some(term),
            Some("INTERCEPT") | None => {}
            term => first = first.or(term),
        }
    }
    first
}
