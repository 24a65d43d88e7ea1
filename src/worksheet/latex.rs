//! Mathematics and text as LaTeX that pdfLaTeX compiles with amsmath alone.

use super::Math;

const SYMBOLS: &str = "α\\alpha β\\beta γ\\gamma δ\\delta ε\\varepsilon θ\\theta λ\\lambda μ\\mu ν\\nu π\\pi ρ\\rho \
                       σ\\sigma τ\\tau φ\\phi χ\\chi ω\\omega Δ\\Delta Λ\\Lambda Σ\\Sigma Φ\\Phi ℓ\\ell ∑\\sum \
                       ×\\times ·\\cdot ∘\\circ ≈\\approx ≤\\le ≥\\ge ≠\\ne ±\\pm ∼\\sim ⊤\\top ‖\\| √\\surd ∞\\infty \
                       …\\ldots →\\to −- ½\\frac12 ′{}^\\prime ᵀ{}^\\top";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉";
const NOT_IN_T1: &str = "ĦħĸĿŀŉŦŧ";

fn command(symbol: char) -> Option<&'static str> {
    SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(symbol))
}

/// Text that stays text. A character that pdfLaTeX has no glyph for is given by its code point.
pub(super) fn escape(text: &str) -> String {
    let place = |list: &str, c: char| list.chars().position(|listed| listed == c).map(|i| &"0123456789-"[i..=i]);
    let escape_one = |c: char| match (c, command(c), place(RAISED, c), place(LOWERED, c)) {
        ('\\', ..) => "\\textbackslash{}".into(),
        ('~', ..) => "\\textasciitilde{}".into(),
        ('^', ..) => "\\textasciicircum{}".into(),
        ('<' | '>' | '|', ..) => format!("${c}$"),
        ('#' | '$' | '%' | '&' | '_' | '{' | '}', ..) => format!("\\{c}"),
        ('[' | ']' | '-' | '`', ..) => format!("{{{c}}}"),
        (_, Some(command), ..) => format!("${command}$"),
        (_, _, Some(raised), _) => format!("${{}}^{{{raised}}}$"),
        (.., Some(lowered)) => format!("${{}}_{{{lowered}}}$"),
        _ if c.is_whitespace() => " ".into(),
        (' '..='}' | '¡'..='ž' | '‘' | '’' | '“' | '”' | '–' | '—', ..) if !NOT_IN_T1.contains(c) => {
            c.to_string()
        }
        _ => format!("{{[}}U+{:04X}{{]}}\\allowbreak{{}}", c as u32),
    };
    text.chars().map(escape_one).collect::<String>().replace("$$", "")
}

/// What follows the base of [`Math::Scripts`].
pub(super) fn scripts(parts: &[Math; 3]) -> String {
    let script =
        |mark, part: &Math| if part.is_empty() { String::new() } else { format!("{mark}{{{}}}", part.to_latex()) };
    script('_', &parts[1]) + &script('^', &parts[2])
}

impl Math {
    pub fn to_latex(&self) -> String {
        let symbol = |c: char| command(c).map_or_else(|| c.to_string(), |command| format!("{command} "));
        match self {
            Self::Variable(c) | Self::Operator(c) => symbol(*c),
            Self::Bold(letter) => format!("\\boldsymbol{{{}}}", symbol(*letter)),
            Self::Number(digits) => digits.replace('−', "-"),
            Self::Word(word) => format!("\\operatorname{{{}}}", word.replace(' ', "\\ ")),
            Self::Space => "\\qquad ".into(),
            Self::Row(items) => items.iter().map(Self::to_latex).collect(),
            Self::Fenced(open, body, close) if body.is_tall() => {
                format!("\\left{open}{}\\right{close}", body.to_latex())
            }
            Self::Fenced(open, body, close) => format!("{open}{}{close}", body.to_latex()),
            Self::Scripts(parts) => format!("{{{}}}{}", parts[0].to_latex(), scripts(parts)),
            Self::Fraction(parts) => format!("\\frac{{{}}}{{{}}}", parts[0].to_latex(), parts[1].to_latex()),
            Self::Root(body) => format!("\\sqrt{{{}}}", body.to_latex()),
            Self::Accent(body, mark) => {
                format!("\\{}{{{}}}", if *mark == '~' { "tilde" } else { "hat" }, body.to_latex())
            }
            Self::Table(rows) => {
                let lines: Vec<String> =
                    rows.iter().map(|row| row.iter().map(Self::to_latex).collect::<Vec<_>>().join(" & ")).collect();
                format!(
                    "\\begin{{array}}{{{}}}{}\\end{{array}}",
                    "r".repeat(rows.first().map_or(1, Vec::len)),
                    lines.join(" \\\\ ")
                )
            }
            Self::Tagged { body, .. } => body.to_latex(),
        }
    }
}
