//! No text makes a reader panic, hang or return a number that is not finite.

use crate::samples::samples;

use sumstep::input::text::*;
use sumstep::numeric::Random;

const PIECES: [&str; 48] = [
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "|",
    "&",
    "\"",
    "'",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\\\\",
    "\\begin{",
    "c(",
    "=",
    "# ",
    "0",
    "1",
    "-",
    "−",
    ".",
    "e",
    "1e999",
    "×10^",
    " × ",
    "±",
    "NA",
    "...",
    "β",
    "\u{a0}",
    "\u{feff}",
    "💥",
    "beta",
    "se",
    "SNP",
    "rs1",
    "matrix(c(",
    "nrow=0",
    "[1] ",
    "Total",
    "\n\n",
    "/",
    "%",
];

fn read_every_way(text: &str) {
    let is_finite = |values: &[f64]| values.iter().all(|value| value.is_finite());
    assert!(read_number(text).into_iter().chain(read_count(text)).all(f64::is_finite));
    assert!(read_vector(text).iter().chain(&read_counts(text)).all(|list| is_finite(&list.values)), "{text}");
    assert!(read_grid(text).iter().all(|grid| is_finite(grid.values.as_slice())), "{text}");
    if let Ok(matrix) = read_matrix(text) {
        assert!(is_finite(matrix.values.as_slice()) && matrix.values.is_square(), "{text}");
        assert!(matrix.labels.is_none_or(|labels| labels.len() == matrix.values.nrows()), "{text}");
    }
    if let Ok(table) = read_table(text) {
        let fields = [table.estimates, table.se, table.z, table.n, table.frequencies, table.positions];
        assert!(fields.iter().flatten().all(|values| is_finite(values)), "{text}");
    }
    read_words(text);
    assert!(describe(text, &TableOptions::default()).rows.len() <= 6);
}

fn survives(text: &str) {
    assert!(std::panic::catch_unwind(|| read_every_way(text)).is_ok(), "{text:?}");
}

#[test]
fn arbitrary_text() {
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        survives(&(0..random.below(16)).map(|_| PIECES[random.below(PIECES.len())]).collect::<String>());
    }
}

#[test]
fn damaged_samples() {
    let mut random = Random::new(2);
    for (_, sample) in samples().iter().cycle().take(10_000) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..=random.below(4) {
            let from = random.below(text.len());
            let reach = [1, 3, 40, 400][random.below(4)];
            let to = text.len().min(from + random.below(reach));
            text.splice(from..to, PIECES[random.below(PIECES.len())].chars());
        }
        survives(&String::from_iter(text));
    }
}

#[test]
fn long_repeats() {
    for start in ["", "SNP beta se\n", "[[", "a b\n1 2 3\n"] {
        for piece in PIECES
            .iter()
            .map(|piece| piece.to_string())
            .chain(["1 ", "1\n", "1,", "a 1\nb\n", "\"a\n", "1 ("].map(String::from))
        {
            read_every_way(&format!("{start}{}", piece.repeat(20_000)));
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(read_matrix(&"0.5 ".repeat(8_000)).unwrap_err().message.contains("limit"));
    assert!(read_vector(&"1 ".repeat(1_000_001)).unwrap_err().message.contains("limit"));
    assert!(read_table(&format!("beta se\n{}", "1 1\n".repeat(5_001))).unwrap_err().message.contains("region"));
}
