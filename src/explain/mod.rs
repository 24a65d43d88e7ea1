//! From an analysis's intermediates to its worked steps, tables and figures. Nothing here recomputes a result.

mod audit;
mod charts;
mod effects;
mod figure;
mod givens;
mod individuals;
mod likelihood;
mod mixture;
mod regional;
mod report;
mod rows;

pub(crate) use audit::{Audit, CheckStory};
pub(crate) use effects::{JointStory, LassoStory, StepwiseStory};
pub(crate) use individuals::{RegressionStory, SummaryStory};
pub(crate) use likelihood::{FitStory, LikelihoodStory};
pub(crate) use mixture::MixtureStory;
pub(crate) use regional::RegionalStory;
pub(crate) use report::{Choice, Headline, Report, View, WhatIf};
pub(crate) use rows::sections;

use crate::worksheet::{Ref, Sheet};

/// A worksheet, and the quantity that answers the problem.
#[derive(Clone)]
pub(crate) struct Steps {
    pub sheet: Sheet,
    pub answer: Ref,
}

/// Which of an analysis's alternatives (its tests, say) have their steps written.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    /// The one with this key, or else the first.
    One(Option<&'a str>),
}

/// How one solved problem is told.
pub(crate) trait Story {
    /// What the analysis is called.
    fn title(&self) -> &'static str;

    fn steps(&self, scope: Scope) -> Steps;

    /// The answer in a sentence, and what must be said beside it.
    fn conclusion(&self, view: &View) -> (String, Vec<String>);

    /// Adds the tables, the choices and the chosen figure.
    fn illustrate(&self, view: &View, report: &mut Report);
}
