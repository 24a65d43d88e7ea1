//! What an analysis assumed, changed or left out.

use serde::Serialize;

/// One thing that was assumed, changed or left out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Note {
    /// A stable name, such as `reduced-rank`.
    pub code: &'static str,
    /// What happened, in a sentence or two.
    pub message: String,
    /// The index of the cohort that it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cohort: Option<usize>,
}

impl Note {
    #[inline(never)]
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), cohort: None }
    }
}

/// "a, b and c", cut short after a handful so that a message stays readable.
pub(crate) fn list_names<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 6;
    let shown: Vec<&str> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match shown.as_slice() {
        _ if names.len() > SHOWN => format!("{} and {} more", shown.join(", "), names.len() - SHOWN),
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => shown.concat(),
    }
}
