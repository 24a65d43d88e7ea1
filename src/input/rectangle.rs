//! Matrices, as nested arrays, a flat array or pasted text.

use super::attachments::{self, Attachment};
use super::{Numbers, text};
use crate::model::{Error, Note, Result, index_by_name, ld, limits, prose};
use crate::numeric::{Matrix, dense};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use std::sync::Arc;

/// A matrix of numbers.
///
/// ```
/// use sumstep::input::Rectangle;
/// let pasted = Rectangle::from("1 2\n3 4\n5 6").read(None)?;
/// assert_eq!(pasted.values, Rectangle::from([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]).read(None)?.values);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "readonly Numbers[] | Float64Array | string"))]
pub enum Rectangle {
    /// A list for each row.
    Rows(Vec<Numbers>),
    /// The entries row after row, so each column of the matrix held here is a row.
    Packed(Arc<Matrix>),
    /// The same from a flat list, whose rows the reader must know. It is held as a square if it fills one.
    Flat(Arc<Matrix>),
    /// Pasted text.
    Text(String),
}

/// A square matrix, and what stood around it in pasted text.
#[derive(Default)]
pub(super) struct Square {
    pub matrix: Arc<Matrix>,
    pub labels: Option<Vec<String>>,
    pub alleles: Option<Vec<String>>,
    pub other_alleles: Option<Vec<String>>,
    pub notes: Vec<Note>,
}

impl Rectangle {
    /// The matrix, each entry finite. A flat list is cut into `rows` rows, or else taken as one column.
    /// An error gives the place, and leaves the field to the caller.
    ///
    /// ```
    /// use sumstep::input::Rectangle;
    /// assert_eq!(Rectangle::from([[1.0, 2.0, 3.0]]).read(None)?.values.shape(), (1, 3));
    /// # Ok::<(), sumstep::Error>(())
    /// ```
    pub fn read(&self, rows: Option<usize>) -> Result<text::Grid> {
        let values = match self {
            Self::Text(pasted) => return text::read_grid(pasted),
            Self::Rows(rows) => read_rows(rows)?.transpose(),
            Self::Packed(packed) => packed.transpose(),
            Self::Flat(packed) => {
                let rows = rows.unwrap_or(packed.len());
                if rows == 0 || packed.len() % rows != 0 {
                    return Err(Error::new(
                        "",
                        format!("{} numbers cannot fill {rows} rows evenly. Give every row in full.", packed.len()),
                    ));
                }
                Matrix::from_row_slice(rows, packed.len() / rows, packed.as_slice())
            }
        };
        if let Some(i) = values.iter().position(|value| !value.is_finite() || value.abs() > limits::MAGNITUDE) {
            let (row, column) = (i % values.nrows(), i / values.nrows());
            let message = format!("row {}, column {} needs a finite number, below 10³⁰ in size.", row + 1, column + 1);
            return Err(Error::new("", message).at_cell(row, column));
        }
        Ok(text::Grid { values, columns: None, notes: Vec::new() })
    }

    /// How many entries a square matrix has, where that is known without reading it.
    pub(super) fn known_entries(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.len().saturating_mul(rows.len()),
            Self::Packed(packed) | Self::Flat(packed) => packed.len(),
            Self::Text(_) => 0,
        }
    }

    /// Whether [`Self::read_square`] gives the transpose, which spares a copy.
    pub(super) fn is_transposed(&self) -> bool {
        !matches!(self, Self::Text(_))
    }

    /// A square matrix that is meant to be symmetric, shared rather than copied where that can be.
    pub(super) fn read_square(&self) -> Result<Square> {
        let matrix = match self {
            Self::Text(pasted) => {
                let text::LabelledMatrix { values, labels, alleles, other_alleles, notes } = text::read_matrix(pasted)?;
                return Ok(Square { matrix: Arc::new(values), labels, alleles, other_alleles, notes });
            }
            Self::Rows(rows) => Arc::new(read_rows(rows)?),
            Self::Packed(packed) | Self::Flat(packed) => packed.clone(),
        };
        if matrix.is_square() && !matrix.is_empty() {
            return Ok(Square {
                notes: text::unsigned_note(&matrix).into_iter().collect(),
                matrix,
                ..Square::default()
            });
        }
        let rows = if matches!(self, Self::Flat(_)) { "a list".into() } else { prose::count(matrix.ncols(), "row") };
        let numbers = prose::count(matrix.nrows(), "number");
        Err(Error::new(
            "",
            format!("the matrix must be square, but it is {rows} of {numbers}. Give every row in full."),
        ))
    }

    /// The correlations between the cohorts or statistics (`noun`) of these names, with what was assumed of them.
    /// Labels that are those names set the order.
    pub(crate) fn read_correlations(&self, names: &[String], noun: &str) -> Result<(Arc<Matrix>, Vec<Note>)> {
        let Square { matrix, labels, mut notes, .. } = self.read_square()?;
        if matrix.nrows() != names.len() {
            let (size, count) = (matrix.nrows(), prose::count(names.len(), noun));
            let message = format!("the matrix is {size} by {size}, for {count}. Give a row and a column for each.");
            return Err(Error::new("", message));
        }
        let labels = labels.as_deref().unwrap_or(names);
        let matrix = ld::validate(matrix, self.is_transposed(), &|j| labels[j].clone())?;
        // Unlike LD, these are often all positive.
        notes.retain(|note| note.code != "maybe-unsigned");
        let rows = index_by_name(labels);
        let is_matched = rows.len() == names.len() && index_by_name(names).len() == names.len();
        let order: Option<Vec<usize>> = names.iter().map(|name| rows.get(name.as_str()).copied()).collect();
        Ok((
            order.filter(|_| is_matched).map_or_else(|| matrix.clone(), |order| ld::restricted(&matrix, &order)),
            notes,
        ))
    }

    fn packed(values: Vec<f64>, columns: usize) -> Self {
        let (count, side) = (values.len(), values.len().isqrt());
        if columns > 0 && count % columns == 0 {
            return Self::Packed(Arc::new(Matrix::from_vec(columns, count / columns, values)));
        }
        Self::Flat(Arc::new(if side * side == count {
            Matrix::from_vec(side, side, values)
        } else {
            Matrix::from_vec(count, 1, values)
        }))
    }

    pub(super) fn from_json(value: Value) -> std::result::Result<Self, &'static str> {
        Ok(match (attachments::take(&value), value) {
            (Some(Attachment::Numbers { values, columns }), _) => Self::packed(values, columns),
            (Some(Attachment::Text(pasted)), _) | (_, Value::String(pasted)) => Self::Text(pasted),
            (_, Value::Array(items)) => match items.iter().map(Value::as_f64).collect() {
                Some(values) => Self::packed(values, 0),
                None => Self::Rows(items.into_iter().map(Numbers::from_json).collect::<std::result::Result<_, _>>()?),
            },
            _ => return Err("expected a matrix: a list of rows, a flat list, or pasted text"),
        })
    }
}

/// Each row as a column.
fn read_rows(rows: &[Numbers]) -> Result<Matrix> {
    let (mut entries, mut width) = (Vec::new(), 0);
    for (j, row) in rows.iter().enumerate() {
        let values = row.read().map_err(|error| {
            let column = error.cell.map_or(0, |cell| cell[0]);
            error.about(&format!("row {}", j + 1)).at_cell(j, column)
        })?;
        if j > 0 && values.len() != width {
            let message = format!(
                "row {} has {}, but row 1 has {width}. Give every row in full.",
                j + 1,
                prose::count(values.len(), "number")
            );
            return Err(Error::new("", message).at_cell(j, 0));
        }
        width = values.len();
        entries.extend(values);
    }
    Ok(Matrix::from_vec(width, rows.len(), entries))
}

impl Default for Rectangle {
    fn default() -> Self {
        Self::Rows(Vec::new())
    }
}

impl From<Matrix> for Rectangle {
    fn from(matrix: Matrix) -> Self {
        Self::Packed(Arc::new(matrix.transpose()))
    }
}

impl From<Vec<Vec<f64>>> for Rectangle {
    fn from(rows: Vec<Vec<f64>>) -> Self {
        Self::Rows(rows.into_iter().map(Numbers::from).collect())
    }
}

impl<const ROWS: usize, const COLUMNS: usize> From<[[f64; COLUMNS]; ROWS]> for Rectangle {
    fn from(rows: [[f64; COLUMNS]; ROWS]) -> Self {
        Self::Rows(rows.map(Numbers::from).into())
    }
}

impl From<&str> for Rectangle {
    fn from(pasted: &str) -> Self {
        Self::Text(pasted.into())
    }
}

impl Serialize for Rectangle {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Rows(rows) => rows.serialize(serializer),
            Self::Packed(packed) => serializer.collect_seq((0..packed.ncols()).map(|row| dense::column(packed, row))),
            Self::Flat(flat) => flat.as_slice().serialize(serializer),
            Self::Text(pasted) => pasted.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Rectangle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
