//! Individual-level data, told: their compression to summaries, and the regression on them.

mod regression;
mod strata;
mod summary;

pub(crate) use regression::RegressionStory;
pub(crate) use summary::SummaryStory;
