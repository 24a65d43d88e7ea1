use serde::Deserialize;
use sumstep::numeric::extremes::{max_abs_ln_upper, meta_usat};
use sumstep::numeric::{Matrix, Random, dense, mixture, normal};

use crate::samples::{assert_close, assert_frequency, ld_factor, normals, references};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    eigenvalues: Vec<f64>,
    coordinates: Vec<f64>,
    ln_p: f64,
}

#[test]
fn equicorrelated_maxima_match_quadrature() {
    for (size, r, threshold, ln_p) in references::<(usize, f64, f64, f64)>("maximum") {
        let entry = |i, j| if j == size { r.sqrt() } else { f64::from(i == j) * (1.0 - r).sqrt() };
        assert_close(max_abs_ln_upper(&Matrix::from_fn(size, size + 1, entry), threshold), ln_p, 0.02);
    }
}

#[test]
fn copies_of_a_variant_count_once() {
    for threshold in [3.0, 40.0, 1e4] {
        let single = normal::ln_two_sided(threshold);
        assert_eq!(max_abs_ln_upper(&Matrix::identity(1, 1), threshold), single);
        let opposed = Matrix::from_vec(3, 1, vec![1.0, -1.0, 1.0]);
        assert_close(max_abs_ln_upper(&opposed, threshold), single, 1e-7);
    }
    let one_apart = Matrix::from_fn(300, 2, |i, j| f64::from((i == 77) == (j == 0)));
    assert_close(max_abs_ln_upper(&one_apart, 6.0), normal::ln_two_sided(6.0) + 2f64.ln(), 0.02);
    assert_eq!(max_abs_ln_upper(&one_apart, 0.0), 0.0);
}

#[test]
fn maxima_on_singular_ld_match_simulation() {
    let (mut random, trials) = (Random::new(1), 100_000);
    let factor = ld_factor(&mut random, 45, 10, 0.9);
    let hits =
        (0..trials).filter(|_| dense::largest_magnitude(&dense::apply(&factor, &normals(&mut random, 10))) >= 2.5);
    assert_frequency(hits.count(), trials, max_abs_ln_upper(&factor, 2.5).exp(), 0.02);
}

#[test]
fn meta_usat_of_two_traits_matches_an_integral_over_the_plane() {
    for case in references::<Case>("metaUsat") {
        assert_close(meta_usat(&case.eigenvalues, &case.coordinates).unwrap().ln_p, case.ln_p, 0.02);
    }
}

#[test]
fn meta_usat_of_many_traits_matches_simulation() {
    let eigenvalues = [4.0, 1.5, 0.8, 0.4, 0.2, 0.08, 0.02];
    let test = meta_usat(&eigenvalues, &[4.0, 1.0, -1.0, 0.5, 0.5, 0.1, 0.2]).unwrap();
    let least = test.ln_p_each.iter().copied().fold(0.0, f64::min);
    let weights = (0..=10).map(|step| eigenvalues.map(|value| value + 0.1 * f64::from(step) * (1.0 - value)));
    let tests: Vec<_> = weights.map(|weights| (weights, mixture::quantile(&weights, least).unwrap())).collect();
    let (mut random, trials) = (Random::new(2), 200_000);
    let hits = (0..trials).filter(|_| {
        let squares = eigenvalues.map(|_| random.normal().powi(2));
        tests.iter().any(|(weights, level)| dense::dot(weights, &squares) > *level)
    });
    assert_frequency(hits.count(), trials, test.ln_p.exp(), 0.02);
}

#[test]
fn meta_usat_of_independent_traits_is_chi_square() {
    let test = meta_usat(&[1.0, 1.0], &[3.0, 4.0]).unwrap();
    assert_close(test.ln_p, -12.5, 1e-9);
    assert_eq!(test.omega, 0.0);
    assert_close(meta_usat(&[2.0], &[50f64.sqrt()]).unwrap().ln_p, normal::ln_two_sided(5.0), 1e-9);
    assert!(meta_usat(&[], &[]).is_none());
}
