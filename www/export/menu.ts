import { html, nothing, type TemplateResult } from "lit";
import { mapBulks } from "../engine/bulk.ts";
import { toSumstepError } from "../engine/error.ts";
import type { Aligned, Problem } from "../engine/functions.ts";
import { resultCsv } from "../scripts/csv.ts";
import { writeScript } from "../scripts/script.ts";
import { download } from "../storage/files.ts";
import type { Answer } from "../views/results/answer.ts";
import type { LdAudit } from "../views/results/audit.ts";
import { Job } from "../views/results/job.ts";
import { define, Part } from "../views/results/part.ts";
import { pngFile, svgFile } from "./picture.ts";
import { printedAnswer, printPages } from "./print.ts";

type Content = string | Blob | undefined;

/** Excel reads a file as UTF-8 only if it starts with this. */
const byteOrderMark = "\uFEFF";

/** The Export menu. */
export class ExportMenu extends Part {
  static override properties = { answer: { attribute: false }, hasPicture: { type: Boolean } };

  declare answer: Answer;
  declare hasPicture: boolean;

  private readonly job = new Job(this, "export");

  private close(): void {
    this.querySelector("details")!.open = false;
  }

  private async save(extension: string, make: () => Content | Promise<Content>): Promise<void> {
    const { title, analysis } = this.answer.problem;
    const name =
      title
        ?.toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) || analysis;
    try {
      this.job.error = undefined;
      const content = await make();
      if (content !== undefined)
        download(`${name}.${extension}`, typeof content === "string" ? new Blob([content]) : content);
    } catch (thrown) {
      this.job.error = toSumstepError(thrown);
    }
    this.requestUpdate();
  }

  protected override render(): unknown {
    const { problem, report, view } = this.answer;
    const item = (label: string, extension: string, make: () => Content | Promise<Content>): TemplateResult =>
      html`<button @click=${() => this.save(extension, make)}>${label}</button>`;
    const explained = (format: string) => () =>
      this.job.call<string>("explain", { problem, format, digits: view.digits, focus: view.focus, standalone: true });
    const script = (language: "r" | "python") => async () => {
      const aligned = await this.job.call<Aligned>("aligned", { problem });
      return aligned && writeScript(mapBulks(problem, ({ data }) => data) as Problem, aligned, language);
    };
    const plot = (): SVGSVGElement => this.closest("sum-step-result")!.querySelector(".pictures svg")!;
    const warnings = (): string[] =>
      this.closest("sum-step-result")!.querySelector<LdAudit>("sum-step-audit")!.messages;
    const leave = (): void => {
      this.close();
      this.querySelector("summary")!.focus();
    };
    return html`<details
        class="menu"
        @keydown=${({ key }: KeyboardEvent) => key === "Escape" && leave()}
        @focusout=${({ relatedTarget }: FocusEvent) => this.contains(relatedTarget as Node) || this.close()}
      >
        <summary>Export</summary>
        <div class="menu-list" tabindex="-1" @click=${leave}>
          <span class="eyebrow">The working</span>
          ${item("LaTeX", "tex", explained("latex"))} ${item("Markdown", "md", explained("markdown"))}
          ${item("HTML", "html", explained("html"))}
          <button @click=${() => printPages(this, printedAnswer(this.answer, warnings()))}>Print or PDF</button>
          <span class="eyebrow">The result</span>
          ${item("CSV", "csv", () => byteOrderMark + resultCsv(report.result))}
          ${item("JSON", "json", () => JSON.stringify(report.result, null, 2))}
          ${
            this.hasPicture
              ? html`<span class="eyebrow">The picture</span> ${item("SVG", "svg", () => svgFile(plot()))}
                  ${item("PNG", "png", () => pngFile(plot()))}`
              : nothing
          }
          <span class="eyebrow">Recompute it yourself</span>
          ${item("R script", "R", script("r"))} ${item("Python script", "py", script("python"))}
        </div>
      </details>
      ${this.job.renderError()}`;
  }
}

define("sum-step-export", ExportMenu);
