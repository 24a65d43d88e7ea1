//! Named columns with one row for each person.

use super::qr::Qr;
use crate::input::{Names, Rectangle};
use crate::model::{Error, Note, Result, limits, list_names};
use crate::numeric::{Matrix, dense};

/// A column is redundant when less than this share of its length is new.
pub(super) const TOLERANCE: f64 = 1e-9;

pub(super) struct Columns {
    pub values: Matrix,
    /// The names that were given, if any.
    pub names: Option<Vec<String>>,
    field: &'static str,
}

impl Columns {
    pub fn read(input: &Rectangle, field: &'static str, people: usize, notes: &mut Vec<Note>) -> Result<Self> {
        let grid = input.read(Some(people)).map_err(|error| error.within(field))?;
        let (rows, columns) = grid.values.shape();
        let problem = if rows != people || columns == 0 {
            format!("{rows} rows of {columns} do not fit the {people} people. Give one row for each person.")
        } else if columns > limits::VARIANTS {
            format!("{columns} columns are over the limit of {}. Give a smaller region.", limits::VARIANTS)
        } else if dense::largest_magnitude(grid.values.as_slice()) > limits::MAGNITUDE {
            "A value is beyond 10³⁰. Use larger units.".into()
        } else {
            notes.extend(grid.notes);
            return Ok(Self { values: grid.values, names: grid.columns, field });
        };
        Err(Error::new(field, problem))
    }

    /// Takes `names`, where given, in place of a header's.
    pub fn named(mut self, names: Option<&Names>, field: &str) -> Result<Self> {
        let field = if names.is_some() { field } else { self.field };
        self.names = names.map(|names| names.0.clone()).or(self.names);
        let Some(names) = &self.names else { return Ok(self) };
        if names.len() != self.count() {
            let message = format!("{} names are given for {} columns. Give one for each.", names.len(), self.count());
            return Err(Error::new(field, message));
        }
        match (0..names.len()).find(|&j| names[j].is_empty() || names[..j].contains(&names[j])) {
            Some(j) => {
                Err(Error::new(field, format!("The name of column {} is empty or used twice. Give it its own.", j + 1)))
            }
            None => Ok(self),
        }
    }

    pub fn count(&self) -> usize {
        self.values.ncols()
    }

    pub fn name(&self, j: usize) -> String {
        self.names.as_ref().map_or_else(|| format!("v{}", j + 1), |names| names[j].clone())
    }

    /// An error about column `j`, whose name starts the sentence.
    pub fn error(&self, j: usize, predicate: &str) -> Error {
        Error::new(self.field, format!("Column {} ({}) {predicate}", j + 1, self.name(j))).at_cell(0, j)
    }

    /// Refuses a calculation of over `limit` steps, each of which takes one person and a pair of columns.
    pub fn check_work(&self, limit: f64) -> Result<()> {
        let (people, most) = (self.values.nrows(), (limit / self.values.nrows() as f64).sqrt() as usize);
        if self.count() <= most {
            return Ok(());
        }
        let message =
            format!("With {people} people, the limit is {most} columns, not {}. Give fewer of either.", self.count());
        Err(Error::new(self.field, message))
    }

    /// The columns after one of ones, and their factors. A redundant column is refused by name.
    pub fn design(&self) -> Result<(Matrix, Qr)> {
        let people = self.values.nrows();
        let mut entries = vec![1.0; people];
        entries.extend_from_slice(self.values.as_slice());
        let x = Matrix::from_vec(people, self.count() + 1, entries);
        match Qr::new(x.clone(), TOLERANCE) {
            Ok(qr) => Ok((x, qr)),
            Err(j) => Err(self.redundant(&x, j)),
        }
    }

    /// Names the earlier columns that make up column `j` of the design.
    fn redundant(&self, x: &Matrix, j: usize) -> Error {
        let earlier = Matrix::from_vec(x.nrows(), j, x.as_slice()[..j * x.nrows()].to_vec());
        let size = |k: usize| super::qr::norm(dense::column(x, k));
        let weights = Qr::new(earlier, 0.0)
            .map(|qr| qr.backward(qr.remove(&mut dense::column(x, j).to_vec())))
            .unwrap_or_default();
        let parts: Vec<String> = (1..weights.len())
            .filter(|&k| weights[k].abs() * size(k) > 1e-6 * size(j))
            .map(|k| self.name(k - 1))
            .collect();
        if parts.is_empty() {
            return self.error(j - 1, "does not vary. Remove it.");
        }
        self.error(
            j - 1,
            &format!("is collinear with {}, so their effects cannot be told apart. Remove one.", list_names(&parts)),
        )
    }
}
