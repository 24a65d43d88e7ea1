//! Lists of numbers and of names, as arrays or as pasted text.

use super::attachments::{self, Attachment};
use super::text;
use crate::model::{Error, Note, Result, limits};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

/// A list of numbers.
///
/// ```
/// use sumstep::input::Numbers;
/// assert_eq!(Numbers::from("0.3, 0.1").read()?, Numbers::from([0.3, 0.1]).read()?);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "readonly (number | string)[] | Float64Array | string | number"))]
pub enum Numbers {
    /// The numbers themselves.
    Values(Vec<f64>),
    /// Pasted text.
    Text(String),
    /// One cell each, as typed.
    Cells(Vec<String>),
}

impl Numbers {
    /// The numbers, each finite. An error gives the place, and leaves the field to the caller.
    ///
    /// ```
    /// use sumstep::input::Numbers;
    /// assert_eq!(Numbers::from([1.0, f64::NAN]).read().unwrap_err().cell, Some([1, 0]));
    /// ```
    pub fn read(&self) -> Result<Vec<f64>> {
        self.read_noting(false, &mut Vec::new())
    }

    /// The same, with what was assumed of pasted text. In sample sizes and positions, commas group thousands.
    pub(crate) fn read_noting(&self, are_counts: bool, notes: &mut Vec<Note>) -> Result<Vec<f64>> {
        let one = if are_counts { text::read_count } else { text::read_number };
        let values = match self {
            Self::Values(values) => values.clone(),
            Self::Text(pasted) => {
                let list = if are_counts { text::read_counts(pasted) } else { text::read_vector(pasted) }?;
                notes.extend(list.notes);
                list.values
            }
            Self::Cells(cells) => {
                let read = |(j, cell): (usize, &String)| one(cell).map_err(|error| at_entry(j, &error.message));
                cells.iter().enumerate().map(read).collect::<Result<_>>()?
            }
        };
        match values.iter().position(|value| !value.is_finite() || value.abs() > limits::MAGNITUDE) {
            Some(j) if values[j].is_finite() => Err(at_entry(j, "the number is beyond 10³⁰. Use larger units.")),
            Some(j) => {
                Err(at_entry(j, &format!("{} is not a finite number. Give one, or leave the variant out.", values[j])))
            }
            None => Ok(values),
        }
    }

    pub(super) fn from_json(value: Value) -> std::result::Result<Self, &'static str> {
        Ok(match (attachments::take(&value), value) {
            (Some(Attachment::Numbers { values, columns: 0 | 1 }), _) => Self::Values(values),
            (Some(Attachment::Text(pasted)), _) | (_, Value::String(pasted)) => Self::Text(pasted),
            (_, Value::Number(number)) => Self::Values(number.as_f64().into_iter().collect()),
            (_, Value::Array(items)) => match items.iter().map(Value::as_f64).collect() {
                Some(values) => Self::Values(values),
                None => Self::Cells(items.into_iter().map(cell_text).collect()),
            },
            _ => return Err("expected a list of numbers, or pasted text"),
        })
    }
}

fn at_entry(j: usize, message: &str) -> Error {
    Error::new("", message).about(&format!("entry {}", j + 1)).at_cell(j, 0)
}

fn cell_text(value: Value) -> String {
    match value {
        Value::String(typed) => typed,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Values(Vec::new())
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(values: Vec<f64>) -> Self {
        Self::Values(values)
    }
}

impl<const N: usize> From<[f64; N]> for Numbers {
    fn from(values: [f64; N]) -> Self {
        Self::Values(values.into())
    }
}

impl From<f64> for Numbers {
    fn from(value: f64) -> Self {
        Self::Values(vec![value])
    }
}

impl From<&str> for Numbers {
    fn from(pasted: &str) -> Self {
        Self::Text(pasted.into())
    }
}

impl Serialize for Numbers {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Values(values) => values.serialize(serializer),
            Self::Text(pasted) => pasted.serialize(serializer),
            Self::Cells(cells) => cells.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_json(Value::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A list of names or alleles. Pasted text is split into words.
///
/// ```
/// use sumstep::input::Names;
/// assert_eq!(Names::from("rs1 rs2"), Names::from(["rs1", "rs2"]));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "readonly string[] | string"))]
pub struct Names(pub Vec<String>);

impl From<&str> for Names {
    fn from(pasted: &str) -> Self {
        Self(text::read_words(pasted))
    }
}

impl From<Vec<String>> for Names {
    fn from(names: Vec<String>) -> Self {
        Self(names)
    }
}

impl<const N: usize> From<[&str; N]> for Names {
    fn from(names: [&str; N]) -> Self {
        Self(names.map(String::from).into())
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match (attachments::take(&value), value) {
            (Some(Attachment::Text(pasted)), _) | (_, Value::String(pasted)) => Ok(pasted.as_str().into()),
            (Some(Attachment::Numbers { values, .. }), _) => Ok(Self(values.iter().map(f64::to_string).collect())),
            (_, Value::Array(items)) => Ok(Self(items.into_iter().map(|item| cell_text(item).trim().into()).collect())),
            _ => Err(de::Error::custom("expected a list of names, or pasted text")),
        }
    }
}

/// Text, which may have come as an attachment.
pub(crate) struct Pasted(pub String);

impl<'de> Deserialize<'de> for Pasted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match (attachments::take(&value), value) {
            (Some(Attachment::Text(pasted)), _) | (_, Value::String(pasted)) => Ok(Self(pasted)),
            _ => Err(de::Error::custom("expected pasted text, as a string")),
        }
    }
}
