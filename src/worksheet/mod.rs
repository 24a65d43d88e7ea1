//! Worked steps as data: their evaluator, and their rendering to MathML, LaTeX, Markdown and HTML.

mod document;
mod expr;
mod latex;
mod line_breaks;
mod math;
mod mathml;
mod numbers;
mod sheet;
mod typeset;

pub(crate) use document::Document;
pub use document::Format;
pub(crate) use expr::{Expr, Function, Reading, half, sum};
pub(crate) use math::Math;
pub(crate) use numbers::{Digits, MOST_DIGITS};
pub(crate) use sheet::{Cells, Kind, Label, Line, Ref, Sheet};
pub(crate) use typeset::Typeset;
