//! LD listed one pair of variants a line, as PLINK writes it.

use super::cells::{Separator, prefix, unescaped};
use super::heading::is_value;
use super::matrix::{LARGEST, LabelledMatrix};
use super::number::parse_number;
use super::scan::Scan;

use super::source::{Lines, Source, quote, too_large};
use super::table::column_key;
use crate::model::{Error, Note, Result};
use crate::numeric::dense;
use std::collections::HashMap;

/// The stems of column names, each followed by A and B or by 1 and 2, in order of preference.
const NAMES: &str = "snp id rsid variant marker rs";
/// PLINK 2 signs r by the major allele, unless it is run with `ref-based`.
const ALLELES: [(&str, &str); 2] = [("maj", "nonmaj"), ("ref", "alt")];
const SIGNED: &str = "r unphasedr phasedr cor corr correlation";
const UNSIGNED: &str = "r2 unphasedr2 phasedr2 rsq dp dprime absdprime";

type Columns = [usize; 2];

/// A list of pairs whose header has been recognised.
pub(super) struct PairList<'a> {
    source: Source<'a>,
    header: &'a str,
    lines: Lines<'a>,
    separator: Separator,
    keys: Vec<String>,
    names: Columns,
}

impl<'a> PairList<'a> {
    pub fn find(source: Source<'a>) -> Option<Self> {
        let mut lines = source.lines(source.text);
        for _ in 0..4 {
            let header = lines.next()?;
            // A row of numbers has no letter but the e of an exponent.
            if !prefix(header, 400).bytes().any(|byte| byte.is_ascii_alphabetic() && byte != b'e') {
                continue;
            }
            let separator = Separator::of(&[header]);
            let keys: Vec<String> = separator.cells(prefix(header, 400)).into_iter().map(column_key).collect();
            let has_ld = column(&keys, SIGNED).or_else(|| column(&keys, UNSIGNED)).is_some();
            if let Some(names) = NAMES.pieces(" ").find_map(|stem| both(&keys, stem)).filter(|_| has_ld) {
                return Some(Self { source, header, lines, separator, keys, names });
            }
        }
        None
    }

    pub fn read(self) -> Result<LabelledMatrix> {
        let Self { source, separator, ref keys, .. } = self;
        let r = column(keys, SIGNED).ok_or_else(|| unsigned(source, self.header, "this list holds r² or D′"))?;
        let (counted, other) =
            ALLELES.iter().find_map(|(counted, other)| Some((both(keys, counted)?, both(keys, other)))).unzip();
        let (mut index, mut labels) = (HashMap::<&str, usize>::new(), Vec::new());
        let (mut alleles, mut other_alleles) = (Vec::new(), Vec::new());
        let (mut pairs, mut cells) = (Vec::<(u16, u16, f64)>::new(), Vec::new());
        for line in self.lines.clone() {
            cells.clear();
            cells.extend(separator.split(line).take(keys.len()));
            if cells.len() < keys.len() {
                let message = format!("the row has {} cells, but the header has {}.", cells.len(), keys.len());
                return Err(source.error(line, &(message + " Complete it.")));
            }
            let [a, b] = [0, 1].map(|side| {
                let name = cells[self.names[side]];
                *index.entry(name).or_insert_with(|| {
                    labels.push(unescaped(name));
                    alleles.extend(counted.map(|columns| cells[columns[side]].upper_case()));
                    other_alleles.extend(other.flatten().map(|columns| cells[columns[side]].upper_case()));
                    labels.len() - 1
                })
            });
            if labels.len() > LARGEST {
                return Err(too_large());
            }
            let value = parse_number(cells[r]).filter(|&value| a != b || value == 1.0);
            pairs.push((a as u16, b as u16, value.ok_or_else(|| self.bad_pair(cells[r], &labels[a], &labels[b]))?));
        }
        let size = labels.len();
        // Counted first, so that a short list of many variants never costs a large matrix.
        if size == 0 || pairs.len() < size * (size - 1) / 2 {
            return Err(incomplete(&pairs, &labels));
        }
        let mut values = dense::zeros(size, size);
        values.as_mut_slice().fill(f64::NAN);
        (0..size).for_each(|j| values[(j, j)] = 1.0);
        for (&(a, b, value), line) in pairs.iter().zip(self.lines.clone()) {
            let at = (usize::from(a.max(b)), usize::from(a.min(b)));
            if (values[at] - value).abs() > 1e-6 {
                return Err(
                    source.error(line, "this pair was listed before with another r. Give each variant its own name.")
                );
            }
            values[at] = value;
        }
        dense::mirror_lower(&mut values);
        if values.as_slice().iter().any(|value| value.is_nan()) {
            return Err(incomplete(&pairs, &labels));
        }
        let mut matrix = LabelledMatrix::new(values, Some(labels), Vec::new());
        if counted.is_some() {
            (matrix.alleles, matrix.other_alleles) = (Some(alleles), other.flatten().map(|_| other_alleles));
        }
        if ALLELES.iter().all(|(stem, _)| both(keys, stem).is_some()) {
            let message =
                "The signs were taken to count the MAJ alleles. If PLINK ran with ref-based, remove the MAJ columns.";
            matrix.notes.push(Note::new("ld-allele-assumed", message));
        }
        Ok(matrix)
    }

    /// The header, the first `count` rows, and the number of rows.
    pub fn preview(&self, count: usize) -> (Vec<&'a str>, Vec<Vec<&'a str>>, usize) {
        let cells = |line| self.separator.cells(prefix(line, 400));
        (cells(self.header), self.lines.clone().take(count).map(cells).collect(), self.lines.clone().count())
    }

    fn bad_pair(&self, cell: &str, a: &str, b: &str) -> Error {
        if !is_value(cell) {
            return self.source.not_a_number(cell);
        }
        let remedy = if a == b { "Give each variant its own name" } else { "Remove any variant that does not vary" };
        self.source.error(cell, &format!("the r of {a} and {b} cannot be {}. {remedy}.", quote(cell)))
    }
}

#[inline(never)]
fn column(keys: &[String], names: &str) -> Option<usize> {
    names.pieces(" ").find_map(|name| keys.iter().position(|key| key == name))
}

#[inline(never)]
fn both(keys: &[String], stem: &str) -> Option<Columns> {
    let side = |letter, digit| column(keys, &format!("{stem}{letter} {stem}{digit}"));
    Some([side('a', '1')?, side('b', '2')?])
}

/// Names the first pair that the list lacks.
#[inline(never)]
fn incomplete(pairs: &[(u16, u16, f64)], labels: &[String]) -> Error {
    let size = labels.len();
    let mut listed = vec![0_u8; (size * size).div_ceil(8)];
    for &(a, b, _) in pairs {
        let at = usize::from(a.min(b)) * size + usize::from(a.max(b));
        listed[at / 8] |= 1 << (at % 8);
    }
    let absent = (0..size * size).find(|at| at / size < at % size && listed[at / 8] & 1 << (at % 8) == 0);
    let cause = absent.map_or("No pair is listed".into(), |at| {
        format!(
            "The pair {} and {} is not listed, and a missing pair is not zero",
            labels[at / size],
            labels[at % size]
        )
    });
    let remedy = "List all pairs: add --ld-window 99999 --ld-window-kb 99999 --ld-window-r2 0 to PLINK's command.";
    Error::new("", format!("{cause}. {remedy}"))
}

/// The refusal of LD that has no sign.
pub(super) fn unsigned(source: Source, place: &str, cause: &str) -> Error {
    let remedy = "Compute signed r: --r in PLINK 1.9, or --r-unphased in PLINK 2.";
    source.error(place, &format!("{cause}, which have no sign, and a square root cannot restore it. {remedy}"))
}
