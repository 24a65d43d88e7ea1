// Markdown tables, printed a row at a time.

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 10 ? 2 : 3 });

/** A ratio, marked if it misses its goal. */
export const ratio = (value, isMet = true) => `${figure(value)}×${isMet ? "" : " MISSED"}`;

/** How many times as fast Sumstep is, with both times. */
export function gain([ours, theirs], goal = 0) {
  return `${ratio(theirs / ours, theirs / ours >= goal)} (${figure(ours)} / ${figure(theirs)})`;
}

/** How many times as long the first of two times is, with both. */
export function cost([more, less], most = Infinity) {
  return `${ratio(more / less, more / less <= most)} (${figure(more)} / ${figure(less)})`;
}

const print = (cells) => console.log(`| ${cells.join(" | ")} |`);

/** Starts a table. It gives `row(labels, cell)`, which awaits `cell` for each of `columns`. */
export function table(title, headings, columns) {
  console.log(`\n${title}\n`);
  print([...headings, ...columns.map((column) => column.toLocaleString("en"))]);
  print([...headings.map(() => "---"), ...columns.map(() => "---:")]);
  return async (labels, cell) => {
    const cells = [];
    for (const column of columns) cells.push((await cell(column)) ?? "–");
    print([...labels, ...cells]);
  };
}
