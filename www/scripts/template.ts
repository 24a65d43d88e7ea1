// The code of a script, put together from the files in templates/.
//
// In those, `#if a b|c` keeps its lines where a holds, and b or c; `#else` and `#end` go with it. `#use name` puts
// that file before the one that asks for it, once.

const files = import.meta.glob<string>("./templates/*", { query: "?raw", import: "default", eager: true });

/** The named templates, with all that they use, under the conditions that hold. */
export function assemble(names: string[], extension: string, holds: (condition: string) => boolean): string {
  const parts = new Map<string, string>();
  function add(name: string): void {
    if (parts.has(name)) return;
    const [kept, open]: [string[], boolean[]] = [[], []];
    for (const line of files[`./templates/${name}.${extension}`].split(/\r?\n/)) {
      const [directive, ...terms] = line.split(" ");
      if (directive === "#if") open.push(terms.every((term) => term.split("|").some(holds)));
      else if (directive === "#else") open.push(!open.pop());
      else if (directive === "#end") open.pop();
      else if (open.includes(false)) continue;
      else if (directive === "#use") add(terms[0]);
      else kept.push(line);
    }
    parts.set(name, kept.join("\n"));
  }
  names.forEach(add);
  return [...parts.values()].join("\n").replace(/\n{3,}/g, "\n\n");
}
