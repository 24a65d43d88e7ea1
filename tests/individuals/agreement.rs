//! Summaries lose nothing, and separation is found exactly where it exists.

use crate::{fit, from, people};
use serde_json::{Value, json};
use sumstep::analysis::individuals::{Method, summarize};
use sumstep::numeric::Random;
use sumstep::{joint_effects, regional_tests};

fn assert_close(got: &Value, want: f64) {
    assert!((got.as_f64().unwrap() - want).abs() < 1e-8 * want.abs().max(1.0), "{got}, not {want}");
}

#[test]
fn joint_effects_from_summaries_equal_the_regression() {
    for seed in 0..60_usize {
        let (variants, covariates) = (2 + seed % 7, seed % 3);
        let causal = [json!({ "variant": "v2", "effect": 0.6 })];
        let sample =
            people(json!({ "seed": seed, "n": 60 + 5 * seed, "variants": variants + covariates, "causal": causal }));
        let (genotypes, others): (Vec<_>, Vec<_>) = sample.genotypes.iter().map(|row| row.split_at(variants)).unzip();
        let others = (covariates > 0).then_some(others);
        let summary =
            summarize(&from(json!({ "genotypes": genotypes, "trait": sample.trait_values, "covariates": others })))
                .unwrap();
        let direct = fit(&sample.genotypes, &sample.trait_values, "linear").unwrap();
        let joint = json!(joint_effects(&from(json!({ "cohort": summary.cohort }))).unwrap().joint);
        for j in 0..variants {
            assert_close(&joint["estimates"][j], direct.estimates[j + 1]);
            assert_close(&joint["se"][j], direct.se[j + 1]);
            assert_close(&joint["log10P"][j], direct.log10_p[j + 1]);
        }
        if covariates == 0 {
            let tests = json!(regional_tests(&from(json!({ "cohorts": [summary.cohort], "tests": ["mlr"] }))).unwrap());
            let overall = direct.overall.unwrap();
            assert_close(&tests["mlr"]["statistic"], overall.statistic);
            assert_close(&tests["mlr"]["log10P"], overall.tail.log10_p);
        }
    }
}

#[test]
fn dosages_give_frequencies_and_a_header_gives_names() {
    let cohort = |genotypes: &str, standardize: bool| {
        json!(
            summarize(&from(json!({ "genotypes": genotypes, "trait": [1, 3, 2, 7], "standardize": standardize })))
                .unwrap()
                .cohort
        )
    };
    let text = "rs1 rs2\n0 2\n1 2\n0 1\n1 1";
    assert_eq!(
        (&cohort(text, false)["frequencies"], &cohort(text, false)["variants"]),
        (&json!([0.25, 0.75]), &json!(["rs1", "rs2"]))
    );
    assert!(cohort(text, true)["frequencies"].is_null() && cohort("0\n3\n1\n1", false)["frequencies"].is_null());
}

/// With one predictor, the data are separated exactly when the cases' and controls' ranges at most touch.
#[test]
fn firth_is_used_exactly_under_separation() {
    let mut random = Random::new(3);
    for round in 0..1500 {
        let (n, unit, origin) = (4 + random.below(12), [1.0, 1e-4, 1e5][round % 3], [0.0, 500.0][round % 2]);
        let x: Vec<f64> = (0..n).map(|_| (origin + random.below(2 + round % 9) as f64) * unit).collect();
        let y: Vec<f64> = (0..n).map(|i| f64::from(x[i] / unit - origin + 1.5 * random.normal() > 2.0)).collect();
        if x.iter().all(|&value| value == x[0]) || y.iter().all(|&value| value == y[0]) {
            continue;
        }
        let is_above = |side: f64| (0..n).all(|i| (0..n).all(|k| y[i] != side || y[k] == side || x[i] >= x[k]));
        let found = fit(&x.iter().map(|&value| vec![value]).collect::<Vec<_>>(), &y, "logistic").unwrap();
        assert_eq!(found.method == Method::Firth, is_above(0.0) || is_above(1.0), "{x:?} {y:?}");
        assert!(found.lower[1] < found.estimates[1] && found.estimates[1] < found.upper[1]);
        assert_eq!(found.p[1] < 0.05, found.lower[1] > 0.0 || found.upper[1] < 0.0, "{x:?} {y:?}");
    }
}

/// For a two-by-two table, Firth's method adds a half to each cell.
#[test]
fn firth_adds_a_half_to_each_cell() {
    for [a, b, c] in [[1, 1, 1], [3, 40, 2], [500, 700, 1], [9000, 5, 3000]] {
        let cells = [(0.0, 0.0, a), (0.0, 1.0, b), (1.0, 1.0, c)];
        let (x, y): (Vec<_>, Vec<_>) = cells.iter().flat_map(|&(x, y, count)| vec![(vec![x], y); count]).unzip();
        let [a, b, c] = [a, b, c].map(|count| count as f64 + 0.5);
        assert_close(&json!(fit(&x, &y, "logistic").unwrap().estimates[1]), (a * c / (b * 0.5)).ln());
    }
}
