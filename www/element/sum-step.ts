import { html, LitElement, type PropertyValues, unsafeCSS } from "lit";
import { toSumstepError } from "../engine/error.ts";
import { compileWasm } from "../engine/loader.ts";
import { installMathFont } from "../fonts/math-font.ts";
import controlStyles from "../styles/controls.css?inline";
import frameStyles from "../styles/frame.css?inline";
import guestStyles from "../styles/guest.css?inline";
import inputStyles from "../styles/inputs.css?inline";
import resultStyles from "../styles/results.css?inline";
import themeStyles from "../styles/theme.css?inline";
import { define } from "../views/results/part.ts";
import { toPlainProblem } from "../workspace/derive.ts";
import { toWorkspace } from "../workspace/load.ts";
import type { Problem, Workspace } from "../workspace/model.ts";
import { frame, revealFault } from "./frame.ts";
import { listenForData, listenForKeys } from "./gestures.ts";
import { readScheme, schemeProbe } from "./scheme.ts";
import { Session } from "./session.ts";
import { keyOf, readSource, recall, remember, shieldProblem } from "./source.ts";

let elementCount = 0;

/**
 * A live worked problem. It fires `sumstep-result`, whose detail is the result, whenever it has solved a new problem,
 * and `sumstep-change` whenever the user has edited it.
 */
export class SumStep extends LitElement {
  static override styles = [themeStyles, controlStyles, frameStyles, inputStyles, resultStyles, guestStyles].map(
    unsafeCSS,
  );

  static override properties = {
    example: { reflect: true },
    src: { reflect: true },
    inputs: {},
    plots: {},
    steps: {},
    tools: {},
    tabs: { type: Boolean },
    readOnly: { type: Boolean, attribute: "readonly" },
    practice: { type: Boolean },
    digits: { type: Number },
    theme: { reflect: true },
    problem: { attribute: false, noAccessor: true },
  };

  /** The id of a built-in example. */
  declare example?: string;
  /** The address of a problem file. */
  declare src?: string;
  /** "none" hides the inputs, and "sliders" all but the sliders. */
  declare inputs?: string;
  /** "none" hides the plots. */
  declare plots?: string;
  /** "none", or the ids of the steps and sections to show, separated by spaces. */
  declare steps?: string;
  /** "none" hides the buttons for undo, digits, checking, practice and presenting. */
  declare tools?: string;
  /** Offers every analysis, rather than the problem's alone. */
  declare tabs: boolean;
  declare readOnly: boolean;
  /** Opens with the answers hidden. */
  declare practice: boolean;
  declare digits?: number;
  /** "light" or "dark". By default it is dark where the host's text is light. */
  declare theme?: string;

  private session?: Session;
  private failure?: string;
  private hasBeenSeen = false;
  /** Where edits are kept across a remount. A problem that a script has set is that script's to keep. */
  private storageKey?: string;
  private isEdited = false;

  private wasUpdated = false;
  /** Rises with each new source, so that a slow fetch cannot overwrite a later one. */
  private sourceCount = 0;
  private readonly observer = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.start(),
    { rootMargin: "300px" },
  );

  constructor() {
    super();
    listenForKeys(this, () => this.editable);
    listenForData(this, () => this.editable);
  }

  /** The problem as it now stands, as plain data. Setting what is not a problem throws a `SumstepError`. */
  get problem(): Problem | undefined {
    return this.session && toPlainProblem(this.session.workspace);
  }

  set problem(problem: Problem | undefined) {
    if (problem !== undefined) this.workspace = toWorkspace(problem);
  }

  /** Everything entered for every analysis, valid or not. */
  get workspace(): Workspace | undefined {
    return this.session?.workspace;
  }

  set workspace(workspace: Workspace) {
    this.sourceCount++;
    this.storageKey = undefined;
    this.adopt(workspace);
  }

  /** The session, if the user may type and paste into it. */
  get editable(): Session | undefined {
    return this.readOnly ? undefined : this.session;
  }

  override connectedCallback(): void {
    shieldProblem(this);
    super.connectedCallback();
    addEventListener("pagehide", this.rememberEdits);
    if (this.hasBeenSeen) this.session?.setActive(true);
    else this.observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("pagehide", this.rememberEdits);
    this.observer.disconnect();
    this.rememberEdits();
    this.session?.setActive(false);
  }

  /** Computes now, without waiting to be scrolled into view. */
  start(): void {
    this.observer.disconnect();
    this.hasBeenSeen = true;
    installMathFont();
    // With no engine, the static working serves a reader better than dead inputs.
    compileWasm().catch((thrown: unknown) => this.fail(thrown));
    if (this.hasUpdated) readScheme(this.renderRoot);
    this.session?.setActive(this.isConnected);
    this.requestUpdate();
  }

  protected override updated(changed: PropertyValues): void {
    const isFirst = this.sourceCount === 0;
    const hasNewSource = (changed.has("example") || changed.has("src")) && this.wasUpdated;
    this.wasUpdated = true;
    if (isFirst || hasNewSource) void this.loadSource();
    if (changed.has("practice")) this.session?.command({ kind: "mode", mode: this.practice ? "practice" : "read" });
    if (changed.has("digits") && this.session) this.session.setDigits(this.wantedDigits);
    this.toggleAttribute("presenting", this.session?.isPresenting === true);
    revealFault(this.renderRoot);
  }

  protected override render(): unknown {
    return [schemeProbe(this.renderRoot), this.content()];
  }

  private content(): unknown {
    if (this.failure)
      return html`<p class="callout error" role="alert">${this.failure}</p>
        <slot></slot>`;
    return this.session && this.hasBeenSeen ? frame(this, this.session) : html`<slot class="unstarted"></slot>`;
  }

  private get wantedDigits(): number | undefined {
    return Number.isInteger(this.digits) ? Math.min(Math.max(this.digits ?? 0, 0), 12) : undefined;
  }

  private readonly rememberEdits = (): void => {
    if (this.isEdited && this.storageKey && this.session) remember(this.storageKey, this.session.workspace);
  };

  private async loadSource(): Promise<void> {
    const count = ++this.sourceCount;
    // While the page is being parsed, the element's children may be yet to come.
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    }
    try {
      const key = keyOf(this);
      const workspace = await readSource(this);
      if (count !== this.sourceCount) return;
      this.storageKey = key;
      this.adopt(workspace);
      // Laid over the author's problem, so that Undo leads back to it.
      const edited = recall(key);
      if (edited) this.adopt(edited);
    } catch (thrown) {
      if (count === this.sourceCount) this.fail(thrown);
    }
  }

  private fail(thrown: unknown): void {
    this.failure = toSumstepError(thrown).message;
    this.requestUpdate();
  }

  private adopt(given: Workspace): void {
    const workspace = { ...given, digits: this.wantedDigits ?? given.digits };
    this.failure = undefined;
    this.isEdited = false;
    if (this.session) return this.session.load(workspace);
    this.session = new Session(`element-${elementCount++}`, workspace, {
      redraw: () => this.requestUpdate(),
      solved: (result) => this.announce("sumstep-result", result),
      edited: () => {
        this.isEdited = true;
        this.announce("sumstep-change");
      },
    });
    if (this.practice) this.session.mode = "practice";
    if (this.hasBeenSeen) this.start();
  }

  private announce(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

define("sum-step", SumStep);

declare global {
  interface HTMLElementTagNameMap {
    "sum-step": SumStep;
  }
}
