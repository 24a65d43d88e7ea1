//! A damaged problem gives finite numbers or a message, and never a panic.

use crate::problems::problem;
use crate::{Random, call, number};
use serde_json::{Value, json};
use sumstep::workbench::{Unchanged, Workbench};
use sumstep::{Problem, solve};

/// Changes one value, at any depth.
fn damage(random: &mut Random, value: &mut Value) {
    let parts: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| !["version", "analysis"].contains(&key.as_str()))
            .map(|(_, part)| part)
            .collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && random.below(8) > 0 {
        let chosen = random.below(parts.len());
        return damage(random, parts.into_iter().nth(chosen).unwrap());
    }
    let extremes = [0.0, 1.0, -1.0, 0.5, 3.0, 1e-29, 1e-300, 5e-324, 1e4, -1e29, 1e300];
    let extreme = extremes[random.below(extremes.len())];
    match (random.below(6), value) {
        (0, Value::Array(items)) => drop(items.pop()),
        (1, Value::Array(items)) => items.extend(items.first().cloned()),
        (2 | 3, Value::Array(items)) => items.fill(json!(extreme)),
        (0, value) => {
            *value = [json!(null), json!(""), json!("nan"), json!([]), json!({}), json!(true)][random.below(6)].clone()
        }
        (_, value) => *value = json!(extreme),
    }
}

/// Takes a cohort to the edge of what is allowed, where the input checks let it through.
fn strain(random: &mut Random, cohort: &mut Value) {
    let count = cohort["variants"].as_array().map_or(0, Vec::len);
    let (how, reach) = (random.below(5), [1, count][random.below(2)]);
    let mut any = |choices: &[f64]| choices[random.below(choices.len())];
    let mut change = |key: &str, new: &dyn Fn(f64) -> f64| {
        for entry in cohort[key].as_array_mut().into_iter().flatten().take(reach) {
            *entry = json!(new(number(entry)));
        }
    };
    let (unit, strength, r) =
        (any(&[1e-25, 1e-9, 1e9, 1e25]), any(&[0.0, 1e-200, 1e-9, 30.0, 1e5]), any(&[0.0, 1.0, 1.0 - 1e-11, 0.9999]));
    match how {
        0 => ["estimates", "se"].into_iter().for_each(|key| change(key, &|value| value * unit)),
        1 => ["estimates", "z"].into_iter().for_each(|key| change(key, &|value| value * strength)),
        2 => ["frequencies", "positions"].into_iter().for_each(|key| change(key, &|_| r)),
        3 => cohort["n"] = json!(any(&[3.0, 5.0, 1e9, 1e29])),
        _ => cohort["ld"] = (0..count * count).map(|i| if i % (count + 1) == 0 { 1.0 } else { r }).collect(),
    }
}

#[track_caller]
fn assert_finite(text: &str, problem: &Value) {
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    let found = words.find(|&word| word == "NaN" || word == "inf");
    let place = found.map_or(0, |word| word.as_ptr() as usize - text.as_ptr() as usize);
    assert!(
        found.is_none(),
        "{} in {problem}",
        String::from_utf8_lossy(&text.as_bytes()[place.saturating_sub(120)..place + 3])
    );
}

/// Everything that the page and the API would do with the problem. Gives whether it has an answer.
fn work_through(random: &mut Random, problem: &Value) -> bool {
    let text = problem.to_string();
    let solution = match Problem::from_json(&text).and_then(|read| solve(&read)) {
        Ok(solution) => solution,
        Err(error) => {
            assert!(error.message.ends_with('.'), "{error}");
            assert_finite(&error.message, problem);
            return false;
        }
    };
    // JSON would write NaN as null.
    assert_finite(&format!("{solution:?}"), problem);
    assert_finite(&call("explain", json!({ "problem": problem })).unwrap().to_string(), problem);

    let mut workbench = Workbench::default();
    let report = workbench.report(&text, Unchanged::Nothing, "{}", &|_| ()).unwrap();
    assert_finite(&report, problem);
    let report: Value = serde_json::from_str(&report).unwrap();
    let mut any = |list: &Value| {
        let choices = list.as_array()?;
        choices.get(random.below(choices.len().max(1))).map(|choice| choice["key"].clone())
    };
    let [figure, focus, mistake] =
        [&report["figures"], &report["choices"]["options"], &report["mistakes"]].map(&mut any);
    let view = json!({ "figure": figure, "focus": focus, "mistake": mistake });
    let shown = workbench.report("", Unchanged::Problem, &view.to_string(), &|_| ()).unwrap();
    assert_finite(&shown, &json!([view, problem]));
    let claims = json!({ report["headline"]["id"].as_str().unwrap(): "0.123" });
    assert!(call("checkWorking", json!({ "problem": problem, "claims": claims })).is_ok(), "{claims} {problem}");
    true
}

/// How many of the changed problems have an answer.
fn count_answered(change: fn(&mut Random, &mut Value)) -> usize {
    let random = &mut Random::new(1);
    let has_answer = |&seed: &usize| {
        let mut problem = problem(seed);
        (0..1 + seed % 2).for_each(|_| change(random, &mut problem));
        work_through(random, &problem)
    };
    (0..1100).filter(has_answer).count()
}

#[test]
fn damaged_problems_never_panic_or_give_nan() {
    assert!(count_answered(damage) > 100);
}

#[test]
fn nor_do_problems_at_the_edge_of_what_is_allowed() {
    let answered = count_answered(|random, problem| {
        let place = if problem.get("cohort").is_some() { "/cohort" } else { "/cohorts/0" };
        problem.pointer_mut(place).into_iter().for_each(|cohort| strain(random, cohort));
    });
    assert!(answered > 800, "{answered}");
}
