//! Random people, cohorts and problems. The crate's own tests of the worked steps share this file.

use super::Random;
use serde_json::{Value, json};

/// One column for each variant, with mean 0 and length 1. Neighbours correlate by `rho` in the population.
pub fn genotypes(random: &mut Random, people: usize, variants: usize, rho: f64) -> Vec<Vec<f64>> {
    let mut column: Vec<f64> = (0..people).map(|_| random.normal()).collect();
    let next = |_| {
        column.iter_mut().for_each(|x| *x = rho * *x + (1.0 - rho * rho).sqrt() * random.normal());
        standardized(&column)
    };
    (0..variants).map(next).collect()
}

pub fn standardized(values: &[f64]) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let length = values.iter().map(|x| (x - mean).powi(2)).sum::<f64>().sqrt();
    values.iter().map(|x| (x - mean) / length).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn ld(genotypes: &[Vec<f64>]) -> Vec<Vec<f64>> {
    genotypes.iter().map(|a| genotypes.iter().map(|b| dot(a, b)).collect()).collect()
}

/// Statistics with no effect behind them, whose correlation is exactly the genotypes' LD.
pub fn null_z(random: &mut Random, genotypes: &[Vec<f64>]) -> Vec<f64> {
    let noise: Vec<f64> = genotypes[0].iter().map(|_| random.normal()).collect();
    genotypes.iter().map(|column| dot(column, &noise)).collect()
}

pub fn rounded(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    matrix.iter().map(|row| row.iter().map(|r| (100.0 * r).round() / 100.0).collect()).collect()
}

/// A cohort with every field, whose first variant has an effect.
pub fn cohort(random: &mut Random, variants: usize) -> Value {
    let genotypes = genotypes(random, 60, variants, 0.6);
    let (ld, signal) = (ld(&genotypes), 6.0 * random.uniform());
    let z = null_z(random, &genotypes);
    let frequencies: Vec<f64> = (0..variants).map(|_| 0.02 + 0.96 * random.uniform()).collect();
    let se: Vec<f64> = frequencies.iter().map(|f| 1.0 / (4000.0 * f * (1.0 - f)).sqrt()).collect();
    json!({
        "variants": Vec::from_iter((0..variants).map(|j| format!("rs{j}"))),
        "estimates": Vec::from_iter((0..variants).map(|j| se[j] * (z[j] + signal * ld[0][j]))),
        "positions": Vec::from_iter((0..variants).map(|j| 100 * j + j * j)),
        "effectAlleles": vec!["A"; variants], "otherAlleles": vec!["G"; variants],
        "se": se, "n": 2000, "ld": ld, "ldN": "own", "frequencies": frequencies,
    })
}

/// The same with one of the departures from the textbook that the analyses allow for, or with none.
fn imperfect_cohort(random: &mut Random, variants: usize) -> Value {
    let mut cohort = cohort(random, variants);
    let mut people = genotypes(random, 60, variants, 0.7);
    match random.below(10) {
        0 => cohort["n"] = json!(Vec::from_iter((0..variants).map(|j| [2000, 1200][j % 2]))),
        1 => cohort["n"] = Value::Null,
        2 => cohort["ldN"] = json!(100),
        3 => cohort["ld"] = json!(rounded(&ld(&people))),
        4 if variants > 1 => {
            people[1] = people[0].iter().map(|x| -x).collect();
            cohort["ld"] = json!(ld(&people));
        }
        5 if variants > 2 => {
            people[2] = standardized(&Vec::from_iter(people[0].iter().zip(&people[1]).map(|(a, b)| a + b)));
            cohort["ld"] = json!(ld(&people));
        }
        6 => {
            (cohort["z"], cohort["estimates"], cohort["se"]) =
                (json!(null_z(random, &people)), Value::Null, json!(vec![0.1; variants]))
        }
        _ => (),
    }
    cohort
}

/// A problem of each analysis in turn, with options chosen at random.
pub fn problem(seed: usize) -> Value {
    let random = &mut Random::new(seed as u64);
    let (variants, count) = ([1, 2, 2, 3, 4, 6, 14][random.below(7)], 1 + random.below(3));
    let cohorts: Vec<Value> = (0..count).map(|_| imperfect_cohort(random, variants)).collect();
    let (cohort, people) = (&cohorts[0], genotypes(random, 30, variants, 0.5));
    let rows = Vec::from_iter((0..30).map(|i| Vec::from_iter(people.iter().take(4).map(|column| column[i]))));
    let outcome = Vec::from_iter(people[0].iter().map(|x| 5.0 * x + random.normal()));
    let mut maybe = |option: Value| if random.below(2) == 0 { option } else { Value::Null };
    let overlap =
        Vec::from_iter((0..count).map(|a| Vec::from_iter((0..count).map(|b| [0.3, 1.0][usize::from(a == b)]))));
    let slopes = Vec::from_iter((0..variants).map(|j| [1.0, 0.5 * j as f64]));
    let mut problem = match seed % 11 {
        0 => json!({
            "analysis": "likelihood", "cohorts": cohorts, "beta": { "rs0": 0.05 },
            "scale": maybe(json!("standardized")), "overlap": maybe(json!(overlap)),
        }),
        1 => json!({
            "analysis": "fit", "cohorts": cohorts, "free": maybe(json!(["rs0"])),
            "scale": maybe(json!("standardized")), "overlap": maybe(json!(overlap)),
        }),
        2 => json!({
            "analysis": "regionalTests", "cohorts": cohorts, "flm": { "size": 3 },
            "weights": maybe(json!({ "beta": [1, 3] })), "adjust": maybe(json!(false)),
            "custom": { "transform": slopes, "effects": maybe(json!("random")) },
            "tests": maybe(json!(["acat", "acatO", "simpleM", "mlr"])),
        }),
        3 => json!({ "analysis": "jointEffects", "cohort": cohort, "given": maybe(json!(["rs0"])) }),
        4 => json!({ "analysis": "stepwise", "cohort": cohort, "threshold": 0.05 }),
        5 => json!({ "analysis": "lasso", "cohort": cohort, "lambda": maybe(json!(0.02)) }),
        6 => json!({ "analysis": "checkLd", "cohort": cohort }),
        7 => json!({ "analysis": "chiSquareMixture", "weights": cohort["se"], "q": 0.3 }),
        8 => json!({ "analysis": "summarize", "genotypes": rows, "trait": outcome, "standardize": maybe(json!(true)) }),
        9 => {
            let cases = Vec::from_iter(outcome.iter().map(|&y| u8::from(y > 0.0)));
            json!({ "analysis": "regress", "predictors": rows, "outcome": cases, "family": maybe(json!("logistic")) })
        }
        _ => {
            let (is_z, p) =
                (maybe(json!(true)).is_null(), Vec::from_iter((0..variants).map(|j| 0.9 / (2 + j * j) as f64)));
            let (key, values) = if is_z { ("z", null_z(random, &people)) } else { ("p", p) };
            json!({ "analysis": "combine", key: values, "correlation": ld(&people) })
        }
    };
    problem["version"] = json!(1);
    problem
}
