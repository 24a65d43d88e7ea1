//! The tail of a weighted sum of χ², on its own.

use crate::analysis::PValue;
use crate::input::Numbers;
use crate::model::{Error, Result, limits, prose};
use crate::numeric::{dense, mixture};
use serde::Deserialize;

/// The input of [`chi_square_mixture`].
///
/// ```
/// use sumstep::{MixtureInput, chi_square_mixture};
/// assert_eq!(chi_square_mixture(&MixtureInput { weights: "3 2 1".into(), q: 0.0 })?.p, 1.0);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct MixtureInput {
    /// The weights, none negative.
    pub weights: Numbers,
    /// The value to exceed.
    pub q: f64,
}

/// P(Σ wᵢχ²₁ > q), to a relative error below 10⁻⁹.
///
/// ```
/// use sumstep::{MixtureInput, chi_square_mixture};
/// let tail = chi_square_mixture(&MixtureInput { weights: [1.0, 1.0].into(), q: 2000.0 })?;
/// assert!((tail.log10_p + 1000.0 * std::f64::consts::LOG10_E).abs() < 1e-8);
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn chi_square_mixture(input: &MixtureInput) -> Result<PValue> {
    let mut weights = input.weights.read().map_err(|error| error.within("weights").about("Weights"))?;
    let most = limits::VARIANTS * limits::COHORTS;
    if weights.len() > most || !weights.iter().any(|&weight| weight > 0.0) {
        return Err(Error::new(
            "weights",
            format!("The mixture needs 1 to {most} weights, at least one of them positive."),
        ));
    }
    // Eigenvalues that should be zero arrive a rounding error to either side.
    let noise = -1e-12 * dense::largest_magnitude(&weights);
    if let Some(j) = weights.iter().position(|&weight| weight < noise) {
        let message = format!(
            "Weight {} is {}. A weight is a variance, and cannot be negative.",
            j + 1,
            prose::number(weights[j])
        );
        return Err(Error::new("weights", message).at_cell(j, 0));
    }
    weights.retain(|&weight| weight > 0.0);
    if input.q <= 0.0 {
        return Ok(PValue::from_ln(0.0));
    }
    let ln_p = Some(input.q).filter(|q| q.is_finite()).and_then(|q| mixture::ln_upper(&weights, q));
    ln_p.map(PValue::from_ln)
        .ok_or_else(|| Error::new("q", "q must be a number below 10¹³ times the largest weight. Check its units."))
}
