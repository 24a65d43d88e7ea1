//! Every function by its JavaScript name, from JSON to JSON.

use crate::analysis::individuals::simulate;
use crate::input::text::{self, TableOptions};
use crate::input::{Pasted, Rectangle, from_json, parse_json, to_json};
use crate::model::{Error, Note, Result, ld};
use crate::numeric::Matrix;
use crate::problem::{Analysis, Problem, explain, solve};
use crate::teach::{check_working, exercise};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Text {
    text: Pasted,
    options: Option<TableOptions>,
}

#[derive(Serialize)]
struct GridRows {
    values: Rectangle,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<String>>,
    notes: Vec<Note>,
}

/// Calls the function that JavaScript knows as `name`. A reader's input is `{ text, options }`.
pub fn call(name: &str, input: &str) -> Result<String> {
    let mut input = parse_json(input)?;
    if let "readTable" | "readVector" | "readNumber" | "readGrid" | "describe" = name {
        let Text { text: Pasted(text), options } = from_json(input)?;
        return read(name, &text, &options.unwrap_or_default());
    }
    let mut take_problem = || {
        let problem = input.as_object_mut().and_then(|fields| fields.remove("problem"));
        Problem::from_value(
            problem
                .ok_or_else(|| Error::new("problem", format!("{name} needs a problem. Give {{ problem, ... }}.")))?,
        )
    };
    Ok(match name {
        "solve" => to_json(&solve(&Problem::from_value(input)?)?),
        "explain" if cfg!(feature = "exports") => to_json(&explain(&take_problem()?, &from_json(input)?)?),
        "aligned" if cfg!(feature = "exports") => to_json(&take_problem()?.analysis.aligned()?),
        "checkWorking" => check(&take_problem()?, input)?,
        "exercise" => to_json(&exercise(&from_json(input)?)?),
        "simulate" => to_json(&simulate(&from_json(input)?)?),
        _ => to_json(&solve(&Analysis::from_json(name, input)?.into())?),
    })
}

fn read(name: &str, pasted: &str, options: &TableOptions) -> Result<String> {
    Ok(match name {
        "readTable" => to_json(&text::read_table_with(pasted, options)?),
        "readVector" => to_json(&text::read_vector(pasted)?),
        "readNumber" => to_json(&text::read_number(pasted)?),
        "describe" => to_json(&text::describe(pasted, options)),
        _ => {
            let text::Grid { values, columns, notes } = text::read_grid(pasted)?;
            to_json(&GridRows { values: values.into(), columns, notes })
        }
    })
}

fn check(problem: &Problem, input: Value) -> Result<String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Claims {
        claims: Value,
    }
    let Claims { claims: Value::Object(claims) } = from_json(input)? else {
        return Err(Error::new(
            "claims",
            "claims maps paths to numbers as written, such as { \"logLikelihood\": \"1.162\" }.",
        ));
    };
    let written: Vec<String> =
        claims.values().map(|claim| claim.as_str().map_or_else(|| to_json(claim), String::from)).collect();
    let claims: Vec<(&str, &str)> =
        claims.keys().zip(&written).map(|(path, written)| (path.as_str(), written.as_str())).collect();
    Ok(to_json(&check_working(problem, &claims)?))
}

/// What stands around a matrix in pasted text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub(crate) struct MatrixLabels {
    /// The variants' names, where the text gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<Vec<String>>,
    /// The allele that each variant's signs count, where the text says.
    #[serde(skip_serializing_if = "Option::is_none")]
    alleles: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_alleles: Option<Vec<String>>,
    notes: Vec<Note>,
}

/// A pasted symmetric matrix, apart from the JSON of its labels, since it can be very large.
pub fn read_matrix(input: &str) -> Result<(Matrix, String)> {
    let Text { text: Pasted(pasted), .. } = from_json(parse_json(input)?)?;
    let text::LabelledMatrix { values, labels, alleles, other_alleles, notes } = text::read_matrix(&pasted)?;
    ld::check_symmetry(&values, &|j| ld::row_name(labels.as_deref(), j))?;
    Ok((values, to_json(&MatrixLabels { labels, alleles, other_alleles, notes })))
}
