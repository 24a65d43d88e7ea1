//! A cohort's LD made ready for inverting: redundant variants set aside, and noise left out.

use super::{Cohort, Inverse, Note, Result, ld, list_names, pick, prose};
use crate::numeric::{Matrix, dense};
use std::sync::Arc;

/// The inverse of a correlation matrix among some of a cohort's variants.
#[derive(Clone)]
pub(crate) struct Factor {
    /// Where the variants that are not redundant stand in the set.
    pub kept: Vec<usize>,
    /// For each variant of the set, its place in `kept` or its twin's, and the sign between the two.
    pub twins: Vec<(usize, f64)>,
    /// The correlations of the kept variants.
    pub correlation: Arc<Matrix>,
    pub inverse: Inverse,
}

impl Factor {
    /// Applies the rules for imperfect LD to `correlation` (R or R∘O) among the variants in `set`.
    pub fn new(cohort: &Cohort, correlation: &Arc<Matrix>, set: &[usize], panel: Option<f64>) -> Result<Self> {
        let (kept, twins) = find_twins(cohort, set);
        let correlation = ld::restricted(correlation, &pick(set, &kept));
        let size = kept.len();
        let floor = cohort.noise_floor(size, panel);
        let inverse = Inverse::new(&correlation, floor);
        if inverse.rank() == 0 {
            return Err(cohort.refuse(
                "ldN",
                format!(
                    "a panel this small cannot tell the LD of {size} variants from noise in any direction. Use a \
                     larger panel, or fewer variants."
                ),
            ));
        }
        Ok(Self { kept, twins, correlation, inverse })
    }

    /// Whether a correlation is ±1, but for the last digits of the arithmetic.
    pub fn is_perfect(r: f64) -> bool {
        r.abs() >= 1.0 - 1e-12
    }

    /// Whether the matrix is used whole, as it is.
    pub fn is_plain(&self) -> bool {
        self.inverse.rank() == self.twins.len()
    }

    /// [`Inverse::whiten`] of one value per variant of the set.
    pub fn whiten(&self, x: &[f64]) -> Vec<f64> {
        self.inverse.whiten(&pick(x, &self.kept))
    }

    /// Statistics of the kept variants, and their correlations, in the kept directions.
    pub fn project(&self, z: &[f64]) -> (Vec<f64>, Arc<Matrix>) {
        let z = pick(z, &self.kept);
        if self.inverse.rank() == self.kept.len() {
            return (z, self.correlation.clone());
        }
        let root = self.inverse.root();
        (dense::apply(&root, &self.inverse.whiten(&z)), Arc::new(dense::outer_gram(&root)))
    }

    /// Says what was set aside. `names` are those of the set.
    pub fn notes(&self, cohort: &Cohort, names: &[String]) -> Vec<Note> {
        let mut notes = Vec::new();
        let redundant: Vec<String> = (self.twins.iter().enumerate())
            .filter(|&(j, &(twin, _))| self.kept[twin] != j)
            .map(|(j, &(twin, _))| format!("{} (by {})", names[j], names[self.kept[twin]]))
            .collect();
        if !redundant.is_empty() {
            notes.push(cohort.note(
                "redundant-variant",
                format!(
                    "variants in perfect LD carry the same information, so one stands for the rest. Represented: {}.",
                    list_names(&redundant)
                ),
            ));
        }
        if let Inverse::Spectral { floor, .. } = self.inverse
            && self.inverse.rank() < self.kept.len()
        {
            notes.push(cohort.note(
                "reduced-rank",
                format!(
                    "the LD is used in {} of its {} directions. The others have eigenvalues up to {}, which cannot be \
                     told from noise, and inverting them would invent signal.",
                    self.inverse.rank(),
                    self.kept.len(),
                    prose::significant(floor, 2)
                ),
            ));
        }
        notes
    }
}

/// Groups the variants in perfect LD. Each group keeps the one of largest n, the first on a tie.
/// After rounding, a twin's twin need not be a twin, so the keepers are chosen first: no two of them are.
fn find_twins(cohort: &Cohort, set: &[usize]) -> (Vec<usize>, Vec<(usize, f64)>) {
    let precedence: Vec<f64> = set.iter().map(|&j| cohort.n.as_ref().map_or(0.0, |n| -n[j])).collect();
    let mut keepers: Vec<Option<(usize, f64)>> = vec![None; set.len()];
    for keeper in dense::ascending_order(&precedence) {
        if keepers[keeper].is_none() {
            let r = dense::column(&cohort.ld, set[keeper]);
            // Most variants have no twin, which a count along the whole column shows much sooner.
            let is_alone = set.len() == r.len() && r.iter().filter(|&&r| Factor::is_perfect(r)).count() == 1;
            let candidates = if is_alone { keeper..keeper + 1 } else { 0..set.len() };
            for j in candidates.filter(|&j| Factor::is_perfect(r[set[j]])) {
                keepers[j].get_or_insert((keeper, r[set[j]].signum()));
            }
        }
    }
    let keepers: Vec<(usize, f64)> = keepers.into_iter().flatten().collect();
    let kept: Vec<usize> = (0..set.len()).filter(|&j| keepers[j].0 == j).collect();
    let twins = keepers.iter().map(|&(keeper, sign)| (kept.partition_point(|&j| j < keeper), sign)).collect();
    (kept, twins)
}
