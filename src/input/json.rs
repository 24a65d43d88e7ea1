//! JSON to an input and from a result, with errors that name the field.

use crate::model::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn parse_json(text: &str) -> Result<Value> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        Error::new("", format!("The text is not JSON: {error}. Check its commas, quotes and brackets."))
            .at_text(error.line(), error.column())
    })
}

pub(crate) fn to_json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn from_json<T: DeserializeOwned>(value: Value) -> Result<T> {
    // Serde would read an array as the fields in order.
    if !value.is_object() {
        return Err(Error::new("", "The input must be one object of named fields, such as { cohorts: [...] }."));
    }
    serde_path_to_error::deserialize(value)
        .map_err(|error| refusal(&error.path().to_string(), &error.inner().to_string()))
}

#[inline(never)]
fn refusal(path: &str, cause: &str) -> Error {
    let path = if path == "." { "" } else { path };
    let cause = cause.replace('`', "\"").replace("f64", "a number").replace("usize", "a whole number");
    let cause = cause.replace("u64", "a whole number").replace("u32", "a whole number").replace("a sequence", "a list");
    if let Some(missing) = cause.strip_prefix("missing field \"") {
        let error = Error::new(missing.trim_end_matches('"'), "").within(path);
        return Error::new(&error.field, format!("\"{}\" is missing. Add it to the input.", error.field));
    }
    let cause = cause.replace("unknown variant", "unknown choice").replace("unknown field", "unknown key");
    Error::new(path, format!("In \"{path}\": {}.", cause.trim_end_matches('.')))
}
