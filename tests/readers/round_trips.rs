//! Print numbers in any supported style, and read them back.

use crate::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use sumstep::input::text::{read_grid, read_matrix, read_number, read_table, read_vector};

type Rows = Vec<Vec<String>>;

/// Separators, and whether a decimal comma can go with each.
const SEPARATORS: [(&str, bool); 7] =
    [("\t", true), (";", true), ("   ", true), (" | ", true), (" ", true), (",", false), (", ", false)];

fn spell(value: f64, style: usize, comma: bool) -> String {
    let plain = match style % 5 {
        0 => format!("{value}"),
        1 => format!("{value:.18e}"),
        2 => format!("{value:.4}").replace('-', "−"),
        3 => format!("{value:e}").replace('e', "×10^"),
        _ => format!("{value:E}"),
    };
    if comma { plain.replace('.', ",") } else { plain }
}

fn joined(rows: &Rows, open: &str, cell: &str, close: &str, between: &str) -> String {
    rows.iter().map(|row| format!("{open}{}{close}", row.join(cell))).collect::<Vec<_>>().join(between)
}

fn delimited(rows: &Rows, separator: &str) -> String {
    if separator == " | " { joined(rows, "| ", separator, " |", "\n") } else { joined(rows, "", separator, "", "\n") }
}

fn names(count: usize) -> Vec<String> {
    let odd = ["rs1", "<b>x</b>", "a_b$c", "=1+1", "7:100:A:G"];
    (0..count).map(|j| odd.get(j).map_or(format!("rs{j}"), |name| name.to_string())).collect()
}

fn labelled(rows: &Rows, columns: &[String], corner: Option<&str>) -> Rows {
    let header = corner.map(String::from).into_iter().chain(columns.iter().cloned()).collect();
    let named = rows.iter().zip(names(rows.len())).map(|(row, name)| [vec![name], row.clone()].concat());
    std::iter::once(header).chain(named).collect()
}

/// The rows as code, in each language.
fn literals(rows: &Rows) -> Vec<String> {
    vec![
        format!("[{}]", joined(rows, "[", ", ", "]", ", ")),
        format!("array([{}])", joined(rows, "[", ", ", "]", ",\n       ")),
        format!("[{}]", joined(rows, "[", "  ", "]", "\n ")),
        format!("R = [{}];", joined(rows, "", " ", "", "; ")),
        format!("R <- rbind({})", joined(rows, "c(", ", ", ")", ",\n")),
        format!("matrix(c({}), nrow = {}, byrow = TRUE)", joined(rows, "", ", ", "", ",\n"), rows.len()),
        format!("\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}", joined(rows, "", " & ", "", " \\\\\n")),
    ]
}

fn correlation() -> impl Strategy<Value = f64> {
    (-9999..=9999).prop_map(|r| f64::from(r) / 1e4)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn decimals_are_rounded_correctly(text in "-?[0-9]{1,12}\\.[0-9]{0,22}([eE][-+]?[0-9]{1,2})?") {
        prop_assert_eq!(read_number(&text).unwrap().to_bits(), text.parse::<f64>().unwrap().to_bits());
    }

    #[test]
    fn a_decimal_ends_where_its_digits_do(texts in vec("-?[0-9]\\.[0-9]{1,18}(e-[0-9]{1,2})?", 9)) {
        let text = texts.chunks(3).map(|row| row.join("\t")).collect::<Vec<_>>().join("\n");
        let expected: Vec<f64> = texts.iter().map(|text| text.parse().unwrap()).collect();
        prop_assert_eq!(Vec::from(read_grid(&text).unwrap().values.transpose().data), expected);
    }

    #[test]
    fn vectors(values in vec(correlation(), 2..30), style in 0..10_usize) {
        let row = vec![values.iter().map(|&value| spell(value, style, false)).collect::<Vec<_>>()];
        let commas = vec![values.iter().map(|&value| spell(value, style, true)).collect::<Vec<_>>()];
        let mut texts: Vec<String> = SEPARATORS.iter().map(|(separator, _)| delimited(&row, separator)).collect();
        texts.extend(["\n", "; ", "\t"].map(|separator| delimited(&commas, separator)));
        texts.extend([("c(", ")"), ("b = [", "]'"), ("np.array([", "])")].map(|(a, z)| joined(&row, a, ", ", z, "")));
        texts.push(row[0].chunks(4).enumerate().map(|(i, part)| format!("[{}] {}\n", 4 * i + 1, part.join(" "))).collect());
        for text in texts {
            prop_assert_eq!(read_vector(&text).map(|list| list.values), Ok(values.clone()), "{}", text);
        }
    }

    #[test]
    fn matrices(size in 2..16_usize, entries in vec(correlation(), 256), style in 0..10_usize, separator in 0..7_usize) {
        let r = |i: usize, j: usize| if i == j { 1.0 } else { entries[16 * i.min(j) + i.max(j)] };
        let (separator, allows_comma) = SEPARATORS[separator];
        let print = |comma, shown: &dyn Fn(usize, usize) -> Option<bool>| -> Rows {
            let cell = |i, j| shown(i, j).map(|filled| if filled { spell(r(i, j), style, comma) } else { String::new() });
            (0..size).map(|i| (0..size).filter_map(|j| cell(i, j)).collect()).collect()
        };
        let comma = allows_comma && style >= 5;
        let mut texts: Vec<(String, bool)> = literals(&print(false, &|_, _| Some(true))).into_iter().map(|text| (text, false)).collect();
        let shapes: [&dyn Fn(usize, usize) -> Option<bool>; 3] = [&|_, _| Some(true), &|i, j| (j <= i).then_some(true), &|i, j| Some(j >= i)];
        for rows in shapes.map(|shape| print(comma, shape)) {
            texts.push((delimited(&rows, separator), false));
            texts.extend([None, Some(""), Some("SNP")].map(|corner| (delimited(&labelled(&rows, &names(size), corner), separator), true)));
        }
        for (text, has_labels) in texts {
            let read = read_matrix(&text).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
            prop_assert_eq!(read.values, sumstep::numeric::Matrix::from_fn(size, size, r), "{}", text);
            prop_assert_eq!(read.labels, has_labels.then(|| names(size)), "{}", text);
        }
    }

    #[test]
    fn genotypes(height in 3..20_usize, width in 2..12_usize, counts in vec(0..3_u8, 240), separator in 0..7_usize) {
        let rows: Rows = counts.chunks(width).take(height).map(|row| row.iter().map(u8::to_string).collect()).collect();
        let (separator, columns) = (SEPARATORS[separator].0, names(width));
        let mut texts = literals(&rows);
        texts.extend([rows.clone(), [vec![columns.clone()], rows.clone()].concat(), labelled(&rows, &columns, Some("id"))].map(|rows| delimited(&rows, separator)));
        texts.push(joined(&rows, "     ", "     ", "", "\n"));
        let expected = sumstep::numeric::Matrix::from_fn(height, width, |i, j| counts[i * width + j].into());
        for text in texts {
            prop_assert_eq!(read_grid(&text).map(|grid| grid.values), Ok(expected.clone()), "{}", text);
        }
    }

    #[test]
    fn tables(
        rows in vec((correlation(), 1..9999, 0..4_usize), 1..12),
        order in Just(vec![0, 1, 2, 3, 4, 5]).prop_shuffle(),
        style in 0..10_usize,
        separator in 0..7_usize,
    ) {
        let (separator, allows_comma) = SEPARATORS[separator];
        let spell = |value| spell(value, style, allows_comma && style >= 5);
        let header = ["SNP", "effect_allele", "Beta", "SE", "N", "gene"].map(|name| if style % 2 == 0 { name.to_uppercase() } else { name.into() });
        let cells = rows.iter().zip(names(rows.len())).map(|(&(estimate, se, allele), name)| {
            [name, "aCgT"[allele..=allele].into(), spell(estimate), spell(f64::from(se) / 1e4), "6000".into(), "APOE".into()]
        });
        let printed: Rows = std::iter::once(header).chain(cells).map(|row| order.iter().map(|&j| row[j].clone()).collect()).collect();
        let text = delimited(&printed, separator);
        let table = read_table(&text).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        prop_assert_eq!(table.variants, Some(names(rows.len())));
        prop_assert_eq!(table.estimates, Some(rows.iter().map(|row| row.0).collect()));
        prop_assert_eq!(table.se, Some(rows.iter().map(|row| f64::from(row.1) / 1e4).collect()));
        prop_assert_eq!(table.effect_alleles, Some(rows.iter().map(|row| "ACGT"[row.2..=row.2].into()).collect()));
        prop_assert_eq!((table.n, table.notes), (Some(vec![6000.0; rows.len()]), Vec::new()));
    }
}

#[test]
fn a_diagonal_of_empty_cells_is_not_taken_for_labels() {
    let want = sumstep::Matrix::from_row_slice(3, 3, &[1.0, 0.5, -0.2, 0.5, 1.0, 0.1, -0.2, 0.1, 1.0]);
    for text in [
        "\t0.5\t-0.2\n0.5\t\t0.1\n-0.2\t0.1\t",
        ",0.5,-0.2\n0.5,,0.1\n-0.2,0.1,\n",
        "\t0.5\t-0.2\n0.5\t1\t0.1\n-0.2\t0.1\t1",
        ";a;b;c\na;;0,5;-0,2\nb;0,5;;0,1\nc;-0,2;0,1;",
    ] {
        assert_eq!(sumstep::read_matrix(text).unwrap().values, want, "{text}");
    }
}
