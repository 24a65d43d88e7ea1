//! Readers of pasted text: numbers, lists, matrices and tables, as programs print them and people type them.
//!
//! Every cell stays a slice of the text, so an error finds its own line and column, and reading allocates
//! only for what it returns.

mod cells;
mod describe;
mod grid;
mod heading;
mod literal;
mod matrix;
mod number;
mod pairs;
mod scan;
mod sheet;
mod source;
mod table;
mod vector;

pub use describe::{Description, TextColumn, TextKind, describe};
pub use grid::{Grid, read_grid};
pub use matrix::{LabelledMatrix, read_matrix, split_label, unsigned_note};
pub use number::{read_count, read_number};
pub use table::{Role, Table, TableOptions, read_table, read_table_with};
pub use vector::{NumberList, read_counts, read_vector, read_words};
