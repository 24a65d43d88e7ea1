use nalgebra::DVector;
use sumstep::numeric::{Cholesky, Matrix, Random, dense};

use crate::samples::{assert_close, assert_frequency, gaussian, ld, normals};

#[track_caller]
fn assert_same(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    actual.iter().zip(expected).for_each(|(a, b)| assert_close(*a, *b, tolerance));
}

#[test]
fn products_match_nalgebra() {
    let mut random = Random::new(1);
    let sizes = [0, 1, 2, 3, 4, 5, 9, 31, 129, 261];
    for _ in 0..150 {
        let [rows, depth, columns] = [(); 3].map(|()| sizes[random.below(sizes.len())]);
        let (a, b) = (gaussian(&mut random, rows, depth), gaussian(&mut random, depth, columns));
        let x = DVector::from_vec(normals(&mut random, depth));
        assert_same(dense::product(&a, &b).as_slice(), (&a * &b).as_slice(), 1e-12);
        assert_same(dense::transposed_product(&a.transpose(), &b).as_slice(), (&a * &b).as_slice(), 1e-12);
        assert_same(dense::outer_gram(&a).as_slice(), (&a * a.transpose()).as_slice(), 1e-11);
        assert_same(dense::gram(&a).as_slice(), (a.transpose() * &a).as_slice(), 1e-11);
        assert_same(&dense::apply(&a, x.as_slice()), (&a * &x).as_slice(), 1e-12);
        assert_same(&dense::apply_transposed(&b, x.as_slice()), (b.transpose() * &x).as_slice(), 1e-12);
    }
}

#[test]
fn cholesky_matches_nalgebra() {
    let mut random = Random::new(2);
    for size in (1..20).chain([63, 128, 129, 300]) {
        let matrix = ld(&mut random, size, 3 * size, 0.7);
        let (ours, theirs) = (Cholesky::new(matrix.clone()).unwrap(), matrix.clone().cholesky().unwrap());
        let (x, b) = (DVector::from_vec(normals(&mut random, size)), gaussian(&mut random, size, 131));
        assert_same(ours.lower().as_slice(), theirs.l().as_slice(), 1e-13);
        assert_close(ours.log_determinant(), theirs.ln_determinant(), 1e-10);
        assert_same(&ours.solve(x.as_slice()), theirs.solve(&x).as_slice(), 1e-10);
        assert_same((theirs.l() * ours.forward_matrix(b.clone())).as_slice(), b.as_slice(), 1e-12);
        assert_same(ours.inverse().as_slice(), theirs.inverse().as_slice(), 1e-10);
        assert_same(&ours.inverse_diagonal(), theirs.inverse().diagonal().as_slice(), 1e-10);
        let excess = ours.least_eigenvalue_estimate() / matrix.symmetric_eigenvalues().min();
        assert!((1.0 - 1e-9..100.0).contains(&excess), "{excess} at {size}");
    }
}

#[test]
fn one_entry_anywhere_breaks_symmetry_or_the_bound() {
    let mut random = Random::new(4);
    for size in [1, 2, 3, 16, 17, 35] {
        let matrix = Matrix::from_fn(size, size, |j, k| 1.0 / (2 + j + k) as f64);
        assert!(dense::is_symmetric_within(&matrix, 0.5));
        for (j, k) in (0..size * size).map(|i| (i % size, i / size)) {
            let mut changed = matrix.clone();
            changed[(j, k)] = [0.0, f64::NAN][random.below(2)];
            assert_eq!(dense::is_symmetric_within(&changed, 0.5), changed == changed.transpose());
            (changed[(j, k)], changed[(k, j)]) = (-0.6, -0.6);
            assert!(!dense::is_symmetric_within(&changed, 0.5));
        }
    }
}

#[test]
fn cholesky_refuses_what_is_not_positive_definite() {
    for r in [1.0, 1.5, f64::NAN] {
        assert!(Cholesky::new(Matrix::from_vec(2, 2, vec![1.0, r, r, 1.0])).is_none());
    }
    assert_eq!(Cholesky::new(Matrix::zeros(0, 0)).unwrap().inverse().len(), 0);
}

#[test]
fn order_is_stable_and_the_median_is_central() {
    assert_eq!(dense::ascending_order(&[0.0, -1.0, 2.0, -0.0, -3.0]), [4, 1, 0, 3, 2]);
    assert_eq!([dense::median(&[5.0, 1.0, 2.0]), dense::median(&[4.0, 1.0, 9.0, 2.0])], [2.0, 3.0]);
}

#[test]
fn random_numbers_have_their_distributions() {
    let (mut random, trials) = (Random::new(3), 200_000);
    assert_frequency((0..trials).filter(|_| random.normal() > 1.959_964).count(), trials, 0.025, 0.0);
    assert_frequency((0..trials).filter(|_| random.uniform() < 0.3).count(), trials, 0.3, 0.0);
    assert_frequency((0..trials).filter(|_| random.below(7) == 6).count(), trials, 1.0 / 7.0, 0.0);
}
