//! A rectangle of numbers, such as people by genotypes.

use super::sheet::Sheet;
use super::source::{Source, quote};
use crate::model::{Note, Result, limits};
use crate::numeric::{Matrix, dense};

/// A rectangle of finite numbers. See [`read_grid`].
///
/// ```
/// use sumstep::input::text::read_grid;
/// assert_eq!(read_grid("age height\n31 170\n45 182")?.columns.unwrap(), ["age", "height"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Grid {
    /// The numbers, without the header and the rows' names.
    pub values: Matrix,
    /// The columns' names, where the text has them.
    pub columns: Option<Vec<String>>,
    /// What was assumed or left out.
    pub notes: Vec<Note>,
}

/// Reads a rectangle of numbers, with an optional header and optional names of rows.
///
/// ```
/// let grid = sumstep::input::text::read_grid("id,rs1,rs2\nann,0,1\nbo,2,1\ncy,1,0").unwrap();
/// assert_eq!((grid.values.shape(), grid.values[(1, 0)]), ((3, 2), 2.0));
/// assert_eq!(grid.columns.unwrap(), ["rs1", "rs2"]);
/// ```
pub fn read_grid(text: &str) -> Result<Grid> {
    let sheet = Sheet::read(Source::new(text)?, limits::ROWS)?;
    let (count, length) = (sheet.rows.len(), sheet.usual_length());
    sheet.check_lengths(&|_| length)?;
    if let Some(at) = sheet.values.iter().position(|value| value.is_nan()) {
        let (row, column) = (at / length, at % length);
        let message = format!("the value in column {} is missing. Fill it in, or remove the row.", column + 1);
        return Err(sheet.source.error(sheet.cell(row, column), &message));
    }
    let mut values = if sheet.by_column { dense::zeros(length, count) } else { dense::zeros(count, length) };
    for (i, row) in sheet.values.chunks(length).enumerate() {
        for (j, &value) in row.iter().enumerate() {
            values[if sheet.by_column { (j, i) } else { (i, j) }] = value;
        }
    }
    if let Some(name) = sheet.name_beyond(values.ncols()) {
        let message = format!("the column {} has no values. Fill it in, or remove it.", quote(name));
        return Err(sheet.source.error(name, &message));
    }
    Ok(Grid { columns: sheet.column_names(values.ncols()), values, notes: sheet.notes })
}
