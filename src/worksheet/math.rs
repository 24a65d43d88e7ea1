//! Mathematics as it is set on the page, and the short markup in which formulas are written.
//!
//! In the markup a letter is a variable, `"log"` is upright, `_` and `^` take one item or a `{group}`, `÷{a}{b}` is a
//! fraction, `√{a}` a root, `~s` has a tilde, `'β` a hat, `*b` is bold, and `;` is a wide space.

use std::iter::Peekable;
use std::str::Chars;

#[derive(Clone)]
pub(crate) enum Math {
    Variable(char),
    Bold(char),
    Number(String),
    Operator(char),
    Word(String),
    Space,
    Row(Vec<Math>),
    Fenced(char, Box<Math>, char),
    /// The base, the subscript and the superscript; those that are absent are empty rows.
    Scripts(Box<[Math; 3]>),
    Fraction(Box<[Math; 2]>),
    Root(Box<Math>),
    Accent(Box<Math>, char),
    Table(Vec<Vec<Math>>),
    /// A number that is a step's own value (`is_own`), or that step's value put into another.
    Tagged {
        id: String,
        is_own: bool,
        body: Box<Math>,
    },
}

const NOTHING: Math = Math::Row(Vec::new());

impl Math {
    #[inline(never)]
    pub fn parse(markup: &str) -> Self {
        Self::Row(parse_row(&mut markup.chars().peekable()))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Row(items) if items.is_empty())
    }

    pub fn in_parentheses(self) -> Self {
        Self::Fenced('(', Box::new(self), ')')
    }

    /// Adds a subscript (`place` 1) or a superscript (2), beside the other if that is there already.
    pub fn with_script(self, place: usize, script: Self) -> Self {
        let mut parts = match self {
            Self::Scripts(parts) if parts[place].is_empty() => parts,
            base => Box::new([base, NOTHING, NOTHING]),
        };
        parts[place] = script;
        Self::Scripts(parts)
    }

    /// Whether it is higher than a line, so that brackets around it must stretch.
    pub fn is_tall(&self) -> bool {
        match self {
            Self::Fraction(_) | Self::Table(_) | Self::Operator('∑') => true,
            Self::Row(items) => items.iter().any(Self::is_tall),
            Self::Fenced(_, body, _) | Self::Root(body) => body.is_tall(),
            Self::Scripts(parts) => parts[0].is_tall(),
            _ => false,
        }
    }
}

/// Reads up to a closing bracket, which it takes.
fn parse_row(markup: &mut Peekable<Chars>) -> Vec<Math> {
    let mut items = Vec::new();
    loop {
        match markup.next_if(|c| " _^)]}".contains(*c)) {
            Some(' ') => (),
            Some(mark @ ('_' | '^')) => {
                let base = items.pop().unwrap_or(NOTHING);
                items.push(base.with_script(if mark == '_' { 1 } else { 2 }, parse_item(markup)));
            }
            None if markup.peek().is_some() => items.push(parse_item(markup)),
            _ => return items,
        }
    }
}

/// As in TeX, a bare digit is a whole numerator or denominator, so that `÷12` is a half.
fn parse_part(markup: &mut Peekable<Chars>) -> Math {
    markup.next_if(char::is_ascii_digit).map_or_else(|| parse_item(markup), |digit| Math::Number(digit.into()))
}

fn parse_item(markup: &mut Peekable<Chars>) -> Math {
    match markup.next().unwrap_or(' ') {
        '{' => Math::Row(parse_row(markup)),
        '(' => Math::Row(parse_row(markup)).in_parentheses(),
        '[' => Math::Fenced('[', Box::new(Math::Row(parse_row(markup))), ']'),
        '"' => Math::Word(markup.take_while(|&c| c != '"').collect()),
        '÷' => Math::Fraction(Box::new([parse_part(markup), parse_part(markup)])),
        '√' => Math::Root(Box::new(parse_item(markup))),
        '~' => Math::Accent(Box::new(parse_item(markup)), '~'),
        '\'' => Math::Accent(Box::new(parse_item(markup)), '^'),
        '*' => Math::Bold(markup.next().unwrap_or(' ')),
        ';' => Math::Space,
        '-' => Math::Operator('−'),
        digit if digit.is_ascii_digit() => {
            let rest = std::iter::from_fn(|| markup.next_if(|c| c.is_ascii_digit() || *c == '.'));
            Math::Number(std::iter::once(digit).chain(rest).collect())
        }
        letter if letter.is_ascii_alphabetic() || ('Α'..='ω').contains(&letter) || letter == 'ℓ' => {
            Math::Variable(letter)
        }
        other => Math::Operator(other),
    }
}
