//! String searches, each compiled once. The standard ones are inlined at every call, at a cost in download size.
//!
//! `#[inline(never)]` elsewhere in the readers serves the same end.

use wide::u8x16;

/// Methods named `_any` or taking `marks` take a set of characters, written as a string.
pub(super) trait Scan {
    fn has_any(&self, marks: &str) -> bool;
    fn has_text(&self, text: &str) -> bool;
    fn starts_any(&self, marks: &str) -> bool;
    /// What stands before and after the first `text`.
    fn cut(&self, text: &str) -> Option<(&str, &str)>;
    fn cut_any(&self, marks: &str) -> Option<(&str, &str)>;
    fn cut_last(&self, marks: &str) -> Option<(&str, &str)>;
    /// What stands before the first mark, or everything.
    fn until(&self, marks: &str) -> &str;
    fn pieces<'a>(&'a self, marks: &'a str) -> Pieces<'a>;
    fn strip(&self, marks: &str) -> &str;
    fn strip_start(&self, marks: &str) -> &str;
    fn strip_end(&self, marks: &str) -> &str;
    /// What follows the first of `starts`, separated by `|`, that this begins with.
    fn after_one_of(&self, starts: &str) -> Option<&str>;
    /// Whether this is one of `words`, separated by `|`, in any letter case.
    fn is_one_of(&self, words: &str) -> bool;
    fn replaced(&self, marks: &str, with: &str) -> String;
    fn upper_case(&self) -> String;
}

#[inline(never)]
fn is_among(c: char, marks: &str) -> bool {
    if c.is_ascii() { marks.bytes().any(|mark| mark == c as u8) } else { marks.chars().any(|mark| mark == c) }
}

/// The place of the first `mark`, sought sixteen bytes at a time.
#[inline(never)]
pub(super) fn find_byte(bytes: &[u8], mark: u8) -> Option<usize> {
    let is_clear = |group: &&[u8; 16]| !u8x16::from(**group).simd_eq(u8x16::splat(mark)).any();
    let start = 16 * bytes.as_chunks().0.iter().take_while(is_clear).count();
    Some(start + bytes[start..].iter().position(|&byte| byte == mark)?)
}

impl Scan for str {
    #[inline(never)]
    fn has_any(&self, marks: &str) -> bool {
        self.cut_any(marks).is_some()
    }

    #[inline(never)]
    fn has_text(&self, text: &str) -> bool {
        self.cut(text).is_some()
    }

    #[inline(never)]
    fn starts_any(&self, marks: &str) -> bool {
        self.starts_with(|c| is_among(c, marks))
    }

    #[inline(never)]
    fn cut(&self, text: &str) -> Option<(&str, &str)> {
        let first = *text.as_bytes().first()?;
        let bytes = self.as_bytes();
        let mut at = find_byte(bytes, first)?;
        while !bytes[at..].starts_with(text.as_bytes()) {
            at += 1 + find_byte(&bytes[at + 1..], first)?;
        }
        Some((self.get(..at)?, self.get(at + text.len()..)?))
    }

    #[inline(never)]
    fn cut_any(&self, marks: &str) -> Option<(&str, &str)> {
        match marks.len() {
            1 => self.cut(marks),
            _ => self.split_once(|c| is_among(c, marks)),
        }
    }

    #[inline(never)]
    fn cut_last(&self, marks: &str) -> Option<(&str, &str)> {
        self.rsplit_once(|c| is_among(c, marks))
    }

    #[inline(never)]
    fn until(&self, marks: &str) -> &str {
        self.cut_any(marks).map_or(self, |(before, _)| before)
    }

    fn pieces<'a>(&'a self, marks: &'a str) -> Pieces<'a> {
        Pieces { rest: Some(self), marks }
    }

    #[inline(never)]
    fn strip(&self, marks: &str) -> &str {
        self.strip_start(marks).strip_end(marks)
    }

    #[inline(never)]
    fn strip_start(&self, marks: &str) -> &str {
        self.trim_start_matches(|c| is_among(c, marks))
    }

    #[inline(never)]
    fn strip_end(&self, marks: &str) -> &str {
        self.trim_end_matches(|c| is_among(c, marks))
    }

    #[inline(never)]
    fn after_one_of(&self, starts: &str) -> Option<&str> {
        starts.pieces("|").find_map(|start| self.strip_prefix(start))
    }

    #[inline(never)]
    fn is_one_of(&self, words: &str) -> bool {
        words.pieces("|").any(|word| self.eq_ignore_ascii_case(word))
    }

    #[inline(never)]
    fn replaced(&self, marks: &str, with: &str) -> String {
        self.replace(|c| is_among(c, marks), with)
    }

    #[inline(never)]
    fn upper_case(&self) -> String {
        self.to_ascii_uppercase()
    }
}

/// See [`Scan::pieces`].
#[derive(Clone)]
pub(super) struct Pieces<'a> {
    rest: Option<&'a str>,
    marks: &'a str,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let (piece, after) = rest.cut_any(self.marks).unzip();
        self.rest = after;
        piece.or(Some(rest))
    }
}
