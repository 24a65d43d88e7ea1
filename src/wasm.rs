//! Stand-in.
use wasm_bindgen::prelude::*;
/// Doc.
#[wasm_bindgen]
pub fn sum(x: &[f64]) -> Result<f64, JsValue> {
    if x.is_empty() {
        return Err(r#"{"field":"x","message":"empty"}"#.into());
    }
    Ok(nalgebra::DVector::from_column_slice(x).sum())
}
/// Doc.
#[wasm_bindgen]
pub fn boom(i: usize) -> f64 {
    vec![1.0][i]
}
