//! A calculator for genetic association summary statistics that shows its working.
//!
//! Each analysis is one function from an input struct to a result, and [`explain`] writes its steps.
//!
//! ```
//! use sumstep::{CohortInput, LikelihoodInput, likelihood};
//! let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
//! let input = LikelihoodInput { cohorts: vec![cohort], beta: Some([0.4, 0.0].into()), ..Default::default() };
//! assert_eq!(format!("{:.3}", likelihood(&input)?.log_likelihood), "1.162");
//! # Ok::<(), sumstep::Error>(())
//! ```

pub mod analysis;
#[doc(hidden)]
pub mod calls;
mod explain;
pub mod input;
pub mod model;
#[doc(hidden)]
pub mod numeric;
pub mod problem;
pub mod teach;
#[cfg(test)]
mod typescript;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[doc(hidden)]
pub mod workbench;
mod worksheet;

pub use analysis::check_ld::{CheckLdInput, check_ld};
pub use analysis::effects::{JointInput, LassoInput, StepwiseInput, joint_effects, lasso, stepwise};
pub use analysis::individuals::{RegressInput, SimulateInput, SummarizeInput, regress, simulate, summarize};
pub use analysis::likelihood::{FitInput, LikelihoodInput, Scale, fit, likelihood};
pub use analysis::regional::{
    CombineInput, MixtureInput, RegionalInput, Test, chi_square_mixture, combine, regional_tests,
};
pub use input::CohortInput;
pub use input::text::{read_matrix, read_table, read_vector};
pub use model::{Error, Note, Result};
pub use numeric::Matrix;
pub use problem::{ExplainOptions, Problem, Solution, explain, solve};
pub use teach::{ExerciseInput, check_working, exercise};
pub use worksheet::Format;

/// Makes the Rust in the manual a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
