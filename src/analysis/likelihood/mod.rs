//! The joint likelihood of several cohorts' estimates, and the β that maximises it.

mod density;
mod fit;
mod information;
mod model;
mod random_effects;

pub use density::{Beta, CohortTerms, Likelihood, LikelihoodInput, likelihood};
pub(crate) use density::{Density, evaluate};
pub use fit::{Estimates, Fit, FitInput, fit};
pub(crate) use fit::{Fitted, evaluate as evaluate_fit, fit_on_scale};
pub use model::Scale;
pub(crate) use model::mean_ld;
pub use random_effects::RandomEffects;
