//! A whole worksheet as Markdown, LaTeX or HTML.

use super::line_breaks::{Lines, PAGE_WIDTH};
use super::{Line, Math, Typeset, latex, mathml};
use serde::Deserialize;

/// A format for worked steps.
///
/// ```
/// use sumstep::{ExplainOptions, Format, Problem, explain};
/// let problem = Problem::from_json(r#"{ "version": 1, "analysis": "likelihood", "cohorts": [{ "z": 2 }] }"#)?;
/// let latex = explain(&problem, &ExplainOptions { format: Some(Format::Latex), ..Default::default() })?;
/// assert!(latex.contains(r"\documentclass"));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Markdown, with mathematics between `$$`.
    #[default]
    Markdown,
    /// LaTeX, which needs amsmath.
    Latex,
    /// HTML, with MathML.
    Html,
}

/// What is written: a title, paragraphs of plain text, and the steps.
pub(crate) struct Document<'a> {
    pub title: &'a str,
    pub paragraphs: Vec<&'a str>,
    pub typeset: Typeset<'a>,
}

const LATEX_START: &str = "\\documentclass[fleqn]{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{amsmath}\n\\\
                           usepackage[margin=2cm]{geometry}\n\\allowdisplaybreaks\n\\raggedright\n\\setlength{\\\
                           parskip}{0.5ex}\n\\setlength{\\mathindent}{1em}\n\\setlength{\\jot}{6pt}\n\\\
                           begin{document}\n\n";
const HTML_STYLE: &str = "<style>body{max-width:50em;margin:2em auto;padding:0 1em;font:1.05em/1.5 \
                          Georgia,serif}math{math-style:normal}mtd{text-align:right}</style>";

impl Format {
    fn escape(self, text: &str) -> String {
        let mark = |c: char| match c {
            '&' => "&amp;".into(),
            '<' => "&lt;".into(),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '#' | '|' | '$' | '~' | '!' | '{' | '}' | '@' => {
                format!("\\{c}")
            }
            _ if c.is_whitespace() => " ".into(),
            _ => c.to_string(),
        };
        match self {
            Self::Markdown => text.trim().chars().map(mark).collect(),
            Self::Latex => latex::escape(text),
            Self::Html => mathml::escape(text),
        }
    }

    fn heading(self, level: usize, text: &str) -> String {
        let text = self.escape(text);
        match self {
            Self::Markdown => format!("{} {text}\n\n", "#".repeat(level)),
            Self::Latex => format!("\\{}section*{{{text}}}\n\n", "sub".repeat(level - 1)),
            Self::Html => format!("<h{0}>{text}</h{0}>\n", level + 1),
        }
    }

    fn paragraph(self, text: &str) -> String {
        let text = self.escape(text);
        // A paragraph that opens like a list item or a rule would become one.
        let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let opens_list =
            if digits > 0 { text[digits..].starts_with(['.', ')']) } else { text.starts_with(['-', '+', '=']) };
        match self {
            Self::Html => format!("<p>{text}</p>\n"),
            Self::Markdown if opens_list => format!("{}\\{}\n\n", &text[..digits], &text[digits..]),
            _ => format!("{text}\n\n"),
        }
    }

    /// Chains of equal things, one chain to a line.
    fn equations(self, chains: &[Vec<Math>]) -> String {
        if self == Self::Html {
            let line = |chain: &Vec<Math>| Math::Row(vec![chain[0].clone(), equal_to(&chain[1..])]);
            return chains.iter().map(|chain| format!("<p>{}</p>\n", line(chain).to_mathml())).collect();
        }
        let left = chains.iter().filter(|chain| chain.len() > 1).fold(0, |widest, chain| widest.max(chain[0].width()));
        let line = |chain: &Vec<Math>| match &chain[..] {
            [formula] => format!("&{}", Lines::new(formula, PAGE_WIDTH).text),
            _ => format!(
                "{} &{}",
                chain[0].to_latex(),
                Lines::new(&equal_to(&chain[1..]), PAGE_WIDTH.saturating_sub(left)).text
            ),
        };
        let lines = chains.iter().map(line).collect::<Vec<_>>().join(" \\\\\n");
        match self {
            _ if chains.is_empty() => String::new(),
            Self::Latex => format!("\\begin{{align*}}\n{lines}\n\\end{{align*}}\n"),
            _ => format!("$$\n\\begin{{aligned}}\n{lines}\n\\end{{aligned}}\n$$\n\n"),
        }
    }
}

/// Each part after a sign of equality.
fn equal_to(parts: &[Math]) -> Math {
    Math::Row(parts.iter().flat_map(|part| [Math::Operator('='), part.clone()]).collect())
}

impl Document<'_> {
    /// With `is_standalone`, LaTeX and HTML are whole files.
    pub fn write(&self, format: Format, is_standalone: bool) -> String {
        let (typeset, mut out) = (self.typeset, format.heading(1, self.title));
        out.extend(self.paragraphs.iter().map(|text| format.paragraph(text)));
        for section in &typeset.sheet.sections {
            out += &format.heading(2, &section.title);
            for step in &section.steps {
                out += &(format.heading(3, step.title) + &format.paragraph(step.why));
                if !step.formula.is_empty() {
                    out += &format.equations(&[vec![Math::parse(step.formula)]]);
                }
                let (mut chains, mut too_large) = (Vec::new(), String::new());
                for line in &step.lines {
                    match line {
                        Line::Quantity(quantity) => {
                            let symbol = Math::parse(&typeset.sheet.quantities[quantity.0].symbol);
                            chains.push(
                                [Some(symbol), typeset.working(*quantity), Some(typeset.value(*quantity))]
                                    .into_iter()
                                    .flatten()
                                    .collect(),
                            );
                        }
                        Line::Written([_, symbol, _], cells) => {
                            chains.push(vec![Math::parse(symbol), typeset.cells(cells)])
                        }
                        Line::Large([.., name], matrix) => {
                            too_large += &format.paragraph(&format!(
                                "Too large to print: the {name}, {} by {}.",
                                matrix.nrows(),
                                matrix.ncols()
                            ));
                        }
                    }
                }
                out += &(format.equations(&chains) + &too_large);
            }
        }
        // After a blank line, TeX would leave an empty one above the formula.
        let out = out.replace("\n\n\\begin{align*}", "\n\\begin{align*}");
        match format {
            Format::Latex if is_standalone => format!("{LATEX_START}{out}\\end{{document}}\n"),
            Format::Html if is_standalone => {
                format!(
                    "<!doctype html>\n<html lang=\"en\">\n<meta \
                     charset=\"utf-8\">\n<title>{}</title>\n{HTML_STYLE}\n{out}</html>\n",
                    mathml::escape(self.title)
                )
            }
            _ => out,
        }
    }
}
