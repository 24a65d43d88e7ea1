//! On data with no effect to find, each test rejects about as often as its level says.

use crate::problems::{dot, genotypes, ld, null_z, rounded, standardized};
use crate::{Random, call, number};
use serde_json::{Value, json};

/// The share of `ps` below 0.05.
fn rejected(ps: &[f64]) -> f64 {
    ps.iter().filter(|&&p| p < 0.05).count() as f64 / ps.len() as f64
}

/// Kolmogorov's test at the level 0.001.
#[track_caller]
fn assert_uniform(name: &str, mut ps: Vec<f64>) {
    ps.sort_by(f64::total_cmp);
    let count = ps.len() as f64;
    let distance = ps.iter().enumerate().map(|(i, p)| (p - (i as f64 + 0.5) / count).abs()).fold(0.0, f64::max);
    assert!(distance < 1.95 / count.sqrt(), "{name} is {distance} from uniform");
}

/// Each test's p on `rounds` null data sets.
fn null_ps(tests: &[&str], rounds: usize, run: impl Fn(Vec<f64>, &[Vec<f64>]) -> Value) -> Vec<Vec<f64>> {
    let random = &mut Random::new(5);
    let people = genotypes(random, 40, 6, 0.7);
    let results: Vec<Value> = (0..rounds).map(|_| run(null_z(random, &people), &ld(&people))).collect();
    tests.iter().map(|test| results.iter().map(|result| number(&result[test]["p"])).collect()).collect()
}

fn regional_null_ps(tests: &[&str], rounds: usize) -> Vec<Vec<f64>> {
    null_ps(tests, rounds, |z, ld| {
        let frequencies = [0.01, 0.3, 0.05, 0.9, 0.02, 0.2];
        let cohort =
            json!({ "z": z, "ld": ld, "ldN": "own", "frequencies": frequencies, "positions": [1, 2, 4, 7, 8, 12] });
        call("regionalTests", json!({ "cohorts": [cohort], "tests": tests, "flm": { "size": 3 } })).unwrap()
    })
}

#[test]
fn the_exact_tests_have_uniform_p() {
    let tests = ["burden", "skat", "skatO", "mlr", "pca", "flm"];
    tests.iter().zip(regional_null_ps(&tests, 1500)).for_each(|(test, ps)| assert_uniform(test, ps));
}

#[test]
fn the_sampled_tests_have_uniform_p() {
    let tests = ["minP", "vt"];
    tests.iter().zip(regional_null_ps(&tests, 200)).for_each(|(test, ps)| assert_uniform(test, ps));
    let combine =
        |z, ld: &[Vec<f64>]| call("combine", json!({ "z": z, "correlation": ld, "tests": ["metaUsat"] })).unwrap();
    assert_uniform("metaUsat", null_ps(&["metaUsat"], 150, combine).remove(0));
}

#[test]
fn the_approximate_tests_keep_near_their_level() {
    let tests = ["acat", "acatO", "simpleM"];
    for (test, ps) in tests.iter().zip(regional_null_ps(&tests, 1500)) {
        assert!((0.025..0.08).contains(&rejected(&ps)), "{test} rejects {}", rejected(&ps));
    }
}

#[test]
fn overlapping_cohorts_have_uniform_p() {
    let random = &mut Random::new(6);
    let people = genotypes(random, 40, 3, 0.7);
    let fit = |_| {
        let (first, other) = (null_z(random, &people), null_z(random, &people));
        let second = first.iter().zip(other).map(|(a, b)| 0.6 * a + 0.8 * b).collect();
        let cohorts =
            [(first, 100), (second, 300)].map(|(z, n)| json!({ "z": z, "n": n, "ld": ld(&people), "ldN": "own" }));
        call("fit", json!({ "cohorts": cohorts, "overlap": [[1, 0.6], [0.6, 1]] })).unwrap()
    };
    let fits: Vec<Value> = (0..1000).map(fit).collect();
    for test in ["association", "heterogeneity"] {
        assert_uniform(test, fits.iter().map(|fit| number(&fit[test]["p"])).collect());
    }
}

/// MLR's p, or 1 where it is left out.
fn mlr(cohort: Value) -> f64 {
    call("regionalTests", json!({ "cohorts": [cohort] })).unwrap()["mlr"]["p"].as_f64().unwrap_or(1.0)
}

#[test]
fn rounded_ld_keeps_the_level() {
    let random = &mut Random::new(7);
    for people in [20, 36, 200] {
        let round = |_| {
            let genotypes = genotypes(random, people, 30, 0.97);
            mlr(json!({ "z": null_z(random, &genotypes), "ld": rounded(&ld(&genotypes)), "ldN": "own" }))
        };
        let share = rejected(&(0..200).map(round).collect::<Vec<_>>());
        assert!((0.01..0.1).contains(&share), "{share} with {people} people");
    }
}

/// The p-values of the variants beside the first, which is the only one with an effect. A refusal gives none.
fn secondary_ps(cohort: Value) -> Vec<f64> {
    let result = call("jointEffects", json!({ "cohort": cohort, "given": ["v1"] }));
    result.map_or_else(
        |error| {
            assert_eq!(error.field, "cohort.ldN");
            Vec::new()
        },
        |result| result["conditional"]["p"].as_array().unwrap().iter().filter_map(Value::as_f64).collect(),
    )
}

#[test]
fn ld_from_a_panel_keeps_the_level_of_mlr() {
    let random = &mut Random::new(8);
    let study = genotypes(random, 3000, 40, 0.9);
    let (mut said, mut mistaken) = (Vec::new(), Vec::new());
    for _ in 0..150 {
        let (z, panel) = (null_z(random, &study), ld(&genotypes(random, 100, 40, 0.9)));
        said.push(mlr(json!({ "z": z, "ld": panel, "ldN": 100 })));
        mistaken.push(mlr(json!({ "z": z, "ld": panel, "ldN": "own" })));
    }
    assert!(rejected(&said) < 0.1 && rejected(&mistaken) > 0.5, "{} {}", rejected(&said), rejected(&mistaken));
}

#[test]
fn ld_from_a_panel_invents_no_second_signal() {
    let random = &mut Random::new(9);
    let study = genotypes(random, 20_000, 6, 0.8);
    let (with_lead, mut ps) = (&ld(&study)[0], [const { Vec::new() }; 3]);
    for _ in 0..200 {
        let z: Vec<f64> = null_z(random, &study).iter().zip(with_lead).map(|(z, r)| z + 50.0 * r).collect();
        let panel = ld(&genotypes(random, 500, 6, 0.8));
        for (ps, source) in ps.iter_mut().zip([json!(500), Value::Null, json!("own")]) {
            ps.extend(secondary_ps(json!({ "z": z, "ld": panel, "ldN": source })));
        }
    }
    let [said, unsaid, mistaken] = ps.map(|ps| rejected(&ps));
    assert!(said < 0.08 && unsaid < 0.08 && mistaken > 0.25, "{said} {unsaid} {mistaken}");
}

#[test]
fn unequal_n_invents_no_second_signal() {
    let random = &mut Random::new(10);
    let people = genotypes(random, 2000, 6, 0.9);
    let (ld, mut allowed, mut ignored) = (ld(&people), Vec::new(), Vec::new());
    for _ in 0..150 {
        let outcome: Vec<f64> = people[0].iter().map(|x| 12.0 * x + random.normal()).collect();
        let score = |(j, column): (usize, &Vec<f64>)| {
            let seen = column.iter().zip(&outcome).filter(|_| j % 3 != 1 || random.below(2) == 0);
            let (x, y): (Vec<f64>, Vec<f64>) = seen.unzip();
            (dot(&standardized(&x), &standardized(&y)) * (x.len() as f64 - 1.0).sqrt(), x.len())
        };
        let (z, n): (Vec<f64>, Vec<usize>) = people.iter().enumerate().map(score).unzip();
        allowed.extend(secondary_ps(json!({ "z": z, "n": n, "ld": ld, "ldN": "own" })));
        ignored.extend(secondary_ps(json!({ "z": z, "n": 2000, "ld": ld, "ldN": "own" })));
    }
    assert!(rejected(&allowed) < 0.08 && rejected(&ignored) > 0.25, "{} {}", rejected(&allowed), rejected(&ignored));
}
