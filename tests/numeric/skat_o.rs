use serde::Deserialize;
use sumstep::numeric::skat_o::exact;
use sumstep::numeric::{Matrix, Random, Reduction, dense, mixture, normal};

use crate::samples::{RHOS, assert_close, assert_frequency, ld_factor, normals, references};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    covariance: Vec<f64>,
    scores: Vec<f64>,
    rhos: Vec<f64>,
    ln_p: f64,
}

fn weighted_factor(random: &mut Random, size: usize, people: usize, persistence: f64) -> Matrix {
    let mut factor = ld_factor(random, size, people, persistence);
    factor.row_iter_mut().for_each(|mut row| row *= random.normal().exp());
    factor
}

#[test]
fn two_variants_match_an_integral_over_the_plane() {
    for case in references::<Case>("skatO") {
        let reduction = Reduction::new(Matrix::from_vec(2, 2, case.covariance));
        assert_close(exact(&reduction, &case.scores, &case.rhos).unwrap().ln_p, case.ln_p, 1e-9);
    }
}

#[test]
fn each_rho_matches_its_own_eigenvalues() {
    let mut random = Random::new(1);
    for (size, people) in [(2, 5), (5, 3), (12, 30), (40, 25)] {
        let factor = weighted_factor(&mut random, size, people, 0.6);
        let scores = dense::apply(&(&factor * 3.0), &normals(&mut random, people));
        let test = exact(&Reduction::new(dense::outer_gram(&factor)), &scores, &RHOS).unwrap();
        for (k, rho) in RHOS.into_iter().enumerate() {
            let kernel = Matrix::from_fn(size, size, |i, j| if i == j { 1.0 } else { rho });
            let weights = (factor.transpose() * kernel * &factor).symmetric_eigenvalues();
            assert_close(test.ln_p_each[k], mixture::ln_upper(weights.as_slice(), test.statistics[k]).unwrap(), 1e-9);
        }
    }
}

#[test]
fn p_is_uniform_under_the_null() {
    let (mut random, trials) = (Random::new(2), 4000);
    let factor = weighted_factor(&mut random, 8, 12, 0.2);
    let reduction = Reduction::new(dense::outer_gram(&factor));
    let mut draw = || exact(&reduction, &dense::apply(&factor, &normals(&mut random, 12)), &RHOS).unwrap().ln_p.exp();
    let ps: Vec<f64> = (0..trials).map(|_| draw()).collect();
    for level in [0.02, 0.1, 0.3, 0.6, 0.9] {
        assert_frequency(ps.iter().filter(|&&p| p < level).count(), trials, level, 0.0);
    }
}

#[test]
fn p_ignores_units_and_order_however_singular_or_deep() {
    let mut random = Random::new(3);
    for _ in 0..400 {
        let (size, people) = (1 + random.below(12), 1 + random.below(12));
        let persistence = [0.0, 0.9, 0.9999][random.below(3)];
        let factor = weighted_factor(&mut random, size, people, persistence);
        let strength = 10f64.powf(5.0 * random.uniform() - 2.0);
        let scores = dense::apply(&(&factor * strength), &normals(&mut random, people));
        let test = exact(&Reduction::new(dense::outer_gram(&factor)), &scores, &RHOS).unwrap();
        let reversed = Matrix::from_fn(size, people, |i, j| 1e-60 * factor[(size - 1 - i, j)]);
        let scores: Vec<f64> = scores.iter().rev().map(|score| 1e-60 * score).collect();
        let other = exact(&Reduction::new(dense::outer_gram(&reversed)), &scores, &RHOS).unwrap();
        assert_close(other.ln_p, test.ln_p, 1e-6 * (1.0 - test.ln_p));
    }
}

#[test]
fn rank_one_is_a_single_normal_test() {
    for direction in [vec![2.0], vec![1.0, 3.0, -0.5], vec![1.0, -1.0]] {
        let factor = Matrix::from_vec(direction.len(), 1, direction);
        let test = exact(&Reduction::new(dense::outer_gram(&factor)), (&factor * 4.0).as_slice(), &RHOS).unwrap();
        assert_close(test.ln_p, normal::ln_two_sided(4.0), 1e-9);
        assert_eq!(test.best, 0);
    }
}

#[test]
fn nothing_to_test_and_nothing_to_see_are_told_apart() {
    let identity = Reduction::new(Matrix::identity(3, 3));
    assert_eq!(exact(&identity, &[0.0; 3], &RHOS).unwrap().ln_p, 0.0);
    assert!(exact(&identity, &[1e9; 3], &RHOS).is_none() && exact(&identity, &[1.0; 3], &[]).is_none());
    assert!(exact(&Reduction::new(Matrix::zeros(2, 2)), &[0.0; 2], &RHOS).is_none());
}
