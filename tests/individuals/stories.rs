//! What the page says of individuals. The expected numbers are R's, for the worked examples.

use crate::people;
use crate::references::cases;
use serde_json::{Value, json};
use sumstep::numeric::Random;
use sumstep::workbench::{Unchanged, Workbench};

fn try_report(analysis: &str, mut problem: Value, view: Value) -> sumstep::Result<Value> {
    (problem["version"], problem["analysis"]) = (json!(1), json!(analysis));
    let report = Workbench::default().report(&problem.to_string(), Unchanged::Nothing, &view.to_string(), &|_| ())?;
    Ok(serde_json::from_str(&report).unwrap())
}

fn report(analysis: &str, problem: Value) -> Value {
    try_report(analysis, problem, json!({})).unwrap()
}

fn worked(name: &str) -> Value {
    cases().into_iter().find(|case| case["name"].as_str().unwrap().contains(name)).unwrap()["input"].take()
}

fn assert_says(said: &Value, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(said.to_string().contains(part), "{said} lacks {part}"));
}

fn rows<'a>(report: &'a Value, id: &str) -> Vec<&'a Value> {
    let tables = report["tables"].as_array().unwrap().iter().filter(|table| table["id"] == id);
    tables.flat_map(|table| table["rows"].as_array().unwrap()).map(|row| &row["cells"]).collect()
}

fn agreed_digits(report: &Value) -> usize {
    let sentence = report["headline"]["sentence"].as_str().unwrap();
    sentence.split("agree to ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn both_routes_give_the_worked_joint_effects() {
    let told = report("summarize", worked("from individuals"));
    assert_eq!(rows(&told, "effects")[1], &json!(["v2", "0.0757", "0.0757", "0.0919", "0.0919", "0.4226", "0.4226"]));
    assert_eq!(told["headline"]["value"], "45.1591");
}

#[test]
fn both_routes_agree_in_every_test() {
    for seed in 0..12_usize {
        let causal = [json!({ "variant": "v2", "effect": 0.4 })];
        let sample = people(json!({ "seed": seed, "n": 200, "variants": 7, "causal": causal }));
        // Every other variant counts its other allele, so that some must be turned to the minor one.
        let turned = |row: &[f64]| (0..5).map(|j| if j % 2 == 0 { row[j] } else { 2.0 - row[j] }).collect::<Vec<_>>();
        let (genotypes, covariates): (Vec<_>, Vec<_>) =
            sample.genotypes.iter().map(|row| (turned(row), &row[5..5 + seed % 3])).unzip();
        let told = report(
            "summarize",
            json!({
                "genotypes": genotypes, "trait": sample.trait_values, "positions": [1, 4, 9, 16, 25],
                "covariates": (seed % 3 > 0).then_some(covariates), "standardize": seed % 2 == 0,
            }),
        );
        let tests: Vec<&Value> = rows(&told, "tests").into_iter().map(|cells| &cells[0]).collect();
        assert_eq!(json!(tests), json!(["MLR", "PCA", "FLM", "Burden", "SKAT"]));
        assert!(agreed_digits(&told) >= 8, "seed {seed}: {}", told["headline"]);
    }
}

#[test]
fn as_many_variants_as_people_have_no_joint_fit() {
    let genotypes = [[0, 1, 2, 0], [1, 1, 0, 2], [2, 0, 1, 1], [1, 2, 2, 0]];
    let told = report("summarize", json!({ "genotypes": genotypes, "trait": [0.3, -1.2, 0.8, 2.1] }));
    assert_says(&told["remarks"], &["m = 4", "no joint fit"]);
    assert!(rows(&told, "effects").is_empty() && agreed_digits(&told) >= 8);
}

#[test]
fn simpsons_paradox_is_named_and_drawn() {
    let told = report("regress", worked("adjusted for ancestry"));
    assert_says(&told["headline"]["sentence"], &["5.0139", "0.5220 pooled"]);
    assert_says(&told["remarks"], &["Simpson", "71662028"]);
    assert_eq!(told["figure"]["legend"].as_array().unwrap().len(), 3);
}

#[test]
fn groups_that_go_with_the_pool_are_no_paradox() {
    let predictors = [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]];
    let told = report("regress", json!({ "predictors": predictors, "outcome": [0, 2, 2, 1, 2, 5] }));
    assert_says(&told["headline"]["sentence"], &["1.0000 where v2 = 0", "2.0000 where v2 = 1", "1.5000 pooled"]);
    assert_eq!(told["remarks"], json!([]));
}

#[test]
fn a_mixture_and_a_check_are_told() {
    // Two equal weights make an exponential, whose tail is 1/e.
    assert_eq!(report("chiSquareMixture", json!({ "weights": [1, 1], "q": 2 }))["headline"]["value"], "0.3679");
    let cohort = json!({ "z": [6, -6, 6], "ld": [[1, 0.95, 0.95], [0.95, 1, 0.95], [0.95, 0.95, 1]] });
    assert_says(&report("checkLd", json!({ "cohort": cohort }))["headline"]["sentence"], &["v2"]);
}

/// So few people are often collinear, separated or fitted exactly.
#[test]
fn tiny_samples_are_told_or_refused_but_never_garbled() {
    let (mut random, mut told) = (Random::new(5), 0);
    for round in 0..900 {
        let (n, m) = (3 + random.below(8), 1 + random.below(4));
        let x: Vec<Vec<usize>> = (0..n).map(|_| (0..m).map(|j| random.below(3 - j % 2)).collect()).collect();
        let y: Vec<usize> = (0..n).map(|_| random.below(2)).collect();
        let (analysis, input) = match round % 3 {
            0 => ("summarize", json!({ "genotypes": x, "trait": y })),
            1 => ("regress", json!({ "predictors": x, "outcome": y })),
            _ => ("regress", json!({ "predictors": x, "outcome": y, "family": "logistic" })),
        };
        let view = json!({ "figure": (["forest", "agreement", "ld", "groups"][round % 4]) });
        let Ok(report) = try_report(analysis, input.clone(), view) else { continue };
        told += 1;
        let shown =
            json!([report["headline"], report["tables"], report["sections"], report["figure"]["panels"]]).to_string();
        assert!(!["NaN", "\"?", ">?", "[null", ",null"].iter().any(|mark| shown.contains(mark)), "{input}: {shown}");
        assert!(analysis == "regress" || agreed_digits(&report) >= 6, "{input}: {}", report["tables"]);
    }
    assert!(told > 400, "{told}");
}
