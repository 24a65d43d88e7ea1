//! What stands above and to the left of rows of numbers: titles, a header and the rows' names.

use super::cells::{Separator, unescaped};
use super::number::{is_digits, is_missing, parse_number};
use super::scan::Scan;
use super::source::{is_elision, trim};
use super::table::column_key;

/// The columns that PLINK's `.raw` files start with. Its trait and covariate files have the first two.
const PEDIGREE: [&str; 6] = ["fid", "iid", "pat", "mat", "sex", "phenotype"];
const IDENTIFIERS: &str = "id|iid|eid|sample|sampleid|person|individual|subject";

/// How the first lines of a text divide up.
pub(super) struct Heading<'a> {
    /// The first line that is neither the header nor numbers.
    pub title: Option<&'a str>,
    pub header: Vec<&'a str>,
    /// The index of the first row of numbers.
    pub first_row: usize,
    /// How many cells of each row stand before its numbers.
    pub margin: usize,
}

impl<'a> Heading<'a> {
    /// Looks at the first lines, which may or may not be all there are.
    pub fn find(lines: &[&'a str], separator: Separator) -> Self {
        let width = |i: usize| lines.get(i).map_or(0, |line| separator.cells(line).len());
        let first_cell = |i: usize| lines.get(i).and_then(|line| separator.split(line).next());
        let has_name = |i: usize| first_cell(i).is_some_and(|cell| !is_value(cell));
        // “Table 1” looks like a named row, but for the line that follows it.
        let is_title = |i: usize| {
            let is_above = lines.get(i + 1).is_some_and(|next| is_words(separator, next) || !has_name(i + 1));
            let is_caption = first_cell(i).is_some_and(|word| word.is_one_of("table"));
            has_name(i) && is_above && width(i) <= 3 && (is_caption || width(i) != width(i + 1))
        };
        // A header of numbers, as pandas prints, is repeated down the margin.
        let is_numbering = |i: usize| {
            let cells = separator.cells(lines[i]);
            let names = cells.strip_prefix(&[""]).unwrap_or(&cells);
            let is_repeated = (0..2).all(|k| names.get(k).is_some_and(|&name| first_cell(i + 1 + k) == Some(name)));
            let counts_columns = names.len() > 1 && is_count(names) && has_name(i + 1) && has_name(i + 2);
            // So is the first row of correlations whose diagonal is left blank.
            let has_fraction = names.iter().take(2).any(|name| parse_number(name).is_some_and(|x| x.fract() != 0.0));
            (is_repeated && !has_fraction && names[0] != names[1] || counts_columns) && width(i + 1) == names.len() + 1
        };
        // The first row of a triangle with no diagonal.
        let is_bare_name = |i: usize| {
            i > 0
                && width(i) == 1
                && has_name(i + 1)
                && separator.split(lines[i - 1]).any(|cell| Some(cell) == first_cell(i))
        };
        let has_empty_end = |i: usize| lines.get(i).is_some_and(|line| line.ends_with([',', ';', '\t']));
        let is_row = |&i: &usize| is_bare_name(i) || !(is_words(separator, lines[i]) || is_title(i) || is_numbering(i));
        let first_row = (0..lines.len()).find(is_row).unwrap_or(lines.len());
        let mut margin = usize::from(has_name(first_row) && (has_name(first_row + 1) || first_row + 1 == lines.len()));
        let (mut titles, mut header) = (&lines[..first_row], Vec::new());
        if let [.., header, line] = titles
            && is_index_name(header, line)
        {
            titles = &titles[..first_row - 1];
        }
        if let Some((line, above)) = titles.split_last().filter(|(line, _)| !is_matlab_header(line)) {
            let names = separator.cells(line);
            let widest = (first_row..lines.len()).map(width).max().unwrap_or(0);
            let lacks_corner =
                names.len() + 1 == widest && names.len() > 1 && first_cell(first_row).is_some_and(is_digits);
            let named =
                margin.max(identifiers(&names)).max(usize::from(lacks_corner && is_numbered(first_row, &first_cell)));
            // A lower triangle's first rows are narrower than its header, and so are rows with an empty last cell.
            let may_widen = named > 0 || width(first_row) < widest || has_empty_end(first_row);
            if names.len() + named.min(1) >= widest && (may_widen || names.len() == widest) {
                (titles, header, margin) = (above, names, named);
                header.drain(..margin.saturating_sub(1));
            }
        }
        Self { title: titles.first().copied().filter(|line| !is_matlab_header(line)), header, first_row, margin }
    }
}

/// pandas prints the name of its index under the header, padded to the same width.
#[inline(never)]
pub(super) fn is_index_name(header: &str, line: &str) -> bool {
    let name = trim(line);
    header.starts_with("  ") && line.ends_with("  ") && !name.has_any(" ") && !is_value(name) && !line.starts_with(' ')
}

/// Whether the first cells of the rows from `from` rise, as row numbers do and genotypes do not.
fn is_numbered<'a>(from: usize, first_cell: &dyn Fn(usize) -> Option<&'a str>) -> bool {
    let numbers: Vec<Option<f64>> = (from..).map_while(first_cell).take(4).map(parse_number).collect();
    numbers.windows(2).all(|pair| pair[1].is_none() || pair[0] < pair[1])
}

/// How many columns at the start of a header identify a row.
fn identifiers(header: &[&str]) -> usize {
    let keys: Vec<String> = header.iter().take(PEDIGREE.len()).map(|name| column_key(name)).collect();
    match keys.iter().zip(PEDIGREE).take_while(|(key, name)| key == name).count() {
        0 => usize::from(header.len() > 1 && (header[0].is_empty() || keys[0].is_one_of(IDENTIFIERS))),
        count => count,
    }
}

/// Whether a line is mostly words, a row's name aside.
#[inline(never)]
pub(super) fn is_words(separator: Separator, line: &str) -> bool {
    let mut cells = separator.split(line);
    let Some(corner) = cells.next() else { return true };
    let (mut words, mut filled) = (0, 0);
    for cell in cells.filter(|cell| !cell.is_empty()).take(8) {
        (words, filled) = (words + usize::from(!is_value(cell) && !is_elision(cell)), filled + 1);
        if filled - words > 4 {
            break;
        }
    }
    is_matlab_header(line) || 2 * words > filled || !is_value(corner) && 2 * words == filled
}

#[inline(never)]
pub(super) fn is_value(cell: &str) -> bool {
    parse_number(cell).is_some() || is_missing(cell)
}

#[inline(never)]
pub(super) fn is_matlab_header(line: &str) -> bool {
    trim(line)
        .strip_prefix("Column")
        .is_some_and(|rest| rest.starts_with("s ") || is_digits(trim(rest)) && rest.starts_with(' '))
}

/// Whether the cells are whole numbers that rise by one.
#[inline(never)]
pub(super) fn is_count(cells: &[&str]) -> bool {
    let first = cells.first().and_then(|cell| cell.parse::<u32>().ok());
    first.is_some_and(|first| cells.iter().zip(u64::from(first)..).all(|(cell, number)| cell.parse() == Ok(number)))
}

/// `None` for the names that programs make up: `V1`, `X1`, `[,1]`, `[1,]`, `0`.
#[inline(never)]
pub(super) fn meaningful_names(names: &[&str]) -> Option<Vec<String>> {
    let numbers: Vec<&str> = names.iter().map(|name| name.strip_suffix(".0").unwrap_or(name).strip("VX[],:")).collect();
    let is_made_up = is_count(&numbers) && matches!(numbers[0], "0" | "1");
    (!is_made_up && !names.iter().all(|name| name.is_empty()))
        .then(|| names.iter().map(|name| unescaped(name)).collect())
}
