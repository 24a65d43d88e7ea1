//! The first predictor's effect in each group and in the pool, and its picture.

use crate::analysis::individuals::{RegressInput, Regression, regress};
use crate::explain::figure::{Colour, Figure, Mark, Panel, Tick, spaced};
use crate::model::{Result, pick, prose};
use crate::numeric::{Matrix, dense};

/// With more values of the predictor than this, people are drawn one by one.
const MOST_LEVELS: usize = 12;
const MOST_POINTS: usize = 500;

/// Some of the people, and the regression on the first predictor among them.
pub(super) struct Stratum {
    pub name: String,
    pub fit: Regression,
    x: Vec<f64>,
    y: Vec<f64>,
}

/// Both groups and then the pool, where the second of two predictors is 0 or 1; the pool alone for one predictor.
/// None where a fit cannot be made.
pub(super) fn strata(input: &RegressInput, whole: &Regression) -> Result<Vec<Stratum>> {
    let (predictors, y) = (input.predictors.read(Some(whole.n))?.values, input.outcome.read()?);
    let x = dense::column(&predictors, 0);
    let stratum = |name: String, x: Vec<f64>, y: Vec<f64>| {
        let (predictors, outcome) = (Matrix::from_vec(x.len(), 1, x.clone()).into(), y.clone().into());
        Ok(Stratum {
            name,
            fit: regress(&RegressInput { predictors, outcome, family: input.family, names: None })?,
            x,
            y,
        })
    };
    let mut strata = Vec::new();
    if predictors.ncols() > 1 {
        let group = dense::column(&predictors, 1);
        if predictors.ncols() > 2 || group.iter().any(|&level| level != 0.0 && level != 1.0) {
            return Ok(strata);
        }
        for level in [0.0, 1.0] {
            let members: Vec<usize> = (0..y.len()).filter(|&i| group[i] == level).collect();
            strata.push(stratum(format!("{} = {level}", whole.names[2]), pick(x, &members), pick(&y, &members))?);
        }
    }
    strata.push(stratum("Pooled".into(), x.to_vec(), y)?);
    Ok(strata)
}

impl Stratum {
    /// The values that the predictor takes, ascending.
    fn levels(&self) -> Vec<f64> {
        let mut levels = pick(&self.x, &dense::ascending_order(&self.x));
        levels.dedup();
        levels
    }

    /// The mean outcome at each value of the predictor, or else a sample of the people.
    fn draw_people(&self, panel: &mut Panel, colour: Colour) {
        let levels = self.levels();
        if levels.len() > MOST_LEVELS {
            let shown = spaced(self.x.len(), MOST_POINTS);
            panel.add(Mark::Rings, colour, pick(&self.x, &shown), pick(&self.y, &shown));
            return;
        }
        let (mut means, mut labels) = (Vec::new(), Vec::new());
        for &level in &levels {
            let members: Vec<usize> = (0..self.x.len()).filter(|&i| self.x[i] == level).collect();
            means.push(pick(&self.y, &members).iter().sum::<f64>() / members.len() as f64);
            labels.push(format!("n = {}", members.len()));
        }
        panel.add(Mark::Points, colour, levels, means).name(&labels, true);
    }
}

pub(super) fn picture(strata: &[Stratum], predictor: &str, is_logistic: bool) -> Figure {
    let mut panel = Panel::new(predictor, if is_logistic { "Share of cases" } else { "Mean outcome" });
    let (pool, mut legend, mut spoken) = (&strata[strata.len() - 1], Vec::new(), String::new());
    let levels = pool.levels();
    let ends = [levels[0], levels[levels.len() - 1]];
    let curve = |panel: &mut Panel, colour, beta: &[f64], is_dashed| {
        let linear = |x: f64| beta[0] + beta[1] * x;
        let mean = |x: f64| if is_logistic { 1.0 / (1.0 + libm::exp(-linear(x))) } else { linear(x) };
        panel.curve(colour, ends, &mean).dashed = is_dashed;
    };
    for (i, Stratum { name, fit, .. }) in strata.iter().enumerate() {
        let colour = if i == 2 { Colour::INK } else { Colour::series(i) };
        curve(&mut panel, colour, &fit.estimates, i == 2);
        legend.push((
            if strata.len() > 1 { name.as_str() } else { "The fit" },
            colour,
            if i == 2 { "dashed" } else { "line" },
        ));
        spoken += &format!(" {name}: slope {}.", prose::significant(fit.estimates[1], 3));
        if i < 2 {
            strata[i].draw_people(&mut panel, colour);
        }
    }
    if let Some(stopped) = pool.fit.glm.as_ref().filter(|_| strata.len() == 1) {
        curve(&mut panel, Colour::WARNING, &stopped.estimates, true);
        legend.push(("Where R stops", Colour::WARNING, "dashed"));
    }
    // The room above 1 is for the labels.
    panel.frame(&[], if is_logistic { &[0.0, 1.08] } else { &[] });
    if levels.len() <= 3 {
        panel.x.ticks = Some(levels.iter().map(|&at| Tick { at, label: prose::number(at) }).collect());
    }
    let caption = if strata.len() > 1 {
        "Each group has its own fit. The dashed line ignores the groups, and so takes their difference for an effect."
    } else if pool.fit.glm.is_some() {
        "Every further step of R's would bring its curve nearer to a right angle. Firth's penalty holds the fit back."
    } else {
        "What was observed, and the fitted curve."
    };
    Figure::new(panel, caption, format!("The outcome against {predictor}.{spoken}")).with_legend(&legend)
}
