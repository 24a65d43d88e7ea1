//! Bad input is refused with its field, its cause and a remedy.

use crate::call;
use serde_json::{Value, json};

#[track_caller]
fn assert_refused(name: &str, input: Value, field: &str, mentions: &str) {
    let error = call(name, input).unwrap_err();
    assert!(error.field == field && error.message.contains(mentions), "{}: {error}", error.field);
}

#[test]
fn limits_are_refused() {
    assert_refused("fit", json!({ "cohorts": vec![json!({ "z": 1 }); 101] }), "cohorts", "limit is 100");
    assert_refused("fit", json!({ "cohorts": [{ "z": vec![1; 5001] }] }), "cohorts[0].variants", "limit is 5000");
    assert_refused("combine", json!({ "z": vec![1; 5001] }), "z", "5000");
    // The rows are no numbers, which shows that the size is judged before they are read.
    let unread = |rows: usize| json!({ "z": 1, "ld": vec!["x"; rows] });
    assert_refused("fit", json!({ "cohorts": [unread(5001)] }), "cohorts[0].variants", "limit is 5000");
    assert_refused("fit", json!({ "cohorts": vec![unread(1000); 61] }), "cohorts", "60 million");
}

#[test]
fn three_contradicting_correlations_are_refused_everywhere_with_the_range() {
    let ld = json!([[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]]);
    let cohort = json!({ "z": [1, 1, 1], "n": 500, "ld": ld });
    for name in ["likelihood", "fit", "regionalTests"] {
        assert_refused(name, json!({ "cohorts": [cohort] }), "cohorts[0].ld", "between 0.62 and 1");
    }
    for name in ["jointEffects", "stepwise", "lasso", "checkLd"] {
        assert_refused(name, json!({ "cohort": cohort }), "cohort.ld", "between 0.62 and 1");
    }
    assert_refused("combine", json!({ "z": [1, 1, 1], "correlation": ld }), "correlation", "between 0.62 and 1");
}

#[test]
fn statistics_that_no_one_sample_can_give_are_refused() {
    let cohort = json!({ "z": [9, -9], "n": 100, "ld": [[1, 0.5], [0.5, 1]], "ldN": "own" });
    assert_refused("regionalTests", json!({ "cohorts": [cohort] }), "cohorts[0]", "R² = 3.273");
    for name in ["jointEffects", "stepwise", "lasso"] {
        assert_refused(name, json!({ "cohort": cohort }), "cohort", "R² = 3.273");
    }
}

#[test]
fn a_panel_that_leaves_no_direction_is_refused() {
    let cohort = json!({ "z": [1, 1, 1], "ld": "1\n0.1 1\n0 0.1 1", "ldN": 2 });
    assert_refused("likelihood", json!({ "cohorts": [cohort] }), "cohorts[0].ldN", "larger panel");
    assert_refused("regionalTests", json!({ "cohorts": [cohort], "tests": ["mlr"] }), "cohorts[0].ldN", "larger panel");
}

#[test]
fn the_source_of_the_ld_is_asked_for_with_both_p_values() {
    // Under "own", χ² = 2·0.5²/0.01 = 50 on two directions, so p = e⁻²⁵; a panel of 500 hides that direction.
    let cohort = |source: Value| json!({ "z": [0.5, -0.5], "ld": [[1, 0.99], [0.99, 1]], "ldN": source });
    assert_refused(
        "fit",
        json!({ "cohorts": [cohort(Value::Null)] }),
        "cohorts[0].ldN",
        "1.39 × 10⁻¹¹; if it is from a reference panel of 500, p = 1.",
    );
    assert!(call("likelihood", json!({ "cohorts": [cohort(Value::Null)] })).is_ok());
    assert!(call("fit", json!({ "cohorts": [cohort(json!("own"))] })).is_ok());
}
