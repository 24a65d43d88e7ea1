//! What a p-value must not depend on, and how the tests stand to each other.

use crate::problems::cohort;
use crate::{Random, assert_close, call, number, numbers};
use serde_json::{Value, json};

const EXACT: [&str; 9] = ["burden", "skat", "skatO", "mlr", "pca", "flm", "acat", "acatO", "simpleM"];
const SAMPLED: [&str; 2] = ["minP", "vt"];

fn tests(cohorts: &[Value], names: &[&str]) -> Value {
    let input = json!({ "cohorts": cohorts, "tests": names, "weights": { "beta": [1, 4] }, "flm": { "size": 3 } });
    call("regionalTests", input).unwrap()
}

/// Every log p of every analysis, the effects' in ascending order, with the error that each is allowed.
fn log_ps(cohorts: &[Value], is_sampled: bool) -> Vec<(f64, f64)> {
    let names = [&EXACT[..], if is_sampled { &SAMPLED } else { &[] }].concat();
    let regional = tests(cohorts, &names);
    let fit = call("fit", json!({ "cohorts": cohorts, "scale": "per-allele" })).unwrap();
    let mut exact = vec![number(&fit["association"]["log10P"])];
    exact.extend(fit["heterogeneity"]["log10P"].as_f64());
    for (given, key) in [(Value::Null, "joint"), (json!(["rs1"]), "conditional")] {
        let effects = call("jointEffects", json!({ "cohort": cohorts[0], "given": given })).unwrap();
        let mut logs: Vec<f64> = effects[key]["log10P"].as_array().unwrap().iter().filter_map(Value::as_f64).collect();
        logs.sort_by(f64::total_cmp);
        exact.extend(logs);
    }
    let of_test = |name: &&str| (number(&regional[name]["log10P"]), if SAMPLED.contains(name) { 0.017 } else { 1e-7 });
    names.iter().map(of_test).chain(exact.into_iter().map(|log| (log, 1e-7))).collect()
}

fn assert_invariant(change: fn(&mut Value)) {
    for seed in 0..30 {
        let random = &mut Random::new(seed);
        let variants = 2 + random.below(7);
        let mut cohorts: Vec<Value> = (0..1 + seed % 2).map(|_| cohort(random, variants)).collect();
        if seed % 3 == 0 {
            cohorts[0]["n"] = json!(Vec::from_iter((0..variants).map(|j| 2000 - 100 * j)));
        }
        let before = log_ps(&cohorts, seed < 4);
        cohorts.iter_mut().for_each(change);
        for ((got, _), (want, allowed)) in log_ps(&cohorts, seed < 4).into_iter().zip(before) {
            assert!((got - want).abs() <= allowed, "seed {seed}: {got}, not {want}");
        }
    }
}

#[test]
fn no_p_depends_on_the_units() {
    assert_invariant(|cohort| {
        for key in ["estimates", "se"] {
            cohort[key] = numbers(&cohort[key]).into_iter().map(|value| value * 3.7e6).collect();
        }
    });
}

#[test]
fn no_p_depends_on_the_order() {
    assert_invariant(|cohort| {
        let rotate = |list: &mut Value| list.as_array_mut().into_iter().for_each(|list| list.rotate_left(1));
        cohort.as_object_mut().unwrap().values_mut().for_each(rotate);
        cohort["ld"].as_array_mut().unwrap().iter_mut().for_each(rotate);
    });
}

#[test]
fn no_p_depends_on_the_listed_allele() {
    assert_invariant(|cohort| {
        cohort["estimates"][0] = json!(-number(&cohort["estimates"][0]));
        cohort["frequencies"][0] = json!(1.0 - number(&cohort["frequencies"][0]));
        (cohort["effectAlleles"][0], cohort["otherAlleles"][0]) = (json!("G"), json!("A"));
        for j in 1..numbers(&cohort["se"]).len() {
            let turned = json!(-number(&cohort["ld"][0][j]));
            cohort["ld"][0][j] = turned.clone();
            cohort["ld"][j][0] = turned;
        }
    });
}

#[test]
fn skat_o_lies_between_its_least_p_and_the_bonferroni_bound() {
    for seed in 0..100 {
        let random = &mut Random::new(seed);
        let mut cohort = cohort(random, 2 + seed as usize % 11);
        let strength = [0.3, 1.0, 4.0][random.below(3)];
        cohort["estimates"] = numbers(&cohort["estimates"]).into_iter().map(|b| b * strength).collect();
        let result = tests(&[cohort], &["burden", "skat", "skatO"]);
        let grid: Vec<f64> =
            result["skatO"]["grid"].as_array().unwrap().iter().map(|at| number(&at["log10P"])).collect();
        let excess = number(&result["skatO"]["log10P"]) - grid.iter().copied().fold(0.0, f64::min);
        assert!((-1e-9..=8_f64.log10()).contains(&excess), "seed {seed}: {excess}");
        assert_close(grid[0], number(&result["skat"]["log10P"]), 1e-8);
        assert_close(grid[7], number(&result["burden"]["log10P"]), 1e-8);
    }
}

#[test]
fn all_tests_agree_on_one_variant() {
    for z in [0.1, -1.0, 1.96, 5.5, -30.0_f64] {
        let want = libm::erfc(z.abs() / 2_f64.sqrt()).log10();
        let cohort = json!({ "estimates": [0.2 * z], "se": [0.2], "frequencies": [0.7], "positions": [5] });
        let names = [&EXACT[..], &SAMPLED].concat();
        let result = tests(std::slice::from_ref(&cohort), &names);
        names.into_iter().for_each(|name| assert_close(number(&result[name]["log10P"]), want, 1e-9));
        assert_close(
            number(&call("fit", json!({ "cohorts": [cohort] })).unwrap()["association"]["log10P"]),
            want,
            1e-9,
        );
        assert_close(
            number(&call("jointEffects", json!({ "cohort": cohort })).unwrap()["joint"]["log10P"][0]),
            want,
            1e-9,
        );
    }
}

#[test]
fn the_lasso_without_a_penalty_gives_the_joint_effects_even_where_n_differs() {
    let cohort =
        json!({ "z": [9.1, 5.2, -1.3], "n": [5001, 2501, 4001], "ld": "1 .8 .1\n.8 1 .3\n.1 .3 1", "ldN": "own" });
    let lasso = call("lasso", json!({ "cohort": cohort, "lambda": 0 })).unwrap();
    let joint = call("jointEffects", json!({ "cohort": cohort })).unwrap();
    // The lasso divides z by √(n − 1), and the joint effects by √n.
    numbers(&lasso["beta"])
        .iter()
        .zip(numbers(&joint["joint"]["estimates"]))
        .for_each(|(&a, b)| assert_close(a, b, 1e-4));
}
