//! The variants' weights, and their turning to the minor allele.

use super::Weights;
use crate::model::{Error, Note, Result, Study, list_names, pick, prose};
use crate::numeric::distributions;

/// How the variants are weighted. It has an entry for each variant that is used.
#[derive(Clone, Default)]
pub(crate) struct Weighting {
    /// Their places among all the variants; those of weight 0 are left out.
    pub used: Vec<usize>,
    pub weights: Vec<f64>,
    /// −1 where the effect allele is the major one.
    pub signs: Vec<f64>,
    pub minor_frequencies: Option<Vec<f64>>,
    pub beta_shape: Option<[f64; 2]>,
    pub positions: Option<Vec<f64>>,
}

impl Weighting {
    pub fn new(study: &Study, options: Option<&Weights>, notes: &mut Vec<Note>) -> Result<Self> {
        let Weights { beta, threshold, values } = options.cloned().unwrap_or_default();
        let (count, frequencies) = (study.variants.len(), pooled_frequencies(study));
        let minor: Option<Vec<f64>> = frequencies.iter().map(|f| f.map(minor_frequency)).collect();
        let need_minor = |field| {
            minor.as_ref().ok_or_else(|| {
                Error::new(field, "These weights need every variant's frequency. Give the cohorts' frequencies.")
            })
        };
        if minor.is_none() && frequencies.iter().any(Option::is_some) {
            let message = "Some variants have no frequency, so their listed alleles are counted, minor or not.";
            notes.push(Note::new("frequencies-incomplete", message));
        }

        let mut weights = values
            .map_or(Ok(vec![1.0; count]), |values| values.read_noting(false, notes))
            .map_err(|error| error.within("weights.values").about("Weights"))?;
        if weights.len() != count {
            let message = format!(
                "There are {} for {}. Give one for each.",
                prose::count(weights.len(), "weight"),
                prose::count(count, "variant")
            );
            return Err(Error::new("weights.values", message));
        }
        if let Some(threshold) = threshold {
            let minor = need_minor("weights.threshold")?;
            (0..count).filter(|&j| minor[j] >= threshold).for_each(|j| weights[j] = 0.0);
        }
        let beta_shape = match beta
            .map(|shape| shape.read())
            .transpose()
            .map_err(|error| error.within("weights.beta"))?
            .as_deref()
        {
            None => None,
            Some(&[a, b]) if a > 0.0 && b > 0.0 => Some([a, b]),
            Some(_) => {
                return Err(Error::new("weights.beta", "Beta weights need two positive numbers, such as 1 and 25."));
            }
        };
        if let Some([a, b]) = beta_shape {
            for (j, &frequency) in need_minor("weights.beta")?.iter().enumerate() {
                weights[j] *= distributions::beta_density(frequency, a, b);
                if !weights[j].is_finite() || weights[j].abs() > 1e60 {
                    let message = format!(
                        "{} has a frequency at which the Beta density has no bound. Leave it out, or raise a to 1.",
                        study.variants[j]
                    );
                    return Err(Error::new("weights.beta", message));
                }
            }
        }

        // A weight whose square underflows is a weight of 0.
        let (used, unused): (Vec<usize>, Vec<usize>) = (0..count).partition(|&j| weights[j].abs() > 1e-100);
        if used.is_empty() {
            return Err(Error::new(
                "weights",
                "Every variant has weight 0. Raise the threshold, or change the weights.",
            ));
        }
        if !unused.is_empty() {
            notes.push(Note::new(
                "zero-weight",
                format!("Left out, since their weight is 0: {}.", list_names(&pick(&study.variants, &unused))),
            ));
        }
        let is_major = |j: usize| frequencies[j].is_some_and(|frequency| frequency > 0.5);
        Ok(Self {
            weights: pick(&weights, &used),
            signs: used.iter().map(|&j| if is_major(j) { -1.0 } else { 1.0 }).collect(),
            minor_frequencies: minor.map(|minor| pick(&minor, &used)),
            beta_shape,
            positions: study.positions().and_then(|all| pick(&all, &used).into_iter().collect()),
            used,
        })
    }
}

/// Rounded past the error of 1 − f, so that thresholds and ties do not depend on the listed allele.
fn minor_frequency(frequency: f64) -> f64 {
    (frequency.min(1.0 - frequency) * 1e14).round() / 1e14
}

/// The cohorts' mean frequencies, by n where all of them know it.
fn pooled_frequencies(study: &Study) -> Vec<Option<f64>> {
    let is_by_n = study.cohorts.iter().all(|cohort| cohort.frequencies.is_none() || cohort.n.is_some());
    let mut sums = vec![(0.0, 0.0); study.variants.len()];
    for (cohort, places) in study.cohorts.iter().zip(&study.places) {
        for (j, frequency) in cohort.frequencies.iter().flatten().enumerate() {
            let weight = cohort.n.as_ref().filter(|_| is_by_n).map_or(1.0, |n| n[j]);
            sums[places[j]] = (sums[places[j]].0 + weight * frequency, sums[places[j]].1 + weight);
        }
    }
    sums.into_iter().map(|(sum, weight)| (weight > 0.0).then(|| sum / weight)).collect()
}
