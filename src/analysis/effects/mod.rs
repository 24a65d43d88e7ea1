//! Marginal, joint and conditional effects from one cohort's summaries, and the selection of variants.

mod conditioning;
mod joint;
mod lasso;
mod sample;
mod stepwise;

pub use joint::{JointEffects, JointInput, joint_effects};
pub(crate) use joint::{JointWorking, evaluate as evaluate_joint};
pub(crate) use lasso::evaluate as evaluate_lasso;
pub use lasso::{Lasso, LassoInput, LassoPoint, lasso};
pub use sample::EffectTable;
pub(crate) use sample::{Effect, JointFit, Sample};
pub(crate) use stepwise::evaluate as evaluate_stepwise;
pub use stepwise::{Round, Stepwise, StepwiseInput, stepwise};
