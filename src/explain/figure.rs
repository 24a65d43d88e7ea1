//! Figures as data: layers of marks in the coordinates of the statistics.

use super::report::Action;
use crate::numeric::{Matrix, dense};
use serde::Serialize;

/// The name of a colour of the page's theme.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "\"accent\" | \"ink\" | \"muted\" | \"warning\" | `series-${0 | 1 | 2 | 3 | 4 | 5}`")
)]
pub(crate) struct Colour(&'static str);

impl Colour {
    pub const ACCENT: Self = Self("accent");
    pub const INK: Self = Self("ink");
    pub const MUTED: Self = Self("muted");
    pub const WARNING: Self = Self("warning");

    /// The colour that follows a cohort everywhere.
    pub fn series(index: usize) -> Self {
        Self(["series-0", "series-1", "series-2", "series-3", "series-4", "series-5"][index % 6])
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Figure {
    pub id: &'static str,
    pub title: String,
    pub caption: String,
    /// What the figure shows, for those who cannot see it.
    pub alt: String,
    pub legend: Vec<LegendEntry>,
    pub panels: Vec<Panel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LegendEntry {
    pub label: String,
    pub colour: Colour,
    #[cfg_attr(test, ts(type = "\"point\" | \"ring\" | \"line\" | \"dashed\" | \"area\""))]
    pub mark: &'static str,
}

impl Figure {
    #[inline(never)]
    pub fn new(panel: Panel, caption: &str, alt: String) -> Self {
        Self { panels: vec![panel], caption: caption.into(), alt, ..Self::default() }
    }

    #[inline(never)]
    pub fn with_legend(mut self, entries: &[(&str, Colour, &'static str)]) -> Self {
        self.legend.extend(entries.iter().map(|&(label, colour, mark)| LegendEntry {
            label: label.into(),
            colour,
            mark,
        }));
        self
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Panel {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub x: Axis,
    pub y: Axis,
    pub square: bool,
    pub layers: Vec<Layer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handle: Option<Handle>,
    /// LD, hung under the x axis; its cell j is tied to x = `anchors[j]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangle: Option<Heat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchors: Option<Vec<f64>>,
}

/// `max` may be below `min`, for an axis that runs downwards.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Axis {
    pub label: String,
    pub min: f64,
    pub max: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<Vec<Tick>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tick {
    pub at: f64,
    pub label: String,
}

impl Axis {
    /// Covers the values, with a margin.
    #[inline(never)]
    pub fn cover(&mut self, values: &[f64]) {
        let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
        let margin = if high > low { 0.07 * (high - low) } else { 0.5 * high.abs().max(1.0) };
        (self.min, self.max) = (low - margin, high + margin);
    }

    /// One slot for each name, at 0, 1, …; the names are written where they fit.
    #[inline(never)]
    pub fn name_slots(&mut self, names: &[String], is_downwards: bool) {
        let ends = [-0.5, names.len() as f64 - 0.5];
        (self.min, self.max) = (ends[usize::from(is_downwards)], ends[usize::from(!is_downwards)]);
        let stride = names.len().div_ceil(if is_downwards { 24 } else { 12 }).max(1);
        self.ticks = Some(
            names
                .iter()
                .enumerate()
                .step_by(stride)
                .map(|(j, name)| Tick { at: j as f64, label: name.clone() })
                .collect(),
        );
    }
}

impl Panel {
    #[inline(never)]
    pub fn new(x: &str, y: &str) -> Self {
        let axis = |label: &str| Axis { label: label.into(), ..Axis::default() };
        Self { x: axis(x), y: axis(y), ..Self::default() }
    }

    #[inline(never)]
    pub fn add(&mut self, kind: Mark, colour: Colour, x: Vec<f64>, y: Vec<f64>) -> &mut Layer {
        self.layers.push(Layer {
            kind,
            colour,
            dashed: false,
            x,
            y,
            x2: None,
            y2: None,
            labels: None,
            labelled: false,
            actions: None,
            heat: None,
        });
        self.layers.last_mut().expect("it was just added")
    }

    /// Segments or rectangles, each given as [x, y, x2, y2].
    #[inline(never)]
    pub fn spans(&mut self, kind: Mark, colour: Colour, spans: &[[f64; 4]]) -> &mut Layer {
        let [x, y, x2, y2] = [0, 1, 2, 3].map(|i| spans.iter().map(|span| span[i]).collect());
        let layer = self.add(kind, colour, x, y);
        (layer.x2, layer.y2) = (Some(x2), Some(y2));
        layer
    }

    /// A curve through `f` at evenly spaced x.
    #[inline(never)]
    pub fn curve(&mut self, colour: Colour, [from, to]: [f64; 2], f: &dyn Fn(f64) -> f64) -> &mut Layer {
        let (x, y) = sample(from, to, f);
        self.add(Mark::Line, colour, x, y)
    }

    /// Fits both axes to the layers so far, and to the values of x and y that must show.
    #[inline(never)]
    pub fn frame(&mut self, x: &[f64], y: &[f64]) {
        let (mut x, mut y) = (x.to_vec(), y.to_vec());
        for layer in &self.layers {
            x.extend(layer.x.iter().chain(layer.x2.iter().flatten()));
            y.extend(layer.y.iter().chain(layer.y2.iter().flatten()));
        }
        self.x.cover(&x);
        self.y.cover(&y);
    }

    /// A dashed line across the framed panel.
    pub fn level(&mut self, y: f64, colour: Colour) {
        self.spans(Mark::Segments, colour, &[[self.x.min, y, self.x.max, y]]).dashed = true;
    }

    pub fn upright(&mut self, x: f64, colour: Colour) {
        self.spans(Mark::Segments, colour, &[[x, self.y.min, x, self.y.max]]).dashed = true;
    }
}

/// `f` at evenly spaced points, without those where it has no value.
#[inline(never)]
pub(crate) fn sample(from: f64, to: f64, f: &dyn Fn(f64) -> f64) -> (Vec<f64>, Vec<f64>) {
    const INTERVALS: u32 = 120;
    let points = (0..=INTERVALS).map(|i| from + (to - from) * f64::from(i) / f64::from(INTERVALS));
    points.map(|x| (x, f(x))).filter(|(_, y)| y.is_finite()).unzip()
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Points,
    Rings,
    Line,
    Area,
    Segments,
    Rects,
    Text,
    Heat,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Layer {
    pub kind: Mark,
    pub colour: Colour,
    pub dashed: bool,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x2: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y2: Option<Vec<f64>>,
    /// Drawn for text; for points they are tooltips, and drawn too if `labelled`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<Vec<String>>,
    pub labelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<Action>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heat: Option<Heat>,
}

impl Layer {
    pub fn name(&mut self, labels: &[String], is_drawn: bool) -> &mut Self {
        (self.labels, self.labelled) = (Some(labels.to_vec()), is_drawn);
        self
    }
}

/// A matrix by rows, on a scale from −`limit` to `limit`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Heat {
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<f64>,
    pub limit: f64,
}

impl Heat {
    /// Takes evenly spaced rows and columns, at most `most` of each.
    #[inline(never)]
    pub fn new(matrix: &Matrix, most: usize) -> Self {
        let [rows, columns] = [matrix.nrows(), matrix.ncols()].map(|all| spaced(all, most));
        let mut values: Vec<f64> = dense::submatrix(matrix, &rows, &columns).transpose().data.into();
        let limit = Some(dense::largest_magnitude(&values)).filter(|&limit| limit > 0.0).unwrap_or(1.0);
        // Four digits are more than a colour can show, and far fewer to send.
        let unit = libm::pow(10.0, 4.0 - libm::log10(limit).ceil());
        values.iter_mut().for_each(|value| *value = (*value * unit).round() / unit);
        Self { rows: rows.len(), columns: columns.len(), values, limit }
    }
}

/// At most `most` evenly spaced places among `all`.
pub(crate) fn spaced(all: usize, most: usize) -> Vec<usize> {
    (0..all.min(most)).map(|i| i * all / all.min(most)).collect()
}

/// A point to drag, which sets entries of β or of the first cohort's z, or λ.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Handle {
    #[cfg_attr(test, ts(type = "\"beta\" | \"z\" | \"lambda\""))]
    pub target: &'static str,
    pub x: f64,
    pub y: f64,
    pub x_index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y_index: Option<usize>,
    /// All of the vector that it moves.
    pub values: Vec<f64>,
}

impl Handle {
    pub fn in_plane(target: &'static str, values: &[f64]) -> Self {
        Self { target, x: values[0], y: values[1], x_index: 0, y_index: Some(1), values: values.to_vec() }
    }
}
