//! LD with the names and alleles that came with it, and its matching to a cohort.

use super::rectangle::Square;
use super::{Names, Rectangle, text};
use crate::model::alleles::{self, Alleles};
use crate::model::{Cohort, Error, Note, Result, Study, index_by_name, ld, limits, list_names, pick, prose};
use crate::numeric::Matrix;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use std::sync::Arc;

/// Signed correlations between variants. Pasted text brings its own labels.
///
/// ```
/// use sumstep::input::LdInput;
/// let ld = LdInput { labels: Some(["rs1_A_G", "rs2_C_T"].into()), ..[[1.0, 0.5], [0.5, 1.0]].into() };
/// assert!(ld.alleles.is_none());
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "Rectangle | { values: Rectangle; labels?: Names | null; alleles?: Names | null; otherAlleles?: Names \
               | null }")
)]
pub struct LdInput {
    /// The matrix.
    pub values: Rectangle,
    /// The variants' names, which may end in their alleles, as `rs1_A_G` does.
    pub labels: Option<Names>,
    /// The allele that each variant's signs count.
    pub alleles: Option<Names>,
    /// Each variant's other allele.
    pub other_alleles: Option<Names>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct WithLabels {
    values: Rectangle,
    labels: Option<Names>,
    alleles: Option<Names>,
    other_alleles: Option<Names>,
    /// Lets what `readMatrix` returns be given as it is.
    #[serde(default, skip_serializing, rename = "notes")]
    _notes: de::IgnoredAny,
}

impl<T: Into<Rectangle>> From<T> for LdInput {
    fn from(values: T) -> Self {
        Self { values: values.into(), ..Self::default() }
    }
}

impl Serialize for LdInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.labels.is_none() && self.alleles.is_none() {
            return self.values.serialize(serializer);
        }
        let Self { values, labels, alleles, other_alleles } = self.clone();
        WithLabels { values, labels, alleles, other_alleles, _notes: de::IgnoredAny }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LdInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if value.get("values").is_none() {
            return Rectangle::from_json(value).map(Self::from).map_err(de::Error::custom);
        }
        let WithLabels { values, labels, alleles, other_alleles, .. } =
            WithLabels::deserialize(super::json::Located(value)).map_err(de::Error::custom)?;
        Ok(Self { values, labels, alleles, other_alleles })
    }
}

/// LD that has been read and checked.
pub(super) struct LabelledLd {
    pub matrix: Arc<Matrix>,
    pub labels: Option<Vec<String>>,
    alleles: Option<Vec<Alleles>>,
    pub notes: Vec<Note>,
}

impl LdInput {
    pub(super) fn read(&self) -> Result<LabelledLd> {
        let Square { matrix, labels, alleles, other_alleles, notes } = self.values.read_square()?;
        let [mut labels, mut counted, mut others] =
            [(&self.labels, labels), (&self.alleles, alleles), (&self.other_alleles, other_alleles)]
                .map(|(given, pasted)| given.clone().map(|names| names.0).or(pasted));
        let size = matrix.nrows();
        if matrix.len() > limits::LD_ENTRIES {
            return Err(Error::new(
                "",
                format!("{size} variants make more than the limit of 60 million entries. Choose a smaller region."),
            ));
        }
        if let Some(odd) = [&labels, &counted, &others].into_iter().flatten().find(|names| names.len() != size) {
            return Err(Error::new(
                "",
                format!("{size} rows have {} labels or alleles. Give one for each row.", odd.len()),
            ));
        }
        let split = |labels: &[String]| -> Option<(Vec<String>, Vec<String>, Vec<String>)> {
            labels
                .iter()
                .map(|label| text::split_label(label).map(|(name, a, b)| (name.into(), a.into(), b.into())))
                .collect()
        };
        if let Some((names, first, second)) = labels.as_deref().and_then(split) {
            (labels, counted, others) = (Some(names), counted.or(Some(first)), others.or(Some(second)));
        }
        let matrix = ld::validate(matrix, self.values.is_transposed(), &|j| ld::row_name(labels.as_deref(), j))?;
        Ok(LabelledLd {
            matrix,
            labels,
            alleles: counted.map(|counted| Alleles::zip(&counted, others.as_deref())),
            notes,
        })
    }
}

impl LabelledLd {
    /// The names that a table may use: each label with its alleles, then each label alone.
    pub fn spellings(&self) -> Option<Vec<String>> {
        let labels = self.labels.as_ref()?;
        let whole = self
            .alleles
            .iter()
            .flatten()
            .zip(labels)
            .map(|(pair, label)| format!("{label}_{}_{}", pair.effect, pair.other));
        Some(whole.chain(labels.iter().cloned()).collect())
    }

    /// Gives the cohort this LD, in its own order and for its own effect alleles.
    pub fn attach(self, cohort: &mut Cohort, study: &mut Study) -> Result<()> {
        let rows = self.find_rows(cohort)?;
        let unknown = Alleles::default();
        let pairs: Vec<(&Alleles, &Alleles)> = (0..cohort.len())
            .map(|j| match (&cohort.alleles, &self.alleles, rows[j]) {
                (Some(own), Some(of_ld), Some(row)) => (&own[j], &of_ld[row]),
                _ => (&unknown, &unknown),
            })
            .collect();
        let mut outcomes = alleles::compare(&pairs);
        for j in (0..cohort.len()).filter(|&j| rows[j].is_none()) {
            outcomes[j] = Err("not in the LD".into());
        }
        let (kept, signs) = study.settle(cohort, "the LD", &outcomes);
        if kept.is_empty() {
            return Err(cohort.refuse(
                "ld",
                "no variant has the same alleles in the LD as in the statistics. Check the allele columns.",
            ));
        }
        let rows: Vec<usize> = pick(&rows, &kept).into_iter().flatten().collect();
        cohort.keep_statistics(&kept);
        cohort.ld = self.matrix;
        cohort.set_ld(ld::restricted(&cohort.ld, &rows));
        cohort.turn_ld(&signs);
        cohort.ld_has_alleles = self.alleles.is_some();
        if cohort.ld_has_alleles && cohort.alleles.is_none() {
            let message =
                "the statistics name no effect allele, so they are taken to count the same alleles as the LD.";
            study.notes.push(cohort.note("effect-allele-assumed", message.into()));
        }
        Ok(())
    }

    /// Each variant's row: by name where both have names, else by order.
    fn find_rows(&self, cohort: &mut Cohort) -> Result<Vec<Option<usize>>> {
        let size = self.matrix.nrows();
        let Some(spellings) = self.spellings().filter(|_| cohort.is_named) else {
            if size != cohort.len() {
                return Err(cohort.refuse(
                    "ld",
                    format!(
                        "the LD is {size} by {size}, but the statistics have {}. Give a row and a column for each, in \
                         the same order, or name the variants in both.",
                        prose::count(cohort.len(), "variant")
                    ),
                ));
            }
            if let Some(labels) = &self.labels {
                (cohort.variants, cohort.is_named) = (labels.clone(), true);
            }
            return Ok((0..size).map(Some).collect());
        };
        let (index, labels) = (index_by_name(&spellings), &spellings[spellings.len() - size..]);
        let mut repeats = vec![Vec::new(); size];
        labels.iter().enumerate().for_each(|(row, label)| repeats[index[label.as_str()] % size].push(row));
        let mut rows = Vec::new();
        for (j, name) in cohort.variants.iter().enumerate() {
            let first = index.get(name.as_str()).map(|place| place % size);
            let Some(choices) =
                first.filter(|&row| labels[row] == *name).map(|row| &repeats[row]).filter(|rows| rows.len() > 1)
            else {
                rows.push(first);
                continue;
            };
            // A site with three alleles has a row for each pair.
            let both = cohort.alleles.as_ref().zip(self.alleles.as_ref());
            let fits = |&&row: &&usize| {
                both.is_none_or(|(own, of_ld)| {
                    own[j].agreement_with(&of_ld[row]).is_some_and(|how| !how.is_other_strand)
                })
            };
            match choices.iter().filter(fits).collect::<Vec<_>>()[..] {
                [] => rows.push(first),
                [&row] => rows.push(Some(row)),
                _ => {
                    return Err(cohort.refuse(
                        "ld",
                        format!("the LD has more than one row named {name}. Give each variant its own name."),
                    ));
                }
            }
        }
        if rows.iter().all(Option::is_none) {
            return Err(cohort.refuse(
                "ld",
                format!(
                    "the statistics and the LD share no variant: one has {}, the other {}. Use the same names in both.",
                    list_names(&cohort.variants),
                    list_names(labels)
                ),
            ));
        }
        Ok(rows)
    }
}
