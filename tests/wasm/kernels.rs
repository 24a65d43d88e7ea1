use sumstep::numeric::{Cholesky, Matrix, Random, dense};
use wasm_bindgen_test::wasm_bindgen_test;

/// Sizes that leave every remainder after whole vectors, and some that span several blocks.
const SIZES: [usize; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 33, 70, 131];

#[wasm_bindgen_test]
fn a_product_equals_its_plain_sums() {
    let mut random = Random::new(1);
    for size in SIZES {
        let left = Matrix::from_fn(size, size + 1, |_, _| random.normal());
        let right = Matrix::from_fn(size + 1, size + 2, |_, _| random.normal());
        let sums = Matrix::from_fn(size, size + 2, |i, j| (0..=size).map(|k| left[(i, k)] * right[(k, j)]).sum());
        assert!((dense::product(&left, &right) - sums).amax() < 1e-12, "size {size}");
    }
}

/// With r_jk = ρ^|j − k|, |R| = (1 − ρ²)^(m − 1), and R⁻¹ takes R's first column to (1, 0, …).
#[wasm_bindgen_test]
fn cholesky_gives_the_closed_forms_of_decaying_ld() {
    let rho: f64 = 0.8;
    for size in SIZES {
        let ld = Matrix::from_fn(size, size, |j, k| rho.powi(j.abs_diff(k) as i32));
        let factor = Cholesky::new(ld.clone()).unwrap();
        let log_determinant = (size - 1) as f64 * (1.0 - rho * rho).ln();
        assert!((factor.log_determinant() - log_determinant).abs() < 1e-11, "size {size}");
        for (j, entry) in factor.solve(dense::column(&ld, 0)).into_iter().enumerate() {
            assert!((entry - f64::from(j == 0)).abs() < 1e-12, "size {size}, entry {j}");
        }
    }
}
