//! The numerical kernels against closed forms, mpmath, R, simulation and nalgebra.
#![cfg(not(target_arch = "wasm32"))]

mod approximations;
mod cauchy;
mod dense;
mod distributions;
mod eigen;
mod extremes;
mod lasso;
mod mixture;
mod samples;
mod skat_o;
