//! A worksheet as the rows of a page.

use super::View;
use super::figure::Heat;
use crate::numeric::Matrix;
use crate::worksheet::{Line, Math, Ref, Typeset};
use serde::Serialize;

const THUMBNAIL: usize = 40;
const WINDOW_ROWS: usize = 12;
const WINDOW_COLUMNS: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Section {
    pub id: String,
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cohort: Option<usize>,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Step {
    pub id: String,
    pub title: &'static str,
    pub why: &'static str,
    /// MathML, in symbols.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    pub rows: Vec<Row>,
}

/// symbol = working = value, each as MathML. A number has `data-id` in its value, and `data-ref` in a working.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Row {
    #[cfg_attr(test, ts(type = "\"quantity\" | \"matrix\" | \"large\""))]
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    pub symbol: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Whether the other working of a "what if" has another value here.
    pub differs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heat: Option<Heat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<CellWindow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct CellWindow {
    pub top: usize,
    pub left: usize,
    pub row_names: Vec<String>,
    pub column_names: Vec<String>,
    pub cells: Vec<Vec<String>>,
}

/// The sheet's sections, marked where they depart from `other`.
pub(crate) fn sections(typeset: Typeset, other: Option<Typeset>, view: &View, variants: &[String]) -> Vec<Section> {
    let differs = |quantity: Ref| {
        let twin = |other: Typeset| Some(other.text(other.sheet.find(&typeset.sheet.quantities[quantity.0].id)?));
        other.is_some_and(|other| twin(other) != Some(typeset.text(quantity)))
    };
    let begin = |kind, [id, symbol, name]: [&String; 3]| Row {
        kind,
        id: id.clone(),
        name: name.clone(),
        symbol: Math::parse(symbol).to_mathml(),
        ..Row::default()
    };
    let row = |line: &Line| match line {
        Line::Quantity(quantity) => {
            let own = &typeset.sheet.quantities[quantity.0];
            let (working, value) =
                (typeset.working(*quantity).map(|math| math.to_mathml()), Some(typeset.value(*quantity).to_mathml()));
            Row { working, value, differs: differs(*quantity), ..begin("quantity", [&own.id, &own.symbol, &own.name]) }
        }
        Line::Written(label, cells) => {
            let value = Some(typeset.cells(cells).to_mathml());
            Row {
                value,
                differs: cells.entries.iter().any(|&entry| differs(entry)),
                ..begin("matrix", label.each_ref())
            }
        }
        Line::Large(label, matrix) => Row {
            size: Some([matrix.nrows(), matrix.ncols()]),
            heat: (matrix.ncols() > 1).then(|| Heat::new(matrix, THUMBNAIL)),
            window: view
                .window
                .as_ref()
                .filter(|window| window.id == label[0])
                .map(|window| open(matrix, window.top, window.left, view, variants)),
            differs: other.is_some_and(|other| other.sheet.find_large(&label[0]) != Some(matrix)),
            ..begin("large", label.each_ref())
        },
    };
    let sections = typeset.sheet.sections.iter().map(|section| {
        let steps = section.steps.iter().map(|step| Step {
            id: step.id.clone(),
            title: step.title,
            why: step.why,
            formula: (!step.formula.is_empty()).then(|| Math::parse(step.formula).to_mathml()),
            rows: step.lines.iter().map(row).collect(),
        });
        Section { id: section.id.clone(), title: section.title.clone(), cohort: section.cohort, steps: steps.collect() }
    });
    sections.collect()
}

fn open(matrix: &Matrix, top: usize, left: usize, view: &View, variants: &[String]) -> CellWindow {
    let span =
        |first: usize, count: usize, all: usize| first.min(all - 1)..first.min(all - 1).saturating_add(count).min(all);
    let (rows, columns) = (span(top, WINDOW_ROWS, matrix.nrows()), span(left, WINDOW_COLUMNS, matrix.ncols()));
    let name = |i: usize, all: usize| if all == variants.len() { variants[i].clone() } else { (i + 1).to_string() };
    CellWindow {
        top: rows.start,
        left: columns.start,
        row_names: rows.clone().map(|j| name(j, matrix.nrows())).collect(),
        column_names: columns.clone().map(|k| name(k, matrix.ncols())).collect(),
        cells: rows.map(|j| columns.clone().map(|k| view.digits().text(matrix[(j, k)])).collect()).collect(),
    }
}
