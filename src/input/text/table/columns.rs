//! What each column of a table means. Formats are the data in this file.

use crate::input::text::scan::Scan;
use serde::{Deserialize, Serialize};

/// What a column holds.
///
/// ```
/// use sumstep::input::text::Role;
/// assert_eq!(serde_json::to_string(&Role::EffectAllele).unwrap(), "\"effectAllele\"");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Role {
    /// The variant's name. Of several such columns, a row takes the first that is filled.
    Variant,
    /// The chromosome, used to choose a region.
    Chromosome,
    /// The position in base pairs.
    Position,
    /// The allele whose effect is given.
    EffectAllele,
    /// The other allele. Of several such columns, a row takes the first that is not its effect allele.
    OtherAllele,
    /// Both alleles, the effect allele first: `A/G`.
    Alleles,
    /// The effect allele's frequency.
    Frequency,
    /// The frequency of the minor allele, which may be either.
    MinorFrequency,
    /// The estimate, perhaps followed by its standard error or 95% interval in brackets.
    Estimate,
    /// The odds ratio, perhaps followed by its 95% interval in brackets.
    OddsRatio,
    /// The hazard ratio, read as an odds ratio is.
    HazardRatio,
    /// The standard error; for a ratio, that of its logarithm.
    Se,
    /// The z or t statistic.
    Z,
    /// The χ² statistic, on one degree of freedom.
    ChiSquare,
    /// The two-sided p-value.
    P,
    /// −log₁₀ p.
    MinusLog10P,
    /// The lower end of the 95% interval.
    Lower,
    /// The upper end of the 95% interval.
    Upper,
    /// Both ends of the 95% interval.
    Interval,
    /// The number of people.
    N,
    /// The number of cases.
    Cases,
    /// The number of controls.
    Controls,
    /// The model's term. Only additive rows are read.
    Test,
    /// A code that marks a failed row.
    Failure,
    /// Nothing that is used.
    Ignored,
}

use Role::*;

/// Each role's names, as [`column_key`] spells them, in order of preference.
type Names = &'static [(Role, &'static str)];

const COMMON: Names = &[
    (
        Variant,
        "rsid rsids snp rs rsnumber snpid markername markerid marker id variantid variant snpname name predictor term",
    ),
    (Chromosome, "chromosome chrom chr chrname chrid"),
    (
        Position,
        "basepairlocation position pos bp ps basepair positionbp posb37 posb38 poshg19 poshg38 bphg19 chrposition",
    ),
    (
        EffectAllele,
        "effectallele ea testedallele codedallele riskallele incallele effallele alleleeffect a1 allele1 allele \
         minorallele",
    ),
    (
        OtherAllele,
        "otherallele oa nea noneffectallele noncodedallele nonriskallele decallele omitted ax a2 allele2 a0 allele0 \
         ref alt alt1 majorallele",
    ),
    (Alleles, "eaoa eanea effectotherallele effectother effectalleleotherallele a1a2 alleles"),
    (
        Frequency,
        "effectallelefrequency eaf effectallelefreq a1freq af1 freq1 freqa1 a1frq frqa1 freqtestedallele \
         codedallelefreq raf freq frq frequency af",
    ),
    (MinorFrequency, "maf minorallelefrequency minoraf"),
    (
        Estimate,
        "beta b estimate effect effectsize betahat hatbeta bhat logor logodds lnor logoddsratio slope coef \
         coefficient est effectestimate betase estimatese effectse beta95ci estimate95ci effect95ci",
    ),
    (OddsRatio, "oddsratio or or95ci oddsratio95ci"),
    (HazardRatio, "hazardratio hr hr95ci hazardratio95ci"),
    (Se, "standarderror se stderr stderror sebeta logorse selogor stderrlogor sebetahat slopese"),
    (Z, "z zscore zstat zvalue zstatistic tstat t tvalue tstatistic stat statistic torzstat"),
    (ChiSquare, "chisq chi2 chisquare"),
    (P, "pvalue p pval prt prz pwald"),
    (MinusLog10P, "neglog10pvalue neglog10p log10p mlogp mlog10p logp lp"),
    (Lower, "cilower l95 lower lower95 lower95ci lowerci lci conflow or95l orlower"),
    (Upper, "ciupper u95 upper upper95 upper95ci upperci uci confhigh or95u orupper"),
    (Interval, "95ci ci ci95"),
    (N, "n samplesize obsct nmiss ntotal totaln totalsamplesize nsamples nobs ncompletesamples ninformative neff"),
    (Cases, "ncases ncase ncas nca cases numcases casect"),
    (Controls, "ncontrols ncontrol nctrl nctrls ncon nco controls numcontrols ctrlct"),
];

/// Names that do not say that theirs is the effect allele.
const VAGUE: &str = "a1 allele1 allele minorallele a1a2 alleles alt";

/// A program's output, and where it departs from [`COMMON`].
pub(super) struct Format {
    pub name: &'static str,
    /// The columns that identify it. `!` marks one that it must lack, and `^` one that comes first.
    signature: &'static str,
    names: Names,
    /// Whether the program fixes which allele the effects count.
    fixes_allele: bool,
}

const fn program(name: &'static str, signature: &'static str, names: Names) -> Format {
    Format { name, signature, names, fixes_allele: true }
}

const fn convention(name: &'static str, signature: &'static str, names: Names) -> Format {
    Format { name, signature, names, fixes_allele: false }
}

const PLINK_2: Names = &[(Test, "test"), (Failure, "errcode"), (Z, "tstat zstat torzstat")];
const METAL: Names = &[(N, "n totalsamplesize weight")];
const ALT: Names = &[(EffectAllele, "alt"), (Frequency, "afalt altaf altfreq allaf"), (Estimate, "beta alteffsize")];

/// The first that fits is taken.
const FORMATS: &[Format] = &[
    program(
        "GWAS Catalog, harmonised",
        "hmeffectallele hmbeta",
        &[
            (Variant, "hmrsid hmvariantid"),
            (Chromosome, "hmchrom"),
            (Position, "hmpos"),
            (EffectAllele, "hmeffectallele"),
            (OtherAllele, "hmotherallele"),
            (Estimate, "hmbeta"),
            (OddsRatio, "hmoddsratio"),
            (Lower, "hmcilower"),
            (Upper, "hmciupper"),
            (Frequency, "hmeffectallelefrequency"),
            (Ignored, "effectallele otherallele z zscore hazardratio"),
        ],
    ),
    program("GWAS-SSF", "basepairlocation effectallele", &[]),
    program("REGENIE", "genpos allele0 allele1 !bp", &[(Position, "genpos"), (Test, "test"), (Failure, "extra")]),
    program("BOLT-LMM", "genpos allele0 allele1", &[(P, "pboltlmm pboltlmminf")]),
    program(
        "SAIGE",
        "allele1 allele2 afallele2",
        &[(EffectAllele, "allele2"), (OtherAllele, "allele1"), (Frequency, "afallele2"), (Ignored, "tstat")],
    ),
    program("METAL", "markername allele1 allele2 direction", METAL),
    program("METAL", "markername allele1 allele2 weight", METAL),
    program("METAL", "markername allele1 allele2 stderr", METAL),
    program("GEMMA", "ps allele1 allele0", &[(Ignored, "nmiss"), (P, "pwald plrt pscore")]),
    program("PLINK 2", "a1 obsct", PLINK_2),
    program("PLINK 2", "a1 errcode", PLINK_2),
    program("PLINK 1.9", "snp nmiss", &[(Test, "test")]),
    program("PLINK 1.9", "a1 fa fu", &[]),
    // Its N counts studies.
    program("PLINK meta-analysis", "a1 n pr q i", &[(Ignored, "n")]),
    program("GCTA-COJO", "refa b", &[(EffectAllele, "refa")]),
    program("fastGWA", "a1 a2 af1", &[(Ignored, "t")]),
    program("GCTA", "a1 a2 freq b se", &[]),
    program("LDSC", "snp a1 a2 z n !beta !bp !pos", &[]),
    program("FinnGen", "ref alt sebeta afalt", ALT),
    program(
        "SNPTEST",
        "allelea alleleb frequentistaddbeta1",
        &[
            (EffectAllele, "alleleb"),
            (OtherAllele, "allelea"),
            (Estimate, "frequentistaddbeta1"),
            (Se, "frequentistaddse1"),
            (N, "alltotal"),
        ],
    ),
    program("GWAMA", "rsnumber referenceallele otherallele", &[(EffectAllele, "referenceallele"), (Se, "se orse")]),
    program("Neale lab", "minorallele ncompletesamples", &[(Ignored, "minorallele minoraf")]),
    program("sumFREGAT", "chrom pos id ea p beta !se", &[]),
    convention(
        "FINEMAP",
        "rsid chromosome position allele1 allele2 maf",
        &[(EffectAllele, "allele2"), (OtherAllele, "allele1")],
    ),
    convention("MungeSumstats", "^snp chr bp a1 a2 frq !mtagbeta", &[(EffectAllele, "a2"), (OtherAllele, "a1")]),
    convention("table", "ref alt !a1 !ea !allele1 !effectallele !testedallele !riskallele !codedallele", ALT),
    convention(
        "table",
        "refallele altallele !a1 !ea !effectallele",
        &[(EffectAllele, "altallele"), (OtherAllele, "refallele")],
    ),
];

/// A column's name in lower case, without punctuation or TwoSampleMR's suffix.
#[inline(never)]
pub(crate) fn column_key(name: &str) -> String {
    let name = name.strip_suffix(".exposure").or(name.strip_suffix(".outcome")).unwrap_or(name);
    let mut key = String::new();
    for c in name.chars() {
        match c {
            'β' | 'Β' | 'ß' => key.push_str("beta"),
            'χ' | 'Χ' => key.push_str("chi"),
            '²' => key.push('2'),
            _ if c.is_ascii_alphanumeric() => key.push(c.to_ascii_lowercase()),
            _ => {}
        }
    }
    key
}

#[inline(never)]
fn rank(names: &str, key: &str) -> Option<usize> {
    names.pieces(" ").position(|name| name == key)
}

#[inline(never)]
fn look_up(names: Names, key: &str) -> Option<(Role, usize)> {
    names.iter().find_map(|&(role, names)| Some((role, rank(names, key)?)))
}

impl Format {
    /// A table from no known program.
    pub const PLAIN: Self = convention("table", "", &[]);

    #[inline(never)]
    pub fn of(keys: &[String]) -> &'static Self {
        let has = |name: &str| keys.iter().any(|key| key == name);
        let holds = |term: &str| match term.split_at(1) {
            ("!", name) => !has(name),
            ("^", name) => keys.iter().find(|key| !key.is_empty()).is_some_and(|first| first == name),
            _ => has(term),
        };
        let fits = |format: &&Self| format.signature.pieces(" ").all(holds);
        FORMATS.iter().find(fits).unwrap_or(&Self::PLAIN)
    }

    /// A column's role, and its place among the names for that role: the least is preferred.
    #[inline(never)]
    pub fn role(&self, key: &str) -> Option<(Role, usize)> {
        look_up(self.names, key).or_else(|| look_up(COMMON, key).map(|(role, rank)| (role, rank + 10)))
    }

    /// Whether it is only a guess that effects count the allele in this column.
    pub fn guesses_allele(&self, key: &str) -> bool {
        !self.fixes_allele && (rank(VAGUE, key).is_some() || look_up(self.names, key).is_some())
    }
}
