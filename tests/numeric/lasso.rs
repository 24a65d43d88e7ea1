use sumstep::numeric::{Matrix, Random, dense, lasso};

use crate::samples::{assert_close, ld_factor, normals};

/// The problem is convex, so the Karush-Kuhn-Tucker conditions prove a minimum.
#[track_caller]
fn assert_optimal(gram: &Matrix, target: &[f64], lambda: f64, beta: &[f64]) {
    let tolerance = 1e-13 * (1.0 + beta.iter().map(|b| b.abs()).sum::<f64>());
    for ((fitted, target), &b) in dense::apply(gram, beta).iter().zip(target).zip(beta) {
        let (centre, slack) = if b == 0.0 { (0.0, lambda) } else { (lambda * b.signum(), 0.0) };
        assert_close(target - fitted, centre, slack + tolerance);
    }
}

#[test]
fn solutions_are_optimal_on_singular_and_ill_conditioned_ld() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let (size, people) = (1 + random.below(40), 1 + random.below(60));
        let persistence = [0.0, 0.9, 0.9999, 1.0 - 1e-9][random.below(4)];
        let distinct = ld_factor(&mut random, size, people, persistence);
        let copies = 1 + random.below(2);
        let factor =
            Matrix::from_fn(size, people, |i, j| distinct[(i / copies, j)] * if i % 5 == 0 { 0.3 } else { 1.0 });
        let (gram, target) = (dense::outer_gram(&factor), dense::apply(&factor, &normals(&mut random, people)));
        let lambdas = [1.0, 0.5, 0.1, 1e-3, 1e-6, 0.0].map(|share| share * dense::largest_magnitude(&target));
        for (beta, lambda) in lasso::path(&gram, &target, &lambdas).iter().zip(lambdas) {
            assert_optimal(&gram, &target, lambda, beta);
            assert_optimal(&gram, &target, lambda, &lasso::solve(&gram, &target, lambda, &normals(&mut random, size)));
        }
    }
}

#[test]
fn two_variants_match_the_closed_form() {
    let gram = Matrix::from_vec(2, 2, vec![1.0, 0.5, 0.5, 1.0]);
    let path = lasso::path(&gram, &[0.6, 0.0], &[0.7, 0.3, 0.1]);
    for (beta, expected) in path.iter().flatten().zip([0.0, 0.0, 0.3, 0.0, 0.6, -0.2]) {
        assert_close(*beta, expected, 1e-14);
    }
    assert_eq!(lasso::solve(&Matrix::zeros(2, 2), &[0.0; 2], 0.1, &[0.0; 2]), [0.0; 2]);
}
