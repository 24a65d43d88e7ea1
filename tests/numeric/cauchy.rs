use std::f64::consts::PI;

use sumstep::numeric::Random;
use sumstep::numeric::cauchy::combine;

use crate::samples::assert_close;

#[test]
fn ordinary_p_follow_the_plain_formula() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let [ps, weights] = [(); 2].map(|()| [(); 4].map(|()| random.uniform()));
        let terms = ps.map(|p| ((0.5 - p) * PI).tan());
        let mean = terms.iter().zip(weights).map(|(term, w)| term * w).sum::<f64>() / weights.iter().sum::<f64>();
        let combined = combine(&ps.map(f64::ln), &weights);
        assert_close(combined.statistic_terms[0], terms[0], 1e-11 * (1.0 + terms[0].abs()));
        assert_close(combined.statistic, mean, 1e-11 * (1.0 + mean.abs()));
        assert_close(combined.ln_p.exp(), 0.5 - mean.atan() / PI, 1e-12);
    }
}

#[test]
fn equal_p_combine_to_themselves_at_any_depth() {
    for ln_p in [-1e-200, -1e-12, -0.1, -0.7, -24.9, -25.1, -27.0, -709.0, -746.0, -1e9, f64::MIN] {
        let combined = combine(&[ln_p; 3], &[1e308, 1e308, 1.0]);
        assert_close(combined.ln_p, ln_p, -1e-12 * ln_p);
        assert!(combined.statistic.is_finite() && combined.statistic_terms[0].is_finite());
    }
}

#[test]
fn a_tiny_p_counts_by_its_weight() {
    assert_close(combine(&[-2000.0, -1.0], &[1.0, 3.0]).ln_p, 4f64.ln() - 2000.0, 1e-11);
    assert_close(combine(&[-2000.0, -1.0], &[0.0, 3.0]).ln_p, -1.0, 1e-14);
    assert_close(combine(&[0.0, -1.0], &[1.0, 1.0]).ln_p, 0.0, 1e-300);
}
