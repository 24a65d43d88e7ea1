//! Seeded genotypes in LD, and a trait.

use super::Family;
use crate::input::Numbers;
use crate::model::{Error, Result};
use crate::numeric::{Random, normal};
use serde::{Deserialize, Serialize};

const MOST_PEOPLE: usize = 100_000;
const MOST_VARIANTS: usize = 1_000;
const MOST_GENOTYPES: usize = 5_000_000;
const MOST_GROUPS: usize = 20;
/// The bound on effects, shifts and noise.
const LARGEST_EFFECT: f64 = 1e6;
/// The standard deviation of a group's log odds of an allele, where several groups draw their own frequencies.
const DRIFT: f64 = 0.7;

/// What [`simulate`] takes. Every field has a default.
///
/// ```
/// use sumstep::{SimulateInput, simulate};
/// let input = SimulateInput { seed: Some(4), variants: Some(2), ..Default::default() };
/// assert_eq!(simulate(&input)?.genotypes, simulate(&input)?.genotypes);
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SimulateInput {
    /// The same seed gives the same people: 1.
    pub seed: Option<u32>,
    /// The number of people: 500.
    pub n: Option<usize>,
    /// The number of variants: 5. They are named `v1`, `v2`, ….
    pub variants: Option<usize>,
    /// From 0 to 1, the correlation of the normal variables behind neighbouring alleles: 0.8. The alleles' r is lower.
    pub ld: Option<f64>,
    /// The variants with an effect: none.
    pub causal: Option<Vec<CausalVariant>>,
    /// Ancestry groups: one.
    pub groups: Option<Vec<Group>>,
    /// For `logistic`, the trait is 0 or 1, and effects and shifts are log odds: `linear`.
    pub family: Option<Family>,
    /// The standard deviation of the rest of a linear trait: 1.
    pub noise: Option<f64>,
}

/// A variant that affects the trait. See [`simulate`].
///
/// ```
/// use sumstep::analysis::individuals::{CausalVariant, SimulateInput, simulate};
/// let causal = Some(vec![CausalVariant { variant: "v9".into(), effect: 0.5 }]);
/// assert!(simulate(&SimulateInput { causal, variants: Some(3), ..Default::default() }).is_err());
/// ```
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct CausalVariant {
    /// Its name, such as `v2`.
    pub variant: String,
    /// The effect of one allele.
    pub effect: f64,
}

/// An ancestry group. See [`simulate`].
///
/// ```
/// use sumstep::analysis::individuals::{Group, SimulateInput, simulate};
/// let group = |shift| Group { share: None, frequencies: None, trait_shift: Some(shift) };
/// let people = simulate(&SimulateInput { groups: Some(vec![group(0.0), group(2.0)]), ..Default::default() })?;
/// assert!(people.group.contains(&0) && people.group.contains(&1));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Group {
    /// Its size, relative to the others': 1.
    pub share: Option<f64>,
    /// One allele frequency for all variants, or one each: drawn at random.
    pub frequencies: Option<Numbers>,
    /// What belonging to it adds to the trait: 0.
    pub trait_shift: Option<f64>,
}

/// What [`simulate`] returns.
///
/// ```
/// use sumstep::{SimulateInput, simulate};
/// let people = simulate(&SimulateInput::default())?;
/// assert_eq!((people.genotypes.len(), people.genotypes[0].len()), (500, 5));
/// # Ok::<(), sumstep::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Simulation {
    /// The variants' names.
    pub variants: Vec<String>,
    /// Their positions, ascending.
    pub positions: Vec<f64>,
    /// A row of allele counts for each person. Every variant varies.
    pub genotypes: Vec<Vec<f64>>,
    /// Each person's trait.
    #[serde(rename = "trait")]
    pub trait_values: Vec<f64>,
    /// The index of each person's group.
    pub group: Vec<usize>,
}

/// Draws two haplotypes for each person by thresholding a normal chain along the variants, and then the trait.
///
/// Effects, shifts and noise leave the genotypes of a seed unchanged.
///
/// ```
/// use sumstep::analysis::individuals::{CausalVariant, SimulateInput, simulate};
/// let causal = vec![CausalVariant { variant: "v2".into(), effect: 0.5 }];
/// let people = simulate(&SimulateInput { n: Some(20), causal: Some(causal), noise: Some(0.0), ..Default::default() })?;
/// assert_eq!(people.trait_values[0], 0.5 * people.genotypes[0][1]);
/// # Ok::<(), sumstep::model::Error>(())
/// ```
pub fn simulate(input: &SimulateInput) -> Result<Simulation> {
    let count = within("variants", input.variants.unwrap_or(5) as f64, 1.0, MOST_VARIANTS as f64)? as usize;
    let n = within("n", input.n.unwrap_or(500) as f64, 3.0, MOST_PEOPLE.min(MOST_GENOTYPES / count) as f64)? as usize;
    let ld = within("ld", input.ld.unwrap_or(0.8), 0.0, 1.0)?;
    let noise = within("noise", input.noise.unwrap_or(1.0), 0.0, LARGEST_EFFECT)?;
    let variants: Vec<String> = (1..=count).map(|j| format!("v{j}")).collect();
    let effects = effects(input.causal.as_deref().unwrap_or(&[]), &variants)?;
    let mut random = Random::new(input.seed.unwrap_or(1).into());
    let common: Vec<f64> = (0..count).map(|_| 0.15 + 0.7 * random.uniform()).collect();
    let positions = (0..count).map(|j| (1_000_000 + 2_000 * j + random.below(1_500)) as f64).collect();
    let populations = populations(input.groups.as_deref().unwrap_or(&[]), &common, &mut random)?;
    let total: f64 = populations.iter().map(|population| population.share).sum();
    let (mut group, mut so_far) = (Vec::new(), 0.0);
    for (index, population) in populations.iter().enumerate() {
        so_far += population.share;
        group.resize((so_far / total * n as f64).round() as usize, index);
    }
    let mut genotypes: Vec<Vec<f64>> = group.iter().map(|&index| populations[index].person(ld, &mut random)).collect();
    for j in 0..count {
        if genotypes.iter().all(|person| person[j] == genotypes[0][j]) {
            let carrier = &mut genotypes[random.below(n)][j];
            *carrier = (*carrier - 1.0).abs();
        }
    }
    let draw = |(person, &index): (&Vec<f64>, &usize)| {
        let mean = crate::numeric::dense::dot(person, &effects) + populations[index].shift;
        match input.family.unwrap_or_default() {
            Family::Linear => mean + noise * random.normal(),
            Family::Logistic => f64::from(random.uniform() * (1.0 + libm::exp(-mean)) < 1.0),
        }
    };
    let trait_values = genotypes.iter().zip(&group).map(draw).collect();
    Ok(Simulation { variants, positions, genotypes, trait_values, group })
}

struct Population {
    share: f64,
    shift: f64,
    /// For each variant, the allele is carried when sign × chain exceeds the threshold.
    signs_and_thresholds: Vec<(f64, f64)>,
}

impl Population {
    fn person(&self, ld: f64, random: &mut Random) -> Vec<f64> {
        let (mut counts, fresh) = (vec![0.0; self.signs_and_thresholds.len()], (1.0 - ld * ld).sqrt());
        for _haplotype in 0..2 {
            let mut chain = random.normal();
            for (count, (sign, threshold)) in counts.iter_mut().zip(&self.signs_and_thresholds) {
                *count += f64::from(sign * chain > *threshold);
                chain = ld * chain + fresh * random.normal();
            }
        }
        counts
    }
}

fn populations(groups: &[Group], common: &[f64], random: &mut Random) -> Result<Vec<Population>> {
    if groups.len() > MOST_GROUPS {
        return Err(Error::new(
            "groups",
            format!("{} groups are over the limit of {MOST_GROUPS}. Give fewer.", groups.len()),
        ));
    }
    let (only, drift) = ([Group::default()], if groups.len() > 1 { DRIFT } else { 0.0 });
    let mut signs = None;
    let mut read = |group: &Group| {
        let drawn = common.iter().map(|f| 1.0 / (1.0 + (1.0 / f - 1.0) * libm::exp(drift * random.normal()))).collect();
        let frequencies = group.frequencies.as_ref().map_or(Ok(drawn), |given| frequencies(given, common.len()))?;
        // The first group's minor alleles go together, so r takes both signs, and the same ones in every group.
        let signs: &Vec<f64> = signs.get_or_insert_with(|| frequencies.iter().map(|f| (0.5 - f).signum()).collect());
        Ok(Population {
            share: within("share", group.share.unwrap_or(1.0), 1e-6, 1e6)?,
            shift: within("traitShift", group.trait_shift.unwrap_or(0.0), -LARGEST_EFFECT, LARGEST_EFFECT)?,
            signs_and_thresholds: signs
                .iter()
                .zip(frequencies)
                .map(|(&s, f)| (s, normal::upper_quantile(libm::log(f))))
                .collect(),
        })
    };
    let groups = if groups.is_empty() { &only } else { groups };
    groups
        .iter()
        .enumerate()
        .map(|(i, group)| read(group).map_err(|error: Error| error.within(&format!("groups[{i}]"))))
        .collect()
}

fn frequencies(given: &Numbers, count: usize) -> Result<Vec<f64>> {
    let values = given.read().map_err(|error| error.within("frequencies"))?;
    if values.len() != 1 && values.len() != count {
        return Err(Error::new(
            "frequencies",
            format!("{} frequencies are given for {count} variants. Give one, or one each.", values.len()),
        ));
    }
    values.iter().cycle().take(count).map(|&f| within("frequencies", f, 0.0001, 0.9999)).collect()
}

fn effects(causal: &[CausalVariant], variants: &[String]) -> Result<Vec<f64>> {
    let mut effects = vec![0.0; variants.len()];
    for (i, CausalVariant { variant, effect }) in causal.iter().enumerate() {
        let unknown = || {
            Error::new("variant", format!("There is no variant {variant}. Name one from v1 to v{}.", variants.len()))
        };
        let found = variants.iter().position(|name| name == variant).ok_or_else(unknown);
        let checked = found.and_then(|j| Ok((j, within("effect", *effect, -LARGEST_EFFECT, LARGEST_EFFECT)?)));
        let (j, effect) = checked.map_err(|error| error.within(&format!("causal[{i}]")))?;
        effects[j] += effect;
    }
    Ok(effects)
}

fn within(field: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    Err(Error::new(field, format!("{value} is out of range for {field}. Give a number from {least} to {most}.")))
}
