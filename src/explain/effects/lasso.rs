//! The lasso and its path, told.

use super::KEY;
use super::steps::Written;
use crate::analysis::effects::{Lasso, LassoInput, LassoPoint, evaluate_lasso};
use crate::explain::charts::ld_maps;
use crate::explain::figure::{Colour, Figure, Handle, Mark, Panel};
use crate::explain::report::ReportTable;
use crate::explain::{Report, Scope, Steps, Story, View};
use crate::model::{Result, Study, list_names, pick, prose};
use crate::numeric::dense;
use crate::worksheet::{Expr, Function, Kind, Label, Sheet};

/// The path shows at most this many variants, the first to enter.
const MOST_CURVES: usize = 60;

pub(crate) struct LassoStory<'a> {
    study: &'a Study,
    input: &'a LassoInput,
    result: &'a Lasso,
    path: Vec<LassoPoint>,
}

impl<'a> LassoStory<'a> {
    pub fn new(study: &'a Study, input: &'a LassoInput, result: &'a Lasso) -> Result<Self> {
        Ok(Self { study, input, result, path: evaluate_lasso(study, None, input.adjust)?.path.unwrap_or_default() })
    }

    /// The λ that was given, or else one a third of the way down the path.
    fn point(&self) -> (f64, &[f64]) {
        let usual = &self.path[self.path.len() / 3];
        self.input.lambda.zip(self.result.beta.as_deref()).unwrap_or((usual.lambda, &usual.beta))
    }

    fn active(&self) -> Vec<usize> {
        (0..self.study.variants.len()).filter(|&j| self.point().1[j] != 0.0).collect()
    }

    fn path_figure(&self) -> Figure {
        let (names, (lambda, beta)) = (&self.study.variants, self.point());
        let entry =
            |j: usize| self.path.iter().position(|point| point.beta[j] != 0.0).unwrap_or(self.path.len()) as f64;
        let entries: Vec<f64> = (0..names.len()).map(entry).collect();
        let shown: Vec<usize> = dense::ascending_order(&entries)
            .into_iter()
            .take_while(|&j| entries[j] < self.path.len() as f64)
            .take(MOST_CURVES)
            .collect();
        let (mut panel, colour) = (Panel::new("Penalty λ", "Standardized effect"), |rank: usize| {
            if rank < 6 { Colour::series(rank) } else { Colour::MUTED }
        });
        for (rank, &j) in shown.iter().enumerate().rev() {
            panel.add(
                Mark::Line,
                colour(rank),
                self.path.iter().map(|point| point.lambda).collect(),
                self.path.iter().map(|point| point.beta[j]).collect(),
            );
            panel.add(Mark::Points, colour(rank), vec![lambda], vec![beta[j]]).name(&names[j..=j], false);
        }
        panel.frame(&[0.0, lambda], &[0.0]);
        panel.x.min = 0.0;
        panel.level(0.0, Colour::MUTED);

        panel.handle = Some(Handle {
            target: "lambda",
            x: lambda,
            y: panel.y.min,
            x_index: 0,
            y_index: None,
            values: vec![lambda],
        });
        let legend: Vec<_> =
            shown.iter().take(6).enumerate().map(|(rank, &j)| (names[j].as_str(), colour(rank), "line")).collect();
        let alt =
            format!("The lasso path. As λ falls, variants enter in this order: {}.", list_names(&pick(names, &shown)));
        Figure::new(
            panel,
            "As the penalty falls, from right to left, variants enter one at a time. Drag the point to choose λ.",
            alt,
        )
        .with_legend(&legend)
    }
}

impl Story for LassoStory<'_> {
    fn title(&self) -> &'static str {
        "Lasso"
    }

    fn steps(&self, _: Scope) -> Steps {
        let (mut sheet, cohort, (lambda, beta)) = (Sheet::default(), &self.study.cohorts[0], self.point());
        let written = Written::new(&mut sheet, cohort, self.input.adjust);
        sheet.is_worked &= cohort.unequal_n().is_none() && cohort.factor().is_ok_and(|factor| factor.is_plain());
        sheet.section("lasso", "", "The penalised fit", None);
        sheet.step(
            "correlations",
            "Correlations with the trait",
            "The sum of squares of the regression needs only these and the LD.",
            "c_j = z_j / √{n-1}",
        );
        let correlate = |j| Some(written.z[j] / (written.givens.people(j)? - 1.0).root());
        let c = sheet.list(
            Label("correlations", "c", "correlation with the trait"),
            Kind::Computed,
            &self.result.correlations,
            &[],
            &correlate,
        );
        let why = "The penalty charges λ for each unit of effect, so a variant must earn its place. Above the largest \
                   correlation, none does.";
        sheet.step("beta", "The minimum", why, "'*β = \"argmin\" [÷{1}{2} *β^⊤R*β - *c^⊤*β + λ∑_j |β_j|]");
        sheet.worked(Label("lambdaMax", "λ_{\"max\"}", "least λ with no effect"), self.result.lambda_max, &|| {
            Expr::Call(Function::Max, c.entries.iter().map(|c| c.expr().call(Function::Abs)).collect())
        });
        sheet.put(Label("input.lambda", "λ", "penalty"), Kind::Given, lambda, None);
        let effects = sheet.stated_vector(Label("beta", "'β", "standardized effect"), beta);
        let answer = sheet.stated(Label("count", "k", "effects that are not zero"), self.active().len() as f64);
        if sheet.is_worked {
            let why = "What is left of each correlation must be ±λ where the effect is not zero, and no larger than λ \
                       where it is.";
            sheet.step("check", "Checking the minimum", why, "e_j = c_j - ∑_k r_{jk} 'β_k");
            for j in cohort.all() {
                let left = self.active().into_iter().fold(c[j].expr(), |left, k| {
                    left - if j == k { effects[k].expr() } else { written.givens.ld.at(j, k) * effects[k] }
                });
                sheet.derived(Label(&format!("left[{j}]"), &format!("e_{}", j + 1), "correlation that is left"), left);
            }
        }
        Steps { sheet, answer }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (kept, lambda) = (pick(&self.study.variants, &self.active()), view.digits().text(self.point().0));
        let sentence = match kept.len() {
            0 => format!("At λ = {lambda} the lasso sets every effect to zero."),
            count => {
                format!("At λ = {lambda} the lasso keeps {}: {}.", prose::count(count, "variant"), list_names(&kept))
            }
        };
        (
            sentence,
            vec!["The effects are standardized, and shrunk towards zero. They come with no standard errors.".into()],
        )
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let mut table = ReportTable::new(
            "effects",
            "The effects that are not zero",
            "Variant|#Correlation with the trait|#Lasso effect",
        );
        for j in self.active() {
            table.add(
                vec![
                    self.study.variants[j].clone(),
                    view.digits().text(self.result.correlations[j]),
                    view.digits().text(self.point().1[j]),
                ],
                None,
                false,
            );
        }
        report.tables.extend((!table.rows.is_empty()).then_some(table));
        let chosen = report.offer(view, &[(true, "path", "Lasso path"), (self.study.variants.len() > 1, "ld", "LD")]);
        report.show(chosen, Some(if chosen == "ld" { ld_maps(self.study) } else { self.path_figure() }));
        report.define(&KEY[..3]);
        report.define(&[("c_j", "a variant's correlation with the trait"), ("λ", "the penalty")]);
    }
}
