//! From individuals to a cohort of summary statistics.

use super::columns::{Columns, TOLERANCE};
use super::qr::{Qr, norm};
use crate::input::{CohortInput, Names, Numbers, Rectangle};
use crate::model::{Error, Note, Result};
use crate::numeric::{Matrix, dense};
use serde::{Deserialize, Serialize, Serializer};

/// The limits on people × variants², and on people × covariates².
const WORK: [f64; 2] = [5e10, 1e8];

/// What [`summarize`] takes.
///
/// ```
/// use sumstep::{SummarizeInput, summarize};
/// let (genotypes, trait_values) = ("rs1 rs2\n0 2\n1 2\n0 1\n1 1".into(), "1 3 2 7".into());
/// let cohort = summarize(&SummarizeInput { genotypes, trait_values, ..Default::default() })?.cohort;
/// assert_eq!(cohort.variants, Some(["rs1", "rs2"].into()));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SummarizeInput {
    /// A row for each person, and a column for each variant.
    pub genotypes: Rectangle,
    /// Each person's trait.
    #[serde(rename = "trait")]
    pub trait_values: Numbers,
    /// A row for each person. They are regressed out of the trait and the genotypes.
    pub covariates: Option<Rectangle>,
    /// Whether to scale the trait and each variant to unit variance.
    pub standardize: Option<bool>,
    /// The variants' names, in place of a header's.
    pub variants: Option<Names>,
    /// The variants' positions, which the cohort carries along.
    pub positions: Option<Numbers>,
}

/// What [`summarize`] returns.
///
/// ```
/// use sumstep::{JointInput, SummarizeInput, joint_effects, summarize};
/// let (genotypes, trait_values) = ("rs1 rs2\n0 2\n1 2\n0 1\n1 1".into(), "1 3 2 7".into());
/// let cohort = summarize(&SummarizeInput { genotypes, trait_values, ..Default::default() })?.cohort;
/// let joint = joint_effects(&JointInput { cohort, ..Default::default() })?.joint.unwrap();
/// assert!((joint.estimates[0].unwrap() - 3.5).abs() < 1e-9);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// Estimates, standard errors, n and the sample's own LD: the input of any analysis.
    #[serde(serialize_with = "with_one_n")]
    #[cfg_attr(test, ts(as = "CohortInput"))]
    pub cohort: CohortInput,
    /// What was assumed or changed.
    pub notes: Vec<Note>,
}

/// Writes n as a number, not as a list of one.
fn with_one_n<S: Serializer>(cohort: &CohortInput, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Written {
        #[serde(flatten)]
        rest: CohortInput,
        n: Option<f64>,
    }
    let n = cohort.n.as_ref().and_then(|n| n.read().ok()?.pop());
    Written { rest: CohortInput { n: None, ..cohort.clone() }, n }.serialize(serializer)
}

/// Regresses the trait on each variant in turn, and measures the LD. Each covariate takes one from n.
///
/// ```
/// use sumstep::analysis::individuals::{SummarizeInput, summarize};
/// let (genotypes, trait_values) = ([[0.0], [1.0], [1.0], [2.0]].into(), [0.0, 1.0, 2.0, 3.0].into());
/// let cohort = summarize(&SummarizeInput { genotypes, trait_values, ..Default::default() })?.cohort;
/// assert!((cohort.estimates.unwrap().read()?[0] - 1.5).abs() < 1e-12);
/// # Ok::<(), sumstep::model::Error>(())
/// ```
pub fn summarize(input: &SummarizeInput) -> Result<Summary> {
    Ok(compress(input)?.summary)
}

/// A summary with its intermediates.
pub(crate) struct Compression {
    pub summary: Summary,
    /// What is left of each variant and of the trait after the mean and the covariates, at length 1.
    pub genotypes: Matrix,
    pub trait_values: Vec<f64>,
    /// Their lengths before that.
    pub lengths: Vec<f64>,
    pub trait_length: f64,
    pub n: f64,
}

pub(crate) fn compress(input: &SummarizeInput) -> Result<Compression> {
    let mut notes = Vec::new();
    let mut y = input.trait_values.read().map_err(|error| error.within("trait"))?;
    let people = y.len();
    let too_few = |least: usize| {
        Error::new("trait", format!("A standard error needs at least {least} people, not {people}. Add more."))
    };
    if people < 3 {
        return Err(too_few(3));
    }
    let mut genotypes =
        Columns::read(&input.genotypes, "genotypes", people, &mut notes)?.named(input.variants.as_ref(), "variants")?;
    genotypes.check_work(WORK[0])?;
    let covariates =
        input.covariates.as_ref().map(|given| Columns::read(given, "covariates", people, &mut notes)).transpose()?;
    let spent = covariates.as_ref().map_or(0, Columns::count);
    if people < spent + 3 {
        return Err(too_few(spent + 3));
    }
    let nuisance = match &covariates {
        Some(covariates) => covariates.check_work(WORK[1]).and_then(|()| covariates.design())?.1,
        None => Qr::new(Matrix::from_vec(people, 1, vec![1.0; people]), 0.0).map_err(|_| too_few(3))?,
    };
    let standardize = input.standardize == Some(true);
    let frequencies = frequencies(&genotypes.values).filter(|_| !standardize);
    let is_constant = if spent > 0 { "does not vary once the covariates are taken out." } else { "does not vary." };
    let y_length = to_unit_residual(&nuisance, &mut y)
        .ok_or_else(|| Error::new("trait", format!("The trait {is_constant} Check its values.")))?;
    let n = (people - spent) as f64;
    let (mut estimates, mut se, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for j in 0..genotypes.count() {
        let x = dense::column_mut(&mut genotypes.values, j);
        let Some(x_length) = to_unit_residual(&nuisance, x) else {
            return Err(genotypes.error(j, &format!("{is_constant} Remove it.")));
        };
        let (r, mut residual) = (dense::dot(x, &y), y.clone());
        dense::add_scaled(&mut residual, -r, x);
        let (unexplained, units) = (norm(&residual), if standardize { 1.0 } else { y_length / x_length });
        if unexplained < TOLERANCE {
            return Err(genotypes.error(j, "predicts the trait exactly, which leaves no standard error. Remove it."));
        }
        lengths.push(x_length);
        estimates.push(r * units);
        se.push(unexplained * units / (n - 2.0).sqrt());
    }
    if spent > 0 {
        notes.push(Note::new(
            "covariates-removed",
            format!("The covariates were regressed out of the trait and the genotypes, so n is {n}, not {people}."),
        ));
    }
    let positions = read_positions(input, genotypes.count())?;
    let cohort = CohortInput::new(estimates, se).with_own_ld(correlations(&genotypes.values));
    let (variants, frequencies) = (genotypes.names.map(Names), frequencies.map(Numbers::from));
    let summary =
        Summary { cohort: CohortInput { n: Some(n.into()), variants, frequencies, positions, ..cohort }, notes };
    Ok(Compression { summary, genotypes: genotypes.values, trait_values: y, lengths, trait_length: y_length, n })
}

/// Replaces `values` by their residual, scaled to length 1, and returns its length before. `None` if nothing is left.
fn to_unit_residual(nuisance: &Qr, values: &mut [f64]) -> Option<f64> {
    let before = norm(values);
    nuisance.remove(values);
    let length = Some(norm(values)).filter(|&length| length > TOLERANCE * before && length > 1e-100)?;
    dense::scale(values, 1.0 / length);
    Some(length)
}

/// Half of each mean, where all the values are dosages.
fn frequencies(genotypes: &Matrix) -> Option<Vec<f64>> {
    let half_mean = |j| dense::column(genotypes, j).iter().sum::<f64>() / (2 * genotypes.nrows()) as f64;
    let are_dosages = genotypes.as_slice().iter().all(|dosage| (0.0..=2.0).contains(dosage));
    are_dosages.then(|| (0..genotypes.ncols()).map(half_mean).collect())
}

fn correlations(unit_columns: &Matrix) -> Matrix {
    let mut ld = dense::gram(unit_columns);
    ld.as_mut_slice().iter_mut().for_each(|r| *r = r.clamp(-1.0, 1.0));
    (0..ld.ncols()).for_each(|j| ld[(j, j)] = 1.0);
    ld
}

fn read_positions(input: &SummarizeInput, variants: usize) -> Result<Option<Numbers>> {
    let Some(given) = &input.positions else { return Ok(None) };
    let positions = given.read_noting(true, &mut Vec::new()).map_err(|error| error.within("positions"))?;
    if positions.len() != variants {
        return Err(Error::new(
            "positions",
            format!("{} positions are given for {variants} variants. Give one for each.", positions.len()),
        ));
    }
    Ok(Some(positions.into()))
}
