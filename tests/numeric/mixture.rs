use std::f64::consts::LN_10;

use serde::Deserialize;
use sumstep::numeric::distributions::{chi_square_density, chi_square_ln_upper};
use sumstep::numeric::mixture::{density, ln_upper, quantile};

use crate::samples::assert_close;

#[derive(Deserialize)]
struct Case {
    weights: Vec<f64>,
    q: f64,
    #[serde(rename = "log10P")]
    log10_p: f64,
}

#[test]
fn tails_match_series_summed_by_mpmath() {
    for case in serde_json::from_str::<Vec<Case>>(include_str!("mixtures.json")).unwrap() {
        assert_close(ln_upper(&case.weights, case.q).unwrap(), case.log10_p * LN_10, 1e-10);
    }
}

#[test]
fn equal_weights_give_chi_square_in_any_unit() {
    for (size, unit) in [(1, 1.0), (2, 1e-300), (3, 1e290), (40, 0.3), (5000, 7.0)] {
        let (weights, df) = (vec![unit; size], size as f64);
        for x in [1e-6, 0.5, 0.97, 1.0, 1.05, 2.0, 30.0, 1e6].map(|ratio| ratio * df) {
            let (ln_p, height) = (chi_square_ln_upper(x, df), chi_square_density(x, df));
            assert_close(ln_upper(&weights, x * unit).unwrap(), ln_p, 1e-10 - 1e-14 * ln_p);
            assert_close(density(&weights, x * unit) * unit, height, 1e-5 * height + 1e-17);
        }
    }
}

#[test]
fn doubled_weights_give_a_sum_of_exponentials() {
    let weights = [3.0, 0.0, 3.0, 0.5, 0.5];
    for q in [0.1, 2.0, 7.0, 50.0, 2000.0f64] {
        let (slow, fast) = ((-q / 6.0).exp(), (-q).exp());
        assert_close(ln_upper(&weights, q).unwrap(), (1.2 * slow - 0.2 * fast).ln(), 1e-11);
        assert_close(density(&weights, q) / (0.2 * (slow - fast)), 1.0, 1e-5);
    }
}

#[test]
fn quantiles_invert_tails_at_every_p() {
    for weights in [vec![1.0], vec![1.0, 1e-7], vec![1.0, 0.3], [vec![1.0], vec![0.01; 100]].concat(), vec![1.0; 60]] {
        let central = (1..1000).map(|k| (f64::from(k) / 1000.0).ln());
        for ln_p in central.chain((-34..25).map(|k| -10f64.powf(0.5 * f64::from(k)))) {
            assert_close(ln_upper(&weights, quantile(&weights, ln_p).unwrap()).unwrap(), ln_p, -1e-10 * ln_p);
        }
    }
}

#[test]
fn the_ends_of_the_range_are_defined() {
    assert_eq!([-1.0, 0.0, 1e-200].map(|q| ln_upper(&[1.0, 2.0], q)), [Some(0.0); 3]);
    assert_eq!([1e14, f64::INFINITY, f64::NAN].map(|q| ln_upper(&[1.0, 2.0], q)), [None; 3]);
    assert_eq!([0.0, 1.0].map(|q| ln_upper(&[0.0], q)), [Some(0.0), None]);
    assert_eq!([-1.0, 0.0, 1e300].map(|q| density(&[1.0, 4.0], q)), [0.0, 0.25, 0.0]);
    assert_eq!([0.0, -1e300].map(|ln_p| quantile(&[1.0], ln_p)), [Some(0.0), None]);
}
