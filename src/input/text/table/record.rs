//! One row of a table, read as one variant's statistics.

use super::columns::Role;
use super::layout::Layout;
use crate::input::text::cells::unescaped;
use crate::input::text::number::{is_minus, is_missing, parse_count, parse_logarithm, parse_number};
use crate::input::text::scan::Scan;
use crate::input::text::source::{is_elision, quote, trim};
use crate::model::{Error, Result};
use crate::numeric::normal;
use std::f64::consts::{LN_2, LN_10};

/// The width of a 95% interval, in standard errors.
const INTERVAL_WIDTH: f64 = 2.0 * 1.959_963_984_540_054;

/// What one row gives. A row that its program marked as failed gives nothing but its name.
#[derive(Default)]
pub(super) struct Record<'a> {
    /// The row's first cell, which errors point at.
    pub place: &'a str,
    pub name: Option<String>,
    pub estimate: Option<f64>,
    pub se: Option<f64>,
    /// What `se` was derived from.
    pub se_origin: Option<&'static str>,
    pub z: Option<f64>,
    pub n: Option<f64>,
    pub frequency: Option<f64>,
    pub minor_frequency: Option<f64>,
    pub position: Option<f64>,
    pub effect_allele: Option<String>,
    pub other_allele: Option<String>,
    pub is_odds_ratio: bool,
}

/// A row's cells, by role.
pub(super) struct Row<'a, 'b> {
    pub layout: &'b Layout<'a>,
    pub cells: &'b [&'a str],
    pub name: Option<&'a str>,
}

impl<'a> Row<'a, '_> {
    pub fn read(&self) -> Result<Record<'a>> {
        let mut record = Record { place: self.cells[0], name: self.name.map(unescaped), ..Record::default() };
        (record.effect_allele, record.other_allele) = self.alleles()?;
        if record.name.is_none() && self.layout.column(Role::Variant).is_some() {
            record.name = self.name_by_place(&record);
        }
        // REGENIE also lists details such as `DF=1` there.
        if self.cell(Role::Failure).is_some_and(|code| !code.has_any("=")) {
            return Ok(record);
        }
        // Where decimals have commas, points group thousands.
        let has_comma = |&role: &Role| self.cell(role).is_some_and(|cell| cell.has_any(",") && !cell.has_any("."));
        let has_commas = [Role::Estimate, Role::OddsRatio, Role::Se, Role::Z].iter().any(has_comma);
        let parse_count = if has_commas {
            |cell: &str| parse_count(&cell.replaced(".", ",")).or(parse_count(cell))
        } else {
            parse_count
        };
        record.position = self.number(Role::Position, parse_count)?;
        let is_share = |f: f64| (0.0..=1.0).contains(&f);
        record.frequency =
            self.checked(Role::Frequency, parse_number, &is_share, "A frequency lies between 0 and 1.")?;
        record.minor_frequency = self.cell(Role::MinorFrequency).and_then(parse_number);
        record.n = match (self.number(Role::Cases, parse_count)?, self.number(Role::Controls, parse_count)?) {
            (Some(cases), Some(controls)) => Some(cases + controls).filter(|n| n.is_finite()),
            _ => self.number(Role::N, parse_count)?,
        };
        record.z = self.number(Role::Z, parse_number)?;
        record.se = self.checked(
            Role::Se,
            parse_number,
            &|se| se > 0.0,
            "A standard error must be positive: correct or remove the row.",
        )?;
        self.read_effect(&mut record)?;
        Ok(record)
    }

    /// The filled cell of a role.
    #[inline(never)]
    fn cell(&self, role: Role) -> Option<&'a str> {
        self.layout.column(role).map(|column| self.cells[column]).filter(|cell| !is_missing(cell))
    }

    #[inline(never)]
    fn number(&self, role: Role, parse: fn(&str) -> Option<f64>) -> Result<Option<f64>> {
        self.checked(role, parse, &|_| true, "")
    }

    #[inline(never)]
    fn checked(
        &self,
        role: Role,
        parse: fn(&str) -> Option<f64>,
        holds: &dyn Fn(f64) -> bool,
        rule: &str,
    ) -> Result<Option<f64>> {
        match self.cell(role).map(parse) {
            Some(None) => Err(self.error(role, "That is not a number: correct it, or write NA.")),
            Some(Some(value)) if !holds(value) => Err(self.error(role, rule)),
            value => Ok(value.flatten()),
        }
    }

    #[cold]
    fn error(&self, role: Role, rule: &str) -> Error {
        let column = self.layout.column(role).unwrap_or(0);
        let (cell, source) = (self.cells[column], self.layout.source);
        if is_elision(cell) {
            return source.cut_short(cell);
        }
        source.error(
            cell,
            &format!("{} has {} in {}. {rule}", self.name.unwrap_or("the row"), quote(cell), self.layout.label(column)),
        )
    }

    fn alleles(&self) -> Result<(Option<String>, Option<String>)> {
        // R reads a column of T as logical, and writes it back as TRUE.
        let allele = |cell: &str| if cell == "TRUE" { "T".into() } else { cell.upper_case() };
        // A dash is a deleted base here, not a missing value.
        let is_allele = |cell: &&str| *cell == "-" || !is_missing(cell);
        let of_role = |role| {
            self.layout
                .used
                .iter()
                .filter(move |&&j| self.layout.roles[j] == role)
                .map(|&j| self.cells[j])
                .filter(is_allele)
        };
        let mut effect = of_role(Role::EffectAllele).next().map(allele);
        let mut others: Vec<String> = of_role(Role::OtherAllele).map(allele).collect();
        if let Some(cell) = self.cell(Role::Alleles) {
            let (first, second) =
                cell.cut_any("/>:,|").ok_or_else(|| self.error(Role::Alleles, "Write both alleles, as A/G."))?;
            effect = effect.or_else(|| Some(allele(trim(first))));
            others.extend([first, second].map(|cell| allele(trim(cell))));
        }
        let other = others.iter().find(|&other| Some(other) != effect.as_ref()).or(others.first()).cloned();
        Ok((effect, other))
    }

    /// `7:1200150:G:A`, for a variant whose name is missing.
    fn name_by_place(&self, record: &Record) -> Option<String> {
        let place = [self.cell(Role::Chromosome), Some(self.cell(Role::Position)?)];
        let alleles = [record.other_allele.as_deref(), record.effect_allele.as_deref()];
        Some(place.into_iter().chain(alleles).flatten().collect::<Vec<_>>().join(":"))
    }

    fn read_effect(&self, record: &mut Record) -> Result<()> {
        let roles = [Role::Estimate, Role::OddsRatio, Role::HazardRatio];
        let Some((role, cell)) = roles.into_iter().find_map(|role| Some((role, self.cell(role)?))) else {
            return Ok(());
        };
        let (value, brackets) = cell.cut_any("([±").map_or((cell, None), |(value, rest)| (trim(value), Some(rest)));
        let value =
            parse_number(value).ok_or_else(|| self.error(role, "That is not a number: correct it, or write NA."))?;
        let is_ratio = role != Role::Estimate;
        if is_ratio && value == 0.0 {
            // PLINK prints this for an allele that no case carries.
            return Ok(());
        }
        if is_ratio && value < 0.0 {
            return Err(self.error(role, "A ratio must be positive. If these are log odds, name the column beta."));
        }
        let estimate = if is_ratio { libm::log(value) } else { value };
        (record.estimate, record.is_odds_ratio) = (Some(estimate), role == Role::OddsRatio);
        let mut interval = None;
        if let Some(inside) = brackets.map(|rest| trim(rest.until(")]"))) {
            interval = parse_interval(inside);
            if interval.is_none() {
                let se = parse_number(inside).filter(|&se| se > 0.0 && !is_ratio);
                record.se = record
                    .se
                    .or(Some(se.ok_or_else(|| self.error(role, "Write it as 0.12 (0.02) or 1.13 (1.08–1.17)."))?));
            }
        }
        if record.se.is_none() {
            (record.se, record.se_origin) = self.derive_se(estimate, is_ratio, record.z, interval)?.unzip();
        }
        Ok(())
    }

    /// From the statistic, else the 95% interval, else p.
    fn derive_se(
        &self,
        estimate: f64,
        is_ratio: bool,
        z: Option<f64>,
        interval: Option<(f64, f64)>,
    ) -> Result<Option<(f64, &'static str)>> {
        let usable = |se: f64, origin| (se > 0.0 && se.is_finite()).then_some((se, origin));
        let statistic = z.or(self.number(Role::ChiSquare, parse_number)?.map(f64::sqrt));
        if let Some(found) = statistic.and_then(|z| usable((estimate / z).abs(), "the test statistic")) {
            return Ok(Some(found));
        }
        let ends = self.number(Role::Lower, parse_number)?.zip(self.number(Role::Upper, parse_number)?);
        if let Some((lower, upper)) = interval.or(ends).or_else(|| parse_interval(self.cell(Role::Interval)?)) {
            // Beside both an estimate and its ratio, the interval may belong to either.
            let is_of_ratio = is_ratio || self.cell(Role::OddsRatio).is_some() && !(lower..=upper).contains(&estimate);
            let width = if is_of_ratio { libm::log(upper / lower) } else { upper - lower };
            if let Some(found) = usable(width / INTERVAL_WIDTH, "the 95% interval") {
                return Ok(Some(found));
            }
        }
        let ln_p = match self.number(Role::MinusLog10P, parse_number)? {
            Some(log10) => Some(-log10.abs() * LN_10).filter(|ln_p| ln_p.is_finite()),
            None => self
                .cell(Role::P)
                .map(|cell| {
                    parse_logarithm(cell).filter(|&ln_p| ln_p <= 1e-15).ok_or_else(|| {
                        self.error(
                            Role::P,
                            "The standard error follows only from an exact p above 0 and at most 1. Add a column of \
                             standard errors.",
                        )
                    })
                })
                .transpose()?,
        };
        Ok(ln_p
            .filter(|&ln_p| ln_p < -1e-15)
            .and_then(|ln_p| usable((estimate / normal::upper_quantile(ln_p - LN_2)).abs(), "the p-value")))
    }
}

/// `1.08–1.17`, `(-0.2, -0.1)` or `−0.2 to 0.1`.
#[inline(never)]
fn parse_interval(cell: &str) -> Option<(f64, f64)> {
    let cell = cell.strip("()[]");
    let ends = |(lower, upper): (&str, &str)| Some((parse_number(trim(lower))?, parse_number(trim(upper))?));
    let dashes = cell.char_indices().filter(|&(_, c)| is_minus(c)).take(4);
    let at_dash = || dashes.into_iter().find_map(|(at, dash)| ends((&cell[..at], &cell[at + dash.len_utf8()..])));
    let marked = ["to", ";", ", "].iter().find_map(|mark| ends(cell.cut(mark)?));
    marked.or_else(at_dash).or_else(|| ends(cell.cut(",")?).filter(|_| cell.has_any(".")))
}
