//! The known mistakes. Each alters the model or a step, and the one implementation does the rest.

use super::claim::round;
use crate::model::{Cohort, Study};
use crate::numeric::{Matrix, dense};
use crate::problem::Analysis;
use crate::worksheet::{Expr, Function, Kind, Ref, Sheet};
use std::sync::Arc;

pub(crate) struct Mistake {
    pub id: &'static str,
    /// What is done, as an entry of a menu.
    pub label: &'static str,
    /// Why that is wrong, and what to do.
    pub advice: &'static str,
    pub applies: fn(&Analysis, &Study) -> bool,
    pub change: Change,
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Model(fn(&mut Analysis, &mut Study)),
    /// It is given the decimals to which the mistake's maker rounds.
    Steps(fn(&mut Sheet, i32)),
    /// The marginal effects are read for the joint ones.
    Marginal,
}

impl Mistake {
    /// Whether it has a working of its own to show.
    pub fn has_steps(&self) -> bool {
        !matches!(self.change, Change::Marginal)
    }
}

pub(super) const ROUNDED_EARLY: &str = "rounded-early";

/// In the order in which they are tried.
pub(crate) static MISTAKES: [Mistake; 22] = [
    Mistake {
        id: "marginal-for-joint",
        label: "Take the marginal effect for the joint one",
        advice: "That is the marginal value, of the variant alone. The joint one holds the other variants fixed, \
                 through the inverse of the LD.",
        applies: |analysis, _| matches!(analysis, Analysis::JointEffects(_)),
        change: Change::Marginal,
    },
    Mistake {
        id: "ignored-ld",
        label: "Ignore the LD",
        advice: "That treats the variants' estimates as independent. Their covariance has the LD off its diagonal.",
        applies: has_ld,
        change: Change::Model(|_, study| {
            for cohort in &mut study.cohorts {
                cohort.mean_ld = Some(cohort.ld.clone());
                cohort.set_ld(identity(cohort));
            }
        }),
    },
    Mistake {
        id: "mean-without-ld",
        label: "Take β itself for the mean",
        advice: "That takes β for the mean. A marginal estimate also picks up its neighbours' effects, so the mean is \
                 β times the LD.",
        applies: |analysis, study| has_mean(analysis, study) && has_ld(analysis, study),
        change: Change::Model(|_, study| {
            study.cohorts.iter_mut().for_each(|cohort| cohort.mean_ld = Some(identity(cohort)))
        }),
    },
    Mistake {
        id: "pooled-ld",
        label: "Pool the cohorts' LD",
        advice: "That uses the cohorts' mean LD for all of them. Each cohort keeps its own.",
        applies: |analysis, study| can_pool(analysis, study) && has_ld(analysis, study),
        change: Change::Model(|_, study| {
            let size = study.variants.len();
            let pooled = Arc::new(Matrix::from_vec(size, size, mean_over(study, |cohort| cohort.ld.as_slice())));
            study.cohorts.iter_mut().for_each(|cohort| cohort.set_ld(pooled.clone()));
        }),
    },
    Mistake {
        id: "pooled-se",
        label: "Average the standard errors",
        advice: "That uses the cohorts' mean standard errors. Each cohort keeps its own precision.",
        applies: can_pool,
        change: Change::Model(|_, study| {
            let pooled = mean_over(study, |cohort| &cohort.se);
            study.cohorts.iter_mut().for_each(|cohort| cohort.se.clone_from(&pooled));
        }),
    },
    Mistake {
        id: "r-squared-for-r",
        label: "Use r² for r",
        advice: "That puts r² in the LD matrix. It holds the signed correlation r.",
        applies: has_ld,
        change: Change::Model(|_, study| map_ld(study, |r| r * r)),
    },
    Mistake {
        id: "dropped-constant",
        label: "Drop the 2π term",
        advice: "That leaves out the term in log 2π. It cancels in a ratio, but it is part of the density.",
        applies: is_likelihood,
        change: Change::Steps(|sheet, _| sheet.replace("constant", &|_| 0.0.into())),
    },
    Mistake {
        id: "log10-for-ln",
        label: "Take logarithms to base 10",
        advice: "That takes logarithms to base 10. These are natural logarithms: ln on a calculator.",
        applies: is_likelihood,
        change: Change::Steps(|sheet, _| {
            sheet.is_base_ten = true;
            let unworked = sheet
                .quantities
                .iter_mut()
                .filter(|quantity| quantity.expr.is_none() && quantity.symbol.starts_with("\"log\""));
            unworked.for_each(|quantity| quantity.value *= std::f64::consts::LOG10_E);
        }),
    },
    Mistake {
        id: "rounded-before-summing",
        label: "Round before summing",
        advice: "That adds contributions which were already rounded. Add them in full, and round the total.",
        applies: is_likelihood_of_several,
        change: Change::Steps(|sheet, decimals| {
            for quantity in sheet.quantities.iter_mut().filter(|quantity| quantity.id.ends_with("].logLikelihood")) {
                (quantity.value, quantity.expr) = (round(quantity.value, decimals), None);
            }
        }),
    },
    Mistake {
        id: "ignored-overlap",
        label: "Ignore the overlap",
        advice: "That adds the cohorts as if they shared no people. Their errors are correlated.",
        applies: |analysis, _| {
            matches!(analysis, Analysis::Likelihood(input) if input.overlap.is_some())
                || matches!(analysis, Analysis::Fit(input) if input.overlap.is_some())
        },
        change: Change::Model(|analysis, _| match analysis {
            Analysis::Likelihood(input) => input.overlap = None,
            Analysis::Fit(input) => input.overlap = None,
            _ => (),
        }),
    },
    Mistake {
        id: ROUNDED_EARLY,
        label: "Round every step",
        advice: "Right method, rounded early. Carry more digits through the steps than the answer needs.",
        applies: |_, study| (1..=4).contains(&study.variants.len()),
        change: Change::Steps(|sheet, decimals| {
            let values = sheet.rework(&mut |Ref(i), value| {
                if sheet.quantities[i].kind == Kind::Given { value } else { round(value, decimals) }
            });
            for (quantity, value) in sheet.quantities.iter_mut().zip(values) {
                (quantity.value, quantity.is_fixed) = (value, true);
                quantity.kind = if let Kind::Tail(_) = quantity.kind { Kind::Computed } else { quantity.kind };
            }
        }),
    },
    Mistake {
        id: "wrong-allele",
        label: "Count the wrong allele at one variant",
        advice: "That has the wrong sign for the last estimate, as if the other allele were counted. Check the effect \
                 alleles.",
        applies: |_, study| !study.cohorts.is_empty(),
        change: Change::Model(|_, study| {
            study.cohorts.last_mut().and_then(|cohort| cohort.estimates.last_mut()).into_iter().for_each(|b| *b = -*b)
        }),
    },
    Mistake {
        id: "unsigned-ld",
        label: "Drop the sign of r",
        advice: "That drops the minus sign of a correlation. The sign says which alleles travel together.",
        applies: |_, study| study.cohorts.iter().any(|cohort| cohort.ld.iter().any(|&r| r < 0.0)),
        change: Change::Model(|_, study| map_ld(study, f64::abs)),
    },
    Mistake {
        id: "wrong-scale",
        label: "Use the other scale",
        advice: "That is the value on the other scale. Standardized effects have mean Rβ, and per-allele ones S R \
                 S⁻¹β.",
        applies: |analysis, study| {
            has_mean(analysis, study)
                && study.cohorts.iter().any(|cohort| cohort.se.iter().any(|&se| se != cohort.se[0]))
        },
        change: Change::Model(|analysis, _| match analysis {
            Analysis::Likelihood(input) => input.scale = input.scale.map(|scale| scale.other()),
            Analysis::Fit(input) => input.scale = input.scale.map(|scale| scale.other()),
            _ => (),
        }),
    },
    Mistake {
        id: "se-for-variance",
        label: "Take the standard error for the variance",
        advice: "That uses the standard errors as variances. Square them first.",
        applies: has_mean,
        change: Change::Model(|_, study| {
            study.cohorts.iter_mut().flat_map(|cohort| &mut cohort.se).for_each(|se| *se = se.sqrt())
        }),
    },
    Mistake {
        id: "dropped-determinant",
        label: "Drop the determinant",
        advice: "That leaves out the log determinant, which pays for the spread of the estimates.",
        applies: is_likelihood,
        change: Change::Steps(|sheet, _| sheet.replace("logDeterminant", &|_| 0.0.into())),
    },
    Mistake {
        id: "own-beta",
        label: "Give each cohort its own best β",
        advice: "That lets each cohort fit itself exactly. Independent cohorts still share one β here; that is a \
                 separate assumption.",
        applies: is_likelihood_of_several,
        change: Change::Steps(|sheet, _| sheet.replace("quadraticForm", &|_| 0.0.into())),
    },
    Mistake {
        id: "multiplied-logs",
        label: "Multiply the log likelihoods",
        advice: "That multiplies the logarithms. Likelihoods multiply, so their logarithms add.",
        applies: is_likelihood_of_several,
        change: Change::Steps(|sheet, _| {
            sheet.replace("sum", &|expr| if let Expr::Sum(terms) = expr { Expr::Product(terms) } else { expr })
        }),
    },
    Mistake {
        id: "counted-redundant",
        label: "Count variants in perfect LD separately",
        advice: "That counts every variant, though singular LD has no inverse. Keep only the independent directions.",
        applies: |analysis, study| {
            is_likelihood(analysis, study)
                && study.cohorts.iter().any(|cohort| cohort.factor().is_ok_and(|factor| !factor.is_plain()))
        },
        change: Change::Model(|_, study| {
            // As a program does that nudges the diagonal until the matrix inverts.
            map_ld(study, |r| r * 0.999);
            study
                .cohorts
                .iter_mut()
                .for_each(|cohort| (cohort.decimals, cohort.ld_source) = (None, Some(crate::model::LdSource::Own)));
        }),
    },
    Mistake {
        id: "wald-for-score",
        label: "Skip the Wald-to-score step",
        advice: "That uses b/se as it is. With n known, first widen each standard error to its value under the null.",
        applies: |analysis, study| !has_mean(analysis, study) && study.cohorts.iter().any(Cohort::is_adjustable),
        change: Change::Model(|_, study| {
            study.cohorts.iter_mut().for_each(|cohort| cohort.statistics = crate::model::Statistics::ZAndSe)
        }),
    },
    Mistake {
        id: "ignored-weights",
        label: "Leave out the weights",
        advice: "That gives every variant weight 1. The weights multiply the scores, and both sides of their \
                 covariance.",
        applies: |analysis, _| matches!(analysis, Analysis::RegionalTests(input) if input.weights.is_some()),
        change: Change::Model(|analysis, _| {
            if let Analysis::RegionalTests(input) = analysis {
                input.weights = None
            }
        }),
    },
    Mistake {
        id: "one-sided",
        label: "Take one tail only",
        advice: "That is one tail. An effect may have either sign, so both tails count.",
        applies: |analysis, _| {
            matches!(analysis, Analysis::JointEffects(_) | Analysis::RegionalTests(_) | Analysis::Stepwise(_))
        },
        change: Change::Steps(|sheet, _| {
            let is_two_sided = |expr: &Expr| match expr {
                Expr::Call(Function::ChiSquareUpper, arguments) => matches!(arguments[1], Expr::Constant(1.0)),
                other => matches!(other, Expr::Call(Function::NormalTwoSided | Function::TTwoSided, _)),
            };
            sheet.replace("", &|expr| if is_two_sided(&expr) { expr / 2.0 } else { expr });
        }),
    },
];

fn is_likelihood(analysis: &Analysis, _: &Study) -> bool {
    matches!(analysis, Analysis::Likelihood(_))
}

fn is_likelihood_of_several(analysis: &Analysis, study: &Study) -> bool {
    is_likelihood(analysis, study) && study.cohorts.len() > 1
}

fn has_mean(analysis: &Analysis, _: &Study) -> bool {
    matches!(analysis, Analysis::Likelihood(_) | Analysis::Fit(_))
}

fn has_ld(_: &Analysis, study: &Study) -> bool {
    study.cohorts.iter().any(|cohort| cohort.len() > 1)
}

fn can_pool(_: &Analysis, study: &Study) -> bool {
    study.cohorts.len() > 1 && study.cohorts.iter().all(|cohort| cohort.len() == study.variants.len())
}

fn identity(cohort: &Cohort) -> Arc<Matrix> {
    Arc::new(Matrix::identity(cohort.len(), cohort.len()))
}

fn mean_over(study: &Study, values: fn(&Cohort) -> &[f64]) -> Vec<f64> {
    let mut total = vec![0.0; values(&study.cohorts[0]).len()];
    study.cohorts.iter().for_each(|cohort| dense::add_scaled(&mut total, 1.0, values(cohort)));
    total.into_iter().map(|sum| sum / study.cohorts.len() as f64).collect()
}

/// Changes every correlation between two variants.
fn map_ld(study: &mut Study, change: fn(f64) -> f64) {
    for cohort in &mut study.cohorts {
        let mut changed = Matrix::clone(&cohort.ld);
        changed.as_mut_slice().iter_mut().for_each(|r| *r = change(*r));
        changed.fill_diagonal(1.0);
        cohort.set_ld(Arc::new(changed));
    }
}
