//! A problem's data as its analysis saw them, read and aligned, from which a script can recompute the result.

use super::{Analysis, Solution, Working};
use crate::analysis::regional::{Battery, RegionalInput, Test};
use crate::input::{Numbers, Rectangle};
use crate::model::{Cohort, Error, Factor, Result, Study, pick};
use serde::Serialize;

/// A script holds its numbers as text, at up to 25 bytes each.
const MOST_NUMBERS: usize = 4_000_000;

/// A list is empty where the problem has no such thing. A matrix is given column after column.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct AlignedData {
    cohorts: Vec<AlignedCohort>,
    /// β, the variants' own weights, or the weights of a mixture.
    coefficients: Vec<f64>,
    /// The places of the variants that are free, or given.
    chosen: Vec<usize>,
    /// The overlap, the user's C, the genotypes or the predictors.
    matrix: Vec<f64>,
    covariates: Vec<f64>,
    /// The trait, the outcome, or the p-values to combine.
    observed: Vec<f64>,
    /// −1 where the effect allele is the major one.
    signs: Vec<f64>,
    minor_frequencies: Vec<f64>,
    beta_shape: Vec<f64>,
    positions: Vec<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct AlignedCohort {
    name: String,
    /// Where its variants stand among those of the result.
    places: Vec<usize>,
    estimates: Vec<f64>,
    se: Vec<f64>,
    n: Vec<f64>,
    ld: Vec<f64>,
    /// Whether the statistics are Wald's, and can be turned into score statistics.
    is_adjustable: bool,
    /// Whether the LD is inverted as it is, and n is the same for all variants.
    is_plain: bool,
    /// The decimals of the LD, where the data are rounded.
    decimals: Option<f64>,
    /// The size of the reference panel.
    panel: Option<f64>,
}

impl AlignedCohort {
    fn new(cohort: &Cohort, places: &[usize]) -> Self {
        Self {
            name: cohort.name.clone(),
            places: places.to_vec(),
            estimates: cohort.estimates.clone(),
            se: cohort.se.clone(),
            n: cohort.n.clone().unwrap_or_default(),
            ld: cohort.ld.as_slice().to_vec(),
            is_adjustable: cohort.is_adjustable(),
            is_plain: cohort.unequal_n().is_none() && cohort.factor().is_ok_and(Factor::is_plain),
            decimals: cohort.decimals.map(f64::from),
            panel: cohort.panel(),
        }
    }
}

fn list(given: Option<&Numbers>) -> Result<Vec<f64>> {
    given.map_or(Ok(Vec::new()), Numbers::read)
}

fn check_size(count: usize) -> Result<()> {
    let message = "A script holds its data, and these are over 4 million numbers. Choose a smaller region.";
    if count <= MOST_NUMBERS { Ok(()) } else { Err(Error::new("problem", message)) }
}

impl AlignedData {
    fn add_cohorts(&mut self, study: &Study) -> Result<()> {
        check_size(study.cohorts.iter().map(|cohort| cohort.ld.len()).sum())?;
        for (cohort, places) in study.cohorts.iter().zip(&study.places) {
            self.cohorts.push(AlignedCohort::new(cohort, places));
        }
        Ok(())
    }

    fn add_people(&mut self, columns: &Rectangle, observed: &Numbers) -> Result<()> {
        self.observed = observed.read()?;
        self.matrix = columns.read(Some(self.observed.len()))?.values.data.into();
        check_size(self.matrix.len())
    }

    fn add_region(&mut self, battery: &Battery, input: &RegionalInput) -> Result<()> {
        let weighting = battery.weighting.clone();
        if let Some(values) = input.weights.as_ref().and_then(|weights| weights.values.as_ref()) {
            self.coefficients = pick(&values.read()?, &weighting.used);
        }
        let custom = battery.outcomes.iter().find(|(test, _)| *test == Test::Custom);
        if let Some(transform) = custom.and_then(|(_, outcome)| outcome.transform.as_ref()) {
            self.matrix = transform.as_slice().to_vec();
        }
        self.signs = weighting.signs;
        self.minor_frequencies = weighting.minor_frequencies.unwrap_or_default();
        self.beta_shape = weighting.beta_shape.map_or(Vec::new(), Vec::from);
        self.positions = weighting.positions.unwrap_or_default();
        Ok(())
    }
}

impl Analysis {
    /// The data as aligned, and the result.
    pub(crate) fn aligned(&self) -> Result<(AlignedData, Solution)> {
        let (mut study, mut data) = (self.prepare(&|_| ())?, AlignedData::default());
        let working = self.evaluate(&study)?;
        let mut overlap = None;
        match &working {
            Working::Likelihood(density) => {
                (data.coefficients, overlap) = (density.beta.clone(), density.overlap.as_ref())
            }
            Working::Fit(fitted) => (data.chosen, overlap) = (fitted.free.clone(), fitted.density.overlap.as_ref()),
            Working::Joint(joint) => data.chosen.clone_from(&joint.given),
            Working::Regional(battery, input) => {
                study = study.restricted(&battery.weighting.used);
                data.add_region(battery, input)?;
            }
            _ => (),
        }
        if let Some(overlap) = overlap {
            data.matrix = overlap.matrix.as_slice().to_vec();
        }
        match self {
            Self::Combine(input) => data.observed = list(input.p.as_ref())?,
            Self::ChiSquareMixture(input) => data.coefficients = input.weights.read()?,
            Self::CheckLd(input) => study = crate::input::read_cohort(&input.cohort)?,
            Self::Regress(input) => data.add_people(&input.predictors, &input.outcome)?,
            Self::Summarize(input) => {
                data.add_people(&input.genotypes, &input.trait_values)?;
                if let Some(covariates) = &input.covariates {
                    data.covariates = covariates.read(Some(data.observed.len()))?.values.data.into();
                }
            }
            _ => (),
        }
        data.add_cohorts(&study)?;
        Ok((data, working.solution()))
    }
}
