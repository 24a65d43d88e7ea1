//! A sheet's quantities as mathematics, with the numbers put in.

use super::numbers::Shown;
use super::{Cells, Digits, Expr, Function, Kind, Math, Ref, Sheet};

/// How tightly the surrounding arithmetic binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Free,
    Term,
    Factor,
    Base,
}

#[derive(Clone, Copy)]
pub(crate) struct Typeset<'a> {
    pub sheet: &'a Sheet,
    pub digits: Digits,
}

impl Typeset<'_> {
    fn shown(self, Ref(i): Ref) -> Shown {
        let (quantity, Digits(digits)) = (&self.sheet.quantities[i], self.digits);
        match quantity.kind {
            Kind::Given | Kind::Computed => self.digits.exact_or_rounded(quantity.value),
            Kind::Unrounded => Digits(digits + 3).exact_or_rounded(quantity.value),
            Kind::Rounded => self.digits.rounded(quantity.value),
            Kind::Tail(ln_p) => self.digits.probability(ln_p),
        }
    }

    pub fn text(self, quantity: Ref) -> String {
        self.shown(quantity).to_text()
    }

    fn tagged(self, quantity: Ref, is_own: bool, shown: Shown) -> Math {
        Math::Tagged { id: self.sheet.quantities[quantity.0].id.clone(), is_own, body: Box::new(shown.into_math()) }
    }

    pub fn value(self, quantity: Ref) -> Math {
        self.tagged(quantity, true, self.shown(quantity))
    }

    pub fn working(self, quantity: Ref) -> Option<Math> {
        let own = &self.sheet.quantities[quantity.0];
        Some(match own.expr.as_ref()? {
            // A number that is only copied would stand twice, so its source is named instead.
            Expr::Ref(source) if own.kind != Kind::Rounded => {
                let source = &self.sheet.quantities[source.0];
                Math::Tagged { id: source.id.clone(), is_own: false, body: Box::new(Math::parse(&source.symbol)) }
            }
            expr => self.set(expr, Binding::Free),
        })
    }

    /// A matrix, or a vector laid on its side.
    pub fn cells(self, cells: &Cells) -> Math {
        let width = if cells.columns == 1 { cells.entries.len() } else { cells.columns };
        let rows = cells.entries.chunks(width).map(|row| row.iter().map(|&entry| self.value(entry)).collect());
        if cells.columns > 1 {
            return Math::Table(rows.collect()).in_parentheses();
        }
        let entries = joined(rows.flatten().collect(), ',').in_parentheses();
        if width > 1 { entries.with_script(2, Math::Operator('⊤')) } else { entries }
    }

    fn set(self, expr: &Expr, binding: Binding) -> Math {
        let (math, loosest) = match expr {
            Expr::Ref(source) => {
                let shown = self.shown(*source);
                let loosest = if shown.is_compound() { Binding::Free } else { Binding::Base };
                (self.tagged(*source, false, shown), loosest)
            }
            Expr::Constant(value) => (
                Digits(8).exact_or_rounded(*value).into_math(),
                if *value < 0.0 { Binding::Free } else { Binding::Base },
            ),
            Expr::Pi => (Math::Variable('π'), Binding::Base),
            Expr::Negative(part) => {
                (Math::Row(vec![Math::Operator('−'), self.set(part, Binding::Term)]), Binding::Free)
            }
            Expr::Sum(terms) => {
                let mut items = Vec::new();
                for term in terms {
                    match term {
                        Expr::Negative(part) => items.extend([Math::Operator('−'), self.set(part, Binding::Term)]),
                        Expr::Ref(_) if items.is_empty() => items.push(self.set(term, Binding::Free)),
                        _ if items.is_empty() => items.push(self.set(term, Binding::Term)),
                        _ => items.extend([Math::Operator('+'), self.set(term, Binding::Term)]),
                    }
                }
                (Math::Row(items), Binding::Free)
            }
            Expr::Product(factors) => {
                let mut items = Vec::new();
                for factor in factors {
                    let is_named =
                        matches!((factor, &factors[0]), (Expr::Pi, _) | (Expr::Call(Function::Log, _), Expr::Ratio(_)));
                    items.extend((!items.is_empty() && !is_named).then_some(Math::Operator('×')));
                    items.push(self.set(factor, Binding::Factor));
                }
                (Math::Row(items), Binding::Term)
            }
            Expr::Ratio(parts) => {
                (Math::Fraction(Box::new([0, 1].map(|i| self.set(&parts[i], Binding::Free)))), Binding::Factor)
            }
            Expr::Power(parts) => {
                (self.set(&parts[0], Binding::Base).with_script(2, self.set(&parts[1], Binding::Free)), Binding::Factor)
            }
            Expr::Call(function, arguments) => (self.call(*function, arguments), Binding::Factor),
        };
        if binding > loosest { math.in_parentheses() } else { math }
    }

    fn call(self, function: Function, arguments: &[Expr]) -> Math {
        let all: Vec<Math> = arguments.iter().map(|argument| self.set(argument, Binding::Free)).collect();
        let (x, parameters) = (all[0].clone(), joined(all[1..].to_vec(), ','));
        let size = |x: Math| Math::Fenced('|', Box::new(x), '|');
        let applied = |name: &str, argument: Math| Math::Row(vec![Math::parse(name), argument.in_parentheses()]);
        let exceeds = |variable: Math, bound: Math| applied("P", Math::Row(vec![variable, Math::Operator('>'), bound]));
        let variable = |letter| Math::Variable(letter).with_script(1, parameters.clone());
        match function {
            Function::Root => Math::Root(Box::new(x)),
            Function::Abs => size(x),
            Function::Log => applied(if self.sheet.is_base_ten { "\"log\"_{10}" } else { "\"log\"" }, x),
            Function::Tan => applied("\"tan\"", x),
            Function::Arctan => applied("\"arctan\"", x),
            Function::Max => applied("\"max\"", joined(all, ',')),
            Function::NormalUpper => exceeds(Math::Variable('Z'), x),
            Function::NormalTwoSided => exceeds(size(Math::Variable('Z')), size(x)),
            Function::TTwoSided => exceeds(size(variable('T')), size(x)),
            Function::ChiSquareUpper => exceeds(variable('χ').with_script(2, Math::parse("2")), x),
            Function::FUpper => exceeds(variable('F'), x),
            Function::MixtureUpper => exceeds(
                joined(
                    all[1..].iter().map(|weight| Math::Row(vec![weight.clone(), Math::parse("χ_1^2")])).collect(),
                    '+',
                ),
                x,
            ),
        }
    }
}

fn joined(items: Vec<Math>, separator: char) -> Math {
    Math::Row(items.into_iter().flat_map(|item| [Math::Operator(separator), item]).skip(1).collect())
}
