//! What the steps show is what the analysis computed.

#[path = "../../tests/analyses/problems.rs"]
mod problems;

use super::Version;
use crate::explain::Scope;
use crate::numeric::Random;
use crate::problem::Problem;

#[test]
fn each_step_evaluates_to_its_value_and_agrees_with_the_result() {
    let (mut evaluated, mut compared) = (0, 0);
    for seed in 0..1650 {
        let analysis = Problem::from_value(problems::problem(seed)).unwrap().analysis;
        let study = analysis.prepare(&|_| ()).unwrap();
        // A few are rightly refused, such as overlap between cohorts of different rank.
        let Ok(working) = analysis.evaluate(&study) else { continue };
        let version = Version::new(&analysis, &study, &working, Scope::All).unwrap();
        let sheet = &version.steps.sheet;
        for quantity in &sheet.quantities {
            let by_tree = quantity.expr.as_ref().map(|expr| sheet.evaluate(expr));
            let in_result = version.in_result(&quantity.id);
            for value in by_tree.into_iter().chain(in_result) {
                let floor = if value.abs().min(quantity.value.abs()) < 1e-9 { 1e-9 } else { 0.0 };
                let is_close = (value - quantity.value).abs() <= 1e-7 * value.abs() + floor;
                assert!(is_close, "seed {seed}: {} shows {}, but is {value}", quantity.id, quantity.value);
            }
            evaluated += usize::from(by_tree.is_some());
            compared += usize::from(in_result.is_some());
        }
    }
    assert!(evaluated > 10_000 && compared > 10_000, "{evaluated} {compared}");
}
