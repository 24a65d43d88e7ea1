//! Keeps www/generated/types.ts equal to the Rust types. `UPDATE_TYPES=1 cargo test --lib typescript` rewrites it.

use crate::analysis::{check_ld, effects, individuals, likelihood, regional};
use crate::input::{Names, Numbers, Rectangle, text};
use crate::{calls, explain, model, problem, teach};
use std::collections::BTreeMap;
use ts_rs::{TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.0.contains_key(&T::ident()) {
            // An example ends its comment, and is in Rust.
            let docs = T::docs().unwrap_or_default();
            let docs = docs.split_once(" *\n * ```").map_or(docs.clone(), |(prose, _)| format!("{prose} */\n"));
            self.0.insert(T::ident(), format!("{docs}export {}\n", T::decl()));
            T::visit_dependencies(self);
        }
    }
}

macro_rules! declarations {
    ($($root:ty),*) => {{
        let mut all = Declarations::default();
        $(all.visit::<$root>();)*
        all.0.into_values().collect::<Vec<_>>().join("\n")
    }};
}

#[test]
fn the_generated_types_are_current() {
    let declared = declarations!(
        likelihood::LikelihoodInput,
        likelihood::Likelihood,
        likelihood::FitInput,
        likelihood::Fit,
        regional::RegionalInput,
        regional::RegionalTests,
        regional::TestResult,
        regional::MixtureInput,
        regional::CombineInput,
        effects::JointInput,
        effects::JointEffects,
        effects::StepwiseInput,
        effects::Stepwise,
        effects::LassoInput,
        effects::Lasso,
        check_ld::CheckLdInput,
        check_ld::LdCheck,
        crate::analysis::PValue,
        individuals::SummarizeInput,
        individuals::Summary,
        individuals::RegressInput,
        individuals::Regression,
        individuals::SimulateInput,
        individuals::Simulation,
        Names,
        Numbers,
        Rectangle,
        text::Table,
        text::NumberList,
        text::Description,
        calls::MatrixLabels,
        model::Note,
        problem::ExplainOptions,
        problem::Question,
        problem::aligned::AlignedData,
        teach::Checked,
        teach::Verdict,
        teach::ExerciseInput,
        explain::Report,
        explain::View,
        explain::Audit
    );
    let current = format!("// Generated from the Rust types by src/typescript.rs. Do not edit.\n\n{declared}");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/www/generated/types.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == current, "run `UPDATE_TYPES=1 cargo test --lib typescript`");
}
