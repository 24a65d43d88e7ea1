//! Individual-level data, against R and against the formulas for summaries.
#![cfg(not(target_arch = "wasm32"))]

mod agreement;
mod references;
mod refusals;
mod simulation;
mod stories;

use serde_json::{Value, json};
use sumstep::analysis::individuals::{Regression, Simulation, regress, simulate};

fn from<T: serde::de::DeserializeOwned>(input: Value) -> T {
    serde_json::from_value(input).unwrap()
}

fn people(input: Value) -> Simulation {
    simulate(&from(input)).unwrap()
}

fn fit(predictors: &[Vec<f64>], outcome: &[f64], family: &str) -> sumstep::Result<Regression> {
    regress(&from(json!({ "predictors": predictors, "outcome": outcome, "family": family })))
}
