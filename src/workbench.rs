//! What one element of a page keeps between requests, so that moving β reads and factors nothing again.

use crate::explain::{Audit, Choice, Headline, Report, Scope, Steps, View, WhatIf, sections};
use crate::input::{from_json, parse_json, to_json};
use crate::model::{Error, Result, Study};
use crate::problem::{Analysis, Problem, Working};
use crate::teach::{MISTAKES, Version};
use crate::worksheet::{Math, Typeset};

/// How much of a request repeats the last one.
#[derive(Clone, Copy, PartialEq)]
pub enum Unchanged {
    /// The problem is new.
    Nothing,
    /// The cohorts are the same, and need not be in the problem.
    Cohorts,
    /// Only the view differs.
    Problem,
}

/// Answers a page's requests in JSON.
#[derive(Default)]
pub struct Workbench {
    study: Option<Study>,
    solved: Option<(Problem, Working)>,
}

impl Workbench {
    /// How much of a request may be left out, at most.
    pub fn holds(&self) -> Unchanged {
        match (&self.study, &self.solved) {
            (None, _) => Unchanged::Nothing,
            (_, None) => Unchanged::Cohorts,
            _ => Unchanged::Problem,
        }
    }

    /// All that the page shows of a problem. `announce` hears of each stage.
    pub fn report(
        &mut self,
        problem: &str,
        unchanged: Unchanged,
        view: &str,
        announce: &dyn Fn(&str),
    ) -> Result<String> {
        if unchanged != Unchanged::Problem {
            self.solved = None;
            self.study.take_if(|_| unchanged == Unchanged::Nothing);
            let problem = Problem::from_json(problem)?;
            if self.study.is_none() {
                self.study = Some(problem.analysis.prepare(&|name| announce(&format!("Reading {name}")))?);
            }
            let study = self.study.get_or_insert_default();
            if unchanged == Unchanged::Nothing && matches!(problem.analysis, Analysis::Likelihood(_) | Analysis::Fit(_))
            {
                for cohort in &study.cohorts {
                    announce(&format!("Factoring the LD of {}", cohort.name));
                    cohort.factor()?;
                }
            }
            announce("Computing");
            let working = problem.analysis.evaluate(study)?;
            self.solved = Some((problem, working));
        }
        let (Some(study), Some((problem, working))) = (&self.study, &self.solved) else {
            return Err(Error::new("", "There is no problem to show."));
        };
        let mut view: View = from_json(parse_json(view)?)?;
        view.digits = view.digits.or(problem.digits);
        Ok(to_json(&report(&problem.analysis, study, working, &view)?))
    }

    /// The check of each cohort's LD.
    pub fn audit(problem: &str, announce: &dyn Fn(&str)) -> Result<String> {
        let (analysis, mut audit) = (Problem::from_json(problem)?.analysis, Audit::default());
        for (cohort, input) in analysis.prepare(&|_| ())?.cohorts.iter().zip(analysis.cohorts()) {
            announce(&format!("Checking the LD of {}", cohort.name));
            audit.add(cohort, input.ld_signs.is_some())?;
        }
        Ok(to_json(&audit))
    }
}

fn headline(steps: &Steps, view: &View, sentence: String) -> Headline {
    let (answer, typeset) =
        (&steps.sheet.quantities[steps.answer.0], Typeset { sheet: &steps.sheet, digits: view.digits() });
    Headline {
        id: answer.id.clone(),
        symbol: Math::parse(&answer.symbol).to_mathml(),
        value: typeset.text(steps.answer),
        sentence,
    }
}

fn report(analysis: &Analysis, study: &Study, working: &Working, view: &View) -> Result<Report> {
    let (story, solution, scope) =
        (analysis.story(study, working)?, working.solution(), Scope::One(view.focus.as_deref()));
    let (right, (sentence, remarks)) = (Version::of_steps(story.steps(scope)), story.conclusion(view));
    let result = serde_json::value::to_raw_value(&solution).unwrap_or_default();
    let mut report = Report {
        result,
        headline: headline(&right.steps, view, sentence),
        remarks,
        notes: solution.notes().to_vec(),
        ..Report::default()
    };
    report.describe(study);
    story.illustrate(view, &mut report);

    let offered = || MISTAKES.iter().filter(|mistake| mistake.has_steps() && (mistake.applies)(analysis, study));
    report.mistakes = offered()
        .map(|mistake| Choice { description: Some(mistake.advice.into()), ..Choice::new(mistake.id, mistake.label) })
        .collect();
    let chosen = offered().find(|mistake| Some(mistake.id) == view.mistake.as_deref());
    let mistaken =
        chosen.and_then(|mistake| right.under(mistake, (analysis, study, working), scope, view.digits().0 as i32));
    let typeset = Typeset { sheet: &right.steps.sheet, digits: view.digits() };
    let other = mistaken.as_ref().map(|version| Typeset { sheet: &version.steps.sheet, ..typeset });
    report.sections = sections(typeset, other, view, &study.variants);
    report.what_if = chosen.map(|mistake| match mistaken.as_ref().zip(other) {
        Some((version, own)) => WhatIf {
            headline: headline(&version.steps, view, mistake.advice.into()),
            sections: sections(own, Some(typeset), view, &study.variants),
        },
        None => {
            let sentence = format!(
                "With this mistake the numbers contradict each other, and there is no answer. {}",
                mistake.advice
            );
            WhatIf {
                headline: Headline { value: "none".into(), ..headline(&right.steps, view, sentence) },
                sections: Vec::new(),
            }
        }
    });
    Ok(report)
}
