//! The worked steps of one cohort's quadratic form and determinant.

use crate::analysis::likelihood::CohortTerms;
use crate::model::{Factor, Inverse, pick};
use crate::worksheet::{Cells, Expr, Kind, Label, Ref, Sheet, sum};

pub(super) const QUADRATIC_FORM: Label = Label("quadraticForm", "Q", "quadratic form");
const LOG_DETERMINANT: Label = Label("logDeterminant", "\"log\"|SRS|", "log determinant");
const WHY_QUADRATIC: &str = "The squared distance between the estimates and their mean. Residuals that LD would move \
                             together count for less, and those that go against it for more.";
const WHY_DETERMINANT: &str = "The determinant of the covariance measures the volume of the sampling error. Strong LD \
                               and small standard errors shrink it.";

/// The three ways to the quadratic form and the determinant.
pub(super) struct Geometry<'a> {
    pub factor: &'a Factor,
    pub terms: &'a CohortTerms,
    pub u: &'a Cells,
    /// L⁻¹u or its like, unless overlap called for another square root.
    pub whitened: Option<&'a [f64]>,
    pub se: &'a Cells,
    pub correlation: &'a Cells,
}

impl Geometry<'_> {
    /// Gives the quadratic form and the log determinant.
    pub fn write(&self, sheet: &mut Sheet) -> (Ref, Ref) {
        match (&self.factor.inverse, self.factor.kept.len()) {
            (Inverse::Triangular(_), 1 | 2) if sheet.is_worked => self.closed_forms(sheet),
            (Inverse::Triangular(_), _) => self.by_cholesky(sheet),
            (Inverse::Spectral { values, .. }, _) => self.by_eigenvalues(sheet, values),
        }
    }

    fn whitened(&self) -> Vec<f64> {
        self.whitened.map_or_else(|| self.factor.whiten(&self.terms.standardized_residual), <[f64]>::to_vec)
    }

    fn closed_forms(&self, sheet: &mut Sheet) -> (Ref, Ref) {
        let (u, se) = (pick(&self.u.entries, &self.factor.kept), pick(&self.se.entries, &self.factor.kept));
        let (quadratic_form, volume, formula) = if let [j, k] = self.factor.kept[..] {
            let r = self.correlation.at(j, k);
            let [of_misfit, of_volume] = if k == 1 {
                ["Q = *u^⊤R^{-1}*u = ÷{u_1^2+u_2^2-2ru_1u_2}{1-r^2}", "|SRS| = s_1^2 s_2^2 (1-r^2)"]
            } else {
                ["Q = *u^⊤R^{-1}*u = ÷{u_j^2+u_k^2-2ru_ju_k}{1-r^2}", "|SRS| = s_j^2 s_k^2 (1-r^2)"]
            };
            sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, of_misfit);
            let symbols = [0, 1].map(|i| sheet.quantities[u[i].0].symbol.clone());
            let squares = [0, 1].map(|i| {
                sheet.derived(
                    Label(&format!("square[{i}]"), &format!("{}^2", symbols[i]), "squared residual"),
                    u[i].squared(),
                )
            });
            let cross =
                sheet.derived(Label("crossProduct", &symbols.concat(), "product of the residuals"), u[0] * u[1]);
            let unshared =
                sheet.derived(Label("ldDeterminant", "1-r^2", "determinant of the LD"), Expr::from(1.0) - r.squared());
            let expr = (squares[0] + squares[1] - Expr::from(2.0) * r * cross) / unshared;
            (expr, se[0].squared() * se[1].squared() * unshared, of_volume)
        } else {
            sheet.step(
                "quadraticForm",
                "Quadratic form",
                "With one variant, the squared standardized residual.",
                "Q = u^2",
            );
            (u[0].squared(), se[0].squared(), "|SRS| = s^2")
        };
        let quadratic_form = sheet.always(QUADRATIC_FORM, self.terms.quadratic_form, quadratic_form);
        let why = if u.len() == 1 { "With one variant, the sampling variance." } else { WHY_DETERMINANT };
        sheet.step("logDeterminant", "Determinant", why, formula);
        let determinant = sheet.derived(Label("determinant", "|SRS|", "determinant"), volume);
        (quadratic_form, sheet.always(LOG_DETERMINANT, self.terms.log_determinant, determinant.log()))
    }

    fn by_cholesky(&self, sheet: &mut Sheet) -> (Ref, Ref) {
        let (kept, size) = (&self.factor.kept, self.factor.kept.len());
        let Inverse::Triangular(cholesky) = &self.factor.inverse else { unreachable!("the factor is triangular") };
        let why = "Nothing need be inverted. This triangular square root of R is filled in row by row, each entry \
                   from those before it.";
        sheet.step("cholesky", "Cholesky factor", why, "R = LL^⊤");
        sheet.subset.clone_from(kept);
        let entry = |lower: &Cells, j: usize, k: usize| {
            if j == 0 || k > j {
                return None;
            }
            let first = if j == k { 1.0.into() } else { self.correlation.at(kept[j], kept[k]).expr() };
            let rest = (0..k).fold(first, |rest, i| {
                rest - if j == k { lower.at(j, i).squared() } else { lower.at(j, i) * lower.at(k, i) }
            });
            Some(if j == k {
                rest.root()
            } else if k == 0 {
                rest
            } else {
                rest / lower.at(k, k)
            })
        };
        let lower =
            sheet.grid(Label("cholesky", "L", "Cholesky factor"), Kind::Computed, cholesky.shared_lower(), &[], &entry);

        let why = "Each residual is cleared of what the earlier ones predict, which leaves independent pieces.";
        sheet.step("whitened", "Forward substitution", why, "L*w = *u");
        let first = sheet.quantities.len();
        let substitute = |j: usize| {
            let rest = (0..j).fold(self.u[kept[j]].expr(), |rest, i| rest - lower.at(j, i) * Ref(first + i));
            if j == 0 { rest } else { rest / lower.at(j, j) }
        };
        let whitened = sheet.vector(Label("whitened", "w", "independent residual"), &self.whitened(), &substitute);
        sheet.subset.clear();
        sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, "Q = *u^⊤R^{-1}*u = ∑_j w_j^2");
        let quadratic_form =
            sheet.worked(QUADRATIC_FORM, self.terms.quadratic_form, &|| sum((0..size).map(|j| whitened[j].squared())));

        let why =
            "The volume of the sampling error. It is summed in logarithms, since the product itself soon underflows.";
        sheet.step("logDeterminant", "Log determinant", why, "\"log\"|SRS| = 2∑_j \"log\" s_j + 2∑_j \"log\" L_{jj}");
        let twice = |logs: Vec<Expr>| Expr::from(2.0) * sum(logs);
        let of_ld = cholesky.log_determinant();
        let of_se = sheet.worked(
            Label("logSeDeterminant", "\"log\"|S^2|", "part of the standard errors"),
            self.terms.log_determinant - of_ld,
            &|| twice(kept.iter().map(|&j| self.se[j].log()).collect()),
        );
        let of_ld = sheet.worked(Label("logLdDeterminant", "\"log\"|R|", "sum of the log pivots"), of_ld, &|| {
            twice((0..size).map(|j| lower.at(j, j).log()).collect())
        });
        (quadratic_form, sheet.always(LOG_DETERMINANT, self.terms.log_determinant, of_se + of_ld))
    }

    fn by_eigenvalues(&self, sheet: &mut Sheet, values: &[f64]) -> (Ref, Ref) {
        let why = "This LD has directions with no variance that can be told from noise, so it has no inverse. The \
                   residuals are measured along the other eigenvectors.";
        sheet.step("eigenvalues", "Directions that the LD supports", why, "R = UΛU^⊤ ; *x = U^⊤*u");
        let kept = sheet.stated_vector(Label("eigenvalues", "λ", "kept eigenvalue"), &values[..self.terms.rank]);
        let along: Vec<f64> = self.whitened().iter().zip(values).map(|(w, value)| w * value.sqrt()).collect();
        let along = sheet.stated_vector(Label("coordinates", "x", "residual along direction"), &along);
        sheet.step("quadraticForm", "Quadratic form", WHY_QUADRATIC, "Q = ∑_i x_i^2 / λ_i");
        let quadratic_form = sheet.worked(QUADRATIC_FORM, self.terms.quadratic_form, &|| {
            sum((0..kept.rows()).map(|i| along[i].squared() / kept[i]))
        });
        let why = "The volume of the sampling error within the kept directions: the product of the covariance's \
                   eigenvalues that are not zero.";
        sheet.step(
            "logDeterminant",
            "Log pseudo-determinant",
            why,
            "\"log\"|SRS| = ∑_i \"log\" λ_i + \"log\"|U^⊤S^2U|",
        );
        (quadratic_form, sheet.stated(LOG_DETERMINANT, self.terms.log_determinant))
    }
}
