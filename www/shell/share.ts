// A problem as a link, as embed code and as a file.
import { call } from "../element/call.ts";
import { download } from "../storage/files.ts";
import { encodeLink } from "../storage/link.ts";
import { toPlainProblem, toProblem } from "../workspace/derive.ts";
import type { Workspace } from "../workspace/model.ts";

const toJson = (workspace: Workspace): string => JSON.stringify(toPlainProblem(workspace));

export async function linkTo(workspace: Workspace): Promise<string> {
  return location.href.replace(/#.*/s, "") + (await encodeLink(toJson(workspace)));
}

/** The element with its problem, and inside it the static working, for print and for readers without JavaScript. */
export async function embedCode(workspace: Workspace): Promise<string> {
  const { digits = 4 } = workspace;
  const problem = toProblem(workspace);
  // An exercise's working would give away its answers.
  const isExercise = problem.questions !== undefined;
  const working = isExercise ? "" : await call("explain", { problem, format: "html", digits });
  const script = location.protocol === "file:" ? "sumstep.embed.js" : new URL("sumstep.embed.js", location.href).href;
  return [
    `<script src="${script.replaceAll("&", "&amp;")}"></script>`,
    "",
    // Markdown passes HTML through untouched from a <div> up to the next blank line.
    `<div><sum-step${isExercise ? " practice" : ""}>`,
    `<script type="application/json">${toJson(workspace).replaceAll("<", "\\u003c")}</script>`,
    `${working.trim().replace(/\n\s*\n/g, "\n")}</sum-step></div>`,
  ].join("\n");
}

export function saveProblem(workspace: Workspace): void {
  const { title } = toProblem(workspace);
  const name =
    title
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "problem";
  download(`${name}.sumstep.json`, new Blob([toJson(workspace), "\n"], { type: "application/json" }));
}
