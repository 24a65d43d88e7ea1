//! The one format behind examples, saved files, links and the embedded element, and its solving.

pub(crate) mod aligned;
mod explanation;
mod format;
mod solving;

pub use explanation::{ExplainOptions, explain};
pub use format::{Analysis, Problem, Question, VERSION};
pub(crate) use solving::Working;
pub use solving::{Solution, solve};
