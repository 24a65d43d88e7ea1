//! A cohort's per-variant columns, checked and brought to estimates with standard errors.

use super::text::Table;
use crate::model::alleles::Alleles;
use crate::model::{Cohort, Result, Statistics, index_by_name, limits, prose};

/// Fills in everything about `cohort` but its LD.
pub(super) fn fill(cohort: &mut Cohort, mut table: Table) -> Result<()> {
    let (leader, count) = match (&table.estimates, &table.z) {
        (Some(estimates), _) => ("estimates", estimates.len()),
        (None, Some(z)) => ("z", z.len()),
        (None, None) => ("estimates", 0),
    };
    if count == 0 {
        return Err(cohort.refuse(leader, "there are no statistics. Give estimates with se, or z, or a pasted table."));
    }
    if let Some(n) = table.n.as_mut().filter(|n| n.len() == 1) {
        n.resize(count, n[0]);
    }
    let numbers = [
        ("se", &table.se),
        ("z", &table.z),
        ("n", &table.n),
        ("frequencies", &table.frequencies),
        ("positions", &table.positions),
    ];
    let words = [
        ("variants", &table.variants),
        ("effectAlleles", &table.effect_alleles),
        ("otherAlleles", &table.other_alleles),
    ];
    let lengths = (numbers.iter().map(|(field, values)| (field, values.as_ref().map(Vec::len))))
        .chain(words.iter().map(|(field, values)| (field, values.as_ref().map(Vec::len))));
    for (field, length) in lengths {
        if let Some(length) = length.filter(|&length| length != count) {
            let found = prose::count(length, "value");
            return Err(cohort
                .refuse(field, format!("{field} has {found}, but {leader} has {count}. Give one for each variant.")));
        }
    }

    cohort.rows = (0..count).collect();
    cohort.is_named = table.variants.iter().flatten().any(|name| !name.is_empty());
    let name = |j: usize| table.variants.as_ref().map(|names| names[j].clone()).filter(|name| !name.is_empty());
    cohort.variants = (0..count).map(|j| name(j).unwrap_or_else(|| format!("v{}", j + 1))).collect();
    cohort.alleles = table.effect_alleles.map(|effect| Alleles::zip(&effect, table.other_alleles.as_deref()));
    (cohort.n, cohort.frequencies, cohort.positions) = (table.n, table.frequencies, table.positions);
    cohort.odds_ratios = table.odds_ratios;

    require(cohort, "n", &cohort.n, |n| n >= 3.0, "n is the number of people, at least 3.")?;
    require(
        cohort,
        "frequencies",
        &cohort.frequencies,
        |f| (0.0..=1.0).contains(&f),
        "A frequency lies between 0 and 1; divide a percentage by 100.",
    )?;
    if table.estimates.is_none() && table.se.is_none() {
        require(
            cohort,
            "frequencies",
            &cohort.frequencies,
            |f| f > 1e-30 && f < 1.0,
            "With z alone, a frequency must lie strictly between 0 and 1.",
        )?;
    }
    let derived_se =
        || table.estimates.as_ref().zip(table.z.as_ref()).map(|(b, z)| b.iter().zip(z).map(|(b, z)| b / z).collect());
    let se = table.se.or_else(derived_se);
    let is_usable = |se: f64| (1.0 / limits::MAGNITUDE..=limits::MAGNITUDE).contains(&se);
    require(cohort, "se", &se, is_usable, "A standard error must be positive (between 10⁻³⁰ and 10³⁰).")?;

    cohort.statistics = match (&table.estimates, &se) {
        (Some(_), Some(_)) => Statistics::Estimates,
        (Some(_), None) => return Err(cohort.refuse("se", "the estimates have no standard errors. Give se, or z.")),
        (None, Some(_)) => Statistics::ZAndSe,
        (None, None) => Statistics::ZAlone,
    };
    cohort.se = se.unwrap_or_else(|| (0..count).map(|j| se_of_z(cohort, j)).collect());
    cohort.estimates =
        table.estimates.unwrap_or_else(|| table.z.iter().flatten().zip(&cohort.se).map(|(z, se)| z * se).collect());
    if let Some(j) = cohort.z(&cohort.se).iter().position(|z| z.abs() > limits::Z) {
        let message = format!(
            "{} lies over a million standard errors from 0. Check the columns and their units.",
            cohort.variants[j]
        );
        return Err(cohort.refuse(leader, message).at_cell(j, 0));
    }
    Ok(())
}

/// 1/√(2f(1 − f)·n), without whichever factor is unknown.
fn se_of_z(cohort: &Cohort, j: usize) -> f64 {
    let genotype_variance = cohort.frequencies.as_ref().map_or(1.0, |f| 2.0 * f[j] * (1.0 - f[j]));
    1.0 / (genotype_variance * cohort.n.as_ref().map_or(1.0, |n| n[j])).sqrt()
}

fn require(
    cohort: &Cohort,
    field: &str,
    values: &Option<Vec<f64>>,
    holds: impl Fn(f64) -> bool,
    rule: &str,
) -> Result<()> {
    let Some((j, &value)) = values.iter().flatten().enumerate().find(|&(_, &value)| !holds(value)) else {
        return Ok(());
    };
    let value = if value.is_finite() { prose::significant(value, 7) } else { "undefined".into() };
    Err(cohort.refuse(field, format!("{} has {value} for {field}. {rule}", cohort.variants[j])).at_cell(j, 0))
}

/// Refuses a name that two variants share, since neither could then be matched or chosen.
pub(super) fn check_names(cohort: &Cohort) -> Result<()> {
    let first = index_by_name(&cohort.variants);
    let Some(j) = (0..cohort.len()).find(|&j| first[cohort.variants[j].as_str()] != j) else { return Ok(()) };
    let (name, earlier) = (&cohort.variants[j], cohort.rows[first[cohort.variants[j].as_str()]]);
    let message =
        format!("variants {} and {} are both named {name}. Rename or remove one.", earlier + 1, cohort.rows[j] + 1);
    Err(cohort.refuse("variants", message).at_cell(cohort.rows[j], 0))
}
