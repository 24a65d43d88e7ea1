//! From individuals to summaries, and the evidence that nothing was lost.

use crate::analysis::agreement::{Agreement, Pair};
use crate::analysis::individuals::Compression;
use crate::explain::charts::{Series, forest, interval, ld_maps};
use crate::explain::figure::{Colour, Figure, Mark, Panel};
use crate::explain::report::ReportTable;
use crate::explain::{Report, Scope, Steps, Story, View};
use crate::model::{ld, prose};
use crate::numeric::{Matrix, dense};
use crate::worksheet::{Cells, Expr, Function, Kind, Label, Ref, Sheet};
use std::f64::consts::LN_10;

const MOST_IN_FOREST: usize = 16;

pub(crate) struct SummaryStory<'a> {
    pub compression: &'a Compression,
    pub agreement: &'a Agreement,
    pub is_standardized: bool,
}

impl SummaryStory<'_> {
    /// Gives n.
    fn write_compression(&self, sheet: &mut Sheet) -> Ref {
        let (Compression { genotypes, trait_values, lengths, trait_length, n, .. }, cohort) =
            (self.compression, &self.agreement.study.cohorts[0]);
        sheet.fit_to(cohort.len());
        sheet.section("compression", "cohort.", "From people to summaries", None);
        let why = "The trait and each variant are centred, and cleared of any covariates, each of which takes one \
                   from n. These sums over the people are all that a linear regression ever uses.";
        sheet.step(
            "sums",
            "Sums of squares and products",
            why,
            "t = ∑_i y_i^2 ; c_j = ∑_i x_{ij} y_i ; T_{jk} = ∑_i x_{ij} x_{ik}",
        );
        let n = sheet.stated(Label("n", "n", "number of people"), *n);
        let total = sheet.stated(Label("total", "t", "sum of squares of the trait"), trait_length * trait_length);
        let mut products = dense::apply_transposed(genotypes, trait_values);
        products.iter_mut().zip(lengths).for_each(|(product, length)| *product *= length * trait_length);
        let c = sheet.stated_vector(Label("products", "c", "product with the trait"), &products);
        let mut squares = Matrix::clone(&cohort.ld);
        ld::rescale(&mut squares, lengths, lengths);
        dense::mirror_lower(&mut squares);
        let t = sheet.stated_matrix(Label("squares", "T", "product of variants"), squares);

        let (why, formula) = if self.is_standardized {
            (
                "With the trait and the variant at unit variance, the slope is their correlation.",
                "b_j = ÷{c_j}{√{T_{jj} t}} ; s_j = √{÷{1-b_j^2}{n-2}}",
            )
        } else {
            (
                "The trait is regressed on each variant alone, as in an association study.",
                "b_j = ÷{c_j}{T_{jj}} ; s_j = √{÷{t/T_{jj}-b_j^2}{n-2}}",
            )
        };
        sheet.step("estimates", "One regression for each variant", why, formula);
        let slope = |j| c[j] / if self.is_standardized { (t.at(j, j) * total).root() } else { t.at(j, j).expr() };
        let b = sheet.vector(Label("estimates", "b", "estimate"), &cohort.estimates, &slope);
        let spread = |j| if self.is_standardized { Expr::from(1.0) } else { total / t.at(j, j) };
        let error = |j| ((spread(j) - b[j].squared()) / (n - 2.0)).root();
        sheet.vector(Label("se", "s", "standard error"), &cohort.se, &error);

        let why = "With b, s and n, the correlations give back every sum above, up to its units. The people can go.";
        sheet.step("ld", "The LD", why, "R_{jk} = ÷{T_{jk}}{√{T_{jj} T_{kk}}}");
        let r = |_: &Cells, j: usize, k: usize| (j < k).then(|| t.at(j, k) / (t.at(j, j) * t.at(k, k)).root());
        sheet.grid(Label("ld", "R", "LD"), Kind::Computed, &cohort.ld, &[], &r);
        n
    }

    fn forest(&self) -> Figure {
        let pairs = &self.agreement.effects;
        let series = |label: &str, colour, of: fn(&Pair) -> [f64; 3]| Series {
            label: label.into(),
            colour,
            intervals: pairs.iter().map(|pair| interval(Some(of(pair)[0]), Some(of(pair)[1]))).collect(),
        };
        let both = [
            series("From the individuals", Colour::INK, |pair| pair.individuals),
            series("From the summaries", Colour::ACCENT, |pair| pair.summaries),
        ];
        let caption = "Each joint effect, give or take 1.96 standard errors, by both routes.";
        forest(&self.agreement.study.variants, &both, "Joint effect", caption, false)
    }

    fn diagonal(&self) -> Figure {
        let mut panel = Panel {
            square: true,
            ..Panel::new("−log₁₀ p from the individuals", "−log₁₀ p from the summaries")
        };
        for (pairs, kind, colour) in
            [(&self.agreement.effects, Mark::Rings, Colour::INK), (&self.agreement.tests, Mark::Points, Colour::ACCENT)]
        {
            let (mut x, mut y, mut names) = (Vec::new(), Vec::new(), Vec::new());
            for pair in pairs {
                x.push(-pair.individuals[2] / LN_10);
                y.push(-pair.summaries[2] / LN_10);
                names.push(pair.name.clone());
            }
            panel.add(kind, colour, x, y).name(&names, matches!(kind, Mark::Points));
        }
        panel.frame(&[0.0], &[0.0]);
        panel.spans(Mark::Segments, Colour::MUTED, &[[0.0, 0.0, panel.x.max, panel.x.max]]).dashed = true;
        let alt = format!("The p-values of the two routes against each other. {}", self.verdict());
        Figure::new(panel, "Where the summaries lose nothing, every point lies on the diagonal.", alt)
            .with_legend(&[("Regional test", Colour::ACCENT, "point"), ("Joint effect", Colour::INK, "ring")])
    }

    fn verdict(&self) -> String {
        let digits = (-libm::log10(self.agreement.difference())).clamp(0.0, 15.0) as usize;
        format!("Computed separately, the two routes agree to {}.", prose::count(digits, "digit"))
    }
}

impl Story for SummaryStory<'_> {
    fn title(&self) -> &'static str {
        "From individuals"
    }

    fn steps(&self, _: Scope) -> Steps {
        let mut sheet = Sheet::default();
        let n = self.write_compression(&mut sheet);
        let mut answer = n;
        if let Some(r_squared) = self.agreement.r_squared {
            let mlr = &self.agreement.tests[0];
            let routes = [
                ("individuals", "From the individuals", mlr.individuals, "R^2 = 1 - ÷{∑_i (y_i-'y_i)^2}t"),
                (
                    "summaries",
                    "From the summaries alone",
                    mlr.summaries,
                    "z_j = ÷{b_j √{n-1}}{√{b_j^2+(n-2)s_j^2}} ; R^2 = ÷{*z^⊤R^{-1}*z}{n-1}",
                ),
            ];
            let whys = [
                "The trait is fitted by least squares on all the variants, person by person.",
                "Only b, s, the LD and n are used: no genotype, and no one's trait.",
            ];
            for (i, (id, title, [f, m, ln_p], formula)) in routes.into_iter().enumerate() {
                sheet.section(id, &format!("{id}."), title, None);
                sheet.step("fit", "What the variants explain", whys[i], formula);
                let share = sheet.stated(Label("rSquared", "R^2", "share of variance explained"), r_squared[i]);
                let why = "The explained variance against the rest, each per degree of freedom.";
                sheet.step("test", "The test of all variants", why, "ν = n-1-m ; F = ÷{R^2}{1-R^2} × ÷νm");
                let df = sheet.derived(Label("df", "ν", "residual degrees of freedom"), n - 1.0 - m);
                let ratio = share / (Expr::from(1.0) - share) * (df / m);
                answer = sheet.always(Label("statistic", "F", "F statistic"), f, ratio);
                sheet.tail(
                    Label("p", "p", "p-value"),
                    ln_p,
                    Some(answer.expr().tail(Function::FUpper, vec![m.into(), df.expr()])),
                );
            }
        }
        Steps { sheet, answer }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        let (people, count) = self.compression.genotypes.shape();
        let mut sentence =
            format!("{people} people become {}, with standard errors and LD.", prose::count(count, "estimate"));
        if self.agreement.r_squared.is_some() {
            let Pair { individuals, summaries, .. } = self.agreement.tests[0];
            let [first, second] = [individuals[0], summaries[0]].map(|f| view.digits().text(f));
            sentence += &format!(" The individuals give F = {first}, and the summaries alone {second}.");
        }
        if !self.agreement.tests.is_empty() {
            sentence = format!("{sentence} {}", self.verdict());
        }
        (sentence, self.agreement.obstacle.iter().cloned().collect())
    }

    fn illustrate(&self, view: &View, report: &mut Report) {
        let (Agreement { study, effects, tests, .. }, digits) = (self.agreement, view.digits());
        let cohort = &study.cohorts[0];
        report.describe(study);
        let mut summaries = ReportTable::new("summaries", "The summaries", "Variant|#Estimate|#SE|#n");
        for (j, name) in cohort.variants.iter().enumerate() {
            let n = self.compression.n.to_string();
            summaries.add(
                vec![name.clone(), digits.text(cohort.estimates[j]), digits.text(cohort.se[j]), n],
                None,
                false,
            );
        }
        report.tables.push(summaries);
        let mut joint = ReportTable::new(
            "effects",
            "Joint effects, both ways",
            "Variant|#Effect, individuals|#Effect, summaries|#SE, individuals|#SE, summaries|#p, individuals|#p, \
             summaries",
        );
        let mut regional = ReportTable::new(
            "tests",
            "Regional tests, both ways",
            "Test|#Statistic, individuals|#Statistic, summaries|#Columns of C|#p, individuals|#p, summaries",
        );
        regional.caption = Some(
            "The individuals are regressed on their genotypes times each test's C, which gives F. Burden and SKAT \
             square the scores instead, which gives Q."
                .into(),
        );
        for (table, pairs, is_test) in [(&mut joint, effects, false), (&mut regional, tests, true)] {
            for Pair { name, individuals: first, summaries: second } in pairs {
                let mut cells = vec![name.clone(), digits.text(first[0]), digits.text(second[0])];
                if is_test {
                    cells.push(first[1].to_string());
                } else {
                    cells.extend([digits.text(first[1]), digits.text(second[1])]);
                }
                cells.extend([digits.p_text(first[2]), digits.p_text(second[2])]);
                table.add(cells, None, false);
            }
        }
        report.tables.extend([joint, regional]);
        report.tables.retain(|table| !table.rows.is_empty());
        report.tables[0].folded = cohort.len() > MOST_IN_FOREST && !tests.is_empty();
        let figures = [
            ((1..=MOST_IN_FOREST).contains(&effects.len()), "forest", "Joint effects"),
            (!tests.is_empty(), "agreement", "All p-values"),
            (true, "ld", "LD"),
        ];
        let chosen = report.offer(view, &figures);
        let figure = match chosen {
            "forest" => self.forest(),
            "agreement" => self.diagonal(),
            _ => ld_maps(study),
        };
        report.show(chosen, Some(figure));
        report.define(&[
            ("x_{ij} , y_i", "person i's genotype at variant j, and their trait, both centred"),
            ("b_j , s_j", "a marginal estimate, and its standard error"),
            ("R", "the LD matrix"),
            ("R^2", "the share of the trait's variance that is explained; not the LD"),
            ("n , m", "the number of people, and of variants"),
        ]);
    }
}
