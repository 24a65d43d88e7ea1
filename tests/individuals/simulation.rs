//! The simulator gives what it is asked for.

use crate::{fit, people};
use serde_json::json;

#[test]
fn a_seed_fixes_the_people() {
    let first = people(json!({ "seed": 7 }));
    assert_eq!(first, people(json!({ "seed": 7 })));
    assert_ne!(first.genotypes, people(json!({ "seed": 8 })).genotypes);
    assert_eq!(first.genotypes, people(json!({ "seed": 7, "causal": [{ "variant": "v1", "effect": 2 }] })).genotypes);
    assert!(first.positions.is_sorted());
}

/// Normal variables of correlation ρ, cut at their medians, have r = 2·asin(ρ)/π (Sheppard 1899).
#[test]
fn neighbours_have_the_expected_ld() {
    for ld in [0.0, 0.5, 0.95] {
        let sample = people(json!({ "n": 40_000, "variants": 2, "ld": ld, "groups": [{ "frequencies": 0.5 }] }));
        let (first, second): (Vec<_>, Vec<_>) = sample.genotypes.iter().map(|row| (vec![row[0]], row[1])).unzip();
        let slope = fit(&first, &second, "linear").unwrap().estimates[1];
        assert!((slope - f64::asin(ld) * std::f64::consts::FRAC_2_PI).abs() < 0.02, "{ld}: {slope}");
    }
}

#[test]
fn groups_confound_and_adjusting_recovers_the_effect() {
    for family in ["linear", "logistic"] {
        let groups =
            json!([{ "frequencies": 0.8, "traitShift": -2, "share": 3 }, { "frequencies": 0.1, "traitShift": 1 }]);
        let causal = json!([{ "variant": "v1", "effect": 0.5 }]);
        let sample =
            people(json!({ "n": 20_000, "variants": 1, "groups": groups, "causal": causal, "family": family }));
        assert_eq!(sample.group.iter().sum::<usize>(), 5_000);
        assert!((sample.genotypes[..15_000].concat().iter().sum::<f64>() / 30_000.0 - 0.8).abs() < 0.01);
        assert!(fit(&sample.genotypes, &sample.trait_values, family).unwrap().upper[1] < 0.0);
        let both: Vec<_> =
            sample.genotypes.iter().zip(&sample.group).map(|(row, &group)| vec![row[0], group as f64]).collect();
        let adjusted = fit(&both, &sample.trait_values, family).unwrap();
        for (j, truth) in [-2.0, 0.5, 3.0].into_iter().enumerate() {
            assert!((adjusted.estimates[j] - truth).abs() < 4.0 * adjusted.se[j], "{family}");
        }
    }
}

#[test]
fn every_variant_varies_even_in_three_people() {
    let sample = people(json!({ "n": 3, "variants": 50, "groups": [{ "frequencies": 0.01 }] }));
    assert!((0..50).all(|j| sample.genotypes.iter().any(|row| row[j] != sample.genotypes[0][j])));
}
