//! Individual-level data: simulating it, regressing on it, and compressing it to summary statistics.
//!
//! Nothing here uses the formulas for summaries, so agreement between the two is evidence.

mod columns;
mod logistic;
mod qr;
mod regress;
mod simulate;
mod summarize;

pub use regress::{Family, Method, OverallTest, RegressInput, Regression, StoppedFit, regress};
pub use simulate::{CausalVariant, Group, SimulateInput, Simulation, simulate};
pub(crate) use summarize::{Compression, compress};
pub use summarize::{SummarizeInput, Summary, summarize};
