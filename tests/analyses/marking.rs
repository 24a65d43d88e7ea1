//! Exercises worked by hand, rightly and with each slip, are marked as a teacher would mark them.

use crate::{call, number, numbers};
use serde_json::{Map, Value, json};
use std::f64::consts::{SQRT_2, TAU};

/// The value at each path that an exercise may ask for.
type Answers = Vec<(&'static str, f64)>;

fn correlation(cohort: &Value, slip: &str) -> f64 {
    let r = number(&cohort["ld"][0][1]);
    match slip {
        "r-squared-for-r" => r * r,
        "unsigned-ld" => r.abs(),
        _ => r,
    }
}

/// The last cohort's last estimate is the one that counts the wrong allele.
fn statistics(cohort: &Value, key: &str, is_wrong: bool) -> Vec<f64> {
    let mut values = numbers(&cohort[key]);
    *values.last_mut().unwrap() *= if is_wrong { -1.0 } else { 1.0 };
    values
}

fn standard_errors(cohorts: &[Value], a: usize, slip: &str) -> Vec<f64> {
    let pooled = |j: usize| cohorts.iter().map(|cohort| number(&cohort["se"][j])).sum::<f64>() / cohorts.len() as f64;
    let change = |(j, se): (usize, f64)| match slip {
        "pooled-se" => pooled(j),
        "se-for-variance" => se.sqrt(),
        _ => se,
    };
    numbers(&cohorts[a]["se"]).into_iter().enumerate().map(change).collect()
}

fn quadratic_form(u: [f64; 2], r: f64) -> f64 {
    (u[0] * u[0] - 2.0 * r * u[0] * u[1] + u[1] * u[1]) / (1.0 - r * r)
}

fn p_value(z: f64, slip: &str) -> f64 {
    libm::erfc(z.abs() / SQRT_2) / if slip == "one-sided" { 2.0 } else { 1.0 }
}

fn likelihood(problem: &Value, slip: &str) -> Answers {
    let (cohorts, beta) = (problem["cohorts"].as_array().unwrap(), numbers(&problem["beta"]));
    let unless = |omitted: &str, value: f64| if slip == omitted { 0.0 } else { value };
    let log = |x: f64| if slip == "log10-for-ln" { x.log10() } else { x.ln() };
    let (mut answers, mut terms, is_pair) = (Answers::new(), Vec::new(), cohorts.len() == 2);
    for (a, cohort) in cohorts.iter().enumerate() {
        let pooled = cohorts.iter().map(|cohort| correlation(cohort, "")).sum::<f64>() / cohorts.len() as f64;
        let r = if slip == "pooled-ld" { pooled } else { correlation(cohort, slip) };
        let b = statistics(cohort, "estimates", slip == "wrong-allele" && a + 1 == cohorts.len());
        let se = standard_errors(cohorts, a, slip);
        let units = |j: usize| if slip == "wrong-scale" { se[j] / se[1 - j] } else { 1.0 };
        let mean = [0, 1].map(|j| beta[j] + unless("mean-without-ld", r) * units(j) * beta[1 - j]);
        let (u, r) = ([0, 1].map(|j| (b[j] - mean[j]) / se[j]), unless("ignored-ld", r));
        let form = if is_pair { unless("own-beta", quadratic_form(u, r)) } else { quadratic_form(u, r) };
        let determinant = unless("dropped-determinant", log((se[0] * se[1]).powi(2) * (1.0 - r * r)));
        let term = -0.5 * (unless("dropped-constant", 2.0 * log(TAU)) + determinant + form);
        terms.push(if slip == "rounded-before-summing" { (1000.0 * term).round() / 1000.0 } else { term });
        answers.push((["cohorts[0].logLikelihood", "cohorts[1].logLikelihood"][a], term));
        if a == 0 {
            answers.extend([("cohorts[0].mean[1]", mean[1]), ("cohorts[0].standardizedResidual[1]", u[1])]);
            answers.extend([("cohorts[0].quadraticForm", form), ("cohorts[0].logDeterminant", determinant)]);
        }
    }
    answers
        .push(("logLikelihood", if slip == "multiplied-logs" { terms.iter().product() } else { terms.iter().sum() }));
    answers
}

fn meta_analysis(problem: &Value, slip: &str) -> Answers {
    let cohorts = problem["cohorts"].as_array().unwrap();
    let b = [0, 1, 2].map(|a| statistics(&cohorts[a], "estimates", slip == "wrong-allele" && a == 2)[0]);
    let weights = [0, 1, 2].map(|a| standard_errors(cohorts, a, slip)[0].powi(-2));
    let total: f64 = weights.iter().sum();
    let beta = (0..3).map(|a| weights[a] * b[a]).sum::<f64>() / total;
    vec![
        ("beta[0]", beta),
        ("se[0]", total.powf(-0.5)),
        ("association.statistic", beta * beta * total),
        ("heterogeneity.statistic", (0..3).map(|a| weights[a] * (b[a] - beta).powi(2)).sum()),
    ]
}

fn region(problem: &Value, slip: &str) -> Answers {
    let cohort = &problem["cohorts"][0];
    let z = statistics(cohort, "z", slip == "wrong-allele");
    let r = if slip == "ignored-ld" { 0.0 } else { correlation(cohort, slip) };
    vec![
        ("burden.statistic", (z[0] + z[1]).powi(2)),
        ("burden.eigenvalues[0]", 2.0 + 2.0 * r),
        ("burden.p", p_value((z[0] + z[1]) / (2.0 + 2.0 * r).sqrt(), slip)),
        ("skat.statistic", z[0] * z[0] + z[1] * z[1]),
        ("mlr.chiSquare", quadratic_form([z[0], z[1]], r)),
    ]
}

fn joint_effects(problem: &Value, slip: &str) -> Answers {
    let cohort = &problem["cohort"];
    let (b, se) = (statistics(cohort, "estimates", slip == "wrong-allele"), numbers(&cohort["se"]));
    let r = if slip == "marginal-for-joint" { 0.0 } else { correlation(cohort, slip) };
    let joint = [0, 1].map(|j| (b[j] - r * b[1 - j] * se[j] / se[1 - j]) / (1.0 - r * r));
    let second_se = se[1] / (1.0 - r * r).sqrt();
    vec![
        ("joint.estimates[0]", joint[0]),
        ("joint.estimates[1]", joint[1]),
        ("joint.se[1]", second_se),
        ("joint.p[1]", p_value(joint[1] / second_se, slip)),
    ]
}

/// `slips` are in the order in which they are tried, so a claim that several explain takes the first one's name.
fn mark_exercises(analysis: &str, by_hand: fn(&Value, &str) -> Answers, slips: &[&str]) {
    let (mut named, mut taken_for_rounding) = (vec![0; slips.len()], 0);
    for seed in 0..200 {
        let exercise = call("exercise", json!({ "analysis": analysis, "seed": seed })).unwrap();
        assert_eq!(exercise, call("exercise", json!({ "analysis": analysis, "seed": seed })).unwrap());
        let (problem, questions) = (&exercise["problem"], exercise["questions"].as_array().unwrap());
        let value = |slip: &str, path: &str| by_hand(problem, slip).iter().find(|answer| answer.0 == path).unwrap().1;
        let asked =
            || questions.iter().map(|question| (question["path"].as_str().unwrap(), number(&question["digits"])));
        let mark = |slip: &str| {
            let write =
                |(path, digits)| (String::from(path), json!(format!("{:.*}", digits as usize, value(slip, path))));
            let claims: Map<String, Value> = asked().map(write).collect();
            (call("checkWorking", json!({ "problem": problem, "claims": claims })).unwrap(), claims)
        };
        assert_eq!(mark("").0["correct"], true, "seed {seed}");
        for slip in slips {
            let (marked, claims) = mark(slip);
            for (path, digits) in asked() {
                let claim: f64 = claims[path].as_str().unwrap().parse().unwrap();
                let fits = |slip: &str| (value(slip, path) - claim).abs() <= 0.500_000_1 * 0.1_f64.powf(digits);
                let (verdict, first) = (&marked["claims"][path], slips.iter().position(|slip| fits(slip)).unwrap());
                assert_eq!(verdict["correct"], fits(""), "seed {seed}, {slip}, {path}");
                if verdict["mistake"] == "rounded-early" {
                    taken_for_rounding += 1;
                } else if !fits("") {
                    assert_eq!(verdict["mistake"], slips[first], "seed {seed}, {slip}, {path}");
                    named[first] += 1;
                }
            }
        }
    }
    assert!(!named.contains(&0), "{named:?}");
    assert!(100 * taken_for_rounding < named.iter().sum(), "{taken_for_rounding} against {named:?}");
}

#[test]
fn likelihood_exercises() {
    let slips = "ignored-ld mean-without-ld pooled-ld pooled-se r-squared-for-r dropped-constant log10-for-ln \
                 rounded-before-summing wrong-allele unsigned-ld wrong-scale se-for-variance dropped-determinant \
                 own-beta multiplied-logs";
    mark_exercises("likelihood", likelihood, &Vec::from_iter(slips.split(' ')));
}

#[test]
fn meta_analysis_exercises() {
    mark_exercises("fit", meta_analysis, &["pooled-se", "wrong-allele", "se-for-variance"]);
}

#[test]
fn regional_exercises() {
    mark_exercises(
        "regionalTests",
        region,
        &["ignored-ld", "r-squared-for-r", "wrong-allele", "unsigned-ld", "one-sided"],
    );
}

#[test]
fn joint_effect_exercises() {
    let slips = ["marginal-for-joint", "r-squared-for-r", "wrong-allele", "unsigned-ld", "one-sided"];
    mark_exercises("jointEffects", joint_effects, &slips);
}

fn mark(problem: Value, claims: Value) -> Value {
    call("checkWorking", json!({ "problem": problem, "claims": claims })).unwrap()["claims"].take()
}

/// Its quadratic form is 0.28, and its log likelihood 1.161696.
fn worked_example() -> Value {
    let cohort = json!({ "estimates": [0.3, 0.1], "se": [0.2, 0.25], "ld": [[1, 0.5], [0.5, 1]] });
    json!({ "version": 1, "analysis": "likelihood", "cohorts": [cohort], "beta": [0.4, 0] })
}

#[test]
fn a_claim_is_judged_at_the_digits_written() {
    let is_right =
        |claim: &str| mark(worked_example(), json!({ "logLikelihood": claim }))["logLikelihood"]["correct"] == true;
    assert!(["1", "1.2", "1,162", "1.16170", "116.2e-2", "11.62 × 10⁻¹"].into_iter().all(is_right));
    assert!(!["1.0", "1.1620", "1.161", "−1.162", "1.1620e0"].into_iter().any(is_right));
}

#[test]
fn a_number_that_follows_from_an_earlier_slip_is_told_so() {
    let claims = json!({ "cohorts[0].quadraticForm": "0.980", "logLikelihood": "0.812" });
    let verdict = &mark(worked_example(), claims)["logLikelihood"];
    assert_eq!((&verdict["correct"], &verdict["followsThrough"]), (&json!(false), &json!(true)));
    assert_eq!(verdict["departsAt"], "cohorts[0].quadraticForm");
    let unrelated = json!({ "cohorts[0].quadraticForm": "0.980", "logLikelihood": "0.777" });
    assert_eq!(mark(worked_example(), unrelated)["logLikelihood"]["followsThrough"], false);
}

#[test]
fn carrying_three_decimals_is_called_rounding() {
    let (mut missed, mut excused) = (0, 0);
    for seed in 0..200 {
        let problem = call("exercise", json!({ "analysis": "likelihood", "seed": seed })).unwrap()["problem"].take();
        let round = |x: f64| (1000.0 * x).round() / 1000.0;
        let step = |path: &str| round(likelihood(&problem, "").iter().find(|answer| answer.0 == path).unwrap().1);
        let term = -0.5 * (2.0 * 1.838 + step("cohorts[0].logDeterminant") + step("cohorts[0].quadraticForm"));
        let verdicts = mark(problem, json!({ "cohorts[0].logLikelihood": format!("{term:.3}") }));
        let verdict = &verdicts["cohorts[0].logLikelihood"];
        missed += usize::from(verdict["correct"] == false);
        excused += usize::from(verdict["mistake"] == "rounded-early");
    }
    // Now and then a slip that is tried earlier gives the very same digits.
    assert!(missed > 20 && excused + 2 >= missed, "{excused} of {missed}");
}

#[test]
fn slips_that_no_exercise_invites_are_named() {
    let named = |mut problem: Value, path: &str, claim: f64| {
        problem["version"] = json!(1);
        mark(problem, json!({ path: format!("{claim:.4}") }))[path]["mistake"].take()
    };
    let cohorts = json!([{ "estimates": 1, "se": 1 }, { "estimates": 2, "se": 1 }]);
    let overlapping = json!({ "analysis": "likelihood", "cohorts": cohorts, "overlap": [[1, 0.4], [0.4, 1]] });
    assert_eq!(named(overlapping, "logLikelihood", -TAU.ln() - 2.5), "ignored-overlap");
    let region = |extra: Value| {
        let cohort = json!({ "estimates": [3, 1], "se": [1, 1], "n": 20, "ld": [[1, 0.5], [0.5, 1]], "ldN": "own" });
        json!({ "analysis": "regionalTests", "cohorts": [cohort], "weights": extra })
    };
    assert_eq!(named(region(Value::Null), "skat.statistic", 10.0), "wald-for-score");
    let unweighted = (3.0 * 19.0 / 27.0_f64).powi(2) + 1.0;
    assert_eq!(named(region(json!({ "values": [2, 3] })), "skat.statistic", unweighted), "ignored-weights");
}
