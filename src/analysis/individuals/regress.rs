//! Regression on the individuals themselves.

use super::columns::{Columns, TOLERANCE};
use super::logistic::{Logistic, Profile};
use super::qr::{Qr, norm};
use crate::analysis::PValue;
use crate::input::{Names, Numbers, Rectangle};
use crate::model::{Error, Note, Result};
use crate::numeric::{dense, distributions, normal};
use serde::{Deserialize, Serialize};

/// The limits on people × predictors²; for Firth's method, which refits for each, on people × predictors³.
const LINEAR_WORK: f64 = 5e9;
const LOGISTIC_WORK: f64 = 3e8;
const FIRTH_WORK: f64 = 3e7;
/// ln 0.025, for 95% intervals.
const LN_TAIL: f64 = -3.688_879_454_113_936_3;

/// The kind of outcome.
///
/// ```
/// use sumstep::analysis::individuals::{Family, SimulateInput, simulate};
/// let people = simulate(&SimulateInput { family: Some(Family::Logistic), ..Default::default() })?;
/// assert!(people.trait_values.iter().all(|&y| y == 0.0 || y == 1.0));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Family {
    /// A measurement.
    #[default]
    Linear,
    /// 1 for a case and 0 for a control.
    Logistic,
}

/// How the estimates were found.
///
/// ```
/// use sumstep::analysis::individuals::{Method, RegressInput, regress};
/// let (predictors, outcome) = ([[0.0], [0.0], [1.0], [1.0]].into(), [0.0, 1.0, 1.0, 1.0].into());
/// let fit = regress(&RegressInput { predictors, outcome, family: None, names: None })?;
/// assert_eq!(fit.method, Method::LeastSquares);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// With t tests and intervals.
    #[default]
    LeastSquares,
    /// With Wald tests and intervals.
    MaximumLikelihood,
    /// Firth's penalised likelihood, with its likelihood-ratio tests and profile intervals.
    Firth,
}

/// What [`regress`] takes.
///
/// ```
/// use sumstep::{RegressInput, regress};
/// let (predictors, outcome) = ("dose\n0\n1\n2\n3".into(), "1 3 2 7".into());
/// let fit = regress(&RegressInput { predictors, outcome, family: None, names: None })?;
/// assert_eq!(fit.names, ["intercept", "dose"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RegressInput {
    /// A row for each person. An intercept is added.
    pub predictors: Rectangle,
    /// Each person's outcome.
    pub outcome: Numbers,
    /// Linear, if left out.
    pub family: Option<Family>,
    /// The predictors' names, in place of a header's.
    pub names: Option<Names>,
}

/// What [`regress`] returns. Each list has the intercept first.
///
/// ```
/// use sumstep::{RegressInput, regress};
/// let (predictors, outcome) = ([[0.0], [0.0], [1.0], [1.0]].into(), [0.0, 1.0, 1.0, 1.0].into());
/// let fit = regress(&RegressInput { predictors, outcome, family: None, names: None })?;
/// assert!(fit.df == 2 && (fit.estimates[1] - 0.5).abs() < 1e-12);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Regression {
    /// How the estimates were found.
    pub method: Method,
    /// `intercept`, then the predictors' names.
    pub names: Vec<String>,
    /// The coefficients; for the logistic family, log odds ratios.
    pub estimates: Vec<f64>,
    /// Their standard errors.
    pub se: Vec<f64>,
    /// The lower ends of their 95% intervals.
    pub lower: Vec<f64>,
    /// The upper ends.
    pub upper: Vec<f64>,
    /// Two-sided p-values.
    pub p: Vec<f64>,
    /// Their logarithms.
    pub log10_p: Vec<f64>,
    /// The number of people.
    pub n: usize,
    /// The residual degrees of freedom.
    pub df: usize,
    /// The share of variance explained, for the linear family.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_squared: Option<f64>,
    /// The F test of all predictors, for the linear family.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<OverallTest>,
    /// Under separation, what R's `glm` prints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glm: Option<StoppedFit>,
    /// What was assumed or changed.
    pub notes: Vec<Note>,
}

/// The F test that no predictor has an effect. See [`regress`].
///
/// ```
/// use sumstep::{RegressInput, regress};
/// let (predictors, outcome) = ([[0.0], [0.0], [1.0], [1.0]].into(), [0.0, 1.0, 1.0, 1.0].into());
/// let fit = regress(&RegressInput { predictors, outcome, family: None, names: None })?;
/// assert!((fit.overall.unwrap().tail.p - fit.p[1]).abs() < 1e-12); // With one predictor, F is t².
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OverallTest {
    /// F.
    pub statistic: f64,
    /// The number of predictors; the denominator has the regression's `df`.
    pub df: usize,
    /// The upper tail.
    #[serde(flatten)]
    pub tail: PValue,
}

/// Where R's `glm` stops on its way to infinity. Its tolerance sets these numbers, not the data. See [`regress`].
///
/// ```
/// use sumstep::analysis::individuals::{Family, RegressInput, regress};
/// let (predictors, outcome) = ([[0.0], [0.0], [1.0], [1.0]].into(), [0.0, 1.0, 1.0, 1.0].into());
/// let fit = regress(&RegressInput { predictors, outcome, family: Some(Family::Logistic), names: None })?;
/// assert!(fit.glm.unwrap().estimates[1].exp() > 1e6);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoppedFit {
    /// The coefficients, the intercept first.
    pub estimates: Vec<f64>,
    /// Their standard errors.
    pub se: Vec<f64>,
    /// The iterations that it ran, 25 at most.
    pub iterations: usize,
}

/// Fits all predictors at once. Under separation no maximum-likelihood estimate exists, and the result is Firth's.
///
/// ```
/// use sumstep::analysis::individuals::{Family, Method, RegressInput, regress};
/// let (predictors, outcome) = ([[0.0], [0.0], [1.0], [1.0]].into(), [0.0, 1.0, 1.0, 1.0].into());
/// let fit = regress(&RegressInput { predictors, outcome, family: Some(Family::Logistic), names: None })?;
/// assert_eq!(fit.method, Method::Firth);
/// assert!((fit.estimates[1].exp() - 5.0).abs() < 1e-6);
/// # Ok::<(), sumstep::model::Error>(())
/// ```
pub fn regress(input: &RegressInput) -> Result<Regression> {
    let mut notes = Vec::new();
    let y = input.outcome.read().map_err(|error| error.within("outcome"))?;
    if y.iter().all(|&value| value == y[0]) {
        return Err(Error::new(
            "outcome",
            "The outcome does not vary. Give one value for each person, not all the same.",
        ));
    }
    let columns =
        Columns::read(&input.predictors, "predictors", y.len(), &mut notes)?.named(input.names.as_ref(), "names")?;
    let (n, count) = (y.len(), columns.count());
    if n < count + 2 {
        let message = format!(
            "{count} predictors have no joint fit in {n} people: it takes at least {}. Add people, or remove \
             predictors.",
            count + 2
        );
        return Err(Error::new("predictors", message));
    }
    let fit = match input.family.unwrap_or_default() {
        Family::Linear => linear(&columns, y)?,
        Family::Logistic => logistic(&columns, &y, &mut notes)?,
    };
    let names = std::iter::once("intercept".into()).chain((0..count).map(|j| columns.name(j))).collect();
    Ok(Regression { names, n, df: n - count - 1, notes, ..fit })
}

impl Regression {
    /// Tests and intervals from each estimate's ratio to its standard error.
    fn wald(method: Method, estimates: Vec<f64>, se: Vec<f64>, quantile: f64, ln_p: &dyn Fn(f64) -> f64) -> Self {
        let mut fit = Self::default();
        for (estimate, se) in estimates.iter().zip(&se) {
            fit.push(ln_p(estimate / se), estimate - quantile * se, estimate + quantile * se);
        }
        Self { method, estimates, se, ..fit }
    }

    fn push(&mut self, ln_p: f64, lower: f64, upper: f64) {
        let tail = PValue::from_ln(ln_p);
        self.p.push(tail.p);
        self.log10_p.push(tail.log10_p);
        self.lower.push(lower);
        self.upper.push(upper);
    }
}

fn linear(columns: &Columns, mut y: Vec<f64>) -> Result<Regression> {
    columns.check_work(LINEAR_WORK)?;
    let (qr, length) = (columns.design()?.1, norm(&y));
    let along = qr.remove(&mut y);
    let (explained, residual) = (dense::dot(&along[1..], &along[1..]), dense::dot(&y, &y));
    if residual.sqrt() <= (1e-4 * TOLERANCE * length).max(1e-100) {
        return Err(Error::new(
            "outcome",
            "The predictors fit the outcome exactly, which leaves no standard errors. Check that it is not among them.",
        ));
    }
    let (count, df) = (columns.count(), (y.len() - along.len()) as f64);
    let mut se = qr.standard_errors();
    dense::scale(&mut se, (residual / df).sqrt());
    let statistic = explained / count as f64 / (residual / df);
    let tail = PValue::from_ln(distributions::f_ln_upper(statistic, count as f64, df));
    let ln_p = |t| distributions::t_ln_two_sided(t, df);
    let fit =
        Regression::wald(Method::LeastSquares, qr.backward(along), se, distributions::t_quantile(LN_TAIL, df), &ln_p);
    Ok(Regression {
        r_squared: Some(explained / (explained + residual)),
        overall: Some(OverallTest { statistic, df: count, tail }),
        ..fit
    })
}

fn logistic(columns: &Columns, y: &[f64], notes: &mut Vec<Note>) -> Result<Regression> {
    if let Some(i) = y.iter().position(|&value| value != 0.0 && value != 1.0) {
        let message = format!("Entry {} is {}. Write 1 for a case and 0 for a control.", i + 1, y[i]);
        return Err(Error::new("outcome", message).at_cell(i, 0));
    }
    columns.check_work(LOGISTIC_WORK)?;
    let (x, qr) = columns.design()?;
    let (model, quantile) = (Logistic { x, y }, normal::upper_quantile(LN_TAIL));
    if let Some(best) = model.maximum_likelihood(&qr) {
        let se = best.information.standard_errors();
        return Ok(Regression::wald(Method::MaximumLikelihood, best.beta, se, quantile, &normal::ln_two_sided));
    }
    let cause = "The predictors separate cases from controls, wholly or in part, so the maximum-likelihood estimate \
                 is infinite.";
    let is_small = y.len() as f64 * (columns.count() as f64 + 1.0).powi(3) <= FIRTH_WORK;
    let fit = is_small.then(|| firth(&model, quantile)).flatten();
    notes.push(Note::new(
        "separation",
        format!("{cause} These are Firth's estimates, with penalised likelihood-ratio p-values and intervals."),
    ));
    fit.ok_or_else(|| {
        Error::new(
            "predictors",
            format!("{cause} Firth's method cannot fit this many. Remove predictors, the rarest first."),
        )
    })
}

fn firth(model: &Logistic, quantile: f64) -> Option<Regression> {
    let size = model.x.ncols();
    let best = model.firth(vec![0.0; size], size)?;
    let mut fit = Regression { method: Method::Firth, ..Regression::default() };
    for j in 0..size {
        let profile = Profile::new(model, &best, j)?;
        let ln_p = distributions::chi_square_ln_upper(profile.ratio_statistic(0.0)?, 1.0);
        fit.push(ln_p, profile.interval_end(-quantile)?, profile.interval_end(quantile)?);
    }
    let stopped =
        |(estimates, qr, iterations): (_, Qr, _)| StoppedFit { estimates, se: qr.standard_errors(), iterations };
    Some(Regression {
        se: best.information.standard_errors(),
        estimates: best.beta,
        glm: model.as_r_stops().map(stopped),
        ..fit
    })
}
