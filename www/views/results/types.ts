/** How a problem is looked at. Changing it, or beta or lambda, factors nothing again. */
export type View = {
  digits?: number; // decimals shown, default 4
  figure?: string; // id from Report.figures; default the first
  focus?: string; // key from Report.choices (a test, a variant, a round of stepwise, a cohort); default the first
  pinned?: number[]; // a pinned beta: the report gains the likelihood ratio against it
  approximations?: boolean; // "Why does my R output differ?": adds a table
  mistake?: string; // What if: id from Report.mistakes; adds Report.whatIf
  window?: { id: string; top: number; left: number }; // opens 12 x 8 cells of one "large" row
};

export type Report = {
  result: unknown; // what solve(problem) returns
  variants: string[]; // aligned; beta follows this order
  cohorts: string[]; // names; cohort a has colour --series-(a % 6) everywhere
  headline: { id: string; symbol: string /* MathML */; value: string; sentence: string };
  remarks: string[]; // assumptions and reminders, to stand beside the result
  notes: Note[];
  tables: ReportTable[];
  choices?: { label: string; chosen: string; options: Choice[] }; // what view.focus picks; "Round" choices are walked with previous/next
  figures: Choice[];
  figure?: Figure; // only the chosen one is computed
  sections: Section[]; // the steps
  whatIf?: { headline: Report["headline"]; sections: Section[] }; // the mistaken working; rows of both carry `differs`
  mistakes: Choice[]; // those that apply here
  key: { symbol: string /* MathML */; meaning: string }[];
  sliders: Slider[]; // small problems only
  bestBeta?: number[]; // likelihood only: where "Best fit" moves beta. Present on small problems; otherwise call fit
  alignment?: {
    variant: string;
    cells: { status: "matched" | "turned" | "complemented" | "dropped" | "absent"; detail: string }[];
  }[]; // a cell per cohort; only if anything is not plainly matched
  aliases: { cohort: number; name: string; sameAs: string }[]; // same position and alleles under another name: "match" adds name -> sameAs to that cohort's `rename`
};
export type Choice = { key: string; label: string; description?: string };
export type Note = { code: string; message: string; cohort?: number };
export type Slider = { target: "beta" | "ld"; cohort: number; row: number; column: number; min: number; max: number }; // ld: the range that keeps the LD possible
export type ReportTable = {
  id: string;
  title: string;
  caption?: string;
  folded: boolean;
  columns: { label: string; numeric: boolean }[];
  rows: { cells: string[]; action?: Action; marked: boolean }[]; // up to 5,000 rows
};
/** What a click does: focus sets view.focus; given toggles that variant in the problem's `given` (and goes to jointEffects). */
export type Action = { kind: "focus" | "given"; key: string };

export type Section = { id: string; title: string; cohort?: number; steps: Step[] };
export type Step = { id: string; title: string; why: string; formula?: string /* MathML, in symbols */; rows: Row[] };
/** Shown as: symbol = working = value. In `working`, each number that is another quantity has data-ref="its id"; in `value`, data-id="id".
 * Ids of given numbers are `input.cohorts[0].estimates[1]`, `input.cohorts[0].se[1]`, `input.cohorts[0].z[1]`, `input.cohorts[0].ld[0][1]` (row < column), `input.beta[0]`. */
export type Row = {
  kind: "quantity" | "matrix" | "large";
  id: string; // a quantity's id can be claimed in checkWorking; so can each data-id inside a matrix
  name: string; // in words, for labels and screen readers
  symbol: string; // MathML
  working?: string; // MathML, with the numbers put in
  value?: string; // MathML: a number, or a matrix; absent when large
  differs: boolean;
  size?: [number, number]; // large: rows, columns
  heat?: Heat; // large matrices: a thumbnail
  window?: { top: number; left: number; rowNames: string[]; columnNames: string[]; cells: string[][] };
};

export type Figure = {
  id: string;
  title: string;
  caption: string;
  alt: string;
  legend: { label: string; colour: Colour; mark: "point" | "ring" | "line" | "dashed" | "area" }[];
  panels: Panel[];
}; // several panels are small multiples
export type Panel = {
  title?: string;
  x: Axis;
  y: Axis;
  square: boolean;
  layers: Layer[];
  handle?: Handle;
  triangle?: Heat /* LD, turned 45 degrees, hung under the x axis; cell j is tied by a thin line to x = anchors[j] */;
  anchors?: number[];
};
export type Axis = {
  label: string;
  min: number;
  max: number /* may be below min: forest plots run downwards */;
  ticks?: { at: number; label: string }[]; /* else choose round ones */
};
export type Colour =
  "accent" | "ink" | "muted" | "warning" | "series-0" | "series-1" | "series-2" | "series-3" | "series-4" | "series-5"; // var(--NAME)
/** Clip all to the panel. points/rings/text at (x, y); line through them; area is a closed translucent polygon; segments and rects (solid bars) from (x, y) to (x2, y2);
 * heat fills the whole panel, row 0 at the top, on a diverging scale from -limit to limit with a colour bar (print the values in the cells when they fit). */
export type Layer = {
  kind: "points" | "rings" | "line" | "area" | "segments" | "rects" | "text" | "heat";
  colour: Colour;
  dashed: boolean;
  x: number[];
  y: number[];
  x2?: number[];
  y2?: number[];
  labels?: string[] /* text: drawn; points and rings: tooltips, drawn too when there are at most 8 and `labelled` */;
  labelled: boolean;
  actions?: Action[];
  heat?: Heat;
};
export type Heat = { rows: number; columns: number; values: number[] /* by rows; at most 200 x 200 */; limit: number };
/** A point to drag (arrow keys too). It sets entry xIndex (and yIndex, if there) of beta or of the first cohort's z; or lambda. Keep the axes still during a drag. */
export type Handle = {
  target: "beta" | "z" | "lambda";
  x: number;
  y: number;
  values: number[];
  xIndex: number;
  yIndex?: number;
};

/** The LD check, run after the result is shown. Turning or dropping adds the name to that cohort's `turn` or `exclude`. */
export type Audit = {
  cohorts: {
    cohort: number;
    notes: Note[];
    suspects: string[];
    figure?: Figure;
    signsUnknown: boolean; /* LD has no alleles and some effect allele is the major one: ask `ldSigns` */
  }[];
};

export type Question = { path: string; prompt: string; digits: number };
export type CohortInput = {
  name?: string;
  ldN?: number | "own";
  shrink?: number | "estimate";
  ldSigns?: "effect" | "minor";
  turn?: string[];
  exclude?: string[];
  rename?: Record<string, string>;
};
export type Verdict = {
  correct: boolean;
  value: number;
  mistake: string | null;
  message: string;
  followsThrough: boolean;
  departsAt?: string;
};
export type Marking = { correct: boolean; claims: Record<string, Verdict> };
