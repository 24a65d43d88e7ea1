//! Each refusal names its field and its cause.

use crate::from;
use serde_json::json;
use sumstep::Error;
use sumstep::analysis::individuals::{regress, simulate, summarize};

fn assert_says(error: Error, field: &str, words: &str) {
    assert!(error.field == field && error.message.contains(words), "{}: {error}", error.field);
}

#[test]
fn regressions() {
    let cases = [
        (
            "a b c d\n0 1 5 1\n1 1 3 2\n2 0 4 2\n1 0 9 1\n0 2 1 2\n2 2 2 4",
            "1 4 2 8 5 7",
            "linear",
            "predictors",
            "(d) is collinear with a and b",
        ),
        ("1 0\n1 1\n1 2\n1 0", "1 4 2 8", "linear", "predictors", "(v1) does not vary"),
        ("1 0 2\n0 1 1\n2 2 0", "1 4 2", "linear", "predictors", "no joint fit in 3 people"),
        ("0\n1\n2", "1 4 2 8", "linear", "predictors", "4 people"),
        ("0\n1\n2", "1 3 5", "linear", "outcome", "exactly"),
        ("0\n1\n2", "1 2 1", "logistic", "outcome", "1 for a case"),
        ("0\n1\n2", "1 1 1", "logistic", "outcome", "does not vary"),
    ];
    for (predictors, outcome, family, field, words) in cases {
        assert_says(
            regress(&from(json!({ "predictors": predictors, "outcome": outcome, "family": family }))).unwrap_err(),
            field,
            words,
        );
    }
}

#[test]
fn summaries() {
    let cases = [
        (json!({ "genotypes": "0 1\n1 1\n2 1", "trait": [1, 4, 2] }), "genotypes", "(v2) does not vary"),
        (json!({ "genotypes": "0\n1\n2", "trait": [0.1, 0.1, 0.1] }), "trait", "does not vary"),
        (json!({ "genotypes": "0\n1\n2", "trait": [1, 2, 3] }), "genotypes", "exactly"),
        (json!({ "genotypes": [], "trait": [] }), "trait", "at least 3"),
        (
            json!({ "genotypes": [0, 1, 2, 1], "trait": [1, 4, 2, 8], "covariates": [2, 1, 0, 1] }),
            "genotypes",
            "covariates",
        ),
        (json!({ "genotypes": "0 1\n1 0\n2 1", "trait": [1, 4, 2], "variants": "a a" }), "variants", "twice"),
    ];
    for (input, field, words) in cases {
        assert_says(summarize(&from(input)).unwrap_err(), field, words);
    }
}

#[test]
fn simulations() {
    let cases = [
        (json!({ "n": 100_000, "variants": 1000 }), "n", "to 5000"),
        (json!({ "variants": 0 }), "variants", "from 1"),
        (json!({ "ld": 1.5 }), "ld", "from 0 to 1"),
        (json!({ "causal": [{ "variant": "v9", "effect": 1 }] }), "causal[0].variant", "v1 to v5"),
        (json!({ "groups": [{}, { "frequencies": [0.1, 0.2] }] }), "groups[1].frequencies", "5 variants"),
    ];
    for (input, field, words) in cases {
        assert_says(simulate(&from(input)).unwrap_err(), field, words);
    }
}
