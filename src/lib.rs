//! A calculator for genetic association summary statistics that shows its working.

pub mod analysis;
pub mod input;
pub mod model;
pub mod numeric;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use analysis::check_ld::{CheckLdInput, check_ld};
pub use analysis::effects::{JointInput, LassoInput, StepwiseInput, joint_effects, lasso, stepwise};
pub use analysis::likelihood::{FitInput, LikelihoodInput, Scale, fit, likelihood};
pub use analysis::regional::{
    CombineInput, MixtureInput, RegionalInput, Test, chi_square_mixture, combine, regional_tests,
};
pub use input::CohortInput;
pub use model::{Error, Note, Result};
