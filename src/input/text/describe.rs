//! What a paste seems to be, so that the page can route it and show what it understood.

use super::cells::{prefix, unescaped};
use super::pairs::PairList;
use super::sheet::Sheet;
use super::source::Source;
use super::table::{Layout, Role, TableOptions};
use super::vector::read_vector;
use crate::model::limits;
use serde::Serialize;

/// How many rows, and how many columns of a matrix, are shown.
const SHOWN: usize = 6;

/// The kinds of text that can be read.
///
/// ```
/// use sumstep::input::text::{TextKind, describe};
/// assert_eq!(describe("0.3 0.1 0.2", &Default::default()).kind, TextKind::Vector);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TextKind {
    /// Summary statistics, one row for each variant.
    Table,
    /// A square matrix, a triangle or a list of pairs.
    Matrix,
    /// One row or column of numbers.
    Vector,
    /// Any other rectangle of numbers.
    Grid,
    /// None of these.
    #[default]
    Unknown,
}

/// A column's name and meaning.
///
/// ```
/// use sumstep::input::text::{Role, describe};
/// let column = &describe("SNP beta se\nrs1 0.1 0.2", &Default::default()).columns[2];
/// assert_eq!((column.name.as_str(), column.role), ("se", Role::Se));
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextColumn {
    /// As in the header; empty where there is none.
    pub name: String,
    /// What it is read as.
    pub role: Role,
}

/// What was understood of a text. See [`describe`].
///
/// ```
/// use sumstep::input::text::describe;
/// assert_eq!(describe("SNP z\nrs1 2.1\nrs2 0.4", &Default::default()).row_count, 2);
/// ```
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    /// Which reader it is for.
    pub kind: TextKind,
    /// The program that wrote it, or its shape.
    pub format: String,
    /// The columns. Of a matrix, only the first six.
    pub columns: Vec<TextColumn>,
    /// The first six rows, as written.
    pub rows: Vec<Vec<String>>,
    /// The number of rows in all.
    pub row_count: usize,
}

/// Says what a text seems to be; with `roles`, even none, a table is preferred. It never fails: a text that is described
/// may still be refused by its reader.
///
/// ```
/// use sumstep::input::text::{Role, TableOptions, TextKind, describe};
/// let found = describe("SNP A1 A2 freq b se p N\nrs1 A G 0.3 0.12 0.02 2e-9 6000", &TableOptions::default());
/// assert_eq!((found.kind, found.format.as_str()), (TextKind::Table, "GCTA"));
/// assert_eq!(found.columns[1].role, Role::EffectAllele);
/// ```
pub fn describe(text: &str, options: &TableOptions) -> Description {
    let Ok(source) = Source::new(text) else { return Description::default() };
    if let Some(list) = PairList::find(source) {
        let (header, rows, row_count) = list.preview(SHOWN);
        let rows = rows.iter().map(|cells| shown(cells)).collect();
        return Description {
            kind: TextKind::Matrix,
            format: "list of pairs".into(),
            columns: unread(&header),
            rows,
            row_count,
        };
    }
    let layout = Layout::find(source, options.roles.as_deref()).or_else(|_| Layout::find(source, None)).ok();
    let has =
        |roles: &[Role]| layout.as_ref().is_some_and(|layout| roles.iter().any(|&role| layout.column(role).is_some()));
    let has_effect = has(&[Role::Estimate, Role::OddsRatio, Role::HazardRatio, Role::Z]);
    let is_named = |layout: &Layout| layout.roles.iter().filter(|&&role| role != Role::Ignored).count() > 1;
    let is_table = layout.as_ref().is_some_and(|layout| {
        options.roles.is_some() || is_named(layout) && (has_effect || has(&[Role::P, Role::Se, Role::EffectAllele]))
    });
    let numbers = if is_table { None } else { describe_numbers(source) };
    numbers.or_else(|| Some(describe_table(&layout?, is_table || has_effect))).unwrap_or_default()
}

fn describe_table(layout: &Layout, is_recognised: bool) -> Description {
    let (mut reader, mut rows) = (layout.rows(), Vec::new());
    while rows.len() < SHOWN && reader.next_line().is_some() {
        rows.push(shown(&reader.cells));
    }
    let columns =
        layout.names.iter().zip(&layout.roles).map(|(name, &role)| TextColumn { name: unescaped(name), role });
    let is_table = is_recognised
        || layout.names.len() > 1 && rows.len() > 1 && rows.iter().all(|row| row.len() == layout.names.len());
    let (kind, format) = if is_table { (TextKind::Table, layout.format_name()) } else { (TextKind::Unknown, "") };
    Description {
        kind,
        format: format.into(),
        columns: columns.collect(),
        row_count: rows.len() + reader.remaining(),
        rows,
    }
}

fn describe_numbers(source: Source) -> Option<Description> {
    let sheet = Sheet::read(source, limits::ROWS).ok();
    let (height, width) = sheet
        .as_ref()
        .map_or((0, 0), |sheet| (sheet.rows.len(), sheet.rows.iter().map(|row| row.len).max().unwrap_or(0)));
    let is_square = height > 1
        && (width == height || height > 2 && height.abs_diff(width) == 1 && super::read_matrix(source.text).is_ok());
    // A column of decimal commas looks like two columns.
    let is_list = |list: &super::NumberList| {
        !is_square
            || list.values.len() == height && super::read_matrix(source.text).is_ok_and(|m| m.values[(0, 0)] != 1.0)
    };
    if let Some(list) = (height.min(width) <= 2).then(|| read_vector(source.text).ok()).flatten().filter(is_list) {
        let rows = list.values.iter().take(SHOWN).map(|value| vec![format!("{value}")]).collect();
        return Some(Description {
            kind: TextKind::Vector,
            format: "list".into(),
            columns: unread(&[""]),
            rows,
            row_count: list.values.len(),
        });
    }
    let sheet = sheet?;
    let (kind, format) = if is_square { (TextKind::Matrix, "matrix") } else { (TextKind::Grid, "grid") };
    let count = width.min(if is_square { SHOWN } else { limits::VARIANTS });
    let mut names = sheet.column_names(width).unwrap_or_default();
    names.resize(count, String::new());
    let row = |i: usize| {
        sheet.values[sheet.rows[i].start..][..sheet.rows[i].len.min(count)]
            .iter()
            .map(|&value| if value.is_nan() { String::new() } else { format!("{value}") })
            .collect()
    };
    let columns = names.into_iter().map(|name| TextColumn { name, role: Role::Ignored }).collect();
    Some(Description {
        kind,
        format: format.into(),
        columns,
        rows: (0..height.min(SHOWN)).map(row).collect(),
        row_count: height,
    })
}

#[inline(never)]
fn shown(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|cell| unescaped(prefix(cell, 200))).collect()
}

#[inline(never)]
fn unread(names: &[&str]) -> Vec<TextColumn> {
    shown(names).into_iter().map(|name| TextColumn { name, role: Role::Ignored }).collect()
}
