//! One way of working a problem: the right one, or the one under a known mistake.

use super::mistakes::{Change, Mistake};
use crate::explain::{Scope, Steps};
use crate::model::{LdSource, Result, Study};
use crate::problem::{Analysis, Working};
use crate::worksheet::{Kind, Ref};
use serde_json::Value;

pub(crate) struct Version {
    pub steps: Steps,
    /// The result; null where only the steps were changed.
    result: Value,
}

impl Version {
    pub fn new(analysis: &Analysis, study: &Study, working: &Working, scope: Scope) -> Result<Self> {
        let result = crate::input::parse_json(&crate::input::to_json(&working.solution()))?;
        Ok(match analysis.story(study, working) {
            Ok(story) => Self { steps: story.steps(scope), result },
            Err(_) => Self::of_result(result),
        })
    }

    fn of_result(result: Value) -> Self {
        Self { steps: Steps { sheet: Default::default(), answer: Ref(0) }, result }
    }

    pub fn of_steps(steps: Steps) -> Self {
        Self { steps, result: Value::Null }
    }

    /// The value of a step's id, or of a path in the result.
    pub fn value(&self, path: &str) -> Option<f64> {
        self.steps.sheet.find(path).map(|Ref(i)| self.steps.sheet.quantities[i].value).or_else(|| self.in_result(path))
    }

    pub(super) fn in_result(&self, path: &str) -> Option<f64> {
        self.result.pointer(&format!("/{}", path.replace(']', "").replace(['.', '['], "/")))?.as_f64()
    }

    /// The same problem under `mistake`, if that can be made in it. `decimals` are those to which its maker rounds.
    pub fn under(
        &self,
        mistake: &Mistake,
        (analysis, study, working): (&Analysis, &Study, &Working),
        scope: Scope,
        decimals: i32,
    ) -> Option<Self> {
        if !(mistake.applies)(analysis, study) {
            return None;
        }
        match mistake.change {
            Change::Model(alter) => {
                let (mut analysis, mut study) = (analysis.clone(), study.clone());
                // One slip at a time: the scale stays, and no question is asked about the LD.
                match (&mut analysis, working) {
                    (Analysis::Likelihood(input), Working::Likelihood(density)) => {
                        input.scale = Some(density.result.scale)
                    }
                    (Analysis::Fit(input), Working::Fit(fitted)) => input.scale = Some(fitted.result.scale),
                    _ => (),
                }
                study.cohorts.iter_mut().for_each(|cohort| cohort.ld_source = cohort.ld_source.or(Some(LdSource::Own)));
                alter(&mut analysis, &mut study);
                Self::new(&analysis, &study, &analysis.evaluate(&study).ok()?, scope).ok()
            }
            Change::Steps(alter) => {
                let mut steps = self.steps.clone();
                alter(&mut steps.sheet, decimals);
                let values = steps.sheet.recompute();
                for (quantity, value) in
                    steps.sheet.quantities.iter_mut().zip(values).filter(|(quantity, value)| quantity.value != *value)
                {
                    quantity.value = value;
                    if let Kind::Tail(ln_p) = &mut quantity.kind {
                        *ln_p = libm::log(value).max(f64::MIN);
                    }
                }
                Some(Self::of_steps(steps))
            }
            Change::Marginal => {
                let marginal = self.result.get("marginal")?;
                let result = ["joint", "conditional"].into_iter().map(|key| (key, marginal.clone())).collect();
                Some(Self::of_result(result))
            }
        }
    }
}
