//! The worked steps of the scores and their covariance, which every test starts from.

use super::RegionalStory;
use crate::analysis::regional::Scores;
use crate::explain::givens::Givens;
use crate::model::Study;
use crate::worksheet::{Cells, Expr, Kind, Label, Sheet, sum};

/// U and A on the sheet.
#[derive(Clone)]
pub(super) struct Written {
    pub scores: Cells,
    pub covariance: Cells,
    pub n: Option<Expr>,
}

impl RegionalStory<'_> {
    pub(super) fn write_scores(&self, sheet: &mut Sheet) -> Written {
        let (weighting, Scores { values, covariance }) = (&self.battery.weighting, &self.battery.scores);
        if self.is_combination {
            return self.write_statistics(sheet);
        }
        let restricted =
            (weighting.used.len() < self.study.variants.len()).then(|| self.study.restricted(&weighting.used));
        let study: &Study = restricted.as_ref().unwrap_or(self.study);
        let (mut parts, mut n) = (Vec::new(), None);
        for cohort in &study.cohorts {
            sheet.section(
                &format!("cohorts[{}]", cohort.index),
                &format!("cohorts[{}].", cohort.index),
                &cohort.name,
                Some(cohort.index),
            );
            let givens = Givens::write(sheet, cohort, false, true);
            n = givens.people(0).filter(|_| cohort.unequal_n().is_none());
            let (se, z) = givens.write_scores(sheet, cohort, self.input.adjust != Some(false));
            parts.push((se, z, givens.ld));
        }

        sheet.section("region", "", "What every test starts from", None);
        let signed: Vec<f64> =
            weighting.weights.iter().zip(&weighting.signs).map(|(weight, sign)| weight * sign).collect();
        let weights = signed.iter().any(|&weight| weight != 1.0).then(|| {
            let why = "A weight says how large an effect is thought likely; Beta weights favour rare variants. A \
                       minus sign turns a variant to its minor allele.";
            sheet.step(
                "weights",
                "Weights",
                why,
                if weighting.beta_shape.is_some() { "w_j ∼ \"Beta\"(\"MAF\"_j, a, b)" } else { "" },
            );
            if let Some(minor) = &weighting.minor_frequencies {
                sheet.stated_vector(Label("minorFrequencies", "\"MAF\"", "minor allele frequency"), minor);
            }
            sheet.stated_vector(Label("weights", "w", "weight"), &signed)
        });
        let weighted = |places: &[usize], expr: Expr| {
            weights.iter().flat_map(|w| places.iter().rev().map(|&j| w[j])).fold(expr, |rest, w| w * rest)
        };
        let has_units = study.cohorts.iter().any(|cohort| cohort.se.iter().any(|&se| se != 1.0));
        let holders = |j: usize, k: usize| {
            let own = move |places: &Vec<usize>| places.binary_search(&j).ok().zip(places.binary_search(&k).ok());
            parts.iter().zip(&study.places).filter_map(move |(part, places)| Some((part, own(places)?)))
        };
        let why = "A score is the evidence of one variant: its z, times its precision and its weight. Cohorts add \
                   their scores.";
        sheet.step("scores", "Weighted scores", why, "U_j = w_j ∑_a z_{aj} / ~s_{aj}");
        let score = |j| {
            sum(holders(j, j).map(|((se, z, _), (own, _))| if has_units { z[own] / se[own] } else { z[own].expr() }))
        };
        let scores = sheet.vector(Label("scores", "U", "weighted score"), values, &|j| weighted(&[j], score(j)));

        sheet.step(
            "covariance",
            "Their covariance",
            "With no association the scores have mean 0, and LD makes them move together.",
            "A_{jk} = w_j w_k ∑_a ÷{r_{ajk}}{~s_{aj} ~s_{ak}}",
        );
        let is_repaired =
            self.battery.result.notes.iter().any(|note| note.code == "ld-repaired") || self.battery.is_projected;
        let entry = |j, k| {
            sum(holders(j, k)
                .map(|((se, _, r), (j, k))| if has_units { r.at(j, k) / (se[j] * se[k]) } else { r.at(j, k).expr() }))
        };
        let is_plain = is_repaired || (!has_units && weights.is_none() && parts.len() == 1);
        let covariance =
            sheet.grid(Label("covariance", "A", "covariance"), Kind::Computed, covariance, &[], &|_, j, k| {
                (!is_plain).then(|| weighted(&[j, k], entry(j, k)))
            });
        if self.battery.is_projected {
            scores.entries.iter().for_each(|score| sheet.quantities[score.0].expr = None);
        }
        Written { scores, covariance, n }
    }

    fn write_statistics(&self, sheet: &mut Sheet) -> Written {
        let Scores { values, covariance } = &self.battery.scores;
        if !self.uses_correlation() && self.is_one_sided {
            return Written { scores: Cells::default(), covariance: Cells::default(), n: None };
        }
        sheet.section("statistics", "", "What every test starts from", None);
        let why = "The z-scores are the scores U, all of weight 1, and their correlations under the null are the \
                   covariance A.";
        sheet.step("given", "The statistics", why, if self.is_one_sided { "U_j = Φ^{-1}(1-p_j)" } else { "" });
        let label = if self.is_one_sided { Label("z", "U", "z-score") } else { Label("input.z", "U", "z-score") };
        let scores =
            sheet.list(label, if self.is_one_sided { Kind::Computed } else { Kind::Given }, values, &[], &|_| None);
        let correlation = Label("input.correlation", "A", "correlation");
        let covariance =
            self.uses_correlation().then(|| sheet.grid(correlation, Kind::Given, covariance, &[], &|_, _, _| None));
        Written { scores, covariance: covariance.unwrap_or_default(), n: None }
    }
}
