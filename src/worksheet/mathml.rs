//! Mathematics as MathML Core.

use super::Math;

/// Text that stays text in HTML, in an element or an attribute.
#[inline(never)]
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Math {
    /// A whole `<math>` element, with a row's items directly inside it so that a page can wrap them.
    #[inline(never)]
    pub fn to_mathml(&self) -> String {
        let mut out = String::new();
        element(&mut out, "math", if let Self::Row(items) = self { items } else { std::slice::from_ref(self) });
        out
    }
}

#[inline(never)]
fn push(out: &mut String, parts: &[&str]) {
    parts.iter().for_each(|part| out.push_str(part));
}

fn element(out: &mut String, tag: &str, children: &[Math]) {
    push(out, &["<", tag, ">"]);
    for (i, child) in children.iter().enumerate() {
        let is_row = matches!(tag, "math" | "mrow");
        match (child, i.checked_sub(1).map(|before| &children[before])) {
            // A browser takes a sign for a prefix only at the start of a row.
            (Math::Operator('−'), Some(Math::Operator('=' | ',' | '>') | Math::Space)) if is_row => {
                out.push_str("<mo form=\"prefix\">−</mo>")
            }
            (Math::Word(word), before) if is_row => {
                let gap = |item: Option<&Math>| {
                    if matches!(item, None | Some(Math::Operator(_) | Math::Fenced(..) | Math::Space)) {
                        "0"
                    } else {
                        "0.17em"
                    }
                };
                push(
                    out,
                    &[
                        "<mo lspace=\"",
                        gap(before),
                        "\" rspace=\"",
                        gap(children.get(i + 1)),
                        "\" movablelimits=\"false\">",
                        &escape(word),
                        "</mo>",
                    ],
                );
            }
            _ => write(out, child),
        }
    }
    push(out, &["</", tag, ">"]);
}

fn write(out: &mut String, math: &Math) {
    match math {
        Math::Variable(letter @ 'Α'..='Ω') => {
            push(out, &["<mi mathvariant=\"normal\">", &letter.to_string(), "</mi>"])
        }
        Math::Variable(letter) => push(out, &["<mi>", &letter.to_string(), "</mi>"]),
        Math::Bold(letter) => push(out, &["<mi>", &bold(*letter).to_string(), "</mi>"]),
        Math::Number(digits) => push(out, &["<mn>", digits, "</mn>"]),
        Math::Operator('⊤') => out.push_str("<mi mathvariant=\"normal\">T</mi>"),
        Math::Operator(sign @ ('|' | '‖' | '/')) => {
            push(out, &["<mo stretchy=\"false\" lspace=\"0.05em\" rspace=\"0.05em\">", &sign.to_string(), "</mo>"])
        }
        Math::Operator(sign) => push(out, &["<mo>", &escape(&sign.to_string()), "</mo>"]),
        Math::Word(word) => push(out, &["<mtext>", &escape(word), "</mtext>"]),
        Math::Space => out.push_str("<mspace width=\"1.2em\"></mspace>"),
        Math::Row(items) => element(out, "mrow", items),
        Math::Fenced(open, body, close) => {
            let start = if body.is_tall() { "<mo>" } else { "<mo stretchy=\"false\">" };
            push(out, &["<mrow>", start, &open.to_string(), "</mo>"]);
            write(out, body);
            push(out, &[start, &close.to_string(), "</mo></mrow>"]);
        }
        Math::Scripts(parts) => match &**parts {
            [base, below, above] if below.is_empty() => element(out, "msup", &[base.clone(), above.clone()]),
            [.., above] if above.is_empty() => element(out, "msub", &parts[..2]),
            all => element(out, "msubsup", all),
        },
        Math::Fraction(parts) => element(out, "mfrac", &parts[..]),
        Math::Root(body) => element(out, "msqrt", std::slice::from_ref(body)),
        Math::Accent(body, mark) => {
            out.push_str("<mover accent=\"true\">");
            write(out, body);
            push(out, &["<mo stretchy=\"false\">", if *mark == '~' { "˜" } else { "ˆ" }, "</mo></mover>"]);
        }
        Math::Table(rows) => {
            out.push_str("<mtable>");
            for row in rows {
                out.push_str("<mtr>");
                row.iter().for_each(|cell| element(out, "mtd", std::slice::from_ref(cell)));
                out.push_str("</mtr>");
            }
            out.push_str("</mtable>");
        }
        Math::Tagged { id, is_own, body } => {
            push(out, &["<mrow data-", if *is_own { "id" } else { "ref" }, "=\"", &escape(id), "\">"]);
            write(out, body);
            out.push_str("</mrow>");
        }
    }
}

/// MathML Core has no bold variant, so the letter itself is Unicode's bold italic one.
fn bold(letter: char) -> char {
    let shifted = |first: char, start: u32| char::from_u32(start + letter as u32 - first as u32).unwrap_or(letter);
    match letter {
        'a'..='z' => shifted('a', 0x1D482),
        'α'..='ω' => shifted('α', 0x1D736),
        '0'..='9' => shifted('0', 0x1D7CE),
        other => other,
    }
}
