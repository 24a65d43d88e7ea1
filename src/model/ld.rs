//! What a correlation matrix must satisfy, and how finely it was written down.

use super::{Error, Result, list_names, prose};
use crate::numeric::{Cholesky, Matrix, Spectrum, dense};
use std::sync::Arc;

/// Departures this small come from single precision, and are put right.
const SLACK: f64 = 1e-5;

/// Checks the diagonal, the range and the symmetry, and makes them exact. `is_transposed` says that the user's rows
/// are the matrix's columns.
pub(crate) fn validate(
    matrix: Arc<Matrix>,
    is_transposed: bool,
    name: &dyn Fn(usize) -> String,
) -> Result<Arc<Matrix>> {
    if is_exact(&matrix) {
        return Ok(matrix);
    }
    let mut r = if is_transposed { matrix.transpose() } else { Arc::unwrap_or_clone(matrix) };
    let refuse = |j, k, message: String| Err(Error::new("", message).at_cell(j, k));
    for j in 0..r.nrows() {
        if !r[(j, j)].is_finite() || (r[(j, j)] - 1.0).abs() > SLACK {
            let (value, name) = (prose::significant(r[(j, j)], 7), name(j));
            return refuse(
                j,
                j,
                format!(
                    "the diagonal has {value} at {name}, where correlations have 1. If these are covariances, divide \
                     each by both standard deviations (cov2cor in R)."
                ),
            );
        }
        r[(j, j)] = 1.0;
    }
    for j in 0..r.nrows() {
        for k in j + 1..r.nrows() {
            let (above, below) = (r[(j, k)], r[(k, j)]);
            let pair = || format!("{} and {}", name(j), name(k));
            for (value, row, column) in [(above, j, k), (below, k, j)] {
                if !value.is_finite() {
                    return refuse(
                        row,
                        column,
                        format!(
                            "the correlation of {} is not a number. A variant that does not vary has none: leave it \
                             out.",
                            pair()
                        ),
                    );
                }
                if value.abs() > 1.0 + SLACK {
                    let value = prose::significant(value, 7);
                    return refuse(
                        row,
                        column,
                        format!("the correlation of {} is {value}. Give a signed r between −1 and 1.", pair()),
                    );
                }
            }
            check_pair(&r, j, k, name)?;
            r[(j, k)] = (0.5 * (above + below)).clamp(-1.0, 1.0);
            r[(k, j)] = r[(j, k)];
        }
    }
    Ok(Arc::new(r))
}

fn check_pair(r: &Matrix, j: usize, k: usize, name: &dyn Fn(usize) -> String) -> Result<()> {
    if (r[(j, k)] - r[(k, j)]).abs() <= SLACK {
        return Ok(());
    }
    let [above, below] = [r[(j, k)], r[(k, j)]].map(|value| prose::significant(value, 7));
    let (first, second) = (name(j), name(k));
    let message = format!(
        "The matrix is not symmetric: {first} and {second} have {above} above the diagonal and {below} below it. Make \
         the two equal."
    );
    Err(Error::new("", message).at_cell(j, k))
}

/// Checks the symmetry alone.
pub(crate) fn check_symmetry(r: &Matrix, name: &dyn Fn(usize) -> String) -> Result<()> {
    let rows = if is_exact(r) { 0 } else { r.nrows() };
    (0..rows).try_for_each(|j| (j + 1..rows).try_for_each(|k| check_pair(r, j, k, name)))
}

pub(crate) fn row_name(labels: Option<&[String]>, j: usize) -> String {
    labels.map_or_else(|| format!("variant {}", j + 1), |labels| labels[j].clone())
}

fn is_exact(r: &Matrix) -> bool {
    (0..r.nrows()).all(|j| r[(j, j)] == 1.0) && dense::is_symmetric_within(r, 1.0)
}

/// Whether every value has at most eight significant digits.
pub(crate) fn are_rounded(values: &[f64]) -> bool {
    values.iter().all(|value| {
        let mut scaled = value.abs() * if value.abs() < 1.0 { 1e8 } else { 1.0 };
        while scaled > 0.0 && scaled < 1e7 {
            scaled *= 10.0;
        }
        (scaled - (scaled + 0.5) as u64 as f64).abs() < 1e-6
    })
}

/// The decimals of the LD as given, held between 2 and 4.
pub(crate) fn decimals(r: &Matrix) -> i32 {
    let fits = |unit: f64| r.iter().all(|value| (value * unit - (value * unit).round_ties_even()).abs() < 1e-9);
    [(2, 1e2), (3, 1e3)].into_iter().find(|&(_, unit)| fits(unit)).map_or(4, |(decimals, _)| decimals)
}

/// Whether every eigenvalue of a symmetric matrix is above `bound`.
pub(crate) fn eigenvalues_exceed(matrix: &Matrix, bound: f64) -> bool {
    let mut shifted = matrix.clone();
    for j in 0..shifted.nrows() {
        shifted[(j, j)] -= bound;
    }
    Cholesky::new(shifted).is_some()
}

/// Refuses correlations that contradict each other by more than rounding can explain.
pub(crate) fn check_consistency(r: &Matrix, names: &[String]) -> Result<()> {
    let m = r.nrows() as f64;
    if eigenvalues_exceed(r, -(0.005 * m).min(0.02 * m.sqrt())) {
        return Ok(());
    }
    // The direction of most negative variance shows who is involved.
    let spectrum = Spectrum::new(r.clone());
    let loadings: Vec<f64> = dense::column(&spectrum.vectors, r.nrows() - 1).iter().map(|x| -x * x).collect();
    let mut culprits = dense::ascending_order(&loadings);
    let involved = culprits.iter().take_while(|&&j| loadings[j] <= 0.2 * loadings[culprits[0]]).count();
    culprits.truncate(involved.max(3));
    let remedy = "Check their signs and values, and that all pairs were measured in the same people.";
    if let [a, b, c] = culprits[..] {
        let mut trio = [a, b, c];
        trio.sort_unstable();
        let [j, k, l] = trio;
        let (centre, reach) = (r[(j, k)] * r[(j, l)], ((1.0 - r[(j, k)].powi(2)) * (1.0 - r[(j, l)].powi(2))).sqrt());
        if (r[(k, l)] - centre).abs() > reach {
            let [first, second, third, least, most] =
                [r[(j, k)], r[(j, l)], r[(k, l)], centre - reach, centre + reach].map(prose::number);
            let (x, y, z) = (&names[j], &names[k], &names[l]);
            let message = format!(
                "the correlations of {x}, {y} and {z} contradict each other. With r = {first} for {x} and {y}, and \
                 {second} for {x} and {z}, that of {y} and {z} must lie between {least} and {most}, but it is \
                 {third}. {remedy}"
            );
            return Err(Error::new("", message).at_cell(k, l));
        }
    }
    let culprits: Vec<&String> = culprits.iter().map(|&j| &names[j]).collect();
    let least = prose::number(spectrum.values[r.nrows() - 1]);
    Err(Error::new(
        "",
        format!(
            "the correlations of {} contradict each other: no genotypes have them all (the least eigenvalue is \
             {least}). {remedy}",
            list_names(&culprits)
        ),
    ))
}

/// F with R + FFᵀ free of negative eigenvalues, from R's descending eigenvalues and the last of its eigenvectors.
pub(crate) fn negative_part(values: &[f64], vectors: &Matrix) -> Matrix {
    let negative = &values[values.iter().take_while(|&&value| value >= 0.0).count()..];
    let columns = Vec::from_iter(vectors.ncols() - negative.len()..vectors.ncols());
    let mut part = dense::submatrix(vectors, &Vec::from_iter(0..values.len()), &columns);
    for (column, value) in negative.iter().enumerate() {
        dense::scale(dense::column_mut(&mut part, column), (-value).sqrt());
    }
    part
}

/// Multiplies entry (j, k) by `rows[j]·columns[k]`.
pub(crate) fn rescale(matrix: &mut Matrix, rows: &[f64], columns: &[f64]) {
    for (k, by_column) in columns.iter().enumerate() {
        for (entry, by_row) in dense::column_mut(matrix, k).iter_mut().zip(rows) {
            *entry *= by_row * by_column;
        }
    }
}

/// Entry (j, k) times `factors[j]·factors[k]`, off the diagonal.
pub(crate) fn with_scaled_pairs(r: &Matrix, factors: &[f64]) -> Arc<Matrix> {
    let mut scaled = r.clone();
    rescale(&mut scaled, factors, factors);
    scaled.fill_diagonal(1.0);
    Arc::new(scaled)
}

/// The rows and columns at `kept`, shared rather than copied where that is all of them.
pub(crate) fn restricted(r: &Arc<Matrix>, kept: &[usize]) -> Arc<Matrix> {
    if kept.iter().copied().eq(0..r.nrows()) { r.clone() } else { Arc::new(dense::submatrix(r, kept, kept)) }
}
