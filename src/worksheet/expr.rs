//! The arithmetic of a step, whose leaves are earlier steps.

use super::Ref;
use crate::numeric::{distributions, mixture, normal};
use std::f64::consts::PI;
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone)]
pub(crate) enum Expr {
    Ref(Ref),
    Constant(f64),
    Pi,
    Sum(Vec<Expr>),
    Product(Vec<Expr>),
    Negative(Box<Expr>),
    Ratio(Box<[Expr; 2]>),
    Power(Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
}

/// The tails take the statistic first, and then their degrees of freedom or weights.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Function {
    Root,
    Log,
    Tan,
    Arctan,
    Abs,
    Max,
    NormalUpper,
    NormalTwoSided,
    TTwoSided,
    ChiSquareUpper,
    FUpper,
    MixtureUpper,
}

/// The values at which an expression is read.
pub(crate) struct Reading<'a> {
    pub values: &'a [f64],
    /// Whether logarithms are mistaken for those to base 10.
    pub is_base_ten: bool,
}

pub(crate) fn sum(terms: impl IntoIterator<Item = Expr>) -> Expr {
    sum_of(terms.into_iter().collect())
}

#[inline(never)]
fn sum_of(mut terms: Vec<Expr>) -> Expr {
    match terms.len() {
        0 => Expr::Constant(0.0),
        1 => terms.remove(0),
        _ => Expr::Sum(terms),
    }
}

pub(crate) fn half() -> Expr {
    Expr::from(1.0) / 2.0
}

impl Expr {
    #[inline(never)]
    pub fn call(self, function: Function) -> Self {
        Self::Call(function, vec![self])
    }

    /// A tail at this statistic.
    #[inline(never)]
    pub fn tail(self, function: Function, parameters: Vec<Self>) -> Self {
        Self::Call(function, std::iter::once(self).chain(parameters).collect())
    }

    #[inline(never)]
    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new([self, exponent]))
    }

    #[inline(never)]
    pub fn squared(self) -> Self {
        self.power(Self::Constant(2.0))
    }

    pub fn root(self) -> Self {
        self.call(Function::Root)
    }

    pub fn log(self) -> Self {
        self.call(Function::Log)
    }

    #[inline(never)]
    fn plus(self, term: Self) -> Self {
        let mut terms = if let Self::Sum(terms) = self { terms } else { vec![self] };
        terms.push(term);
        Self::Sum(terms)
    }

    #[inline(never)]
    fn times(self, factor: Self) -> Self {
        let mut factors = if let Self::Product(factors) = self { factors } else { vec![self] };
        factors.push(factor);
        Self::Product(factors)
    }

    #[inline(never)]
    fn over(self, divisor: Self) -> Self {
        Self::Ratio(Box::new([self, divisor]))
    }

    fn minus(self, term: Self) -> Self {
        self.plus(-term)
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Ref(_) | Self::Constant(_) | Self::Pi => &[],
            Self::Sum(parts) | Self::Product(parts) | Self::Call(_, parts) => parts,
            Self::Negative(part) => std::slice::from_ref(part),
            Self::Ratio(parts) | Self::Power(parts) => &parts[..],
        }
    }

    /// The steps that this one reads.
    pub fn sources(&self) -> Vec<Ref> {
        if let Self::Ref(source) = self { vec![*source] } else { self.parts().iter().flat_map(Self::sources).collect() }
    }

    /// NaN where the values make no sense, as a student's may not.
    pub fn evaluate(&self, reading: &Reading) -> f64 {
        let x: Vec<f64> = self.parts().iter().map(|part| part.evaluate(reading)).collect();
        match self {
            Self::Ref(source) => reading.values[source.0],
            Self::Constant(value) => *value,
            Self::Pi => PI,
            Self::Sum(_) => x.iter().sum(),
            Self::Product(_) => x.iter().product(),
            Self::Negative(_) => -x[0],
            Self::Ratio(_) => x[0] / x[1],
            Self::Power(_) => libm::pow(x[0], x[1]),
            Self::Call(..) if !x.iter().all(|x| x.is_finite()) => f64::NAN,
            Self::Call(Function::Log, _) if reading.is_base_ten => libm::log10(x[0]),
            Self::Call(function, _) => function.apply(x[0], &x[1..]),
        }
    }
}

impl Function {
    fn apply(self, x: f64, rest: &[f64]) -> f64 {
        libm::exp(match self {
            Self::Root => return x.sqrt(),
            Self::Log => return libm::log(x),
            Self::Tan => return libm::tan(x),
            Self::Arctan => return libm::atan(x),
            Self::Abs => return x.abs(),
            Self::Max => return rest.iter().copied().fold(x, f64::max),
            Self::NormalUpper => normal::ln_upper(x),
            Self::NormalTwoSided => normal::ln_two_sided(x),
            _ if rest.iter().any(|&parameter| !(0.0..1e100).contains(&parameter))
                || !rest.iter().any(|&parameter| parameter > 0.0) =>
            {
                f64::NAN
            }
            Self::MixtureUpper => mixture::ln_upper(rest, x.max(0.0)).unwrap_or(f64::NAN),
            _ if rest.contains(&0.0) => f64::NAN,
            Self::TTwoSided => distributions::t_ln_two_sided(x, rest[0]),
            Self::ChiSquareUpper => distributions::chi_square_ln_upper(x.max(0.0), rest[0]),
            Self::FUpper => distributions::f_ln_upper(x.max(0.0), rest[0], rest[1]),
        })
    }
}

impl From<Ref> for Expr {
    fn from(source: Ref) -> Self {
        Self::Ref(source)
    }
}

impl From<f64> for Expr {
    fn from(value: f64) -> Self {
        Self::Constant(value)
    }
}

impl Neg for Expr {
    type Output = Self;

    #[inline(never)]
    fn neg(self) -> Self {
        Self::Negative(Box::new(self))
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident $node:ident),*) => {$(
        arithmetic!(@one Expr $operator $method $node);
        arithmetic!(@one Ref $operator $method $node);
    )*};
    (@one $left:ident $operator:ident $method:ident $node:ident) => {
        impl<T: Into<Expr>> $operator<T> for $left {
            type Output = Expr;

            fn $method(self, right: T) -> Expr {
                Expr::$node(self.into(), right.into())
            }
        }
    };
}

arithmetic!(Add add plus, Sub sub minus, Mul mul times, Div div over);

impl Ref {
    pub fn expr(self) -> Expr {
        Expr::Ref(self)
    }

    pub fn squared(self) -> Expr {
        self.expr().squared()
    }

    pub fn root(self) -> Expr {
        self.expr().root()
    }

    pub fn log(self) -> Expr {
        self.expr().log()
    }
}
