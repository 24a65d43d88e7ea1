//! From what users give to the model.

pub(crate) mod attachments;
mod cohort;
mod json;
mod labelled_ld;
mod lists;
mod reading;
mod rectangle;
mod statistics;
pub mod text;

pub use cohort::{CohortInput, LdSigns, NumberOrWord};
pub(crate) use json::{from_json, parse_json, to_json};
pub use labelled_ld::LdInput;
pub(crate) use lists::Pasted;
pub use lists::{Names, Numbers};
pub(crate) use reading::{read_cohort, read_cohorts};
pub use rectangle::Rectangle;
