//! The numerical kernels against closed forms, mpmath, R, simulation and nalgebra.
#![cfg(not(target_arch = "wasm32"))]

mod eigen;
mod samples;
