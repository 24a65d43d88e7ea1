//! Cohorts aligned with each other by name and allele.

use super::alleles::{self, Agreement, Alleles};
use super::{Cohort, Error, Note, Result, Statistics, limits, list_names, prose};
use serde::Serialize;
use std::collections::HashMap;

/// Which variants an analysis uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Matching {
    Common,
    Union,
}

/// What alignment did with a variant in one cohort.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Status {
    Matched,
    Turned,
    Complemented,
    Dropped,
    Absent,
}

/// A variant that was not simply matched.
#[derive(Clone)]
pub(crate) struct Fate {
    pub cohort: usize,
    pub variant: String,
    pub status: Status,
    pub detail: String,
}

#[derive(Clone, Default)]
pub(crate) struct Study {
    pub variants: Vec<String>,
    pub cohorts: Vec<Cohort>,
    /// For each cohort, where its variants stand in `variants`, ascending.
    pub places: Vec<Vec<usize>>,
    pub notes: Vec<Note>,
    pub fates: Vec<Fate>,
    /// (cohort, its name for a variant, an earlier cohort's name for the same position and alleles).
    pub aliases: Vec<(usize, String, String)>,
}

/// The place of each name; the first, where one repeats.
#[inline(never)]
pub(crate) fn index_by_name(names: &[String]) -> HashMap<&str, usize> {
    names.iter().enumerate().rev().map(|(j, name)| (name.as_str(), j)).collect()
}

impl Study {
    /// The path of the input that holds the cohorts.
    pub fn field(&self) -> &str {
        self.cohorts[0].field.split('[').next().unwrap_or_default()
    }

    /// The places of the variants that `field` names.
    pub fn find(&self, field: &str, names: &[String]) -> Result<Vec<usize>> {
        let index = index_by_name(&self.variants);
        let missing = |name| {
            format!(
                "{field} names {name}, which is not among the variants used ({}). Use one of those.",
                list_names(&self.variants)
            )
        };
        names
            .iter()
            .map(|name| index.get(name.as_str()).copied().ok_or_else(|| Error::new(field, missing(name))))
            .collect()
    }

    /// Each variant's position in the first cohort that gives one; None if no cohort does.
    pub fn positions(&self) -> Option<Vec<Option<f64>>> {
        let mut all = vec![None; self.variants.len()];
        for (cohort, places) in self.cohorts.iter().zip(&self.places) {
            for (&position, &place) in cohort.positions.iter().flatten().zip(places) {
                all[place].get_or_insert(position);
            }
        }
        all.iter().any(Option::is_some).then_some(all)
    }

    /// The study of some of the variants, given in ascending order, without the cohorts that have none of them.
    pub fn restricted(&self, used: &[usize]) -> Self {
        let mut study = Self { variants: super::pick(&self.variants, used), ..Self::default() };
        for (cohort, places) in self.cohorts.iter().zip(&self.places) {
            let found = places.iter().enumerate().filter_map(|(j, place)| Some((j, used.binary_search(place).ok()?)));
            let (kept, places): (Vec<usize>, Vec<usize>) = found.unzip();
            if !kept.is_empty() {
                let mut cohort = cohort.clone();
                cohort.keep(&kept);
                study.cohorts.push(cohort);
                study.places.push(places);
            }
        }
        study
    }

    /// Records what became of a cohort's variants when they were compared with `target`.
    /// Gives the variants that stay, and the sign that each of those needs.
    pub fn settle(
        &mut self,
        cohort: &Cohort,
        target: &str,
        outcomes: &[std::result::Result<Agreement, String>],
    ) -> (Vec<usize>, Vec<f64>) {
        let (mut kept, mut signs) = (Vec::new(), Vec::new());
        let (mut turned, mut complemented, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for (j, (outcome, variant)) in outcomes.iter().zip(&cohort.variants).enumerate() {
            let mut record = |status, detail| {
                self.fates.push(Fate { cohort: cohort.index, variant: variant.clone(), status, detail })
            };
            match outcome {
                Err(reason) => {
                    dropped.push(format!("{variant} ({reason})"));
                    record(Status::Dropped, reason.clone());
                }
                Ok(agreement) => {
                    if agreement.is_other_strand {
                        complemented.push(variant.clone());
                        record(Status::Complemented, format!("on the other strand from {target}"));
                    }
                    if agreement.is_swapped {
                        turned.push(variant.clone());
                        record(Status::Turned, format!("counts the other allele from {target}"));
                    }
                    kept.push(j);
                    signs.push(if agreement.is_swapped { -1.0 } else { 1.0 });
                }
            }
        }
        for (code, names, what) in [
            (
                "alleles-flipped",
                turned,
                format!("signs were turned so that the statistics and {target} count the same allele, at"),
            ),
            ("strand-flipped", complemented, format!("alleles match {target} only on the other strand, at")),
            ("variant-dropped", dropped, "left out".into()),
        ] {
            if !names.is_empty() {
                self.notes.push(cohort.note(code, format!("{what} {}.", list_names(&names))));
            }
        }
        (kept, signs)
    }

    /// Aligns the cohorts that have been added.
    pub fn align(mut self, matching: Matching) -> Result<Self> {
        if let [only] = &self.cohorts[..] {
            (self.variants, self.places) = (only.variants.clone(), vec![only.all()]);
            return Ok(self);
        }
        let mut cohorts = std::mem::take(&mut self.cohorts);
        check_units(&cohorts)?;
        name_by_order(&mut cohorts)?;
        self.aliases = find_aliases(&cohorts);
        if cohorts.iter().any(|cohort| cohort.alleles.is_some()) {
            let message = "it names no effect allele, so it is taken to count the same alleles as the other cohorts.";
            let unsaid = cohorts.iter().filter(|cohort| cohort.alleles.is_none());
            self.notes.extend(unsaid.map(|cohort| cohort.note("effect-allele-assumed", message.into())));
        }

        let listed: Vec<String> = cohorts.iter().flat_map(|cohort| cohort.variants.iter().cloned()).collect();
        let first_seen = index_by_name(&listed);
        let mut targets: Vec<Option<Alleles>> = vec![None; listed.len()];
        let mut holders = vec![0; listed.len()];
        for cohort in &mut cohorts {
            let seen: Vec<usize> = cohort.variants.iter().map(|name| first_seen[name.as_str()]).collect();
            let kept = self.turn_to_targets(cohort, &seen, &mut targets);
            kept.into_iter().for_each(|j| holders[seen[j]] += 1);
        }

        let needed = if matching == Matching::Common { cohorts.len() } else { 1 };
        let used: Vec<usize> = (0..listed.len()).filter(|&i| holders[i] >= needed).collect();
        self.variants = super::pick(&listed, &used);
        self.check_size(&cohorts)?;
        let partial: Vec<&String> =
            (0..listed.len()).filter(|&i| (1..needed).contains(&holders[i])).map(|i| &listed[i]).collect();
        if !partial.is_empty() {
            let message =
                format!("Only the variants that every cohort has are used. Left out: {}.", list_names(&partial));
            self.notes.push(Note::new("variant-dropped", message));
        }
        for cohort in &mut cohorts {
            let own = index_by_name(&cohort.variants);
            let found =
                self.variants.iter().enumerate().filter_map(|(place, name)| Some((place, *own.get(name.as_str())?)));
            let (places, kept): (Vec<usize>, Vec<usize>) = found.unzip();
            let spare = cohort.variants.iter().filter(|name| holders[first_seen[name.as_str()]] < needed);
            self.fates.extend(spare.map(|name| Fate {
                cohort: cohort.index,
                variant: name.clone(),
                status: Status::Dropped,
                detail: "not in every cohort".into(),
            }));
            if kept.is_empty() {
                return Err(cohort.refuse(
                    "effectAlleles",
                    "no variant's alleles match those of the earlier cohorts. Check the allele columns.",
                ));
            }
            cohort.keep(&kept);
            self.places.push(places);
        }
        self.cohorts = cohorts;
        Ok(self)
    }

    /// Turns a cohort to the alleles of the first cohort that gave each variant's, and drops what cannot be turned.
    fn turn_to_targets(&mut self, cohort: &mut Cohort, seen: &[usize], targets: &mut [Option<Alleles>]) -> Vec<usize> {
        let Some(own) = &cohort.alleles else { return cohort.all() };
        let pairs: Vec<_> = own.iter().zip(seen).map(|(own, &i)| (own, targets[i].as_ref().unwrap_or(own))).collect();
        let (kept, signs) = self.settle(cohort, "the earlier cohorts", &alleles::compare(&pairs));
        for &j in kept.iter().filter(|&&j| own[j].is_known()) {
            targets[seen[j]].get_or_insert_with(|| own[j].clone());
        }
        cohort.keep(&kept);
        cohort.turn(&signs);
        kept
    }

    fn check_size(&self, cohorts: &[Cohort]) -> Result<()> {
        if self.variants.len() > limits::VARIANTS {
            return Err(Error::new(
                "cohorts",
                format!(
                    "The cohorts hold {} different variants, and the limit is {}. Choose a smaller region.",
                    self.variants.len(),
                    limits::VARIANTS
                ),
            ));
        }
        if self.variants.is_empty() {
            let samples: Vec<String> = (cohorts.iter())
                .filter_map(|cohort| Some(format!("{} has {}", cohort.name, cohort.variants.first()?)))
                .collect();
            return Err(Error::new(
                "cohorts",
                format!(
                    "The cohorts have no variant in common: {}. Give each variant the same name and alleles in all of \
                     them.",
                    list_names(&samples)
                ),
            ));
        }
        Ok(())
    }
}

/// Effects can be compared only if every cohort's standard errors are in the same units.
fn check_units(cohorts: &[Cohort]) -> Result<()> {
    let units = |cohort: &Cohort| match (cohort.statistics, cohort.frequencies.is_some(), cohort.n.is_some()) {
        (Statistics::Estimates | Statistics::ZAndSe, ..) => "standard errors",
        (_, true, true) => "z with frequencies and n",
        (_, true, false) => "z with frequencies",
        (_, false, true) => "z with n",
        (_, false, false) => "z alone",
    };
    let first = &cohorts[0];
    let Some(odd) = cohorts.iter().find(|cohort| units(cohort) != units(first)) else { return Ok(()) };
    Err(odd.refuse(
        "",
        format!(
            "it gives {}, but {} gives {}, so their effects are in different units. Give se in every cohort, or in \
             none and the same ones of frequencies and n in all.",
            units(odd),
            first.name,
            units(first)
        ),
    ))
}

/// Gives cohorts without names those of the first cohort that has some.
fn name_by_order(cohorts: &mut [Cohort]) -> Result<()> {
    let model = cohorts.iter().find(|cohort| cohort.is_named).unwrap_or(&cohorts[0]);
    let (name, variants) = (model.name.clone(), model.variants.clone());
    for cohort in cohorts.iter_mut().filter(|cohort| !cohort.is_named) {
        if cohort.rows.last().is_some_and(|&last| last + 1 == cohort.len()) && cohort.len() == variants.len() {
            cohort.variants.clone_from(&variants);
        } else if cohort.variants != variants {
            return Err(cohort.refuse(
                "variants",
                format!(
                    "it has {}, but {name} has {}. Without names, variants are matched by order: name them, or give \
                     every cohort the same ones.",
                    prose::count(cohort.len(), "variant"),
                    variants.len()
                ),
            ));
        }
    }
    Ok(())
}

fn find_aliases(cohorts: &[Cohort]) -> Vec<(usize, String, String)> {
    let mut located = Vec::new();
    for cohort in cohorts {
        if let (Some(positions), Some(alleles)) = (&cohort.positions, &cohort.alleles) {
            located.extend((0..cohort.len()).map(|j| (positions[j], &alleles[j], cohort, &cohort.variants[j])));
        }
    }
    let places: Vec<String> = located.iter().map(|(position, ..)| position.to_string()).collect();
    let first_there = index_by_name(&places);
    let alias = |(&(_, alleles, cohort, name), place): (&(f64, &Alleles, &Cohort, &String), &String)| {
        let (_, first_alleles, _, first_name) = located[first_there[place.as_str()]];
        let is_alias = name != first_name && alleles.agreement_with(first_alleles).is_some();
        (is_alias && !cohort.variants.contains(first_name)).then(|| (cohort.index, name.clone(), first_name.clone()))
    };
    located.iter().zip(&places).filter_map(alias).collect()
}
