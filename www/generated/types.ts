// Generated from the Rust types by src/typescript.rs. Do not edit.

/**
 * What a click does: it sets the focus, or toggles a variant among those given.
 */
export type Action = { kind: "focus" | "given", key: string, };

/**
 * A variant that has an earlier cohort's position and alleles under another name.
 */
export type Alias = { cohort: number, name: string, sameAs: string, };

export type AlignedCohort = { name: string, 
/**
 * Where its variants stand among those of the result.
 */
places: Array<number>, estimates: Array<number>, se: Array<number>, n: Array<number>, ld: Array<number>, 
/**
 * Whether the statistics are Wald's, and can be turned into score statistics.
 */
isAdjustable: boolean, 
/**
 * Whether the LD is inverted as it is, and n is the same for all variants.
 */
isPlain: boolean, 
/**
 * The decimals of the LD, where the data are rounded.
 */
decimals: number | null, 
/**
 * The size of the reference panel.
 */
panel: number | null, };

/**
 * A list is empty where the problem has no such thing. A matrix is given column after column.
 */
export type AlignedData = { cohorts: Array<AlignedCohort>, 
/**
 * β, the variants' own weights, or the weights of a mixture.
 */
coefficients: Array<number>, 
/**
 * The places of the variants that are free, or given.
 */
chosen: Array<number>, 
/**
 * The overlap, the user's C, the genotypes or the predictors.
 */
matrix: Array<number>, covariates: Array<number>, 
/**
 * The trait, the outcome, or the p-values to combine.
 */
observed: Array<number>, 
/**
 * −1 where the effect allele is the major one.
 */
signs: Array<number>, minorFrequencies: Array<number>, betaShape: Array<number>, positions: Array<number>, };

export type AlignmentCell = { status: Status, detail: string, };

export type AlignmentRow = { variant: string, 
/**
 * One for each cohort.
 */
cells: Array<AlignmentCell>, };

export type Audit = { cohorts: Array<CohortAudit>, };

/**
 * `max` may be below `min`, for an axis that runs downwards.
 */
export type Axis = { label: string, min: number, max: number, ticks?: Array<Tick>, };

/**
 * A family of smooth functions of position.
 */
export type BasisKind = "fourier" | "bspline";

/**
 * A candidate effect for each variant.
 */
export type Beta = Numbers | Record<string, number | string>;

/**
 * A variant that affects the trait. See [`simulate`].
 */
export type CausalVariant = { 
/**
 * Its name, such as `v2`.
 */
variant: string, 
/**
 * The effect of one allele.
 */
effect: number, };

export type CellWindow = { top: number, left: number, rowNames: Array<string>, columnNames: Array<string>, cells: Array<Array<string>>, };

/**
 * The input of [`check_ld`].
 */
export type CheckLdInput = { 
/**
 * The cohort.
 */
cohort: CohortInput, 
/**
 * Whether Wald statistics are turned into score statistics where n is known; true if left out.
 */
adjust?: boolean, };

/**
 * The result of [`check_working`].
 */
export type Checked = { 
/**
 * Whether every claim is right.
 */
correct: boolean, 
/**
 * The verdict on each, by its path.
 */
claims: Record<string, Verdict>, };

/**
 * A test whose statistic is χ² under the null.
 */
export type ChiSquareTest = { 
/**
 * Twice the log of the likelihood ratio.
 */
statistic: number, 
/**
 * The degrees of freedom.
 */
df: number, 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

export type Choice = { key: string, label: string, description?: string, };

/**
 * What `View.focus` picks from.
 */
export type Choices = { label: string, chosen: string, options: Array<Choice>, };

export type CohortAudit = { cohort: number, notes: Array<Note>, suspects: Array<string>, figure?: Figure, 
/**
 * Whether to ask which alleles the LD's signs count: it names none, and some effect allele is the major one.
 */
signsUnknown: boolean, };

/**
 * One cohort's summary statistics and LD.
 */
export type CohortInput = { 
/**
 * What messages and steps call the cohort.
 */
name?: string, 
/**
 * The variants' names; `v1`, `v2`, … if left out.
 */
variants?: Names, 
/**
 * The marginal effect estimates, b.
 */
estimates?: Numbers, 
/**
 * Their standard errors, the diagonal of S.
 */
se?: Numbers, 
/**
 * z-scores, which estimates with standard errors override.
 */
z?: Numbers, 
/**
 * The number of people: one for all variants, or one each.
 */
n?: Numbers, 
/**
 * Signed correlations, R. One variant needs none.
 */
ld?: LdInput, 
/**
 * `"own"` if the LD is the sample's own, or the size of the reference panel.
 */
ldN?: "own" | number | (string & {}), 
/**
 * The allele that each estimate counts.
 */
effectAlleles?: Names, 
/**
 * Each variant's other allele.
 */
otherAlleles?: Names, 
/**
 * The effect alleles' frequencies.
 */
frequencies?: Numbers, 
/**
 * The variants' positions.
 */
positions?: Numbers, 
/**
 * Whether the estimates are log odds ratios.
 */
oddsRatios?: boolean, 
/**
 * A pasted table, for whichever per-variant fields are left out.
 */
table?: string, 
/**
 * How to read that table.
 */
tableOptions?: TableOptions, 
/**
 * s, to replace R by (1 − s)R + sI, or `"estimate"`.
 */
shrink?: "estimate" | number | (string & {}), 
/**
 * Which alleles the signs of the LD count, where it does not name them.
 */
ldSigns?: LdSigns, 
/**
 * New names by old, to match variants across cohorts.
 */
rename?: Record<string, string>, 
/**
 * Variants whose estimates have the wrong sign.
 */
turn?: Names, 
/**
 * Variants to leave out.
 */
exclude?: Names, 
/**
 * Ignored, so that what `readTable` returns can be given as it is.
 */
notes?: unknown, };

/**
 * One cohort's part of a [`Likelihood`].
 */
export type CohortTerms = { 
/**
 * μ = Mβ.
 */
mean: Array<number>, 
/**
 * d = b − μ.
 */
residual: Array<number>, 
/**
 * u = S⁻¹d.
 */
standardizedResidual: Array<number>, 
/**
 * uᵀR⁻¹u.
 */
quadraticForm: number, 
/**
 * log|SRS|, the pseudo-determinant at reduced rank.
 */
logDeterminant: number, 
/**
 * −½(rank·log 2π + log|SRS| + uᵀR⁻¹u).
 */
logLikelihood: number, 
/**
 * The number of directions in which the LD is used.
 */
rank: number, };

/**
 * The name of a colour of the page's theme.
 */
export type Colour = "accent" | "ink" | "muted" | "warning" | `series-${0 | 1 | 2 | 3 | 4 | 5}`;

export type Column = { label: string, numeric: boolean, };

/**
 * The input of [`combine`].
 */
export type CombineInput = { 
/**
 * The z-scores.
 */
z?: Numbers, 
/**
 * One-sided p-values, in place of `z`.
 */
p?: Numbers, 
/**
 * Their correlations under the null. Without them only ACAT can run.
 */
correlation?: Rectangle, 
/**
 * The tests. If left out: burden and ACAT for `p`; burden, SKAT, SKAT-O, MLR and PCA for `z`.
 */
tests?: Array<Test>, 
/**
 * What each statistic is called.
 */
names?: Names, };

/**
 * The user's own test.
 */
export type CustomOptions = { 
/**
 * C, with a row for each variant.
 */
transform: Rectangle, 
/**
 * Fixed if left out.
 */
effects?: Effects, };

/**
 * What was understood of a text. See [`describe`].
 */
export type Description = { 
/**
 * Which reader it is for.
 */
kind: TextKind, 
/**
 * The program that wrote it, or its shape.
 */
format: string, 
/**
 * The columns. Of a matrix, only the first six.
 */
columns: Array<TextColumn>, 
/**
 * The first six rows, as written.
 */
rows: Array<Array<string>>, 
/**
 * The number of rows in all.
 */
rowCount: number, };

/**
 * Effects by variant. An entry that cannot be estimated is `None`.
 */
export type EffectTable = { 
/**
 * The coefficients.
 */
estimates: Array<number | null>, 
/**
 * Their standard errors.
 */
se: Array<number | null>, 
/**
 * Each estimate over its standard error.
 */
t: Array<number | null>, 
/**
 * Two-sided p-values.
 */
p: Array<number | null>, 
/**
 * Their logarithms.
 */
log10P: Array<number | null>, 
/**
 * The lower ends of the 95% intervals.
 */
lower: Array<number | null>, 
/**
 * The upper ends.
 */
upper: Array<number | null>, };

/**
 * How the coefficients of C's columns are treated.
 */
export type Effects = "fixed" | "random";

/**
 * Effects by variant: 0 where not free, and none where the data do not determine them.
 */
export type Estimates = { 
/**
 * The effects.
 */
beta: Array<number | null>, 
/**
 * Their standard errors.
 */
se: Array<number | null>, };

/**
 * The input of [`exercise`].
 */
export type ExerciseInput = { 
/**
 * `likelihood`, `fit`, `regionalTests` or `jointEffects`.
 */
analysis: string, 
/**
 * The same seed gives the same exercise; 1 if left out.
 */
seed?: number, };

/**
 * How [`explain`] writes.
 */
export type ExplainOptions = { 
/**
 * Markdown if left out.
 */
format?: Format, 
/**
 * The decimals shown, at most 12; the problem's own, or 4, if left out.
 */
digits?: number, 
/**
 * The one test, or conditional variant, whose steps are wanted; all if left out.
 */
focus?: string, 
/**
 * Whether LaTeX or HTML is a whole file. If left out, LaTeX is and HTML is not.
 */
standalone?: boolean, };

/**
 * The kind of outcome.
 */
export type Family = "linear" | "logistic";

export type Figure = { id: string, title: string, caption: string, 
/**
 * What the figure shows, for those who cannot see it.
 */
alt: string, legend: Array<LegendEntry>, panels: Array<Panel>, };

/**
 * The result of [`fit`].
 */
export type Fit = { 
/**
 * The log likelihood there.
 */
logLikelihood: number, 
/**
 * The test against β = 0.
 */
association: ChiSquareTest, 
/**
 * The test of one β per cohort against the common one.
 */
heterogeneity?: ChiSquareTest, 
/**
 * Each cohort's own β.
 */
cohorts: Array<Estimates>, 
/**
 * For one variant in independent cohorts.
 */
randomEffects?: RandomEffects, 
/**
 * The scale that was used.
 */
scale: Scale, 
/**
 * The aligned variants.
 */
variants: Array<string>, 
/**
 * What was assumed, changed or left out.
 */
notes: Array<Note>, 
/**
 * The effects.
 */
beta: Array<number | null>, 
/**
 * Their standard errors.
 */
se: Array<number | null>, };

/**
 * The input of [`fit`].
 */
export type FitInput = { 
/**
 * The cohorts. The variants that all of them have are used.
 */
cohorts: Array<CohortInput>, 
/**
 * The units of β; read from the first cohort if left out.
 */
scale?: Scale, 
/**
 * The correlations between the cohorts' sampling errors.
 */
overlap?: Rectangle, 
/**
 * The variants that may have an effect; all if left out.
 */
free?: Names, };

/**
 * The settings of FLM.
 */
export type FlmOptions = { 
/**
 * The kind of function; Fourier if left out.
 */
basis?: BasisKind, 
/**
 * How many functions; 25 if left out.
 */
size?: number, 
/**
 * The order of the B-splines; 4, cubic, if left out.
 */
order?: number, };

/**
 * A format for worked steps.
 */
export type Format = "markdown" | "latex" | "html";

/**
 * An ancestry group. See [`simulate`].
 */
export type Group = { 
/**
 * Its size, relative to the others': 1.
 */
share?: number, 
/**
 * One allele frequency for all variants, or one each: drawn at random.
 */
frequencies?: Numbers, 
/**
 * What belonging to it adds to the trait: 0.
 */
traitShift?: number, };

/**
 * A point to drag, which sets entries of β or of the first cohort's z, or λ.
 */
export type Handle = { target: "beta" | "z" | "lambda", x: number, y: number, xIndex: number, yIndex?: number, 
/**
 * All of the vector that it moves.
 */
values: Array<number>, };

export type Headline = { id: string, 
/**
 * MathML.
 */
symbol: string, value: string, sentence: string, };

/**
 * A matrix by rows, on a scale from −`limit` to `limit`.
 */
export type Heat = { rows: number, columns: number, values: Array<number>, limit: number, };

/**
 * The result of [`joint_effects`].
 */
export type JointEffects = { 
/**
 * The variants, in the order of the tables.
 */
variants: Array<string>, 
/**
 * Each variant on its own.
 */
marginal: EffectTable, 
/**
 * All of them together, unless some are given.
 */
joint?: EffectTable, 
/**
 * Each beside the given ones.
 */
conditional?: EffectTable, 
/**
 * The share of the trait's variance that the joint fit explains, where n is known.
 */
rSquared?: number, 
/**
 * What was assumed, changed or left out.
 */
notes: Array<Note>, };

/**
 * The input of [`joint_effects`].
 */
export type JointInput = { 
/**
 * The cohort.
 */
cohort: CohortInput, 
/**
 * The variants to condition on. If left out, all are fitted jointly.
 */
given?: Names, 
/**
 * Whether Wald statistics are turned into score statistics where n is known; true if left out.
 */
adjust?: boolean, };

export type KeyEntry = { 
/**
 * MathML.
 */
symbol: string, meaning: string, };

/**
 * The result of [`lasso`].
 */
export type Lasso = { 
/**
 * The standardized effects at the λ that was given.
 */
beta?: Array<number>, 
/**
 * Otherwise the effects at 50 λ, from `lambda_max` down to a hundredth of it.
 */
path?: Array<LassoPoint>, 
/**
 * The least λ at which every effect is 0.
 */
lambdaMax: number, 
/**
 * r, each variant's correlation with the trait.
 */
correlations: Array<number>, 
/**
 * The variants, in the order of the effects.
 */
variants: Array<string>, 
/**
 * What was assumed, changed or left out.
 */
notes: Array<Note>, };

/**
 * The input of [`lasso`].
 */
export type LassoInput = { 
/**
 * The cohort, which must give n.
 */
cohort: CohortInput, 
/**
 * The penalty. If left out, the result is the path.
 */
lambda?: number, 
/**
 * Whether Wald statistics are turned into score statistics; true if left out.
 */
adjust?: boolean, };

/**
 * The lasso at one λ.
 */
export type LassoPoint = { 
/**
 * The penalty.
 */
lambda: number, 
/**
 * The standardized effects.
 */
beta: Array<number>, };

export type Layer = { kind: Mark, colour: Colour, dashed: boolean, x: Array<number>, y: Array<number>, x2?: Array<number>, y2?: Array<number>, 
/**
 * Drawn for text; for points they are tooltips, and drawn too if `labelled`.
 */
labels?: Array<string>, labelled: boolean, actions?: Array<Action>, heat?: Heat, };

/**
 * The result of [`check_ld`].
 */
export type LdCheck = { 
/**
 * The s of highest likelihood for z ~ N(0, (1 − s)R + sI).
 */
mismatch: number, 
/**
 * The statistics.
 */
z: Array<number>, 
/**
 * Each one's mean given the others, under that model.
 */
expected: Array<number>, 
/**
 * How many standard deviations each lies from that mean.
 */
standardizedDifference: Array<number>, 
/**
 * The variants whose sign looks wrong, then those that the LD cannot account for.
 */
suspects: Array<string>, 
/**
 * All the variants.
 */
variants: Array<string>, 
/**
 * What was assumed, changed or found.
 */
notes: Array<Note>, };

/**
 * Signed correlations between variants. Pasted text brings its own labels.
 */
export type LdInput = Rectangle | { values: Rectangle; labels?: Names | null; alleles?: Names | null; otherAlleles?: Names | null };

/**
 * The alleles that the signs of an LD matrix count.
 */
export type LdSigns = "effect" | "minor";

export type LegendEntry = { label: string, colour: Colour, mark: "point" | "ring" | "line" | "dashed" | "area", };

/**
 * The result of [`likelihood`].
 */
export type Likelihood = { 
/**
 * ℓ(β), the joint log density of the estimates.
 */
logLikelihood: number, 
/**
 * The scale that was used.
 */
scale: Scale, 
/**
 * The aligned variants.
 */
variants: Array<string>, 
/**
 * Each cohort's own terms.
 */
cohorts: Array<CohortTerms>, 
/**
 * What was assumed, changed or left out.
 */
notes: Array<Note>, };

/**
 * The input of [`likelihood`].
 */
export type LikelihoodInput = { 
/**
 * The cohorts. The variants that all of them have are used.
 */
cohorts: Array<CohortInput>, 
/**
 * The effects at which to evaluate; zero if left out.
 */
beta?: Beta, 
/**
 * The units of β; read from the first cohort if left out.
 */
scale?: Scale, 
/**
 * The correlations between the cohorts' sampling errors.
 */
overlap?: Rectangle, };

export type Mark = "points" | "rings" | "line" | "area" | "segments" | "rects" | "text" | "heat";

/**
 * What stands around a matrix in pasted text.
 */
export type MatrixLabels = { 
/**
 * The variants' names, where the text gives them.
 */
labels?: Array<string>, 
/**
 * The allele that each variant's signs count, where the text says.
 */
alleles?: Array<string>, otherAlleles?: Array<string>, notes: Array<Note>, };

/**
 * How the estimates were found.
 */
export type Method = "least-squares" | "maximum-likelihood" | "firth";

/**
 * SKAT-O at one ρ.
 */
export type Mixture = { 
/**
 * The burden's share.
 */
rho: number, 
/**
 * (1 − ρ)sᵀs + ρ(Σs)².
 */
statistic: number, 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

/**
 * The input of [`chi_square_mixture`].
 */
export type MixtureInput = { 
/**
 * The weights, none negative.
 */
weights: Numbers, 
/**
 * The value to exceed.
 */
q: number, };

/**
 * A list of names or alleles. Pasted text is split into words.
 */
export type Names = readonly string[] | string;

/**
 * One thing that was assumed, changed or left out.
 */
export type Note = { 
/**
 * A stable name, such as `reduced-rank`.
 */
code: string, 
/**
 * What happened, in a sentence or two.
 */
message: string, 
/**
 * The index of the cohort that it concerns.
 */
cohort?: number, };

/**
 * Finite numbers, in order. See [`read_vector`].
 */
export type NumberList = { 
/**
 * The numbers.
 */
values: Array<number>, 
/**
 * What was assumed or left out.
 */
notes: Array<Note>, };

/**
 * A list of numbers.
 */
export type Numbers = readonly (number | string)[] | Float64Array | string | number;

/**
 * The corner from which a large row's cells are wanted.
 */
export type Opening = { id: string, top: number, left: number, };

/**
 * The F test that no predictor has an effect. See [`regress`].
 */
export type OverallTest = { 
/**
 * F.
 */
statistic: number, 
/**
 * The number of predictors; the denominator has the regression's `df`.
 */
df: number, 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

/**
 * A p-value and its logarithm.
 */
export type PValue = { 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

export type Panel = { title?: string, x: Axis, y: Axis, square: boolean, layers: Array<Layer>, handle?: Handle, 
/**
 * LD, hung under the x axis; its cell j is tied to x = `anchors[j]`.
 */
triangle?: Heat, anchors?: Array<number>, };

/**
 * The settings of PCA.
 */
export type PcaOptions = { 
/**
 * The share of the variance that the components must reach; 0.85 if left out.
 */
variance?: number, };

/**
 * One question of an exercise.
 */
export type Question = { 
/**
 * The path in the result, or the id of the step, that answers it.
 */
path: string, 
/**
 * What is asked.
 */
prompt: string, 
/**
 * The decimals wanted.
 */
digits: number, };

/**
 * The mean effect, when each cohort's own is drawn around it.
 */
export type RandomEffects = { 
/**
 * The mean effect.
 */
estimate: number, 
/**
 * Its standard error.
 */
se: number, 
/**
 * τ², the variance of the effects between cohorts.
 */
tauSquared: number, 
/**
 * I², the share of the spread that is not sampling error, from 0 to 1.
 */
iSquared: number, 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

/**
 * A matrix of numbers.
 */
export type Rectangle = readonly Numbers[] | Float64Array | string;

/**
 * The input of [`regional_tests`](super::regional_tests).
 */
export type RegionalInput = { 
/**
 * The cohorts. Every variant that any of them has is used.
 */
cohorts: Array<CohortInput>, 
/**
 * The tests; if left out, those of [`Test::USUAL`] that the data support.
 */
tests?: Array<Test>, 
/**
 * The variants' weights; 1 each if left out.
 */
weights?: Weights, 
/**
 * Whether Wald statistics are turned into score statistics where n is known; true if left out.
 */
adjust?: boolean, 
/**
 * The settings of PCA.
 */
pca?: PcaOptions, 
/**
 * The settings of FLM.
 */
flm?: FlmOptions, 
/**
 * The settings of SKAT-O.
 */
skatO?: SkatOOptions, 
/**
 * The user's own C.
 */
custom?: CustomOptions, };

/**
 * The result of [`regional_tests`](super::regional_tests) and of [`combine`](super::combine).
 */
export type RegionalTests = { [key in Test]?: TestResult } & { variants: string[]; notes: Note[] };

/**
 * What [`regress`] takes.
 */
export type RegressInput = { 
/**
 * A row for each person. An intercept is added.
 */
predictors: Rectangle, 
/**
 * Each person's outcome.
 */
outcome: Numbers, 
/**
 * Linear, if left out.
 */
family?: Family, 
/**
 * The predictors' names, in place of a header's.
 */
names?: Names, };

/**
 * What [`regress`] returns. Each list has the intercept first.
 */
export type Regression = { 
/**
 * How the estimates were found.
 */
method: Method, 
/**
 * `intercept`, then the predictors' names.
 */
names: Array<string>, 
/**
 * The coefficients; for the logistic family, log odds ratios.
 */
estimates: Array<number>, 
/**
 * Their standard errors.
 */
se: Array<number>, 
/**
 * The lower ends of their 95% intervals.
 */
lower: Array<number>, 
/**
 * The upper ends.
 */
upper: Array<number>, 
/**
 * Two-sided p-values.
 */
p: Array<number>, 
/**
 * Their logarithms.
 */
log10P: Array<number>, 
/**
 * The number of people.
 */
n: number, 
/**
 * The residual degrees of freedom.
 */
df: number, 
/**
 * The share of variance explained, for the linear family.
 */
rSquared?: number, 
/**
 * The F test of all predictors, for the linear family.
 */
overall?: OverallTest, 
/**
 * Under separation, what R's `glm` prints.
 */
glm?: StoppedFit, 
/**
 * What was assumed or changed.
 */
notes: Array<Note>, };

export type Report = { 
/**
 * What `solve` returns.
 */
result: unknown, variants: Array<string>, cohorts: Array<string>, headline: Headline, remarks: Array<string>, notes: Array<Note>, tables: Array<ReportTable>, choices?: Choices, figures: Array<Choice>, 
/**
 * Only the chosen figure is drawn.
 */
figure?: Figure, sections: Array<Section>, whatIf?: WhatIf, mistakes: Array<Choice>, key: Array<KeyEntry>, sliders: Array<Slider>, bestBeta?: Array<number>, alignment?: Array<AlignmentRow>, aliases: Array<Alias>, };

export type ReportTable = { id: string, title: string, caption?: string, folded: boolean, columns: Array<Column>, rows: Array<TableRow>, };

/**
 * What a column holds.
 */
export type Role = "variant" | "chromosome" | "position" | "effectAllele" | "otherAllele" | "alleles" | "frequency" | "minorFrequency" | "estimate" | "oddsRatio" | "hazardRatio" | "se" | "z" | "chiSquare" | "p" | "minusLog10P" | "lower" | "upper" | "interval" | "n" | "cases" | "controls" | "test" | "failure" | "ignored";

/**
 * One round of [`stepwise`].
 */
export type Round = { 
/**
 * The variants chosen before it.
 */
given: Array<string>, 
/**
 * Each variant's p-value beside those, unless it was passed over.
 */
p: Array<number | null>, 
/**
 * Their logarithms.
 */
log10P: Array<number | null>, 
/**
 * The variant that entered.
 */
added: string | null, 
/**
 * Those that then left.
 */
dropped: Array<string>, };

/**
 * symbol = working = value, each as MathML. A number has `data-id` in its value, and `data-ref` in a working.
 */
export type Row = { kind: "quantity" | "matrix" | "large", id: string, name: string, symbol: string, working?: string, value?: string, 
/**
 * Whether the other working of a "what if" has another value here.
 */
differs: boolean, size?: [number, number], heat?: Heat, window?: CellWindow, };

/**
 * The units of β, which decide how LD enters the mean.
 */
export type Scale = "standardized" | "per-allele";

export type Section = { id: string, title: string, cohort?: number, steps: Array<Step>, };

/**
 * What [`simulate`] takes. Every field has a default.
 */
export type SimulateInput = { 
/**
 * The same seed gives the same people: 1.
 */
seed?: number, 
/**
 * The number of people: 500.
 */
n?: number, 
/**
 * The number of variants: 5. They are named `v1`, `v2`, ….
 */
variants?: number, 
/**
 * From 0 to 1, the correlation of the normal variables behind neighbouring alleles: 0.8. The alleles' r is lower.
 */
ld?: number, 
/**
 * The variants with an effect: none.
 */
causal?: Array<CausalVariant>, 
/**
 * Ancestry groups: one.
 */
groups?: Array<Group>, 
/**
 * For `logistic`, the trait is 0 or 1, and effects and shifts are log odds: `linear`.
 */
family?: Family, 
/**
 * The standard deviation of the rest of a linear trait: 1.
 */
noise?: number, };

/**
 * What [`simulate`] returns.
 */
export type Simulation = { 
/**
 * The variants' names.
 */
variants: Array<string>, 
/**
 * Their positions, ascending.
 */
positions: Array<number>, 
/**
 * A row of allele counts for each person. Every variant varies.
 */
genotypes: Array<Array<number>>, 
/**
 * Each person's trait.
 */
trait: Array<number>, 
/**
 * The index of each person's group.
 */
group: Array<number>, };

/**
 * The settings of SKAT-O.
 */
export type SkatOOptions = { 
/**
 * The mixtures to try; 0, 0.01, 0.04, 0.09, 0.16, 0.25, 0.5 and 1 if left out.
 */
rho?: Numbers, };

/**
 * The range of one β, or of one r within which the LD stays possible.
 */
export type Slider = { target: "beta" | "ld", cohort: number, row: number, column: number, min: number, max: number, };

/**
 * What alignment did with a variant in one cohort.
 */
export type Status = "matched" | "turned" | "complemented" | "dropped" | "absent";

export type Step = { id: string, title: string, why: string, 
/**
 * MathML, in symbols.
 */
formula?: string, rows: Array<Row>, };

/**
 * The result of [`stepwise`].
 */
export type Stepwise = { 
/**
 * The chosen variants, in order of entry.
 */
selected: Array<string>, 
/**
 * Their joint effects, in that order.
 */
joint: EffectTable, 
/**
 * Every round, with the last, which adds nothing.
 */
rounds: Array<Round>, 
/**
 * All the variants.
 */
variants: Array<string>, 
/**
 * What was assumed, changed or left out.
 */
notes: Array<Note>, };

/**
 * The input of [`stepwise`].
 */
export type StepwiseInput = { 
/**
 * The cohort.
 */
cohort: CohortInput, 
/**
 * The p-value that a variant must be below; 5 × 10⁻⁸ if left out.
 */
threshold?: number, 
/**
 * The multiple r² with the chosen variants above which one is passed over; 0.9 if left out.
 */
collinearity?: number, 
/**
 * Whether Wald statistics are turned into score statistics where n is known; true if left out.
 */
adjust?: boolean, };

/**
 * Where R's `glm` stops on its way to infinity. Its tolerance sets these numbers, not the data. See [`regress`].
 */
export type StoppedFit = { 
/**
 * The coefficients, the intercept first.
 */
estimates: Array<number>, 
/**
 * Their standard errors.
 */
se: Array<number>, 
/**
 * The iterations that it ran, 25 at most.
 */
iterations: number, };

/**
 * What [`summarize`] takes.
 */
export type SummarizeInput = { 
/**
 * A row for each person, and a column for each variant.
 */
genotypes: Rectangle, 
/**
 * Each person's trait.
 */
trait: Numbers, 
/**
 * A row for each person. They are regressed out of the trait and the genotypes.
 */
covariates?: Rectangle, 
/**
 * Whether to scale the trait and each variant to unit variance.
 */
standardize?: boolean, 
/**
 * The variants' names, in place of a header's.
 */
variants?: Names, 
/**
 * The variants' positions, which the cohort carries along.
 */
positions?: Numbers, };

/**
 * What [`summarize`] returns.
 */
export type Summary = { 
/**
 * Estimates, standard errors, n and the sample's own LD: the input of any analysis.
 */
cohort: CohortInput, 
/**
 * What was assumed or changed.
 */
notes: Array<Note>, };

/**
 * A cohort's per-variant fields. See [`read_table`].
 */
export type Table = { 
/**
 * The variants' names.
 */
variants?: Array<string>, 
/**
 * The marginal effects; for odds ratios, their logarithms.
 */
estimates?: Array<number>, 
/**
 * The standard errors.
 */
se?: Array<number>, 
/**
 * The z or t statistics, as printed.
 */
z?: Array<number>, 
/**
 * The numbers of people.
 */
n?: Array<number>, 
/**
 * The effect alleles, in upper case.
 */
effectAlleles?: Array<string>, 
/**
 * The other alleles, in upper case.
 */
otherAlleles?: Array<string>, 
/**
 * The effect alleles' frequencies.
 */
frequencies?: Array<number>, 
/**
 * The positions, in base pairs.
 */
positions?: Array<number>, 
/**
 * Whether the estimates are log odds ratios.
 */
oddsRatios: boolean, 
/**
 * What was assumed, derived or left out.
 */
notes: Array<Note>, };

/**
 * What the user says about a table. See [`read_table_with`].
 */
export type TableOptions = { 
/**
 * One role for each column, in place of those that the header suggests.
 */
roles?: Array<Role>, 
/**
 * The effects and frequencies belong to the allele that would otherwise be the other one.
 */
swapAlleles?: boolean, 
/**
 * Only these positions: `19:45,000,000-45,500,000`, or a range alone.
 */
region?: string, };

export type TableRow = { cells: Array<string>, action?: Action, marked: boolean, };

/**
 * A regional test.
 */
export type Test = "burden" | "skat" | "skatO" | "mlr" | "pca" | "flm" | "custom" | "acat" | "acatO" | "minP" | "simpleM" | "vt" | "metaUsat";

/**
 * One test's p-value, and whichever other fields that test has.
 */
export type TestResult = { 
/**
 * Q for random effects; F for fixed ones where n is known, and else χ².
 */
statistic?: number, 
/**
 * The weights of the χ² mixture, descending.
 */
eigenvalues?: Array<number>, 
/**
 * The effect of the burden.
 */
estimate?: number, 
/**
 * Its standard error.
 */
se?: number, 
/**
 * SKAT-O's best mixture.
 */
rho?: number, 
/**
 * Every mixture that SKAT-O tried.
 */
grid?: Array<Mixture>, 
/**
 * sᵀC (CᵀAC)⁻ Cᵀs.
 */
chiSquare?: number, 
/**
 * The rank of CᵀAC.
 */
df?: number, 
/**
 * The share of the trait's variance that is explained.
 */
rSquared?: number, 
/**
 * simpleM's number of tests.
 */
effectiveTests?: number, 
/**
 * VT's best threshold.
 */
threshold?: number, 
/**
 * metaUSAT's best mixture.
 */
omega?: number, 
/**
 * The p-value, which underflows to 0 below about 10⁻³²³.
 */
p: number, 
/**
 * log₁₀ p, which does not.
 */
log10P: number, };

/**
 * A column's name and meaning.
 */
export type TextColumn = { 
/**
 * As in the header; empty where there is none.
 */
name: string, 
/**
 * What it is read as.
 */
role: Role, };

/**
 * The kinds of text that can be read.
 */
export type TextKind = "table" | "matrix" | "vector" | "grid" | "unknown";

export type Tick = { at: number, label: string, };

/**
 * The verdict on one claim.
 */
export type Verdict = { 
/**
 * Whether the true value rounds to the claim, at the digits written.
 */
correct: boolean, 
/**
 * The true value.
 */
value: number, 
/**
 * The first known mistake whose result rounds to a wrong claim.
 */
mistake: string | null, 
/**
 * What to tell the claim's author. It never gives the true value away.
 */
message: string, 
/**
 * Whether a wrong claim follows rightly from an earlier wrong one.
 */
followsThrough: boolean, 
/**
 * The id of the first step that departs from the right working.
 */
departsAt?: string, };

/**
 * How a problem is looked at. Changing it factors nothing again.
 */
export type View = { 
/**
 * The decimals shown; the problem's own, or 4, if left out.
 */
digits?: number, 
/**
 * A key of `Report.figures`.
 */
figure?: string, 
/**
 * A key of `Report.choices`.
 */
focus?: string, 
/**
 * A β against which the likelihood ratio is given.
 */
pinned?: Array<number>, 
/**
 * Whether to add what R's approximations give.
 */
approximations?: boolean, 
/**
 * A key of `Report.mistakes`.
 */
mistake?: string, window?: Opening, };

/**
 * Factors of each variant's weight. Those given are multiplied.
 */
export type Weights = { 
/**
 * a and b, for the Beta(a, b) density at the minor allele's frequency.
 */
beta?: Numbers, 
/**
 * Only variants whose minor allele is rarer than this are used.
 */
threshold?: number, 
/**
 * The user's own, one for each variant.
 */
values?: Numbers, };

/**
 * The working under a known mistake.
 */
export type WhatIf = { headline: Headline, sections: Array<Section>, };
