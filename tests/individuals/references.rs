//! Answers from R, NumPy and SciPy. Each case names its source.

use crate::from;
use serde_json::{Value, json};
use sumstep::analysis::individuals::{regress, summarize};

fn check(got: &Value, want: &Value, path: &str) {
    match want {
        Value::Number(want) => {
            let (got, want) = (got.as_f64().unwrap_or(f64::NAN), want.as_f64().unwrap());
            assert!((got - want).abs() < 1e-6 * want.abs().max(1.0), "{path}: {got}, not {want}");
        }
        Value::Array(want) => {
            assert_eq!(got.as_array().map(Vec::len), Some(want.len()), "{path}");
            want.iter().enumerate().for_each(|(j, want)| check(&got[j], want, &format!("{path}[{j}]")));
        }
        Value::Object(want) => want.iter().for_each(|(key, want)| check(&got[key], want, &format!("{path}.{key}"))),
        _ => assert_eq!(got, want, "{path}"),
    }
}

pub fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("references.json")).unwrap()
}

#[test]
fn every_case_agrees() {
    for case in cases() {
        let got = match case["call"].as_str().unwrap() {
            "regress" => json!(regress(&from(case["input"].clone())).unwrap()),
            _ => json!(summarize(&from(case["input"].clone())).unwrap()),
        };
        check(&got, &case["expect"], case["name"].as_str().unwrap());
    }
}

#[test]
fn the_odds_ratio_that_r_prints_under_separation() {
    let case = cases().into_iter().find(|case| case["name"].as_str().unwrap().contains("A is separated")).unwrap();
    let fit = regress(&from(case["input"].clone())).unwrap();
    assert_eq!(fit.glm.unwrap().estimates[1].exp().round(), 71_662_028.0);
    assert_eq!(fit.notes[0].code, "separation");
}
