use std::f64::consts::{LN_2, PI};

use sumstep::numeric::distributions::*;
use sumstep::numeric::normal;

use crate::samples::{assert_close, references};

#[test]
fn normal_tails_and_quantiles_match_mpmath() {
    for [z, ln_p] in references::<[f64; 2]>("normal") {
        assert_close(normal::ln_upper(z), ln_p, -1e-13 * ln_p);
        assert_close(normal::upper_quantile(ln_p), z, 1e-13 * z.abs());
    }
}

#[test]
fn chi_square_tails_and_quantiles_match_mpmath() {
    for [x, df, ln_p] in references::<[f64; 3]>("chiSquare") {
        assert_close(chi_square_ln_upper(x, df), ln_p, -1e-12 * ln_p);
        assert_close(chi_square_quantile(ln_p, df), x, 1e-12 * x);
    }
}

#[test]
fn f_and_t_tails_match_mpmath() {
    for [f, df1, df2, ln_p] in references::<[f64; 4]>("f") {
        assert_close(f_ln_upper(f, df1, df2), ln_p, -1e-12 * ln_p);
        if df1 == 1.0 {
            assert_close(t_ln_two_sided(-f.sqrt(), df2), ln_p, -1e-12 * ln_p);
            assert_close(t_quantile(ln_p - LN_2, df2), f.sqrt(), 1e-11 * f.sqrt());
        }
    }
}

#[test]
fn densities_match_closed_forms() {
    for x in [0.0, 1e-9, 0.01, 0.5, 0.9] {
        assert_close(beta_density(x, 1.0, 25.0) / (25.0 * (1.0 - x).powi(24)), 1.0, 1e-13);
        assert_close(chi_square_density(x, 4.0), 0.25 * x * (-0.5 * x).exp(), 1e-15);
        assert_close(f_density(x, 2.0, 2.0), (1.0 + x).powi(-2), 1e-14);
    }
    assert_close(beta_density(0.1, 0.5, 0.5), 1.0 / (0.3 * PI), 1e-14);
}

#[test]
fn tails_are_finite_and_fall_at_any_size() {
    let sizes = [0.0, 1e-300, 1e-20, 1.0, 1e20, 1e150, 1e300, f64::MAX];
    for df in [1.0, 2.5, 1e3, 1e9] {
        let tails: [&dyn Fn(f64) -> f64; 4] =
            [&normal::ln_two_sided, &|x| chi_square_ln_upper(x, df), &|x| f_ln_upper(x, 3.0, df), &|x| {
                t_ln_two_sided(x, df)
            }];
        for tail in tails {
            let ln_ps = sizes.map(tail);
            assert!(ln_ps[0] == 0.0 && ln_ps[7].is_finite() && ln_ps.is_sorted_by(|a, b| a >= b), "{df}: {ln_ps:?}");
        }
    }
}
