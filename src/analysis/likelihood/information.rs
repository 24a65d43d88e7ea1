//! The normal equations of β.

use super::model::{Overlap, Scale, whiten_symmetrically};
use crate::model::{Cohort, Error, Inverse, Result, Study, ld, limits, pick};
use crate::numeric::{Matrix, dense};

type Equations = (Matrix, Vec<f64>);

/// MᵀΣ⁻¹M and MᵀΣ⁻¹b over all cohorts. `each` sees every cohort's own.
pub(super) fn common_equations(
    study: &Study,
    scale: Scale,
    overlap: Option<&Overlap>,
    free: &[usize],
    each: &mut dyn FnMut(&Cohort, &Matrix, &[f64]),
) -> Result<Equations> {
    let mut sum: Option<Equations> = None;
    for cohort in &study.cohorts {
        let (information, target) = cohort_equations(cohort, scale, free)?;
        each(cohort, &information, &target);
        add_to(&mut sum, (information, target));
    }
    if let Some(overlap) = overlap {
        let mut lists: Vec<Vec<f64>> =
            paired_columns(study, scale, free)?.into_iter().map(|columns| columns.data.into()).collect();
        overlap.decorrelate(&mut lists);
        sum = None;
        for list in lists {
            add_to(&mut sum, split_last(&dense::gram(&Matrix::from_vec(study.variants.len(), free.len() + 1, list))));
        }
    }
    Ok(sum.unwrap_or_default())
}

fn add_to(sum: &mut Option<Equations>, (information, target): Equations) {
    let Some((total_information, total_target)) = sum else { return *sum = Some((information, target)) };
    dense::add_scaled(total_information.as_mut_slice(), 1.0, information.as_slice());
    dense::add_scaled(total_target, 1.0, &target);
}

/// R's inverse, where S⁻¹M is R S⁻¹. R then cancels it, and the cohort's information is S⁻¹RS⁻¹.
pub(super) fn cancelled_inverse(cohort: &Cohort, scale: Scale) -> Option<&Inverse> {
    let factor = cohort.factor().ok()?;
    let is_proportional = scale == Scale::PerAllele || cohort.se.iter().all(|&se| se == cohort.se[0]);
    let cancels = is_proportional && factor.is_plain() && cohort.unequal_n().is_none() && cohort.mean_ld.is_none();
    cancels.then_some(&factor.inverse)
}

fn cohort_equations(cohort: &Cohort, scale: Scale, free: &[usize]) -> Result<Equations> {
    let (factor, z) = (cohort.factor()?, cohort.z(&cohort.se));
    if cancelled_inverse(cohort, scale).is_some() {
        let precisions: Vec<f64> = free.iter().map(|&j| 1.0 / cohort.se[j]).collect();
        let mut information = dense::submatrix(&cohort.ld, free, free);
        ld::rescale(&mut information, &precisions, &precisions);
        return Ok((information, free.iter().map(|&j| z[j] / cohort.se[j]).collect()));
    }
    let design = factor.inverse.whiten_columns(scale.design(cohort, free)?);
    Ok((dense::gram(&design), dense::apply_transposed(&design, &factor.whiten(&z))))
}

/// For each cohort, R^−½ times its design and, in a last column, its z.
fn paired_columns(study: &Study, scale: Scale, free: &[usize]) -> Result<Vec<Matrix>> {
    let columns = |cohort: &Cohort| {
        let z = pick(&cohort.z(&cohort.se), &cohort.factor()?.kept);
        let mut entries: Vec<f64> = scale.design(cohort, free)?.data.into();
        entries.extend(&z);
        whiten_symmetrically(cohort, Matrix::from_vec(z.len(), free.len() + 1, entries))
    };
    study.cohorts.iter().map(columns).collect()
}

/// The equations in a product whose last column is the statistics'.
fn split_last(product: &Matrix) -> Equations {
    let free = Vec::from_iter(0..product.nrows() - 1);
    (dense::submatrix(product, &free, &free), dense::column(product, free.len())[..free.len()].to_vec())
}

/// The equations for one β per cohort, which overlap ties together.
pub(super) fn separate_equations(study: &Study, scale: Scale, overlap: &Overlap, free: &[usize]) -> Result<Equations> {
    let (count, size) = (free.len(), free.len() * study.cohorts.len());
    if size > limits::VARIANTS {
        let message = format!(
            "With overlap, free variants times cohorts may be at most {}, not {size}. Free fewer, or all.",
            limits::VARIANTS
        );
        return Err(Error::new("free", message));
    }
    let (columns, precision) = (paired_columns(study, scale, free)?, overlap.cholesky.inverse());
    let (mut information, mut target) = (dense::zeros(size, size), vec![0.0; size]);
    for (a, of_a) in columns.iter().enumerate() {
        for (b, of_b) in columns.iter().enumerate() {
            let (block, with_z) = split_last(&dense::transposed_product(of_a, of_b));
            for k in 0..count {
                let column = &mut dense::column_mut(&mut information, b * count + k)[a * count..][..count];
                dense::add_scaled(column, precision[(a, b)], dense::column(&block, k));
            }
            dense::add_scaled(&mut target[a * count..][..count], precision[(a, b)], &with_z);
        }
    }
    Ok((information, target))
}
