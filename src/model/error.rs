//! The one error type.

use serde::Serialize;
use std::fmt;

/// The outcome of anything that can refuse its input.
///
/// ```
/// use sumstep::read_vector;
/// let total = |text| -> sumstep::Result<f64> { Ok(read_vector(text)?.values.iter().sum()) };
/// assert!(total("1 2 3") == Ok(6.0) && total("1 NA 3").is_err());
/// ```
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with the input, and where.
///
/// ```
/// use sumstep::read_vector;
/// assert_eq!(read_vector("0.1\nNA\n0.3").unwrap_err().line, Some(2));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Fault {
    /// The path of the offending input, such as `cohorts[1].se`.
    pub field: String,
    /// The cause, the place and the remedy.
    pub message: String,
    /// The line in pasted text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The character in that line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The entry's row and column, from 0. A vector is one column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<[usize; 2]>,
}

/// A refusal of bad input. It dereferences to its [`Fault`].
///
/// ```
/// use sumstep::{CohortInput, FitInput, fit};
/// let error = fit(&FitInput { cohorts: vec![CohortInput::new(0.3, 0.0)], ..Default::default() }).unwrap_err();
/// assert!(error.field == "cohorts[0].se" && error.to_string().contains("must be positive"));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<Fault>);

impl Error {
    /// An error about `field`, which is empty where only the caller knows it.
    #[cold]
    #[inline(never)]
    pub(crate) fn new(field: &str, message: impl Into<String>) -> Self {
        Self(Box::new(Fault { field: field.into(), message: message.into(), ..Fault::default() }))
    }

    /// Points at a line and character of pasted text, both from 1.
    pub(crate) fn at_text(mut self, line: usize, column: usize) -> Self {
        (self.0.line, self.0.column) = (Some(line), Some(column));
        self
    }

    /// Points at an entry, counted from 0.
    pub(crate) fn at_cell(mut self, row: usize, column: usize) -> Self {
        self.0.cell = Some([row, column]);
        self
    }

    /// Puts `parent` in front of the field's path.
    #[inline(never)]
    pub(crate) fn within(mut self, parent: &str) -> Self {
        let dot = if self.field.is_empty() || parent.is_empty() { "" } else { "." };
        self.0.field = format!("{parent}{dot}{}", self.field);
        self
    }

    /// Puts the name of the place in front of the message.
    #[inline(never)]
    pub(crate) fn about(mut self, place: &str) -> Self {
        self.0.message = format!("{place}: {}", self.message);
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Fault;

    fn deref(&self) -> &Fault {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
