//! The reading of cohorts into the model.

use super::text::{self, Table, TableOptions};
use super::{CohortInput, LdInput, LdSigns, Names, statistics};
use crate::model::{
    Cohort, Error, LdSource, Matching, Note, Result, Statistics, Study, ld, limits, list_names, mismatch, prose,
};
use crate::numeric::{Matrix, Reduction};
use std::sync::Arc;

/// Reads and aligns cohorts. `announce` hears the name of each as its turn comes.
pub(crate) fn read_cohorts(inputs: &[CohortInput], matching: Matching, announce: &dyn Fn(&str)) -> Result<Study> {
    if inputs.is_empty() {
        return Err(Error::new("cohorts", "There is no cohort. Give at least one."));
    }
    if inputs.len() > limits::COHORTS {
        let message =
            format!("There are {} cohorts, and the limit is {}. Merge or remove some.", inputs.len(), limits::COHORTS);
        return Err(Error::new("cohorts", message));
    }
    let known = inputs.iter().filter_map(|input| input.ld.as_ref()).map(|ld| ld.values.known_entries());
    check_entries(known.fold(0, usize::saturating_add))?;
    let (mut study, mut entries) = (Study::default(), 0);
    for (index, input) in inputs.iter().enumerate() {
        let cohort = input.begin(index, format!("cohorts[{index}]"));
        announce(&cohort.name);
        input.read_into(cohort, &mut study)?;
        entries += study.cohorts[index].ld.len();
        check_entries(entries)?;
    }
    study.align(matching)
}

/// Reads the one cohort of an analysis, which stands at `cohort` in its input.
pub(crate) fn read_cohort(input: &CohortInput) -> Result<Study> {
    let mut study = Study::default();
    input.read_into(input.begin(0, "cohort".into()), &mut study)?;
    study.align(Matching::Common)
}

impl CohortInput {
    fn begin(&self, index: usize, field: String) -> Cohort {
        let name = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        Cohort {
            name: name.map_or_else(|| format!("Cohort {}", index + 1), String::from),
            index,
            field,
            ..Cohort::default()
        }
    }

    fn read_into(&self, mut cohort: Cohort, study: &mut Study) -> Result<()> {
        if let Some(LdInput { values, labels: None, .. }) = &self.ld {
            check_size(&cohort, values.known_entries().isqrt())?;
        }
        let mut ld = self.ld.as_ref().map(LdInput::read).transpose().map_err(|error| place(error, &cohort, "ld"))?;
        let mut table = self.columns(&cohort, ld.as_ref().and_then(|ld| ld.spellings()))?;
        let is_se_given = table.se.is_some() && table.notes.iter().all(|note| note.code != "se-derived");
        let read_notes = std::mem::take(&mut table.notes)
            .into_iter()
            .chain(ld.iter_mut().flat_map(|ld| std::mem::take(&mut ld.notes)));
        study.notes.extend(read_notes.map(|Note { code, message, .. }| cohort.note(code, message)));
        statistics::fill(&mut cohort, table)?;
        cohort.ld_source = self.ld_source(&cohort)?;

        let is_selected_by_ld = cohort.is_named && ld.as_ref().is_some_and(|ld| ld.labels.is_some());
        if !is_selected_by_ld {
            check_size(&cohort, cohort.len())?;
        }
        match ld {
            Some(ld) => ld.attach(&mut cohort, study)?,
            None if cohort.len() == 1 => cohort.ld = Arc::new(Matrix::identity(1, 1)),
            None => {
                let message =
                    format!("{} variants need their LD. Give the matrix of signed correlations r.", cohort.len());
                return Err(cohort.refuse("ld", message));
            }
        }
        check_size(&cohort, cohort.len())?;
        let given = if cohort.statistics == Statistics::Estimates { &cohort.estimates } else { &cohort.z(&cohort.se) };
        // What is derived from rounded numbers, such as the logarithm of an odds ratio, no longer looks rounded.
        let are_statistics_rounded =
            (cohort.odds_ratios || ld::are_rounded(given)) && (!is_se_given || ld::are_rounded(&cohort.se));
        cohort.detect_rounding(are_statistics_rounded);

        self.apply_remedies(&mut cohort, study)?;
        statistics::check_names(&cohort)?;
        self.apply_shrink(&mut cohort, study)?;
        study.cohorts.push(cohort);
        Ok(())
    }

    /// The table's columns, with those given as fields in their place.
    fn columns(&self, cohort: &Cohort, keep: Option<Vec<String>>) -> Result<Table> {
        let mut table = match &self.table {
            Some(pasted) => {
                let options = TableOptions { keep, ..self.table_options.clone().unwrap_or_default() };
                text::read_table_with(pasted, &options).map_err(|error| place(error, cohort, "table"))?
            }
            None => Table::default(),
        };
        for (field, given, column) in [
            ("estimates", &self.estimates, &mut table.estimates),
            ("se", &self.se, &mut table.se),
            ("z", &self.z, &mut table.z),
            ("n", &self.n, &mut table.n),
            ("frequencies", &self.frequencies, &mut table.frequencies),
            ("positions", &self.positions, &mut table.positions),
        ] {
            if let Some(given) = given {
                let values = given.read_noting(matches!(field, "n" | "positions"), &mut table.notes);
                *column = Some(values.map_err(|error| place(error, cohort, field))?);
            }
        }
        for (given, column) in [
            (&self.variants, &mut table.variants),
            (&self.effect_alleles, &mut table.effect_alleles),
            (&self.other_alleles, &mut table.other_alleles),
        ] {
            if let Some(Names(given)) = given {
                *column = Some(given.clone());
            }
        }
        table.odds_ratios = self.odds_ratios.unwrap_or(table.odds_ratios);
        Ok(table)
    }

    fn ld_source(&self, cohort: &Cohort) -> Result<Option<LdSource>> {
        match self.ld_n.as_ref().map(|given| given.read("own", text::read_count)) {
            None => Ok(None),
            Some(None) => Ok(Some(LdSource::Own)),
            Some(Some(people)) if people >= 2.0 => Ok(Some(LdSource::Panel(people))),
            Some(_) => Err(cohort
                .refuse("ldN", "ldN must be \"own\", or the number of people in the reference panel (at least 2).")),
        }
    }

    /// Carries out what the user has said about single variants and the LD's signs.
    fn apply_remedies(&self, cohort: &mut Cohort, study: &mut Study) -> Result<()> {
        if self.ld_signs == Some(LdSigns::Minor) && !cohort.ld_has_alleles {
            let Some(frequencies) = &cohort.frequencies else {
                return Err(cohort.refuse(
                    "frequencies",
                    "LD signed by the minor alleles needs the effect alleles' frequencies. Add them.",
                ));
            };
            cohort.turn_ld(&frequencies.iter().map(|&f| if f > 0.5 { -1.0 } else { 1.0 }).collect::<Vec<_>>());
        }
        for name in &mut cohort.variants {
            if let Some(new_name) = self.rename.as_ref().and_then(|rename| rename.get(name)) {
                name.clone_from(new_name);
            }
        }
        let chosen = |names: &Option<Names>| -> Vec<usize> {
            names.as_ref().map_or_else(Vec::new, |names| {
                (0..cohort.len()).filter(|&j| names.0.contains(&cohort.variants[j])).collect()
            })
        };
        let (turned, excluded) = (chosen(&self.turn), chosen(&self.exclude));
        for (code, what, places) in
            [("signs-turned", "signs turned", &turned), ("variant-dropped", "left out", &excluded)]
        {
            if !places.is_empty() {
                let names = list_names(&crate::model::pick(&cohort.variants, places));
                study.notes.push(cohort.note(code, format!("{what} as asked: {names}.")));
            }
        }
        turned.iter().for_each(|&j| cohort.estimates[j] = 0.0 - cohort.estimates[j]);
        if excluded.len() == cohort.len() {
            return Err(cohort.refuse("exclude", "every variant is excluded. Keep at least one."));
        }
        if !excluded.is_empty() {
            cohort.keep(&cohort.all().into_iter().filter(|j| !excluded.contains(j)).collect::<Vec<_>>());
        }
        Ok(())
    }

    fn apply_shrink(&self, cohort: &mut Cohort, study: &mut Study) -> Result<()> {
        let share = match self.shrink.as_ref().map(|given| given.read("estimate", text::read_number)) {
            None => return Ok(()),
            Some(Some(share)) if (0.0..=1.0).contains(&share) => share,
            Some(Some(_)) => {
                return Err(cohort.refuse("shrink", "shrink must be a number from 0 to 1, or \"estimate\"."));
            }
            Some(None) => {
                let reduction = Reduction::new(Matrix::clone(cohort.correlation()));
                let (eigenvalues, coordinates) = reduction.project(&cohort.z(&cohort.score_se(true)));
                mismatch::estimate(&eigenvalues, &coordinates)
            }
        };
        if share > 0.0 {
            cohort.set_ld(ld::with_scaled_pairs(&cohort.ld, &vec![(1.0 - share).sqrt(); cohort.len()]));
            study.notes.push(
                cohort.note("ld-shrunk", format!("R is replaced by (1 − s)R + sI, with s = {}.", prose::number(share))),
            );
        }
        Ok(())
    }
}

fn place(error: Error, cohort: &Cohort, field: &str) -> Error {
    error.within(field).within(&cohort.field).about(&format!(
        "{}, {}",
        cohort.name,
        if field == "ld" { "LD" } else { field }
    ))
}

fn check_entries(entries: usize) -> Result<()> {
    let message = "The LD matrices pass the limit of 60 million entries in all. Use fewer variants or cohorts.";
    if entries > limits::LD_ENTRIES { Err(Error::new("cohorts", message)) } else { Ok(()) }
}

fn check_size(cohort: &Cohort, variants: usize) -> Result<()> {
    if variants <= limits::VARIANTS {
        return Ok(());
    }
    Err(cohort.refuse(
        "variants",
        format!(
            "there are {} variants, and the limit is {}. Choose a range of positions, or give LD whose labels pick \
             the region.",
            variants,
            limits::VARIANTS
        ),
    ))
}
