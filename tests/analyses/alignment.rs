//! Input written another way gives the answer of the same input aligned by hand, and says what was done.

use crate::{assert_close, call, codes, number};
use serde_json::{Value, json};

fn cohort(estimates: [f64; 3], alleles: [&str; 2], ld: Value) -> Value {
    json!({
        "variants": "rs1 rs2 rs3", "estimates": estimates, "se": [0.1, 0.2, 0.25],
        "effectAlleles": alleles[0], "otherAlleles": alleles[1], "ld": ld, "ldN": "own",
    })
}

fn ld(r12: f64, r13: f64, r23: f64) -> Value {
    json!([[1, r12, r13], [r12, 1, r23], [r13, r23, 1]])
}

fn first() -> Value {
    cohort([0.3, 0.1, -0.2], ["A C A", "G T T"], ld(0.5, 0.2, -0.3))
}

fn beside_first(second: Value) -> Value {
    call("likelihood", json!({ "cohorts": [first(), second], "beta": { "rs1": 0.2 }, "scale": "per-allele" })).unwrap()
}

#[track_caller]
fn assert_same(got: &Value, want: &Value, notes: &[&str]) {
    assert_close(number(&got["logLikelihood"]), number(&want["logLikelihood"]), 1e-12);
    let mut found = codes(got);
    found.dedup();
    assert_eq!(found, notes);
}

#[test]
fn swapped_alleles_turn_the_estimate_and_the_ld() {
    let swapped = cohort([-0.3, 0.1, 0.2], ["g C T", "a T A"], ld(-0.5, 0.2, 0.3));
    assert_same(&beside_first(swapped), &beside_first(first()), &["alleles-flipped"]);
}

#[test]
fn a_strand_flip_drops_the_variant_that_reads_the_same_on_both() {
    let flipped = beside_first(cohort([0.3, -0.1, -0.2], ["T A A", "C G T"], ld(-0.5, 0.2, 0.3)));
    let pair = json!({ "variants": "rs1 rs2", "estimates": [0.3, 0.1], "se": [0.1, 0.2], "ld": "1 0.5\n0.5 1" });
    let by_hand = call("likelihood", json!({ "cohorts": [pair, pair], "beta": [0.2, 0], "scale": "per-allele" }));
    assert_same(&flipped, &by_hand.unwrap(), &["alleles-flipped", "strand-flipped", "variant-dropped"]);
}

#[test]
fn labelled_ld_is_reordered_and_turned_to_its_cohort() {
    let text = "rs3_A_T 1\nrs9_A_C 0.1 1\nrs1_G_A -0.2 0 1\nrs2_C_T -0.3 0.1 -0.5 1";
    let labelled = cohort([0.3, 0.1, -0.2], ["A C A", "G T T"], json!(text));
    assert_same(&beside_first(labelled), &beside_first(first()), &["alleles-flipped"]);
}

#[test]
fn a_cohort_without_alleles_is_taken_as_written_with_a_note() {
    let mut bare = first();
    (bare["effectAlleles"], bare["otherAlleles"]) = (Value::Null, Value::Null);
    assert_same(&beside_first(bare), &beside_first(first()), &["effect-allele-assumed"]);
}

#[test]
fn pasted_overlap_follows_its_labels_and_keeps_its_notes() {
    let cohorts = [("North", 0.1), ("South", 0.4), ("West", -0.2)]
        .map(|(name, b)| json!({ "name": name, "estimates": b, "se": 0.2 }));
    let with = |overlap: Value| call("likelihood", json!({ "cohorts": cohorts, "overlap": overlap })).unwrap();
    let by_hand = with(ld(0.5, 0.2, 0.1));
    assert_same(&with(json!("West 1\nNorth 0.2 1\nSouth 0.1 0.5 1")), &by_hand, &[]);
    assert_same(&with(json!("1 0 0\n0.5 1 0\n0.2 0.1 1")), &by_hand, &["triangle-mirrored"]);
}

#[test]
fn pasted_correlations_follow_their_labels_and_keep_their_notes() {
    let with = |correlation: Value| {
        call("combine", json!({ "z": [2, -1, 0.5], "names": "HDL LDL BMI", "correlation": correlation })).unwrap()
    };
    let by_hand = number(&with(ld(0.5, 0.2, 0.1))["mlr"]["p"]);
    assert_close(number(&with(json!("BMI 1\nHDL 0.2 1\nLDL 0.1 0.5 1"))["mlr"]["p"]), by_hand, 1e-12);
    assert_eq!(codes(&with(json!("1 0 0\n0.5 1 0\n0.2 0.1 1"))), ["triangle-mirrored"]);
}

#[test]
fn a_pasted_transform_keeps_its_notes() {
    let custom = json!({ "transform": "My two contrasts, typed\nup down\n1 0\n-1 1\n0 -1" });
    let result = call("regionalTests", json!({ "cohorts": [first()], "custom": custom, "tests": ["custom"] })).unwrap();
    assert_eq!(codes(&result), ["line-skipped"]);
}
