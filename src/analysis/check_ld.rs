//! Whether a cohort's statistics and its LD fit each other, and which variants do not.

use crate::input::{CohortInput, read_cohort};
use crate::model::{Cohort, Inverse, Note, Result, list_names, mismatch, pick, weighted_loadings};
use crate::numeric::{Matrix, Spectrum, dense, distributions};
use serde::{Deserialize, Serialize};

/// A change of sign must lower the quadratic form by this much, five standard deviations squared.
const LEAST_FALL: f64 = 25.0;
const OUTLIER: f64 = 5.0;

/// The input of [`check_ld`].
///
/// ```
/// use sumstep::{CheckLdInput, CohortInput, check_ld};
/// let cohort = CohortInput::new([0.3, 0.1], [0.2, 0.25]).with_own_ld([[1.0, 0.5], [0.5, 1.0]]);
/// assert!(check_ld(&CheckLdInput { cohort, adjust: Some(false) })?.suspects.is_empty());
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct CheckLdInput {
    /// The cohort.
    pub cohort: CohortInput,
    /// Whether Wald statistics are turned into score statistics where n is known; true if left out.
    pub adjust: Option<bool>,
}

/// The result of [`check_ld`].
///
/// ```
/// use sumstep::{CheckLdInput, CohortInput, check_ld};
/// let cohort = CohortInput::new([4.0, -4.0], [1.0; 2]).with_own_ld([[1.0, 0.9], [0.9, 1.0]]);
/// assert!(check_ld(&CheckLdInput { cohort, adjust: None })?.mismatch > 0.99);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LdCheck {
    /// The s of highest likelihood for z ~ N(0, (1 − s)R + sI).
    pub mismatch: f64,
    /// The statistics.
    pub z: Vec<f64>,
    /// Each one's mean given the others, under that model.
    pub expected: Vec<f64>,
    /// How many standard deviations each lies from that mean.
    pub standardized_difference: Vec<f64>,
    /// The variants whose sign looks wrong, then those that the LD cannot account for.
    pub suspects: Vec<String>,
    /// All the variants.
    pub variants: Vec<String>,
    /// What was assumed, changed or found.
    pub notes: Vec<Note>,
}

/// Looks for statistics that contradict the LD.
///
/// ```
/// use sumstep::{CheckLdInput, CohortInput, check_ld};
/// let ld = [[1.0, 0.95, 0.95], [0.95, 1.0, 0.95], [0.95, 0.95, 1.0]];
/// let cohort = CohortInput::new([6.0, -6.0, 6.0], [1.0; 3]).with_own_ld(ld);
/// assert_eq!(check_ld(&CheckLdInput { cohort, adjust: None })?.suspects[0], "v2");
/// # Ok::<(), sumstep::Error>(())
/// ```
pub fn check_ld(input: &CheckLdInput) -> Result<LdCheck> {
    let study = read_cohort(&input.cohort)?;
    let check = evaluate(&study.cohorts[0], input.adjust)?;
    Ok(LdCheck {
        notes: study.notes.into_iter().chain(study.cohorts[0].unequal_n_note()).chain(check.notes).collect(),
        ..check
    })
}

pub(crate) fn evaluate(cohort: &Cohort, adjust: Option<bool>) -> Result<LdCheck> {
    cohort.check_ld()?;
    let z = cohort.z(&cohort.score_se(adjust != Some(false)));
    let Spectrum { values, vectors } = Spectrum::new(Matrix::clone(cohort.correlation()));
    let coordinates = dense::apply_transposed(&vectors, &z);
    // V⁻¹z and the diagonal of V⁻¹, for the V that has R's eigenvectors and this function of its eigenvalues.
    let precision = |variance: &dyn Fn(f64) -> f64| {
        let scaled: Vec<f64> = coordinates.iter().zip(&values).map(|(x, value)| x / variance(value.max(0.0))).collect();
        (dense::apply(&vectors, &scaled), weighted_loadings(&vectors, &|i| 1.0 / variance(values[i].max(0.0))))
    };

    let mismatch = mismatch::estimate(&values, &coordinates);
    let (solved, diagonal) = precision(&|value| mismatch::shrunk(value, mismatch));
    let expected = (0..z.len()).map(|j| z[j] - solved[j] / diagonal[j]).collect();
    let standardized_difference = (0..z.len()).map(|j| solved[j] / diagonal[j].sqrt()).collect();

    let floor = Inverse::floor(&values, cohort.noise_floor(z.len(), cohort.panel()));
    let ridge = 0.001 + if values[z.len() - 1] <= floor { floor } else { 0.0 };
    let strongest = dense::largest_magnitude(&z).powi(2);
    let (solved, diagonal) = precision(&|value| value + ridge);
    let plausible = strongest + distributions::chi_square_quantile(libm::log(0.01), (z.len() as f64 - 1.0).max(1.0));
    let needed = LEAST_FALL.max(dense::dot(&z, &solved) - plausible);
    let mut suspects =
        exceeding(&(0..z.len()).map(|j| 4.0 * z[j] * (solved[j] - z[j] * diagonal[j])).collect::<Vec<_>>(), needed);
    let (solved, diagonal) = precision(&|value| value + strongest * value * value + ridge);
    for j in exceeding(&(0..z.len()).map(|j| solved[j].abs() / diagonal[j].sqrt()).collect::<Vec<_>>(), OUTLIER) {
        if !suspects.contains(&j) {
            suspects.push(j);
        }
    }

    let suspects = pick(&cohort.variants, &suspects);
    let note = (!suspects.is_empty()).then(|| {
        cohort.note(
            "ld-mismatch",
            format!(
                "the statistics do not fit the LD at {}. Check their alleles, and where the LD came from. Real \
                 effects in opposite directions can look the same.",
                list_names(&suspects)
            ),
        )
    });
    let (variants, notes) = (cohort.variants.clone(), note.into_iter().collect());
    Ok(LdCheck { mismatch, z, expected, standardized_difference, suspects, variants, notes })
}

/// The places of the values above `bound`, largest first.
fn exceeding(values: &[f64], bound: f64) -> Vec<usize> {
    let order = dense::ascending_order(&values.iter().map(|value| -value).collect::<Vec<_>>());
    order.into_iter().take_while(|&j| values[j] > bound).collect()
}
