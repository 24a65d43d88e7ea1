//! All that a page shows of a solved problem.

use super::figure::Figure;
use super::rows::Section;
use crate::model::{Note, Status, Study, index_by_name};
use crate::worksheet::{Digits, MOST_DIGITS, Math};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// How a problem is looked at. Changing it factors nothing again.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct View {
    /// The decimals shown; the problem's own, or 4, if left out.
    pub digits: Option<usize>,
    /// A key of `Report.figures`.
    pub figure: Option<String>,
    /// A key of `Report.choices`.
    pub focus: Option<String>,
    /// A β against which the likelihood ratio is given.
    pub pinned: Option<Vec<f64>>,
    /// Whether to add what R's approximations give.
    pub approximations: Option<bool>,
    /// A key of `Report.mistakes`.
    pub mistake: Option<String>,
    pub window: Option<Opening>,
}

/// The corner from which a large row's cells are wanted.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Opening {
    pub id: String,
    pub top: usize,
    pub left: usize,
}

impl View {
    pub fn digits(&self) -> Digits {
        Digits(self.digits.unwrap_or(4).min(MOST_DIGITS))
    }

    /// The place of the focus among `keys`, or else `usual`.
    pub fn focus_among(&self, keys: &[String], usual: usize) -> usize {
        keys.iter().position(|key| Some(key) == self.focus.as_ref()).unwrap_or(usual)
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    /// What `solve` returns.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub result: Box<RawValue>,
    pub variants: Vec<String>,
    pub cohorts: Vec<String>,
    pub headline: Headline,
    pub remarks: Vec<String>,
    pub notes: Vec<Note>,
    pub tables: Vec<ReportTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choices: Option<Choices>,
    pub figures: Vec<Choice>,
    /// Only the chosen figure is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<Figure>,
    pub sections: Vec<Section>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what_if: Option<WhatIf>,
    pub mistakes: Vec<Choice>,
    pub key: Vec<KeyEntry>,
    pub sliders: Vec<Slider>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_beta: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Vec<AlignmentRow>>,
    pub aliases: Vec<Alias>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Headline {
    pub id: String,
    /// MathML.
    pub symbol: String,
    pub value: String,
    pub sentence: String,
}

/// The working under a known mistake.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WhatIf {
    pub headline: Headline,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Choice {
    pub key: String,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

impl Choice {
    #[inline(never)]
    pub fn new(key: &str, label: &str) -> Self {
        Self { key: key.into(), label: label.into(), description: None }
    }
}

/// What `View.focus` picks from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choices {
    pub label: &'static str,
    pub chosen: String,
    pub options: Vec<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct KeyEntry {
    /// MathML.
    pub symbol: String,
    pub meaning: &'static str,
}

/// The range of one β, or of one r within which the LD stays possible.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Slider {
    #[cfg_attr(test, ts(type = "\"beta\" | \"ld\""))]
    pub target: &'static str,
    pub cohort: usize,
    pub row: usize,
    pub column: usize,
    pub min: f64,
    pub max: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ReportTable {
    pub id: &'static str,
    pub title: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
    pub folded: bool,
    pub columns: Vec<Column>,
    pub rows: Vec<TableRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Column {
    pub label: String,
    pub numeric: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct TableRow {
    pub cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    pub marked: bool,
}

/// What a click does: it sets the focus, or toggles a variant among those given.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Action {
    #[cfg_attr(test, ts(type = "\"focus\" | \"given\""))]
    pub kind: &'static str,
    pub key: String,
}

impl Action {
    pub fn focus(key: &str) -> Self {
        Self { kind: "focus", key: key.into() }
    }

    pub fn given(variant: &str) -> Self {
        Self { kind: "given", key: variant.into() }
    }
}

impl ReportTable {
    /// `columns` are separated by `|`; those that start with `#` hold numbers.
    #[inline(never)]
    pub fn new(id: &'static str, title: &'static str, columns: &str) -> Self {
        let column =
            |label: &str| Column { label: label.trim_start_matches('#').into(), numeric: label.starts_with('#') };
        Self {
            id,
            title,
            caption: None,
            folded: false,
            columns: columns.split('|').map(column).collect(),
            rows: Vec::new(),
        }
    }

    pub fn add(&mut self, cells: Vec<String>, action: Option<Action>, marked: bool) {
        self.rows.push(TableRow { cells, action, marked });
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AlignmentRow {
    pub variant: String,
    /// One for each cohort.
    pub cells: Vec<AlignmentCell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AlignmentCell {
    pub status: Status,
    pub detail: String,
}

/// A variant that has an earlier cohort's position and alleles under another name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Alias {
    pub cohort: usize,
    pub name: String,
    pub same_as: String,
}

/// The rows of the alignment table beyond which the notes must do.
const MOST_ALIGNMENT_ROWS: usize = 10_000;

impl Report {
    /// Lists the figures that apply, each as (applies, key, label), and gives the key of the chosen one.
    #[inline(never)]
    pub fn offer(&mut self, view: &View, figures: &[(bool, &'static str, &str)]) -> &'static str {
        let offered = || figures.iter().filter(|figure| figure.0);
        self.figures = offered().map(|(_, key, label)| Choice::new(key, label)).collect();
        offered()
            .find(|figure| Some(figure.1) == view.figure.as_deref())
            .or(offered().next())
            .map_or("", |figure| figure.1)
    }

    /// Shows the figure that was chosen under `key`.
    pub fn show(&mut self, key: &'static str, figure: Option<Figure>) {
        let title = self.figures.iter().find(|choice| choice.key == key).map(|choice| choice.label.clone());
        self.figure = figure.map(|figure| Figure { id: key, title: title.unwrap_or_default(), ..figure });
    }

    pub fn choose_among(&mut self, label: &'static str, keys: &[String], chosen: usize) {
        let options = keys.iter().map(|key| Choice::new(key, key)).collect();
        self.choices = (keys.len() > 1).then(|| Choices { label, chosen: keys[chosen].clone(), options });
    }

    /// Sets the key from (markup, meaning).
    #[inline(never)]
    pub fn define(&mut self, symbols: &[(&str, &'static str)]) {
        self.key.extend(
            symbols.iter().map(|&(symbol, meaning)| KeyEntry { symbol: Math::parse(symbol).to_mathml(), meaning }),
        );
    }

    /// Adds the study's names, and what alignment did.
    pub fn describe(&mut self, study: &Study) {
        self.variants.clone_from(&study.variants);
        self.cohorts = study.cohorts.iter().map(|cohort| cohort.name.clone()).collect();
        self.aliases =
            study.aliases.iter().cloned().map(|(cohort, name, same_as)| Alias { cohort, name, same_as }).collect();
        if study.fates.is_empty() && study.places.iter().all(|places| places.len() == study.variants.len()) {
            return;
        }
        let mut names: Vec<String> =
            study.variants.iter().chain(study.fates.iter().map(|fate| &fate.variant)).cloned().collect();
        let first = index_by_name(&names);
        names = (0..names.len())
            .filter(|&i| first[names[i].as_str()] == i)
            .take(MOST_ALIGNMENT_ROWS)
            .map(|i| names[i].clone())
            .collect();
        let cell = |j: usize, places: &Vec<usize>| AlignmentCell {
            status: if places.binary_search(&j).is_ok() { Status::Matched } else { Status::Absent },
            detail: String::new(),
        };
        let row = |(j, name): (usize, &String)| AlignmentRow {
            variant: name.clone(),
            cells: study.places.iter().map(|places| cell(j, places)).collect(),
        };
        let (mut rows, index): (Vec<AlignmentRow>, _) =
            (names.iter().enumerate().map(row).collect(), index_by_name(&names));
        for fate in &study.fates {
            if let Some(&row) = index.get(fate.variant.as_str()) {
                let cell = &mut rows[row].cells[fate.cohort];
                cell.detail =
                    [cell.detail.as_str(), if cell.detail.is_empty() { "" } else { "; " }, &fate.detail].concat();
                cell.status = fate.status;
            }
        }
        self.alignment = Some(rows);
    }
}
