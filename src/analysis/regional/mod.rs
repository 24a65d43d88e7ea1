//! Tests of a whole region, and the same tests of regions, traits or methods.

mod basis;
mod battery;
mod chi_square_mixture;
mod combinations;
mod combine;
mod options;
mod outcome;
mod region;
mod regression;
mod weighting;

pub(crate) use basis::Basis;
pub use battery::regional_tests;
pub(crate) use battery::{Battery, evaluate};
pub use chi_square_mixture::{MixtureInput, chi_square_mixture};
pub use combine::{CombineInput, combine};
pub(crate) use combine::{evaluate as evaluate_combination, prepare as prepare_combination};
pub use options::{
    BasisKind, CustomOptions, Effects, FlmOptions, PcaOptions, RegionalInput, SkatOOptions, Test, Weights,
};
pub(crate) use outcome::Outcome;
pub use outcome::{Mixture, RegionalTests, TestResult};
pub(crate) use region::Scores;
pub(crate) use regression::pca_share;
pub(crate) use weighting::Weighting;
