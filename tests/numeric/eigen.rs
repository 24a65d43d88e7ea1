use std::f64::consts::PI;

use nalgebra::DVector;
use sumstep::numeric::{Matrix, Random, Reduction, Spectrum, eigenvalues};

use crate::samples::{assert_close, gaussian, ld, normals};

/// Ordinary matrices, and those with the clusters, zeros and grading that trouble eigensolvers.
fn families(random: &mut Random, size: usize) -> Vec<Matrix> {
    let square = gaussian(random, size, size);
    let full = ld(random, size, 2 * size, 0.9);
    let singular = ld(random, size, size.div_ceil(3), 0.99);
    let of = |entry: &dyn Fn(usize, usize) -> f64| Matrix::from_fn(size, size, entry);
    let band = |i: usize, j: usize| f64::from(i.abs_diff(j) == 1);
    vec![
        &square + square.transpose(),
        singular.map(|r| (r * 100.0).round() / 100.0),
        of(&|i, j| full[(i, j)] * 0.5f64.powi((i + j) as i32)),
        of(&|i, j| full[(i, j)] * 0.1f64.powi((2 * size - i - j - 2) as i32)),
        of(&|i, j| full[(i / 2, j / 2)]),
        of(&|_, _| 0.0),
        of(&|_, _| 1.0),
        of(&|i, j| f64::from(i == j)),
        of(&|i, j| if i == j { 1.0 } else { 0.3 }),
        of(&|i, j| f64::from(i == j) + 1e-14 * full[(i, j)]),
        of(&|i, j| f64::from(i / 7 == j / 7)),
        of(&|i, j| 1.0 / (i + j + 1) as f64),
        of(&band),
        // Wilkinson's matrices, glued weakly.
        of(&|i, j| {
            if i == j { (i % 21).abs_diff(10) as f64 } else { band(i, j) * if i.max(j) % 21 == 0 { 1e-9 } else { 1.0 } }
        }),
        full,
        singular,
    ]
}

#[test]
fn spectrum_is_orthonormal_and_rebuilds_the_matrix() {
    let mut random = Random::new(1);
    for size in [1, 2, 3, 4, 7, 24, 25, 26, 49, 50, 101, 150, 270] {
        for (family, matrix) in families(&mut random, size).into_iter().enumerate() {
            let Spectrum { values, vectors } = Spectrum::new(matrix.clone());
            let norm = values[0].abs().max(values[size - 1].abs());
            assert!(values.is_sorted_by(|a, b| a >= b));
            let skew = (vectors.transpose() * &vectors - Matrix::identity(size, size)).norm();
            assert!(skew < 2e-15 * size as f64, "family {family} at {size}: {skew:e}");
            let rebuilt = &vectors * Matrix::from_diagonal(&DVector::from_vec(values.clone())) * vectors.transpose();
            let error = (rebuilt - &matrix).amax();
            assert!(error <= 2e-14 * norm, "family {family} at {size}: {:e}", error / norm);
            for other in [eigenvalues(matrix.clone()), Reduction::new(matrix).eigenvalues()] {
                other.iter().zip(&values).for_each(|(a, b)| assert_close(*a, *b, 3e-14 * norm));
            }
        }
    }
}

#[test]
fn eigenvalues_match_nalgebra() {
    let mut random = Random::new(2);
    for size in 1..70 {
        let people = 1 + random.below(2 * size);
        let matrix = ld(&mut random, size, people, 0.8);
        let mut expected: Vec<f64> = matrix.symmetric_eigenvalues().iter().copied().collect();
        expected.sort_by(|a, b| b.total_cmp(a));
        eigenvalues(matrix).iter().zip(&expected).for_each(|(a, b)| assert_close(*a, *b, 1e-13 * expected[0]));
    }
}

#[test]
fn second_differences_have_their_closed_form_at_any_scale() {
    let size = 40;
    for unit in [1e-310, 1e-200, 1.0, 1e200, 4e307] {
        let matrix = Matrix::from_fn(size, size, |i, j| unit * [2.0, -1.0, 0.0][i.abs_diff(j).min(2)]);
        for values in [Spectrum::new(matrix.clone()).values, Reduction::new(matrix).eigenvalues()] {
            for (k, value) in values.iter().enumerate() {
                assert_close(value / unit, 2.0 + 2.0 * (PI * (k + 1) as f64 / (size + 1) as f64).cos(), 1e-13);
            }
        }
    }
}

#[test]
fn projection_gives_the_quadratic_forms_of_the_matrix() {
    let mut random = Random::new(3);
    for size in [1, 2, 5, 30, 61] {
        for matrix in families(&mut random, size) {
            let x = DVector::from_vec(normals(&mut random, size));
            let (values, coordinates) = Reduction::new(matrix.clone()).project(x.as_slice());
            let mut image = x.clone();
            for power in 0..4 {
                let form = values.iter().zip(&coordinates).map(|(value, c)| value.powi(power) * c * c).sum();
                assert_close(form, x.dot(&image), 1e-13 * x.norm_squared() * matrix.norm().powi(power));
                image = &matrix * image;
            }
        }
    }
}

#[test]
fn an_empty_matrix_has_no_eigenvalues() {
    assert!(Spectrum::new(Matrix::zeros(0, 0)).values.is_empty());
    assert!(Reduction::new(Matrix::zeros(0, 0)).project(&[]).1.is_empty());
}

#[test]
fn a_matrix_too_large_for_the_cache_has_its_closed_form() {
    // The covariance of a random walk, whose first eigenvector is a quarter of a sine wave.
    let size = 1810;
    let angle = PI / (2 * size + 1) as f64;
    let wave: Vec<f64> = (1..=size).map(|i| (i as f64 * angle).sin()).collect();
    let (values, coordinates) =
        Reduction::new(Matrix::from_fn(size, size, |i, j| (i.min(j) + 1) as f64)).project(&wave);
    for (k, value) in values.iter().enumerate() {
        assert_close(*value, 0.25 / ((k as f64 + 0.5) * angle).sin().powi(2), 1e-13 * values[0]);
    }
    assert_close(coordinates[0].powi(2), 0.25 * PI / angle, 1e-10);
}
