//! Properties of the analyses of summary statistics, on seeded random problems.
#![cfg(not(target_arch = "wasm32"))]

mod alignment;
mod calibration;
mod damage;
mod invariance;
mod marking;
mod problems;
mod refusals;

use serde_json::Value;
use sumstep::numeric::Random;

/// Calls a function as JavaScript does.
fn call(name: &str, input: Value) -> sumstep::Result<Value> {
    sumstep::calls::call(name, &input.to_string()).map(|result| serde_json::from_str(&result).unwrap())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(number).collect()
}

fn codes(result: &Value) -> Vec<&str> {
    result["notes"].as_array().unwrap().iter().map(|note| note["code"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_close(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance * want.abs().max(1.0), "{got}, not {want}");
}
