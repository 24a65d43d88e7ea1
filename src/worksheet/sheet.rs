//! A worksheet: sections of steps, whose quantities refer to each other.

use super::{Expr, Reading};
use crate::numeric::{Matrix, dense};
use std::sync::Arc;

/// Up to this many variants all arithmetic is shown, and up to the second every matrix.
const MOST_WORKED: usize = 4;
const MOST_WRITTEN: usize = 12;

/// A quantity's place in its sheet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ref(pub usize);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Part of the input.
    Given,
    Computed,
    /// Shown with extra digits, as the terms of a sum that is rounded afterwards.
    Unrounded,
    /// The sum, at the digits shown even where it is exact.
    Rounded,
    /// A probability, with its natural logarithm.
    Tail(f64),
}

/// A stable id, a symbol in the markup of [`super::Math`], and a name in words.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a>(pub &'a str, pub &'a str, pub &'a str);

#[derive(Clone)]
pub(crate) struct Quantity {
    pub id: String,
    pub symbol: String,
    pub name: String,
    pub kind: Kind,
    /// Absent for what is given, and for what is too long to write out.
    pub expr: Option<Expr>,
    pub value: f64,
    /// Whether the value stands, whatever the arithmetic gives.
    pub is_fixed: bool,
}

/// The quantities of a vector or a matrix; none where it is too large to write out.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    pub columns: usize,
    pub entries: Vec<Ref>,
}

impl Cells {
    pub fn at(&self, row: usize, column: usize) -> Ref {
        self.entries[row * self.columns + column]
    }

    pub fn rows(&self) -> usize {
        self.entries.len() / self.columns.max(1)
    }

    pub fn exprs(&self) -> Vec<Expr> {
        self.entries.iter().map(|entry| entry.expr()).collect()
    }
}

impl std::ops::Index<usize> for Cells {
    type Output = Ref;

    fn index(&self, row: usize) -> &Ref {
        &self.entries[row]
    }
}

#[derive(Clone)]
pub(crate) enum Line {
    Quantity(Ref),
    /// The id, symbol and name of a vector or a matrix, and its entries.
    Written([String; 3], Cells),
    Large([String; 3], Arc<Matrix>),
}

#[derive(Clone)]
pub(crate) struct Step {
    pub id: String,
    pub title: &'static str,
    pub why: &'static str,
    pub formula: &'static str,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub(crate) struct Section {
    pub id: String,
    pub title: String,
    pub cohort: Option<usize>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub quantities: Vec<Quantity>,
    pub sections: Vec<Section>,
    /// Other ids of a quantity.
    pub aliases: Vec<(String, Ref)>,
    /// Put in front of the ids that follow.
    pub prefix: String,
    /// Whether arithmetic over the variants is written out.
    pub is_worked: bool,
    pub is_base_ten: bool,
    /// The variants that the entries of the next vectors and matrices stand for, where those are only some.
    pub subset: Vec<usize>,
}

impl Sheet {
    /// Sets how much of the steps that follow is written out.
    pub fn fit_to(&mut self, variants: usize) {
        self.is_worked = variants <= MOST_WORKED;
    }

    /// Starts a section, whose steps' and quantities' ids begin with `prefix`.
    #[inline(never)]
    pub fn section(&mut self, id: &str, prefix: &str, title: &str, cohort: Option<usize>) {
        self.prefix = prefix.into();
        self.sections.push(Section { id: id.into(), title: title.into(), cohort, steps: Vec::new() });
    }

    #[inline(never)]
    pub fn step(&mut self, id: &str, title: &'static str, why: &'static str, formula: &'static str) {
        let step = Step { id: self.full_id(id), title, why, formula, lines: Vec::new() };
        self.sections.last_mut().expect("a section comes first").steps.push(step);
    }

    fn full_id(&self, id: &str) -> String {
        if id.starts_with("input.") { id.into() } else { format!("{}{id}", self.prefix) }
    }

    fn show(&mut self, line: Line) {
        self.sections
            .last_mut()
            .and_then(|section| section.steps.last_mut())
            .expect("a step comes first")
            .lines
            .push(line);
    }

    /// Adds a quantity without giving it a line.
    #[inline(never)]
    pub fn hold(&mut self, Label(id, symbol, name): Label, kind: Kind, value: f64, expr: Option<Expr>) -> Ref {
        self.quantities.push(Quantity {
            id: self.full_id(id),
            symbol: symbol.into(),
            name: name.into(),
            kind,
            expr,
            value,
            is_fixed: false,
        });
        Ref(self.quantities.len() - 1)
    }

    #[inline(never)]
    pub fn put(&mut self, label: Label, kind: Kind, value: f64, expr: Option<Expr>) -> Ref {
        let quantity = self.hold(label, kind, value, expr);
        self.show(Line::Quantity(quantity));
        quantity
    }

    /// A value of the analysis, with arithmetic that is short at any size.
    pub fn always(&mut self, label: Label, value: f64, expr: Expr) -> Ref {
        self.put(label, Kind::Computed, value, Some(expr))
    }

    /// A value of the analysis, with its arithmetic where that is written out.
    #[inline(never)]
    pub fn worked(&mut self, label: Label, value: f64, expr: &dyn Fn() -> Expr) -> Ref {
        self.put(label, Kind::Computed, value, self.is_worked.then(expr))
    }

    /// A value of the analysis that has no arithmetic to show.
    pub fn stated(&mut self, label: Label, value: f64) -> Ref {
        self.put(label, Kind::Computed, value, None)
    }

    /// A stepping stone that only hand arithmetic needs, so that the analysis has no value for it.
    #[inline(never)]
    pub fn derived(&mut self, label: Label, expr: Expr) -> Ref {
        self.always(label, self.evaluate(&expr), expr)
    }

    pub fn tail(&mut self, label: Label, ln_p: f64, expr: Option<Expr>) -> Ref {
        self.put(label, Kind::Tail(ln_p), libm::exp(ln_p), expr)
    }

    pub fn evaluate(&self, expr: &Expr) -> f64 {
        let mut values = vec![0.0; expr.sources().iter().map(|source| source.0 + 1).max().unwrap_or(0)];
        expr.sources().into_iter().for_each(|source| values[source.0] = self.quantities[source.0].value);
        expr.evaluate(&Reading { values: &values, is_base_ten: false })
    }

    pub fn values(&self) -> Vec<f64> {
        self.quantities.iter().map(|quantity| quantity.value).collect()
    }

    /// A vector. Where arithmetic is shown and `expr` gives any, each entry has a line.
    /// Entry j's id ends in `[places[j]]`, or in `[j]` if `places` is empty.
    #[inline(never)]
    pub fn list(
        &mut self,
        label: Label,
        kind: Kind,
        values: &[f64],
        places: &[usize],
        expr: &dyn Fn(usize) -> Option<Expr>,
    ) -> Cells {
        let Label(id, symbol, name) = label;
        let whole = [self.full_id(id), bold(symbol), name.into()];
        if values.len() > MOST_WRITTEN {
            self.show(Line::Large(whole, Arc::new(Matrix::from_vec(values.len(), 1, values.to_vec()))));
            return Cells::default();
        }
        let (noise, mut cells) = (1e-14 * dense::largest_magnitude(values), Cells { columns: 1, entries: Vec::new() });
        for (j, &value) in values.iter().enumerate() {
            let place = places.get(j).copied().unwrap_or(j);
            let number = self.subset.get(j).copied().unwrap_or(if kind == Kind::Given { j } else { place }) + 1;
            let id = format!("{id}[{place}]");
            let [symbol, name] = if values.len() == 1 && number == 1 && self.subset.is_empty() {
                [symbol.into(), name.into()]
            } else {
                [subscripted(symbol, &number.to_string()), format!("{name} {number}")]
            };
            let value = if value.abs() < noise && kind == Kind::Computed { 0.0 } else { value };
            cells.entries.push(self.hold(
                Label(&id, &symbol, &name),
                kind,
                value,
                if self.is_worked { expr(j) } else { None },
            ));
        }
        if cells.entries.len() == 1 || cells.entries.iter().any(|entry| self.quantities[entry.0].expr.is_some()) {
            cells.entries.iter().for_each(|&entry| self.show(Line::Quantity(entry)));
        } else if !cells.entries.is_empty() {
            self.show(Line::Written(whole, cells.clone()));
        }
        cells
    }

    pub fn vector(&mut self, label: Label, values: &[f64], expr: &dyn Fn(usize) -> Expr) -> Cells {
        self.list(label, Kind::Computed, values, &[], &|j| Some(expr(j)))
    }

    pub fn stated_vector(&mut self, label: Label, values: &[f64]) -> Cells {
        self.list(label, Kind::Computed, values, &[], &|_| None)
    }

    /// A matrix. Where arithmetic is shown, each entry that `expr` works from those before it has a line.
    /// One that is symmetric has one quantity for each pair, and `places` renumbers its ids.
    #[inline(never)]
    pub fn grid(
        &mut self,
        label: Label,
        kind: Kind,
        matrix: &Arc<Matrix>,
        places: &[usize],
        expr: &dyn Fn(&Cells, usize, usize) -> Option<Expr>,
    ) -> Cells {
        let Label(id, symbol, name) = label;
        let whole = [self.full_id(id), symbol.into(), name.into()];
        if matrix.nrows().max(matrix.ncols()) > MOST_WRITTEN {
            self.show(Line::Large(whole, matrix.clone()));
            return Cells::default();
        }
        let is_symmetric = matrix.is_square() && **matrix == matrix.transpose() && symbol != "L";
        let (noise, mut cells) = (
            1e-14 * dense::largest_magnitude(matrix.as_slice()),
            Cells { columns: matrix.ncols(), entries: Vec::new() },
        );
        for (j, k) in (0..matrix.nrows()).flat_map(|j| (0..matrix.ncols()).map(move |k| (j, k))) {
            if is_symmetric && k < j {
                cells.entries.push(cells.at(k, j));
                continue;
            }
            let mut place = [j, k].map(|i| places.get(i).copied().unwrap_or(i));
            if is_symmetric && place[0] > place[1] {
                place.reverse();
            }
            let [row, column] = [j, k].map(|i| self.subset.get(i).unwrap_or(&i) + 1);
            let [id, name] = [format!("{id}[{}][{}]", place[0], place[1]), format!("{name} {row}, {column}")];
            let (symbol, expr) = (
                subscripted(symbol, &format!("{row}{}{column}", if row.max(column) > 9 { "," } else { "" })),
                if self.is_worked { expr(&cells, j, k) } else { None },
            );
            let value = if matrix[(j, k)].abs() < noise && kind == Kind::Computed { 0.0 } else { matrix[(j, k)] };
            let add = if expr.is_some() { Self::put } else { Self::hold };
            cells.entries.push(add(self, Label(&id, &symbol, &name), kind, value, expr));
        }
        if cells.entries.len() > 1 || cells.entries.iter().any(|entry| self.quantities[entry.0].expr.is_none()) {
            self.show(Line::Written(whole, cells.clone()));
        }
        cells
    }

    pub fn stated_matrix(&mut self, label: Label, matrix: Matrix) -> Cells {
        self.grid(label, Kind::Computed, &Arc::new(matrix), &[], &|_, _, _| None)
    }

    pub fn find(&self, id: &str) -> Option<Ref> {
        let by_alias = || self.aliases.iter().find(|(alias, _)| alias == id).map(|&(_, quantity)| quantity);
        self.quantities.iter().position(|quantity| quantity.id == id).map(Ref).or_else(by_alias)
    }

    pub fn find_large(&self, id: &str) -> Option<&Arc<Matrix>> {
        let mut lines = self.sections.iter().flat_map(|section| &section.steps).flat_map(|step| &step.lines);
        lines.find_map(
            |line| if let Line::Large([own, ..], matrix) = line { (own == id).then_some(matrix) } else { None },
        )
    }

    /// The values that follow when `amend` may change each one as it is reached. It is given the value that the
    /// quantity's arithmetic then yields.
    pub fn rework(&self, amend: &mut dyn FnMut(Ref, f64) -> f64) -> Vec<f64> {
        let mut values = self.values();
        for (i, quantity) in self.quantities.iter().enumerate() {
            let is_changed = |source: &Ref| values[source.0] != self.quantities[source.0].value;
            let expr = quantity.expr.as_ref().filter(|expr| expr.sources().iter().any(is_changed));
            values[i] = amend(
                Ref(i),
                expr.map_or(quantity.value, |expr| expr.evaluate(&Reading { values: &values, is_base_ten: false })),
            );
        }
        values
    }

    /// The values when all arithmetic is done afresh.
    pub fn recompute(&self) -> Vec<f64> {
        let mut values = self.values();
        for (i, quantity) in self.quantities.iter().enumerate().filter(|(_, quantity)| !quantity.is_fixed) {
            let fresh = quantity
                .expr
                .as_ref()
                .map(|expr| expr.evaluate(&Reading { values: &values, is_base_ten: self.is_base_ten }));
            // The analysis's own value is the more accurate where the two agree.
            let agrees = |fresh: f64| (fresh - quantity.value).abs() <= 1e-9 * quantity.value.abs();
            values[i] = fresh.filter(|&fresh| !agrees(fresh)).unwrap_or(quantity.value);
        }
        values
    }

    /// Changes the arithmetic of every quantity whose id ends in `ending`.
    pub fn replace(&mut self, ending: &str, change: &dyn Fn(Expr) -> Expr) {
        for quantity in self.quantities.iter_mut().filter(|quantity| quantity.id.ends_with(ending)) {
            match change(quantity.expr.take().unwrap_or(Expr::Constant(quantity.value))) {
                Expr::Constant(value) => quantity.value = value,
                expr => quantity.expr = Some(expr),
            }
        }
    }
}

fn subscripted(symbol: &str, subscript: &str) -> String {
    format!("{symbol}_{{{subscript}}}")
}

/// A vector's symbol, which is one letter after any accent.
fn bold(symbol: &str) -> String {
    let (accent, letters) = symbol.split_at(usize::from(symbol.starts_with(['~', '\''])));
    if letters.chars().count() == 1 { format!("{accent}*{letters}") } else { symbol.into() }
}
