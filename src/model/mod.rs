//! Validated cohorts and LD, their alignment, and the errors and notes that speak of them.

mod error;
pub mod limits;
mod note;

pub use error::{Error, Fault, Result};
pub use note::Note;
pub(crate) use note::list_names;
