//! A square matrix, from a full printout or from either triangle.

use super::heading::{is_count, meaningful_names};
use super::number::is_blank;
use super::pairs;
use super::scan::Scan;
use super::sheet::Sheet;
use super::source::{Source, quote, too_large};
use crate::model::{Error, Note, Result, limits};
use crate::numeric::{Matrix, dense};

/// The most variants whose LD is within the limit on entries.
pub(super) const LARGEST: usize = limits::LD_ENTRIES.isqrt();

/// A square matrix of finite numbers. See [`read_matrix`].
///
/// ```
/// use sumstep::read_matrix;
/// assert_eq!(read_matrix("rs1_A_G 1\nrs2_C_T 0.4 1")?.alleles.unwrap(), ["A", "C"]);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct LabelledMatrix {
    /// The full matrix.
    pub values: Matrix,
    /// The variants' names, as written.
    pub labels: Option<Vec<String>>,
    /// The allele that each sign counts, where the text says.
    pub alleles: Option<Vec<String>>,
    /// Each variant's other allele, where the text says.
    pub other_alleles: Option<Vec<String>>,
    /// What was assumed or left out.
    pub notes: Vec<Note>,
}

impl LabelledMatrix {
    /// Takes the alleles from labels such as `rs1_A_G`.
    pub(super) fn new(values: Matrix, labels: Option<Vec<String>>, mut notes: Vec<Note>) -> Self {
        let parts: Option<Vec<_>> =
            labels.as_ref().and_then(|all| all.iter().map(|label| split_label(label)).collect());
        let alleles = parts.as_ref().map(|parts| parts.iter().map(|part| part.1.upper_case()).collect());
        let other_alleles = parts.map(|parts| parts.iter().map(|part| part.2.upper_case()).collect());
        notes.extend(unsigned_note(&values));
        Self { values, labels, alleles, other_alleles, notes }
    }
}

/// Reads a square matrix, a triangle or a list of pairs. Range, symmetry and definiteness are not judged here.
///
/// ```
/// let ld = sumstep::input::text::read_matrix("rs1 1\nrs2 −0.4 1").unwrap();
/// assert_eq!(ld.values[(0, 1)], -0.4);
/// assert_eq!(ld.labels.unwrap(), ["rs1", "rs2"]);
/// ```
pub fn read_matrix(text: &str) -> Result<LabelledMatrix> {
    let source = Source::new(text)?;
    if let Some(list) = pairs::PairList::find(source) {
        return list.read();
    }
    let mut sheet = Sheet::read(source, LARGEST + 1)?;
    if let Some(corner) = sheet.header.first().filter(|corner| corner.eq_ignore_ascii_case("RS_number")) {
        return Err(pairs::unsigned(source, corner, "LDlink's matrix holds r² or D′"));
    }
    drop_numbering(&mut sheet);
    if sheet.rows.len() > LARGEST {
        return Err(too_large());
    }
    let labels = labels(&sheet)?;
    let mut values = spread(&mut sheet)?;
    complete(&mut sheet, &mut values, labels.as_deref())?;
    Ok(LabelledMatrix::new(values, labels, sheet.notes))
}

/// Splits a label such as `rs1_A_G` into the name, the allele that signs count, and the other allele.
///
/// A name that is only a place, as in `7_1200150_G_A`, is not split: its alleles identify the variant, and their order
/// says nothing of the signs.
///
/// ```
/// assert_eq!(sumstep::input::text::split_label("rs1_A_G"), Some(("rs1", "A", "G")));
/// ```
#[inline(never)]
pub fn split_label(label: &str) -> Option<(&str, &str, &str)> {
    let is_allele = |allele: &str| !allele.is_empty() && allele.bytes().all(|byte| b"ACGTIDacgt".contains(&byte));
    let (rest, other) = label.cut_last("_")?;
    let (name, counted) = rest.cut_last("_")?;
    let is_place = name.cut_any("_").is_some_and(|(chromosome, position)| {
        chromosome.strip_start("chr").len() <= 2 && super::number::is_digits(position)
    });
    (!name.is_empty() && !is_place && is_allele(counted) && is_allele(other)).then_some((name, counted, other))
}

/// The note `maybe-unsigned`, for ten or more correlated variants with no negative entry.
///
/// ```
/// use sumstep::{input::text::unsigned_note, numeric::Matrix};
/// assert!(unsigned_note(&Matrix::from_element(10, 10, 1.0)).is_some());
/// ```
pub fn unsigned_note(matrix: &Matrix) -> Option<Note> {
    let (size, values) = (matrix.nrows(), matrix.as_slice());
    let suspect = size >= 10 && values.iter().all(|&r| r >= 0.0) && values.iter().filter(|&&r| r > 0.0).count() > size;
    let message =
        "No entry of the LD is negative, so it may hold r² or D′. Signed r is needed: PLINK writes it with --r.";
    suspect.then(|| Note::new("maybe-unsigned", message))
}

/// Drops a first row or column that only numbers the others.
fn drop_numbering(sheet: &mut Sheet) {
    let (height, width) = (sheet.rows.len(), sheet.usual_length());
    let counts = |cells: Vec<&str>| cells.len() > 1 && is_count(&cells);
    if height == width + 1 && width <= LARGEST && counts((0..width.min(9)).map(|j| sheet.cell(0, j)).collect()) {
        sheet.values.drain(..sheet.rows.remove(0).len);
        let dropped = sheet.rows[0].start;
        sheet.rows.iter_mut().for_each(|row| row.start -= dropped);
    } else if width == height + 1 && sheet.rows.iter().all(|row| row.len == width && row.name.is_none()) {
        let names: Vec<&str> = (0..height).map(|i| sheet.cell(i, 0)).collect();
        if counts(names.clone()) || sheet.header.ends_with(&names) {
            for (row, name) in sheet.rows.iter_mut().zip(names) {
                (row.name, row.start, row.len) = (Some(name), row.start + 1, row.len - 1);
            }
        }
    }
}

fn labels(sheet: &Sheet) -> Result<Option<Vec<String>>> {
    let names: Vec<&str> = sheet.rows.iter().filter_map(|row| row.name).collect();
    let (rows, columns) = (meaningful_names(&names), sheet.column_names(sheet.rows.len()));
    if let (Some(rows), Some(columns)) = (&rows, &columns) {
        // R rewrites column names, `7:100` as `X7.100`, so only a name that stands elsewhere shows another order.
        if let Some(i) = (0..rows.len())
            .find(|&i| rows[i] != columns[i])
            .filter(|&i| columns.contains(&rows[i]) && !columns[i].is_empty())
        {
            let (row, column) = (quote(&rows[i]), quote(&columns[i]));
            let message = format!("row {0} is {row} but column {0} is {column}. Put both in the same order.", i + 1);
            return Err(sheet.source.error(names[i], &message));
        }
    }
    Ok(rows.or(columns))
}

/// Puts each row in its place, with NaN where a triangle has nothing.
fn spread(sheet: &mut Sheet) -> Result<Matrix> {
    let size = sheet.rows.len();
    // A diagonal of empty cells leaves the last row one short.
    if let [first, .., last] = &mut sheet.rows[..]
        && (first.len, last.len + 1) == (size, size)
        && sheet.values[first.start].is_nan()
    {
        last.len += 1;
        sheet.values.push(1.0);
    }
    let usual = sheet.usual_length();
    let fitting = |length: &dyn Fn(usize) -> usize| {
        sheet.rows.iter().enumerate().filter(|(i, row)| row.len == length(*i)).count()
    };
    let shapes: [&dyn Fn(usize) -> usize; 4] = [&|i| i, &|i| size - i, &|i| i + 1, &|_| size];
    let shape = (0..shapes.len()).max_by_key(|&shape| fitting(shapes[shape])).unwrap_or(0);
    if usual != size && fitting(&|_| usual) == size {
        let commas = if usual > size { " If commas are also decimal marks, use points." } else { "" };
        let message = format!(
            "The matrix has {size} rows of {usual} values, but must be square: a row and a column for each \
             variant.{commas}"
        );
        return Err(Error::new("", message));
    }
    sheet.check_lengths(shapes[shape])?;
    let mut values = std::mem::take(&mut sheet.values);
    if values.len() != size * size || sheet.rows[0].start != 0 {
        let packed = std::mem::replace(&mut values, vec![f64::NAN; size * size]);
        for (i, row) in sheet.rows.iter().enumerate() {
            let start = i * size + if shape == 1 { i } else { 0 };
            values[start..start + row.len].copy_from_slice(&packed[row.start..row.start + row.len]);
        }
    }
    if !sheet.by_column {
        transpose(&mut values, size);
    }
    Ok(Matrix::from_vec(size, size, values))
}

/// In place, and by tiles that stay in the cache.
#[inline(never)]
fn transpose(values: &mut [f64], size: usize) {
    const TILE: usize = 16;
    for left in (0..size).step_by(TILE) {
        for i in left..size {
            (left..i.min(left + TILE)).for_each(|j| values.swap(i * size + j, j * size + i));
        }
    }
}

/// Fills an empty triangle from the other and a blank diagonal with ones, and refuses any other gap.
fn complete(sheet: &mut Sheet, values: &mut Matrix, labels: Option<&[String]>) -> Result<()> {
    let size = values.nrows();
    let all = |values: &Matrix, upper: bool, test: &dyn Fn(f64) -> bool| {
        (0..size).all(|j| dense::column(values, j)[if upper { 0..j } else { j + 1..size }].iter().all(|&r| test(r)))
    };
    let is_zero = |r: f64| r == 0.0;
    for upper in [true, false] {
        let is_padded = all(values, upper, &is_zero) && !all(values, !upper, &|r| r == 0.0 || r.is_nan());
        if is_padded || all(values, upper, &f64::is_nan) {
            if !upper {
                transpose(values.as_mut_slice(), size);
            }
            dense::mirror_lower(values);
            let message = "One triangle of the matrix is all zeros, so it was filled in from the other.";
            sheet.notes.extend(is_padded.then(|| Note::new("triangle-mirrored", message)));
            break;
        }
    }
    for i in 0..size {
        if values[(i, i)].is_nan()
            && (sheet.rows[i].len == i || is_blank(sheet.cell(i, i)) || is_blank(sheet.cell(i, 0)))
        {
            values[(i, i)] = 1.0;
        }
    }
    let Some(at) = values.as_slice().iter().position(|r| r.is_nan()) else { return Ok(()) };
    let name = |i: usize| labels.map_or(format!("{}", i + 1), |labels| format!("{} ({})", i + 1, labels[i]));
    let is_void = |&j: &usize| dense::column(values, j).iter().filter(|r| r.is_nan()).count() + 1 >= size.max(3);
    Err(match (0..size).find(is_void) {
        Some(j) => sheet.source.error(
            sheet.cell(j, 0),
            &format!(
                "row and column {} are missing (nan). That variant probably does not vary in the LD sample: remove it.",
                name(j)
            ),
        ),
        None => sheet.source.error(
            sheet.cell(at % size, at / size),
            &format!(
                "the entry in row {}, column {} is missing. Fill it in, or remove one of the two variants.",
                name(at % size),
                name(at / size)
            ),
        ),
    })
}
