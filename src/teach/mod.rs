//! Checking a person's numbers, the mistakes that explain wrong ones, and exercises.

mod check;
mod claim;
mod exercise;
mod mistakes;
#[cfg(test)]
mod tests;
mod version;

pub use check::{Checked, Verdict, check_working};
pub use exercise::{Exercise, ExerciseInput, exercise};
pub(crate) use mistakes::MISTAKES;
pub(crate) use version::Version;
