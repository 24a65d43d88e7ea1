//! Validated cohorts and LD, their alignment, and the errors and notes that speak of them.

pub(crate) mod alleles;
mod cohort;
mod error;
mod factor;
mod inverse;
pub(crate) mod ld;
pub mod limits;
pub(crate) mod mismatch;
mod note;
pub(crate) mod prose;
mod study;

pub(crate) use cohort::{Cohort, LdSource, Statistics, pick};
pub use error::{Error, Fault, Result};
pub(crate) use factor::Factor;
pub(crate) use inverse::{Inverse, weighted_loadings};
pub use note::Note;
pub(crate) use note::{list_all, list_names};
pub(crate) use study::{Matching, Status, Study, index_by_name};
