// Changes to the cohorts, which keep the overlap, β and the other cohorts in step.
import { filled, grown, handSize, identity, isBlank, isGrid, isPacked } from "./cells.ts";
import { rearranged, sizeOf, withEntry, without } from "./cells.ts";
import {
  analyses,
  type Cell,
  type Change,
  type Cohort,
  cohortName,
  type ColumnKey,
  columnKeys,
  isRecord,
  isText,
  keepText,
  merged,
  type Settings,
  type Square,
  usesCohorts,
  type Workspace,
} from "./model.ts";

/** The cohort's columns that are cells, rather than pasted text or one number. */
export const cellColumns = (cohort: Cohort): ColumnKey[] => columnKeys.filter((key) => Array.isArray(cohort[key]));

export function cellsOf(cohort: Cohort, key: ColumnKey): Cell[] {
  const column = cohort[key];
  return Array.isArray(column) ? column : [];
}

export const rowCount = (cohort: Cohort): number => Math.max(...columnKeys.map((key) => cellsOf(cohort, key).length));

export const hasStatistics = (cohort: Cohort): boolean =>
  [cohort.table, cohort.estimates, cohort.z].flat().some((cell) => typeof cell === "object" || !isBlank(cell));

export const variantName = (cohort: Cohort, row: number): string =>
  String(cellsOf(cohort, "variants")[row] || `v${row + 1}`);

export const changeCohort =
  (index: number, change: Partial<Cohort> | ((cohort: Cohort) => Partial<Cohort>)): Change =>
  (workspace) => ({
    ...workspace,
    cohorts: workspace.cohorts.map((cohort, at) =>
      at === index ? merged(cohort, typeof change === "function" ? change(cohort) : change) : cohort,
    ),
  });

/** `sources` gives each new cohort's old place, or -1. */
function withCohorts(workspace: Workspace, cohorts: Cohort[], sources: number[]): Workspace {
  const { overlap } = workspace.model;
  const kept = isGrid(overlap) && cohorts.length > 1 ? rearranged(overlap, sources, 0) : undefined;
  const chosen = Math.max(0, sources.indexOf(workspace.chosen));
  return { ...workspace, cohorts, chosen, model: merged(workspace.model, { overlap: kept }) };
}

/** Adds a cohort at the end, and chooses it. */
export const appendCohort =
  (cohort: Cohort): Change =>
  (workspace) => {
    const count = workspace.cohorts.length;
    return { ...withCohorts(workspace, [...workspace.cohorts, cohort], grown(count, count + 1)), chosen: count };
  };

/** Beside a hand-typed cohort, the new one has the same variants and no effect. Otherwise it waits for a paste. */
export const addCohort: Change = (workspace) => {
  const [first] = workspace.cohorts;
  const rows = rowCount(first);
  if (rows === 0 || rows > handSize) return appendCohort({ estimates: [""], se: [""] })(workspace);
  const zeros = (column: unknown): Cell[] | undefined => (column ? filled(rows, () => 0) : undefined);
  const blank = { name: undefined, estimates: zeros(first.estimates), z: zeros(first.z), ld: identity(rows) };
  return appendCohort(merged(first, { ...blank, turn: undefined }))(workspace);
};

export const duplicateCohort =
  (index: number): Change =>
  (workspace) => {
    const cohort = workspace.cohorts[index];
    return appendCohort({ ...cohort, name: `${cohortName(cohort, index)} (copy)` })(workspace);
  };

export const removeCohort =
  (index: number): Change =>
  (workspace) =>
    withCohorts(workspace, workspace.cohorts.toSpliced(index, 1), without(workspace.cohorts.length, index));

/** The cohort with the rows `sources`. New rows are blank, unless they are to be `neutral`: unlinked, with no effect. */
function withRows(cohort: Cohort, sources: number[], neutral: boolean): Cohort {
  const change: Settings = {};
  for (const key of cellColumns(cohort)) {
    const cells = cellsOf(cohort, key);
    const start = key === "estimates" || key === "z" ? 0 : key === "se" || key === "n" ? cells.at(-1) : "";
    const fill = neutral && !cells.every(isBlank) ? (start ?? "") : "";
    change[key] = sources.map((source) => cells[source] ?? fill);
  }
  const rows = rowCount(cohort);
  const ld = cohort.ld ?? (rows === 1 ? identity(1) : undefined);
  if (isGrid(ld) && sizeOf(ld) === rows && !(isPacked(ld) && ld.labels)) {
    const isTypable = neutral || sources.length <= Math.max(handSize, rows);
    change.ld = isTypable ? rearranged(ld, sources, neutral ? 0 : "") : undefined;
  }
  return merged(cohort, change);
}

function withSettings(workspace: Workspace, changes: Workspace["settings"]): Workspace {
  const settings: Record<string, Settings> = { ...workspace.settings };
  for (const [name, change] of Object.entries(changes)) settings[name] = merged(settings[name] ?? {}, change);
  return { ...workspace, settings };
}

const isNamed = (cohort: Cohort): boolean => !cellsOf(cohort, "variants").every(isBlank);

/** Adds or removes rows in one cohort, and in those that are matched to it by order. */
export const changeVariants =
  (index: number, sources: number[]): Change =>
  (workspace) => {
    const edited = workspace.cohorts[index];
    const rows = rowCount(edited);
    const follows = (cohort: Cohort): boolean => rowCount(cohort) === rows && !(isNamed(cohort) && isNamed(edited));
    const cohorts = workspace.cohorts.map((cohort, at) =>
      at === index || follows(cohort) ? withRows(cohort, sources, true) : cohort,
    );
    if (isNamed(edited)) return { ...workspace, cohorts };

    // Unnamed variants are known by their place, so whatever refers to one must move with it.
    const { likelihood, fit, jointEffects } = workspace.settings;
    const moved = (names: unknown): string[] | undefined => {
      const kept = sources.flatMap((from, to) => ((names as string[])?.includes(`v${from + 1}`) ? `v${to + 1}` : []));
      return kept.length ? kept : undefined;
    };
    const beta = likelihood?.beta;
    return withSettings(
      { ...workspace, cohorts, betaVariants: undefined },
      {
        likelihood: { beta: Array.isArray(beta) ? sources.map((source): unknown => beta[source] ?? 0) : beta },
        fit: { free: moved(fit?.free) },
        jointEffects: { given: moved(jointEffects?.given) },
      },
    );
  };

/** Writes a block into the columns `keys`, from the row `top`, adding rows as needed. */
export const writeBlock = (index: number, top: number, keys: ColumnKey[], block: Cell[][]): Change =>
  changeCohort(index, (cohort) => {
    const rows = Math.max(rowCount(cohort), top + block.length);
    const sized = rows > rowCount(cohort) ? withRows(cohort, grown(rowCount(cohort), rows), false) : cohort;
    const change: Settings = { ld: undefined, ...sized };
    keys.slice(0, Math.max(...block.map((cells) => cells.length))).forEach((key, across) => {
      const cells = cellsOf(sized, key);
      change[key] = filled(rows, (row) => block[row - top]?.[across] ?? cells[row] ?? "");
    });
    return change;
  });

/** The data are now the user's own, so the words that came with an example go. */
function disowned(workspace: Workspace): Workspace {
  if (!workspace.isExample) return workspace;
  const words = { title: undefined, description: undefined, questions: undefined };
  const changes = analyses.filter(usesCohorts).map((analysis) => [analysis, words]);
  return withSettings({ ...workspace, isExample: false, focus: undefined }, Object.fromEntries(changes) as object);
}

/** Makes `cohort` the only one, and forgets what was set for the variants that it replaces. */
export const replaceCohorts =
  (cohort: Cohort): Change =>
  (workspace) => {
    const { isExample, cohorts, model } = workspace;
    // Typed problems are standardized as a rule and real results are not, so the core reads the scale anew.
    const isScaleKept = model.scale === "per-allele" || (!isExample && cohorts[0]?.table !== undefined);
    const cleared = { ...disowned(workspace), model: isScaleKept ? model : {}, betaVariants: undefined };
    return withSettings(withCohorts(cleared, [cohort], [-1]), {
      likelihood: { beta: undefined },
      fit: { free: undefined },
      jointEffects: { given: undefined },
      ...(isExample && {
        regionalTests: { tests: undefined, weights: undefined, flm: undefined },
        lasso: { lambda: undefined },
      }),
    });
  };

/** Gives a cohort a pasted table. LD that was typed for the old variants goes; LD that was pasted stays. */
export const setTable =
  (index: number, text: string, name?: string): Change =>
  (workspace) => {
    const old = workspace.cohorts[index];
    if (!old) return appendCohort(merged({ name, table: keepText(text) }))(workspace);
    const isPasted = isPacked(old.ld) ? old.ld.notes !== undefined : isText(old.ld) && !workspace.isExample;
    const ld = isPasted || (old.table !== undefined && !workspace.isExample) ? old.ld : undefined;
    const cohort = merged({ name: (!workspace.isExample && old.name) || name, table: keepText(text), ld });
    if (workspace.cohorts.length === 1) return replaceCohorts(cohort)(workspace);
    return { ...disowned(workspace), cohorts: workspace.cohorts.with(index, cohort) };
  };

/** Gives a cohort pasted LD. Unless it is small enough to have been made by hand, its source must be said anew. */
export const setLd = (index: number, ld: Square): Change =>
  changeCohort(index, ({ table, ldN }) => ({
    ld,
    ldSigns: undefined,
    ldN: table !== undefined || (isGrid(ld) && sizeOf(ld) <= 4) ? ldN : undefined,
  }));

/** The likelihood's β as cells, in the order of `variants`. */
export function betaCells(workspace: Workspace, variants: string[]): Cell[] {
  const beta = workspace.settings.likelihood?.beta;
  if (Array.isArray(beta)) return beta as Cell[];
  return variants.map((name) => (isRecord(beta) && Object.hasOwn(beta, name) ? (beta[name] as Cell) : 0));
}

export const setBeta =
  (beta: unknown): Change =>
  (workspace) =>
    withSettings(workspace, { likelihood: { beta } });

export const setBetaEntry =
  (variants: string[], index: number, cell: Cell): Change =>
  (workspace) =>
    setBeta(withEntry(betaCells(workspace, variants), index, cell))(workspace);

/** Keeps each β with its variant when the aligned variants change. A variant that is only renamed keeps its place. */
export const alignBeta =
  (variants: string[]): Change =>
  (workspace) => {
    const [beta, before] = [workspace.settings.likelihood?.beta, workspace.betaVariants];
    const aligned = { ...workspace, betaVariants: variants };
    if (!Array.isArray(beta) || !before) return aligned;
    const places = new Map(before.map((name, place) => [name, place]));
    const isRenamed = before.length === variants.length;
    return setBeta(variants.map((name, j): unknown => beta[places.get(name) ?? (isRenamed ? j : -1)] ?? 0))(aligned);
  };
