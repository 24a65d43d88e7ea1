//! The readers of pasted text.
#![cfg(not(target_arch = "wasm32"))]

mod samples;
