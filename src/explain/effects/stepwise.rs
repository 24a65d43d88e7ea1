//! Stepwise selection, told round by round.

use super::steps::Written;
use super::{KEY, Selection, effect_cells, regional_plot};
use crate::analysis::effects::{Stepwise, StepwiseInput};
use crate::explain::charts::ld_maps;
use crate::explain::report::{Action, ReportTable};
use crate::explain::{Report, Scope, Steps, Story, View};
use crate::model::{Study, list_names, prose};
use crate::worksheet::{Label, Sheet};
use std::f64::consts::LN_10;

pub(crate) struct StepwiseStory<'a> {
    pub study: &'a Study,
    pub input: &'a StepwiseInput,
    pub result: &'a Stepwise,
}

impl StepwiseStory<'_> {
    fn places(&self, names: &[String]) -> Vec<usize> {
        self.study.find("", names).unwrap_or_default()
    }
}

fn least_ln_p(log10_p: &[Option<f64>]) -> f64 {
    log10_p.iter().flatten().copied().fold(0.0, f64::min) * LN_10
}

impl Story for StepwiseStory<'_> {
    fn title(&self) -> &'static str {
        "Stepwise selection"
    }

    fn steps(&self, _: Scope) -> Steps {
        let mut sheet = Sheet::default();
        let written = Written::new(&mut sheet, &self.study.cohorts[0], self.input.adjust);
        sheet.section("selection", "", "Selection", None);
        let why = "In each round every other variant is tested beside those already chosen, and the least p enters if \
                   it is below the threshold. A chosen variant leaves if its own p then rises above it.";
        sheet.step("rounds", "The least p of each round", why, "");
        for (i, round) in self.result.rounds.iter().enumerate() {
            sheet.tail(
                Label(&format!("rounds[{i}].least"), &format!("p_{{({})}}", i + 1), "least p of the round"),
                least_ln_p(&round.log10_p),
                None,
            );
        }
        let answer = sheet.stated(Label("count", "k", "variants selected"), self.result.selected.len() as f64);
        let set = self.places(&self.result.selected);
        if let Some(fit) = written.sample.joint(&set).ok().filter(|_| !set.is_empty()) {
            sheet.section("joint", "joint.", "The selected variants together", None);
            let order = Vec::from_iter(0..set.len());
            written.write_regression(&mut sheet, &set, &fit, &order, &order);
        }
        Steps { sheet, answer }
    }

    fn conclusion(&self, _: &View) -> (String, Vec<String>) {
        let (selected, threshold) = (&self.result.selected, prose::number(self.input.threshold()));
        let sentence = match selected.len() {
            0 => format!("No variant has p below {threshold}."),
            count => format!(
                "Selection at p below {threshold} finds {}: {}.",
                prose::count(count, "independent signal"),
                list_names(selected)
            ),
        };
        (
            sentence,
            vec![
                "A selected variant marks a signal; it need not be the cause. Its p does not allow for having been \
                 selected."
                    .into(),
            ],
        )
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (cohort, digits, rounds) = (&self.study.cohorts[0], view.digits(), &self.result.rounds);
        let keys: Vec<String> = (1..=rounds.len()).map(|i| i.to_string()).collect();
        let shown = view.focus_among(&keys, 0);
        report.choose_among("Round", &keys, shown);
        let mut history = ReportTable::new("rounds", "Round by round", "Round|Given|#Least p|Enters|Leaves");
        for (i, round) in rounds.iter().enumerate() {
            let cells = vec![
                keys[i].clone(),
                list_names(&round.given),
                digits.p_text(least_ln_p(&round.log10_p)),
                round.added.clone().unwrap_or("none".into()),
                list_names(&round.dropped),
            ];
            history.add(cells, Some(Action::focus(&keys[i])), i == shown);
        }
        let odds = if cohort.odds_ratios { "|#Odds ratio" } else { "" };
        let mut effects = ReportTable::new(
            "effects",
            "The selected variants together",
            &format!("Variant|#Joint effect|#95% interval|#t|#p{odds}"),
        );
        for (i, name) in self.result.selected.iter().enumerate() {
            effects.add(
                [vec![name.clone()], effect_cells(&self.result.joint, i, digits, cohort.odds_ratios)].concat(),
                None,
                false,
            );
        }
        report.tables = [history, effects].into_iter().filter(|table| !table.rows.is_empty()).collect();
        let chosen = report.offer(view, &[(!rounds.is_empty(), "regional", "Regional plot"), (true, "ld", "LD")]);
        report.show(
            chosen,
            Some(match rounds.get(shown).filter(|_| chosen == "regional") {
                Some(round) => regional_plot(
                    cohort,
                    &rounds[0].log10_p,
                    ("In this round", &round.log10_p),
                    &self.places(&round.given),
                    Some(Selection {
                        threshold: self.input.threshold(),
                        entrant: self.places(round.added.as_slice()).pop(),
                    }),
                ),
                None => ld_maps(self.study),
            }),
        );
        report.define(&KEY);
    }
}
