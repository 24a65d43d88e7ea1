// Seeded loci, the same for every side.

const people = 50_000;

/** Uniform and normal draws, from a Lehmer generator. */
function random(seed) {
  let state = 1 + ((seed * 2_654_435_761) % 2_147_483_646);
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

const filled = (length, entry) => Float64Array.from({ length }, (_, j) => entry(j));

function symmetric(size, entry) {
  const matrix = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    matrix[j * size + j] = 1;
    for (let k = 0; k < j; k++) matrix[j * size + k] = matrix[k * size + j] = entry(j, k);
  }
  return matrix;
}

function dot(x, y) {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

/**
 * Variants that each tag a Markov chain along the region: their LD, and one draw from it.
 * A faint common factor leaves distant pairs with an r as large as a sample's noise.
 */
function population(size, { uniform, normal }) {
  const step = Math.exp(-Math.max(0.05, 4 / size));
  const decay = filled(size, (distance) => step ** distance);
  const tags = filled(size, () => (0.5 + 0.45 * uniform()) * (uniform() < 0.3 ? -1 : 1));
  const loads = filled(size, () => 0.2 * (uniform() - 0.5));
  function draw() {
    const common = normal();
    let chain = normal();
    return tags.map((tag, j) => {
      chain = step * chain + Math.sqrt(1 - step * step) * normal();
      return tag * chain + loads[j] * common + Math.sqrt(1 - tag ** 2 - loads[j] ** 2) * normal();
    });
  }
  return { ld: symmetric(size, (j, k) => tags[j] * tags[k] * decay[j - k] + loads[j] * loads[k]), draw };
}

/** The same, measured in half as many haplotypes as variants (at most 500), and printed to three decimals. */
function roundedSample(size, source) {
  const { draw } = population(size, source);
  const haplotypes = Array.from({ length: Math.min(Math.ceil(size / 2), 500) }, draw);
  const columns = Array.from({ length: size }, (_, j) => {
    const column = filled(haplotypes.length, (i) => haplotypes[i][j]);
    const length = Math.sqrt(dot(column, column));
    return column.map((value) => value / length);
  });
  return {
    ld: symmetric(size, (j, k) => Math.round(1000 * dot(columns[j], columns[k])) / 1000),
    draw() {
      const noise = filled(haplotypes.length, source.normal);
      return filled(size, (j) => dot(columns[j], noise));
    },
  };
}

/** Cohorts that share up to three causal variants, each of which has `signal` as its own z. */
export function locus({ size, cohorts = 1, singular = false, signal = 7, seed = 0 }) {
  const causal = [...new Set([0.1, 0.5, 0.9].map((share) => Math.floor(share * size)))];
  return Array.from({ length: cohorts }, (_, index) => {
    const source = random(1000 * size + 100 * seed + index);
    const { ld, draw } = (singular ? roundedSample : population)(size, source);
    const frequencies = filled(size, () => 0.05 + 0.4 * source.uniform());
    return {
      z: draw().map((noise, j) => causal.reduce((z, k) => z + signal * ld[j * size + k], noise)),
      se: frequencies.map((f) => 1 / Math.sqrt(2 * f * (1 - f) * people)),
      n: people,
      ld,
      ldN: "own",
      frequencies,
      positions: filled(size, (j) => 1_000_000 + 300 * j),
    };
  });
}

/** The β at which likelihoods are evaluated. */
export const candidate = (size) => filled(size, (j) => 0.002 * Math.sin(j + 1));

/** Individuals: twice as many as variants, and at least 500. */
export function individuals(size) {
  const [source, count] = [random(size), Math.max(500, 2 * size)];
  const genotypes = filled(count * size, () => Number(source.uniform() < 0.3) + Number(source.uniform() < 0.3));
  return { genotypes, trait: filled(count, (i) => 0.3 * genotypes[i * size] + source.normal()) };
}

/** A flat square matrix as rows. */
export function rowsOf(matrix) {
  const size = Math.sqrt(matrix.length);
  return Array.from({ length: size }, (_, j) => Array.from(matrix.subarray(j * size, (j + 1) * size)));
}

/** Ways in which programs print a row of correlations. */
export const printers = {
  "PLINK, 6 digits": (row) => row.map((r) => Number(r.toPrecision(6))).join("\t"),
  "numpy.savetxt, 19 digits": (row) => row.map((r) => r.toExponential(18)).join(" "),
};

export function matrixText(matrix, print = printers["PLINK, 6 digits"]) {
  return `${rowsOf(matrix).map(print).join("\n")}\n`;
}

export function tableText({ z, se, n, frequencies, positions }) {
  const row = (_, j) => {
    const numbers = [frequencies[j], z[j] * se[j], se[j]].map((value) => value.toPrecision(6));
    return [`rs${j + 1}`, positions[j], "A", "G", ...numbers, n].join("\t");
  };
  const heading = "rsid base_pair_location effect_allele other_allele effect_allele_frequency beta standard_error n";
  return [heading.replaceAll(" ", "\t"), ...Array.from(z, row)].join("\n");
}

/** What a shape of locus is called in a table. */
export function describe({ cohorts = 1, singular = false }) {
  return `${cohorts === 1 ? "1 cohort" : `${cohorts} cohorts`}${singular ? ", singular" : ""}`;
}
