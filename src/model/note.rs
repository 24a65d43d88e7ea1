//! What an analysis assumed, changed or left out.

use serde::Serialize;

/// One thing that was assumed, changed or left out.
///
/// ```
/// use sumstep::read_table;
/// assert_eq!(read_table("SNP beta p\nrs1 0.1 0.03")?.notes[0].code, "se-derived");
/// # Ok::<(), sumstep::Error>(())
/// ```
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
    list_some(&names.iter().take(6).map(AsRef::as_ref).collect::<Vec<_>>(), names.len())
}

/// The same for as many variants as have their steps written.
pub(crate) fn list_all(names: &[String]) -> String {
    list_some(&names.iter().take(12).map(String::as_str).collect::<Vec<_>>(), names.len())
}

#[inline(never)]
fn list_some(shown: &[&str], all: usize) -> String {
    match shown {
        _ if all > shown.len() => format!("{} and {} more", shown.join(", "), all - shown.len()),
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => shown.concat(),
    }
}
