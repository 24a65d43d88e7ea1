//! The sizes past which input is refused before anything is allocated for it.
//!
//! ```
//! use sumstep::{CohortInput, FitInput, fit, model::limits};
//! let cohorts = vec![CohortInput::new(0.1, 0.1); limits::COHORTS + 1];
//! assert_eq!(fit(&FitInput { cohorts, ..Default::default() }).unwrap_err().field, "cohorts");
//! ```

/// Variants in one analysis.
pub const VARIANTS: usize = 5_000;
/// Cohorts in one analysis.
pub const COHORTS: usize = 100;
/// LD entries, summed over the cohorts.
pub const LD_ENTRIES: usize = 60_000_000;
/// Bytes of pasted text.
pub const TEXT_BYTES: usize = 256 << 20;
/// Rows of individual-level data, and values in one pasted list.
pub const ROWS: usize = 1_000_000;
/// The size of any number; its reciprocal is the least standard error. Products of several stay finite.
pub const MAGNITUDE: f64 = 1e30;
/// The size of a z-score.
pub const Z: f64 = 1e6;
