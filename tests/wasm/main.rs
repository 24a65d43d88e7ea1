//! Tests that run as WebAssembly, where the kernels use SIMD instructions that native tests never reach.
#![cfg(target_arch = "wasm32")]

mod kernels;
