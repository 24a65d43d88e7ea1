use sumstep::numeric::approximations::{lee_skat_o_ln_p, liu_ln_upper, saddlepoint_ln_upper};
use sumstep::numeric::{Matrix, mixture, normal};

use crate::samples::{RHOS, assert_close};

#[test]
fn liu_matches_r() {
    // SKAT 2.2.5: Get_Liu_PVal(q, diag(2 * weights), NULL)
    for (q, p) in [(3.0, 0.500346638953f64), (12.0, 0.0706995810003), (90.0, 2.65349632557e-8)] {
        assert_close(liu_ln_upper(&[3.0, 1.0, 0.5, 0.1], q), p.ln(), 1e-10);
    }
}

#[test]
fn saddlepoint_of_equal_weights_matches_its_closed_form() {
    for df in [1.0f64, 6.0] {
        for ratio in [0.01f64, 0.7, 1.2, 40.0, 1e7] {
            let root = (df * (ratio - 1.0 - ratio.ln())).sqrt().copysign(ratio - 1.0);
            let ln_p = normal::ln_upper(root + ((ratio - 1.0) * (0.5 * df).sqrt() / root).ln() / root);
            assert_close(saddlepoint_ln_upper(&vec![3.0; df as usize], 3.0 * df * ratio), ln_p, 1e-8 - 1e-13 * ln_p);
        }
    }
}

#[test]
fn saddlepoint_is_near_the_exact_tail_everywhere() {
    let weights = [3.0, 1.0, 0.5, 0.0];
    for q in [0.0, 1e-30, 1.0, 4.499, 4.5, 4.501, 30.0, 1e4, 1e12] {
        assert_close(saddlepoint_ln_upper(&weights, q), mixture::ln_upper(&weights, q).unwrap(), 0.16);
    }
}

#[test]
fn lee_matches_r_to_the_accuracy_of_its_davies_calls() {
    // SKAT 2.2.5: SKAT_META_Optimal(scores, covariance, rhos, "optimal.adj", NULL)
    let covariance =
        Matrix::from_fn(6, 6, |i, j| 0.6f64.powi(i.abs_diff(j) as i32) * (((i + 1) * (j + 1)) as f64).sqrt());
    for (scores, p, tolerance) in [
        ([1.0, -1.0, 2.0, 0.0, 1.0, -2.0], 0.80272222f64, 1e-4),
        ([2.0, 3.0, 4.0, 3.0, 5.0, 4.0], 0.0064548209, 2e-3),
        ([3.0, -4.0, 5.0, -3.0, 6.0, -5.0], 0.0023582844, 2e-3),
        ([4.0, 5.0, 7.0, 8.0, 8.0, 9.0], 6.9729058e-8, 0.1),
        ([5.0, 7.0, 9.0, 10.0, 11.0, 12.0], 7.654539e-12, 1e-4),
    ] {
        assert_close(lee_skat_o_ln_p(&covariance, &scores, &RHOS).unwrap(), p.ln(), tolerance);
    }
    assert_close(lee_skat_o_ln_p(&Matrix::identity(1, 1), &[3.0], &RHOS).unwrap(), normal::ln_two_sided(3.0), 1e-9);
}
