// The page around the element: the only part that touches the address and long-term storage.
import { html, nothing, render } from "lit";
import { handleUndoKeys, listenForData } from "../element/gestures.ts";
import { takeFiles } from "../element/intake.ts";
import type { SumStep } from "../element/sum-step.ts";
import { toSumstepError } from "../engine/error.ts";
import { decodeLink } from "../storage/link.ts";
import { emptyWorkspace, exampleWorkspace } from "../workspace/commands.ts";
import { parseProblem } from "../workspace/load.ts";
import { settingsOf, type Workspace } from "../workspace/model.ts";
import { type Earlier, earlierItems, forgetEarlier, loadEarlier, setAside } from "./earlier.ts";
import { markDragging } from "./dragging.ts";
import { exampleGallery, exampleLinks } from "./examples.ts";
import { menu, watchMenus } from "./menu.ts";
import { restore, save } from "./saved.ts";
import { embedCode, linkTo, saveProblem } from "./share.ts";
import { applyTheme, currentTheme, themes } from "./theme.ts";

interface Message {
  text: string;
  isError?: boolean;
  /** What the clipboard would not take. */
  toCopy?: string;
}

const isReadingLessons = (): boolean => location.hash === "#lessons";

export class Shell {
  private readonly calculator: SumStep = Object.assign(document.createElement("sum-step"), { tabs: true });
  private message?: Message;
  private canSave = true;
  private hasWarnedOfSaving = false;
  /** The work last saved, and the session's count of loads at the time. */
  private saved?: { workspace: Workspace; loadCount: number };
  private earlier: Earlier[] = [];

  constructor(private readonly root: HTMLElement) {}

  async start(): Promise<void> {
    applyTheme();
    const saved = await restore().catch((thrown: unknown) => {
      this.canSave = false;
      this.message = { text: toSumstepError(thrown).message, isError: true };
    });
    if (saved) {
      this.calculator.workspace = saved;
      this.saved = { workspace: saved, loadCount: 0 };
    }
    await this.followAddress();
    this.calculator.start();

    this.calculator.addEventListener("sumstep-change", () => this.edited());
    addEventListener("hashchange", () => void this.followAddress());
    const findSession = (): SumStep["editable"] => (isReadingLessons() ? undefined : this.calculator.editable);
    listenForData(document.documentElement, findSession);
    addEventListener("keydown", (event) => handleUndoKeys(event, findSession()));
    watchMenus();
    markDragging(document.body);
    if (this.canSave) this.store(this.listEarlier(loadEarlier()));
  }

  private get workspace(): Workspace {
    return this.calculator.workspace as Workspace;
  }

  /** A linked problem is shown over the saved work, which it replaces only once it is edited. */
  private async followAddress(): Promise<void> {
    try {
      const example = /^#example=(.*)/.exec(location.hash)?.[1];
      const json = await decodeLink(location.hash);
      if (example !== undefined) this.calculator.workspace = exampleWorkspace(example);
      if (json !== undefined) {
        this.calculator.workspace = { ...parseProblem(json), isExample: true };
        const mode = settingsOf(this.workspace).questions ? "practice" : "read";
        this.calculator.editable?.command({ kind: "mode", mode });
      }
    } catch (thrown) {
      this.message = { text: toSumstepError(thrown).message, isError: true };
    }
    this.calculator.workspace ??= exampleWorkspace("one-cohort");
    this.draw();
  }

  private edited(): void {
    // The address no longer tells what is on the page, and a reload must not bring its problem back.
    if (location.hash) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
    if (this.canSave) {
      const { workspace, saved } = this;
      const loadCount = this.calculator.editable?.loadCount ?? 0;
      if (saved && saved.loadCount !== loadCount) this.store(this.listEarlier(setAside(saved.workspace)));
      this.saved = { workspace, loadCount };
      this.store(save(workspace));
    }
    this.draw();
  }

  private store(writing: Promise<void>): void {
    writing.catch((thrown: unknown) => {
      if (!this.hasWarnedOfSaving) this.tell({ text: toSumstepError(thrown).message, isError: true });
      this.hasWarnedOfSaving = true;
    });
  }

  private async listEarlier(list: Promise<Earlier[]>): Promise<void> {
    this.earlier = await list;
    this.draw();
  }

  private open(workspace: Workspace): void {
    this.message = undefined;
    const wasOwnWork = !this.workspace.isExample;
    this.calculator.editable?.open(workspace);
    const message = this.canSave ? "Your data are kept under File, as earlier work." : "This has replaced your data.";
    if (wasOwnWork) this.calculator.editable?.tell({ message, canUndo: true });
  }

  private tell(message?: Message): void {
    this.message = message;
    this.draw();
  }

  private async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (thrown) {
      this.tell({ text: toSumstepError(thrown).message, isError: true });
    }
  }

  private copy(make: (workspace: Workspace) => Promise<string>, done: string): Promise<void> {
    return this.attempt(async () => {
      const text = await make(this.workspace);
      try {
        await navigator.clipboard.writeText(text);
        this.tell(undefined);
        this.calculator.editable?.tell({ message: done });
      } catch {
        this.tell({ text: "The browser did not allow copying. Copy it from here.", toCopy: text });
      }
    });
  }

  private picked(event: Event): void {
    const picker = event.target as HTMLInputElement;
    const session = this.calculator.editable;
    if (session) takeFiles(session, picker.files ?? []);
    picker.value = "";
  }

  private problemMenus(): unknown {
    const copyLink = (): unknown => this.copy(linkTo, "Link copied. The whole problem is in the link itself.");
    const copyEmbed = (): unknown => this.copy(embedCode, "Embed code copied. Paste it into any web page.");
    const forget = (): void => this.store(this.listEarlier(forgetEarlier()));
    return html`${menu(
        "File",
        html`<button @click=${() => this.open(emptyWorkspace(this.workspace.analysis))}>New, with no data</button>
          <button @click=${() => this.root.querySelector<HTMLElement>("header input")?.click()}>
            Open a problem or data…
          </button>
          <button @click=${() => this.attempt(() => saveProblem(this.workspace))}>Save this problem</button>
          ${earlierItems(this.earlier, (workspace) => this.open(workspace), forget)}`,
      )}
      ${menu("Share", html`<button @click=${copyLink}>Copy link</button><button @click=${copyEmbed}>Copy embed code</button>`)}
      <input type="file" multiple hidden @change=${(event: Event) => this.picked(event)} />`;
  }

  private header(): unknown {
    const isReading = isReadingLessons();
    const chooseTheme = (theme: string): void => {
      applyTheme(theme);
      this.draw();
    };
    const brand = html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M1 21h7v-8h8V5h7" /></svg>Sumstep`;
    return html`<header>
      ${isReading ? html`<div class="brand">${brand}</div>` : html`<h1>${brand}</h1>`}
      <p>Genetic summary statistics, with the working shown</p>
      <nav class="toolbar" aria-label="Page">
        <button class="quiet" @click=${() => (location.hash = isReading ? "" : "lessons")}>
          ${isReading ? "Calculator" : "Lessons"}
        </button>
        ${menu(
          "Examples",
          exampleGallery((id) => this.open(exampleWorkspace(id))),
          "gallery",
        )}
        ${isReading ? nothing : this.problemMenus()}
        ${menu(
          "Theme",
          themes.map(
            ([theme, label]) =>
              html`<button aria-pressed=${theme === currentTheme()} @click=${() => chooseTheme(theme)}>
                ${label}
              </button>`,
          ),
        )}
      </nav>
    </header>`;
  }

  private renderMessage({ text, isError, toCopy }: Message): unknown {
    return html`<div class="callout ${isError ? "error" : ""}">
      <span>${text}</span>
      ${toCopy ? html`<textarea readonly rows="3" aria-label="Text to copy" .value=${toCopy}></textarea>` : nothing}
      <button class="link" @click=${() => this.tell(undefined)}>Close</button>
    </div>`;
  }

  private draw(): void {
    const isReading = isReadingLessons();
    const { title } = settingsOf(this.workspace);
    document.title = isReading ? "Lessons · Sumstep" : title ? `${String(title)} · Sumstep` : "Sumstep";
    this.calculator.hidden = isReading;
    render(
      exampleLinks(this.workspace, (id) => this.open(exampleWorkspace(id))),
      this.calculator,
    );
    render(
      html`${this.header()}
        <main>
          <div class="message" role="alert">${this.message ? this.renderMessage(this.message) : nothing}</div>
          ${this.calculator} ${isReading ? html`<sum-step-lessons></sum-step-lessons>` : nothing}
        </main>`,
      this.root,
    );
  }
}
