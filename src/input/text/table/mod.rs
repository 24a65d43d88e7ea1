//! A table of summary statistics, one row for each variant.

mod columns;
mod layout;
mod record;
mod rows;
mod selection;

pub use columns::Role;
pub(super) use columns::column_key;
pub(super) use layout::Layout;

use super::source::Source;
use crate::model::{Error, Note, Result, limits, list_names};
use record::{Record, Row};
use selection::Selection;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A cohort's per-variant fields. See [`read_table`].
///
/// ```
/// use sumstep::read_table;
/// let table = read_table("SNP OR SE\nrs1 1.0 0.1")?;
/// assert!(table.odds_ratios && table.estimates == Some(vec![0.0]));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Table {
    /// The variants' names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variants: Option<Vec<String>>,
    /// The marginal effects; for odds ratios, their logarithms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimates: Option<Vec<f64>>,
    /// The standard errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub se: Option<Vec<f64>>,
    /// The z or t statistics, as printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<Vec<f64>>,
    /// The numbers of people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<Vec<f64>>,
    /// The effect alleles, in upper case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect_alleles: Option<Vec<String>>,
    /// The other alleles, in upper case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_alleles: Option<Vec<String>>,
    /// The effect alleles' frequencies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequencies: Option<Vec<f64>>,
    /// The positions, in base pairs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<f64>>,
    /// Whether the estimates are log odds ratios.
    pub odds_ratios: bool,
    /// What was assumed, derived or left out.
    pub notes: Vec<Note>,
}

/// What the user says about a table. See [`read_table_with`].
///
/// ```
/// use sumstep::input::text::{TableOptions, read_table_with};
/// let options = TableOptions { region: Some("100-200".into()), ..Default::default() };
/// assert_eq!(read_table_with("SNP BP z\nrs1 150 2\nrs2 250 1", &options)?.variants.unwrap(), ["rs1"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TableOptions {
    /// One role for each column, in place of those that the header suggests.
    pub roles: Option<Vec<Role>>,
    /// The effects and frequencies belong to the allele that would otherwise be the other one.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub swap_alleles: bool,
    /// Only these positions: `19:45,000,000-45,500,000`, or a range alone.
    pub region: Option<String>,
    /// Only these names: the LD's labels.
    #[serde(skip)]
    pub keep: Option<Vec<String>>,
}

/// Reads a table of summary statistics, as any common program or paper prints it.
///
/// ```
/// let table = sumstep::input::text::read_table("SNP EA OA beta se\nrs1 a g 0.12 0.02").unwrap();
/// assert_eq!(table.estimates.unwrap(), [0.12]);
/// assert_eq!(table.effect_alleles.unwrap(), ["A"]);
/// ```
pub fn read_table(text: &str) -> Result<Table> {
    read_table_with(text, &TableOptions::default())
}

/// Reads a table with the user's corrections. Rows outside the region or the kept names cost no memory.
///
/// ```
/// use sumstep::input::text::{TableOptions, read_table_with};
/// let options = TableOptions { region: Some("150-300".into()), ..TableOptions::default() };
/// let table = read_table_with("pos z\n100 1.5\n200 -2.5", &options).unwrap();
/// assert_eq!(table.z.unwrap(), [-2.5]);
/// ```
pub fn read_table_with(text: &str, options: &TableOptions) -> Result<Table> {
    let layout = Layout::find(Source::new(text)?, options.roles.as_deref())?;
    check_columns(&layout)?;
    let mut notes = layout.notes.clone();
    let mut records = read_records(&layout, options, &mut notes)?;
    drop_unusable(&layout, &mut records, &mut notes)?;
    check_names(layout.source, &records)?;
    let mut table = assemble(&layout, &records, notes);
    if options.swap_alleles {
        if table.other_alleles.is_none() || table.effect_alleles.is_none() {
            return Err(Error::new(
                "",
                "The alleles cannot be swapped, because the table does not give both. Undo the swap.",
            ));
        }
        std::mem::swap(&mut table.effect_alleles, &mut table.other_alleles);
    } else if options.roles.is_none() {
        table.notes.extend(allele_note(&layout));
    }
    Ok(table)
}

fn check_columns(layout: &Layout) -> Result<()> {
    use Role::*;
    let has = |roles: &[Role]| roles.iter().any(|&role| layout.column(role).is_some());
    if has(&[Estimate, OddsRatio, HazardRatio, Z]) {
        return Ok(());
    }
    let names: Vec<&str> = layout
        .names
        .iter()
        .copied()
        .filter(|name| !name.is_empty())
        .map(|name| super::cells::prefix(name, 40))
        .collect();
    let message = match names.is_empty() {
        true => "the table has no header. Add a line that names the columns, such as: SNP beta se.".into(),
        false => format!(
            "no column gives the sign of the effects, so their directions are unknown. The header has {}. Add or \
             rename one as beta, OR or z.",
            list_names(&names)
        ),
    };
    Err(layout.source.error(layout.header, &message))
}

fn read_records<'a>(layout: &Layout<'a>, options: &TableOptions, notes: &mut Vec<Note>) -> Result<Vec<Record<'a>>> {
    let mut selection = Selection::new(layout, options)?;
    let (mut rows, mut records) = (layout.rows(), Vec::new());
    while rows.advance()? {
        let Some(name) = selection.admit(&rows.cells) else { continue };
        if records.len() == limits::VARIANTS {
            return Err(Error::new(
                "",
                format!(
                    "The table has over {} variants, the limit of one analysis. Choose a region, or give LD whose \
                     labels name the variants to keep.",
                    limits::VARIANTS
                ),
            ));
        }
        records.push(Row { layout, cells: &rows.cells, name }.read()?);
    }
    if records.is_empty() {
        return Err(Error::new(
            "",
            match selection.outside {
                0 => "The table has no rows. Paste one for each variant under the header.".into(),
                _ => format!(
                    "Every row is outside {}. Check that the names, the chromosome and the genome build agree.",
                    selection.bounds()
                ),
            },
        ));
    }
    notes.extend(rows.footnote.map(|line| layout.source.skipped(line)));
    selection.add_notes(notes);
    Ok(records)
}

/// Drops the named rows that lack what the others have. An unnamed one is refused: the LD's order would shift.
fn drop_unusable(layout: &Layout, records: &mut Vec<Record>, notes: &mut Vec<Note>) -> Result<()> {
    let has_effect = |record: &Record| record.estimate.is_some() && record.se.is_some();
    let by_effect = records.iter().any(has_effect);
    let has_statistic = |record: &Record| if by_effect { has_effect(record) } else { record.z.is_some() };
    if !records.iter().any(has_statistic) {
        let message = match records.iter().any(|record| record.estimate.is_some()) {
            true => "the estimates have no standard errors. Add a column of se, z, p or 95% intervals.",
            false => "no row has an estimate or a z. Check that the columns are filled.",
        };
        return Err(layout.source.error(layout.header, message));
    }
    let has_alleles = records.iter().any(|record| has_statistic(record) && record.effect_allele.is_some());
    let is_usable = |record: &Record| has_statistic(record) && record.effect_allele.is_some() == has_alleles;
    let has_names = records.iter().any(|record| record.name.is_some());
    let mut dropped = Vec::new();
    for record in records.iter() {
        match (&record.name, is_usable(record)) {
            (Some(name), false) => dropped.push(name.clone()),
            (None, false) => {
                return Err(layout.source.error(
                    record.place,
                    "a value is missing. Fill it in, or remove this variant from the table and the LD.",
                ));
            }
            (None, true) if has_names => {
                return Err(layout.source.error(record.place, "this variant has no name. Give it one."));
            }
            _ => {}
        }
    }
    if !dropped.is_empty() {
        let message = format!(
            "Left out, as failed or lacking an estimate, standard error or effect allele: {}.",
            list_names(&dropped)
        );
        notes.push(Note::new("variant-dropped", message));
    }
    records.retain(is_usable);
    Ok(())
}

fn check_names(source: Source, records: &[Record]) -> Result<()> {
    let mut seen = HashMap::<&str, usize>::new();
    for (j, record) in records.iter().enumerate() {
        let Some(name) = &record.name else { continue };
        if let Some(first) = seen.insert(name, j) {
            let line = source.place(records[first].place).0;
            return Err(
                source.error(record.place, &format!("{name} is also on line {line}. Rename or remove one of the two."))
            );
        }
    }
    Ok(())
}

fn assemble(layout: &Layout, records: &[Record], mut notes: Vec<Note>) -> Table {
    let names = |wanted: &dyn Fn(&Record) -> bool| {
        let name = |(j, record): (usize, &Record)| record.name.clone().unwrap_or_else(|| format!("v{}", j + 1));
        let names: Vec<String> = records.iter().enumerate().filter(|(_, record)| wanted(record)).map(name).collect();
        (!names.is_empty()).then(|| list_names(&names))
    };
    let numbers = |field: fn(&Record) -> Option<f64>| records.iter().map(field).collect::<Option<Vec<f64>>>();
    let words = |field: fn(&Record) -> Option<String>| records.iter().map(field).collect::<Option<Vec<String>>>();
    type Lacks = fn(&Record) -> bool;
    let optional: [(&str, Lacks); 4] = [
        ("sample sizes", |record| record.n.is_none()),
        ("frequencies", |record| record.frequency.is_none()),
        ("positions", |record| record.position.is_none()),
        ("other alleles", |record| record.other_allele.is_none()),
    ];
    for (what, lacks) in optional {
        let lacking = names(&lacks).filter(|_| !records.iter().all(lacks));
        notes.extend(lacking.map(|names| {
            Note::new("column-dropped", format!("The {what} were not used, as they are missing for {names}."))
        }));
    }
    let mut origins = Vec::new();
    for origin in records.iter().filter_map(|record| record.se_origin) {
        origins.extend(Some(origin).filter(|origin| !origins.contains(origin)));
    }
    if let Some(names) = names(&|record| record.se_origin.is_some()) {
        notes.push(Note::new(
            "se-derived",
            format!("Standard errors were derived from {}, for {names}.", list_names(&origins)),
        ));
    }
    let is_rare = |record: &Record| record.frequency.or(record.minor_frequency).is_some_and(|f| f.min(1.0 - f) < 0.01);
    if let Some(names) = names(&|record| record.is_odds_ratio && is_rare(record)) {
        let message = format!(
            "Odds ratios give poor statistics below a minor allele frequency of 0.01 ({names}). Paste score \
             statistics, as from SAIGE or REGENIE."
        );
        notes.push(Note::new("rare-binary", message));
    }
    if let (Some(column), None) = (layout.column(Role::MinorFrequency), layout.column(Role::Frequency)) {
        let message = format!(
            "The frequencies in {} were not used, as the minor allele may not be the effect allele. If it always is, \
             rename the column EAF.",
            layout.label(column)
        );
        notes.push(Note::new("column-dropped", message));
    }
    let (se, effect_alleles) = (numbers(|record| record.se), words(|record| record.effect_allele.clone()));
    Table {
        variants: words(|record| record.name.clone()),
        estimates: numbers(|record| record.estimate).filter(|_| se.is_some()),
        se,
        z: numbers(|record| record.z),
        n: numbers(|record| record.n),
        other_alleles: words(|record| record.other_allele.clone()).filter(|_| effect_alleles.is_some()),
        effect_alleles,
        frequencies: numbers(|record| record.frequency),
        positions: numbers(|record| record.position),
        odds_ratios: records.iter().all(|record| record.is_odds_ratio) || is_case_control(layout),
        notes,
    }
}

/// Whether estimates are log odds though no column says so. PLINK 2 prints z, not t, for a binary trait.
fn is_case_control(layout: &Layout) -> bool {
    let is_logistic = layout.format.name == "PLINK 2" && layout.keys.iter().any(|key| key == "zstat");
    is_logistic || layout.column(Role::Cases).is_some() && layout.column(Role::HazardRatio).is_none()
}

fn allele_note(layout: &Layout) -> Option<Note> {
    let column = layout.column(Role::EffectAllele).or_else(|| layout.column(Role::Alleles))?;
    let first = if layout.roles[column] == Role::Alleles { "the first in " } else { "the one in " };
    let message = format!(
        "The header does not say which allele the effects count. The effect allele was taken to be {first}{}; if it \
         is the other, swap them.",
        layout.label(column)
    );
    layout.format.guesses_allele(&layout.keys[column]).then(|| Note::new("effect-allele-assumed", message))
}
