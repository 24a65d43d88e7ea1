//! Output of real programs, each with its right reading, as written and as people save it again.

use serde_json::{Value, json};
use sumstep::input::text::{TableOptions, TextKind, describe, read_matrix, read_table, read_vector};
use sumstep::model::Result;

pub fn samples() -> Vec<(Value, String)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("samples.json")).unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/readers");
    let text = |case: &Value| std::fs::read_to_string(format!("{folder}/{}", case["file"].as_str().unwrap())).unwrap();
    cases.into_iter().map(|case| (case.clone(), text(&case))).collect()
}

fn read(case: &Value, text: &str) -> Result<Value> {
    Ok(match case["call"].as_str().unwrap() {
        "readTable" => json!(read_table(text)?),
        "readVector" => json!(read_vector(text)?),
        _ => {
            let matrix = read_matrix(text)?;
            let rows: Vec<Vec<f64>> = matrix.values.row_iter().map(|row| row.iter().copied().collect()).collect();
            json!({ "values": rows, "labels": matrix.labels, "alleles": matrix.alleles, "notes": matrix.notes })
        }
    })
}

fn agrees(got: &Value, want: &Value) -> bool {
    match want {
        Value::Number(want) => got.as_f64().is_some_and(|got| (got - want.as_f64().unwrap()).abs() < 1e-7),
        Value::Array(want) => {
            got.as_array().is_some_and(|got| got.len() == want.len() && got.iter().zip(want).all(|(g, w)| agrees(g, w)))
        }
        Value::Object(want) => want.iter().all(|(key, want)| agrees(&got[key], want)),
        _ => got == want,
    }
}

fn check_all(resave: fn(&str) -> String) {
    let mut faults = Vec::new();
    for (case, text) in samples() {
        let outcome = read(&case, &resave(&text));
        let is_right = match (&outcome, case.get("refuse")) {
            (Ok(got), None) => {
                let is_noted = |code: &Value| got["notes"].as_array().unwrap().iter().any(|note| note["code"] == *code);
                agrees(got, &case["expect"]) && case["notes"].as_array().is_none_or(|codes| codes.iter().all(is_noted))
            }
            (Err(error), Some(refusal)) => {
                let mentions = refusal["mentions"].as_str().unwrap_or("cut short").to_lowercase();
                mentions.split('|').any(|word| error.message.to_lowercase().contains(word))
            }
            _ => false,
        };
        if !is_right {
            faults.push(format!("{}: {}", case["file"], outcome.map_or_else(|e| e.to_string(), |got| got.to_string())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn as_written() {
    check_all(str::to_owned);
}

#[test]
fn saved_on_windows() {
    check_all(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
}

#[test]
fn with_old_mac_line_ends() {
    check_all(|text| text.replace('\n', "\r"));
}

#[test]
fn with_empty_rows() {
    check_all(|text| format!("\n{}\n \n", text.replace('\n', "\n\n")));
}

#[test]
fn under_a_title() {
    check_all(|text| format!("Table 2. Results for the region, by variant\n\n{text}"));
}

#[test]
fn each_is_described_as_its_kind() {
    for (case, text) in samples().into_iter().filter(|(case, _)| case.get("refuse").is_none()) {
        let kind = match case["call"].as_str().unwrap() {
            "readTable" => TextKind::Table,
            "readVector" => TextKind::Vector,
            _ => TextKind::Matrix,
        };
        assert_eq!(describe(&text, &TableOptions::default()).kind, kind, "{}", case["file"]);
    }
}
