//! Marginal effects beside joint or conditional ones, told.

use super::steps::Written;
use super::{KEY, effect_cells, regional_plot};
use crate::analysis::effects::{EffectTable, JointInput, JointWorking};
use crate::explain::charts::{Series, Z_95, add_ld_sliders, forest, ld_maps};
use crate::explain::figure::{Colour, Figure, Mark};
use crate::explain::report::{Action, ReportTable};
use crate::explain::{Report, Scope, Steps, Story, View};
use crate::model::{Study, list_names, pick};
use crate::numeric::dense;
use crate::worksheet::{Label, Sheet};

/// A forest plot shows at most this many variants, the most significant.
const MOST_IN_FOREST: usize = 16;

pub(crate) struct JointStory<'a> {
    pub study: &'a Study,
    pub input: &'a JointInput,
    pub working: &'a JointWorking,
}

impl JointStory<'_> {
    fn adjusted(&self) -> (&EffectTable, &'static str) {
        let result = &self.working.result;
        result
            .joint
            .as_ref()
            .map(|table| (table, "Joint"))
            .or(result.conditional.as_ref().map(|table| (table, "Conditional")))
            .expect("one is always there")
    }

    /// The variants that have an effect, most significant first.
    fn ranked(&self) -> Vec<usize> {
        let ln_ps: Vec<f64> =
            self.working.effects.iter().map(|effect| effect.map_or(1.0, |effect| effect.ln_p)).collect();
        dense::ascending_order(&ln_ps).into_iter().filter(|&j| self.working.effects[j].is_some()).collect()
    }

    fn focus(&self, key: Option<&str>) -> Option<usize> {
        let ranked = self.ranked();
        ranked.iter().copied().find(|&j| Some(self.study.variants[j].as_str()) == key).or(ranked.first().copied())
    }

    /// A marginal effect that could be noise has no sign to reverse.
    fn is_reversed(&self, j: usize) -> bool {
        let pair = self.working.result.marginal.t[j].zip(self.adjusted().0.t[j]);
        pair.is_some_and(|(marginal, adjusted)| {
            marginal * adjusted < 0.0 && adjusted.abs() > 1e-9 && marginal.abs() > Z_95
        })
    }

    /// The first phrase where nothing is given, and else the second with the given variants.
    fn holding(&self, [jointly, given]: [&str; 2]) -> String {
        let names = pick(&self.study.variants, &self.working.given);
        if names.is_empty() { jointly.into() } else { format!("{given} {}", list_names(&names)) }
    }

    fn forest(&self) -> Figure {
        let (marginal, (adjusted, name)) = (&self.working.result.marginal, self.adjusted());
        let strength = |j: usize| marginal.log10_p[j].unwrap_or(0.0).min(adjusted.log10_p[j].unwrap_or(0.0));
        let mut shown = dense::ascending_order(&(0..self.study.variants.len()).map(strength).collect::<Vec<_>>());
        shown.truncate(MOST_IN_FOREST);
        shown.sort_unstable();
        let series = |label: &str, colour, table: &EffectTable| {
            let intervals =
                shown.iter().map(|&j| Some([table.estimates[j]?, table.lower[j]?, table.upper[j]?])).collect();
            Series { label: label.into(), colour, intervals }
        };
        let which = if shown.len() < self.study.variants.len() { "The strongest variants" } else { "Each variant" };
        let holding = self.holding(["with the others held fixed", "given"]);
        let caption = format!("{which} alone, and {holding}, with 95% intervals. Click one to condition on it.");
        let axis = if self.study.cohorts[0].odds_ratios { "Log odds ratio" } else { "Effect" };
        let both = [series("Marginal", Colour::MUTED, marginal), series(name, Colour::ACCENT, adjusted)];
        let mut figure = forest(&pick(&self.study.variants, &shown), &both, axis, &caption, true);
        let panel = &mut figure.panels[0];
        for row in (0..shown.len()).filter(|&row| self.is_reversed(shown[row])) {
            // The label takes the end of the row that the adjusted interval leaves free.
            let is_negative = adjusted.estimates[shown[row]].is_some_and(|estimate| estimate < 0.0);
            let x = panel.x.min + if is_negative { 0.88 } else { 0.12 } * (panel.x.max - panel.x.min);
            panel
                .add(Mark::Text, Colour::WARNING, vec![x], vec![row as f64 + 0.2])
                .name(&["sign reversed".into()], true);
        }
        figure
    }
}

impl Story for JointStory<'_> {
    fn title(&self) -> &'static str {
        "Marginal and joint effects"
    }

    fn steps(&self, scope: Scope) -> Steps {
        let (mut sheet, cohort) = (Sheet::default(), &self.study.cohorts[0]);
        let written = Written::new(&mut sheet, cohort, self.input.adjust);
        let focus = self.focus(if let Scope::One(key) = scope { key } else { None });
        if let Some(fit) = &self.working.fit {
            sheet.section("joint", "joint.", "All variants together", None);
            let first = written.write_regression(&mut sheet, &cohort.all(), fit, &cohort.all(), &cohort.all())[0];
            let answer = focus.and_then(|j| Some((j, self.working.effects[j]?))).map_or(first, |(j, effect)| {
                // A long vector has no quantity for each entry.
                sheet.find(&format!("joint.estimates[{j}]")).unwrap_or_else(|| {
                    sheet.step("chosen", "The chosen variant", "Its entry among the effects.", "");
                    sheet.stated(
                        Label(&format!("estimates[{j}]"), &format!("'β_{{{}}}", j + 1), "effect"),
                        effect.estimate,
                    )
                })
            });
            return Steps { sheet, answer };
        }
        let others = cohort.all().into_iter().filter(|&j| {
            matches!(scope, Scope::All) && cohort.len() <= 12 && Some(j) != focus && self.working.effects[j].is_some()
        });
        let (given, mut answers) = (&self.working.given, Vec::new());
        for j in focus.into_iter().chain(others) {
            let set = [&given[..], &[j]].concat();
            let Ok(fit) = written.sample.joint(&set) else { continue };
            let title = format!("{}, given {}", cohort.variants[j], list_names(&pick(&cohort.variants, given)));
            sheet.section(&format!("conditional[{j}]"), &format!("conditional[{j}]."), &title, None);
            let first = sheet.quantities.len();
            answers.push(written.write_regression(&mut sheet, &set, &fit, &[given.len()], &[j])[0]);
            // The variant's own entries take their paths in the result.
            for quantity in &mut sheet.quantities[first..] {
                if let Some(field) = ["estimates", "se", "t", "p"]
                    .into_iter()
                    .find(|field| quantity.id == format!("conditional[{j}].{field}[{j}]"))
                {
                    quantity.id = format!("conditional.{field}[{j}]");
                }
            }
        }
        let answer = answers.first().copied().unwrap_or_else(|| {
            sheet.step(
                "none",
                "Nothing is left to test",
                "Every variant is given, or follows from those that are.",
                "",
            );
            sheet.stated(Label("tested", "m", "variants tested"), 0.0)
        });
        Steps { sheet, answer }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (digits, names, result) = (view.digits(), &self.study.variants, &self.working.result);
        let holding = self.holding(["With the other variants held fixed", "Given"]);
        let mut sentence = match self
            .focus(view.focus.as_deref())
            .and_then(|j| Some((j, self.working.effects[j]?, result.marginal.estimates[j]?)))
        {
            Some((j, effect, alone)) => {
                format!(
                    "{holding}, {} has effect {} (p = {}); on its own it has {}.",
                    names[j],
                    digits.text(effect.estimate),
                    digits.p_text(effect.ln_p),
                    digits.text(alone)
                )
            }
            None => format!("{holding}, no effect can be estimated."),
        };
        if let Some(r_squared) = result.r_squared {
            sentence += &format!(" Together the variants explain R² = {}.", digits.text(r_squared));
        }
        let reversed: Vec<&String> = (0..names.len()).filter(|&j| self.is_reversed(j)).map(|j| &names[j]).collect();
        let reversal = (!reversed.is_empty()).then(|| {
            format!("The sign reverses at {}: the marginal effect there is borrowed through LD.", list_names(&reversed))
        });
        let approximate = self.study.cohorts[0]
            .odds_ratios
            .then(|| "For log odds ratios this is an approximation, which is good while effects are small.".into());
        (sentence, reversal.into_iter().chain(approximate).collect())
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (cohort, digits, (adjusted, name)) = (&self.study.cohorts[0], view.digits(), self.adjusted());
        let (marginal, odds) = (&self.working.result.marginal, if cohort.odds_ratios { "|#Odds ratio" } else { "" });
        let mut table = ReportTable::new(
            "effects",
            "Effects",
            &format!("Variant|#Marginal|#p|#{name}|#95% interval|#t|#p{odds}|Note"),
        );
        for (j, variant) in cohort.variants.iter().enumerate() {
            let (alone, is_given) = (effect_cells(marginal, j, digits, false), self.working.given.contains(&j));
            let mut cells = [
                vec![variant.clone(), alone[0].clone(), alone[3].clone()],
                effect_cells(adjusted, j, digits, cohort.odds_ratios),
            ]
            .concat();
            cells.push(
                if is_given {
                    "given"
                } else if self.is_reversed(j) {
                    "sign reversed"
                } else if adjusted.t[j].is_none() {
                    "not estimable"
                } else {
                    ""
                }
                .into(),
            );
            table.add(cells, Some(Action::given(variant)), is_given);
        }
        table.caption = Some("Choose a variant to condition on it, and again to release it.".into());
        report.tables.push(table);
        let tested: Vec<usize> = cohort.all().into_iter().filter(|&j| self.working.effects[j].is_some()).collect();
        let focus = self.focus(view.focus.as_deref());
        let chosen = tested.iter().position(|&j| Some(j) == focus).unwrap_or(0);
        report.choose_among("Variant", &pick(&cohort.variants, &tested), chosen);

        let is_small = cohort.len() <= MOST_IN_FOREST;
        let chosen = report.offer(
            view,
            &[
                (is_small, "forest", "Forest plot"),
                (true, "regional", "Regional plot"),
                (!is_small, "forest", "Forest plot"),
                (cohort.len() > 1, "ld", "LD"),
            ],
        );
        report.show(
            chosen,
            Some(match chosen {
                "forest" => self.forest(),
                "ld" => ld_maps(self.study),
                _ => regional_plot(cohort, &marginal.log10_p, (name, &adjusted.log10_p), &self.working.given, None),
            }),
        );
        add_ld_sliders(self.study, report);
        report.define(&KEY);
    }
}
