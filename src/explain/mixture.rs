//! The tail of a χ² mixture on its own, told.

use super::{Report, Scope, Steps, Story, View};
use crate::worksheet::{Function, Kind, Label, Sheet};

pub(crate) struct MixtureStory {
    pub weights: Vec<f64>,
    pub q: f64,
    pub ln_p: f64,
}

impl Story for MixtureStory {
    fn title(&self) -> &'static str {
        "A mixture of χ²"
    }

    fn steps(&self, _: Scope) -> Steps {
        let mut sheet = Sheet::default();
        sheet.section("mixture", "", "The tail", None);
        let why = "The sum has no table, so its tail is found by inverting its moment generating function.";
        sheet.step("p", "The chance of exceeding q", why, "p = P(∑_j λ_j χ_1^2 > q)");
        let weights = sheet.list(Label("input.weights", "λ", "weight"), Kind::Given, &self.weights, &[], &|_| None);
        let q = sheet.put(Label("input.q", "q", "value to exceed"), Kind::Given, self.q, None);
        let tail = (1..=4).contains(&weights.rows()).then(|| q.expr().tail(Function::MixtureUpper, weights.exprs()));
        let answer = sheet.tail(Label("p", "p", "p-value"), self.ln_p, tail);
        Steps { sheet, answer }
    }

    fn conclusion(&self, view: &View) -> (String, Vec<String>) {
        (format!("The weighted sum exceeds q with probability {}.", view.digits().p_text(self.ln_p)), Vec::new())
    }

    fn illustrate(&self, _: &View, report: &mut Report) {
        report.define(&[("λ_j", "the weight of an independent χ² on one degree of freedom")]);
    }
}
