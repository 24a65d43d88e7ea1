// Pasted text, and the place in it where reading failed.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Fault } from "../../engine/error.ts";
import { keepText, type Text, textOf } from "../../workspace/model.ts";
import { describedBy, faultMessage, link, valueOf } from "./fields.ts";

/** A text area of more characters than this would stall typing. */
const editableLength = 200_000;

/** Where the fault's line starts and ends in `text`, and where its column is. */
function locate(text: string, { line = 1, column = 1 }: Fault): [number, number, number] {
  const breaks = /\r\n?|\n/g;
  let start = 0;
  for (let count = 1; count < line && breaks.test(text); count++) start = breaks.lastIndex;
  const end = breaks.exec(text)?.index ?? text.length;
  return [start, Math.min(start + column - 1, end), end];
}

function selectFault(event: Event, fault: Fault): void {
  const area = (event.target as Element).closest(".text")?.querySelector("textarea");
  if (!area) return;
  const [, at] = locate(area.value, fault);
  area.setSelectionRange(at, at);
  area.focus();
  area.setSelectionRange(at, at + area.value.slice(at, at + 40).search(/[\s,;]|$/));
}

function excerpt(text: string, fault: Fault | undefined): unknown {
  if (!fault?.line) return nothing;
  const [start, at, end] = locate(text, fault);
  const rest = text.slice(at, Math.min(end, at + 40));
  const length = Math.max(1, rest.search(/[\s,;]|$/));
  const before = (at - start > 18 ? "…" : "") + text.slice(Math.max(start, at - 18), at);
  const place = `Line ${fault.line}, column ${fault.column ?? 1}`;
  return html`<p class="excerpt">
    <button
      class="link"
      ?disabled=${text.length > editableLength}
      @click=${(event: Event) => selectFault(event, fault)}
    >
      ${place}
    </button>
    <code>${before}<mark>${rest.slice(0, length) || " "}</mark>${rest.slice(length)}</code>
  </p>`;
}

/** Text that stands for a vector, a matrix or a table. */
export function textField(
  label: string,
  value: Text,
  fault: Fault | undefined,
  onInput: (text: Text) => void,
): unknown {
  const text = textOf(value);
  return html`<div class="text stack">
    ${
      text.length > editableLength
        ? html`<p class="hint">${label}: ${(text.length / 1e6).toFixed(1)} MB of text, too long to edit here.</p>`
        : html`<label class="field">
            <span>${label}</span>
            <textarea
              rows=${Math.min(8, text.split("\n", 8).length + 1)}
              wrap="off"
              spellcheck="false"
              aria-invalid=${fault !== undefined}
              aria-describedby=${describedBy(fault)}
              .value=${live(text.replace(/\r\n?/g, "\n"))}
              @input=${(event: Event) => onInput(keepText(valueOf(event)))}
            ></textarea>
          </label>`
    }
    ${faultMessage(fault)} ${excerpt(text, fault)}
  </div>`;
}

export interface PasteBox {
  prompt: string;
  /** Text that could not be read, and why. */
  unread?: { text: string; fault?: Fault };
  onText(text: string): void;
  onFiles(files: File[]): void;
  onDiscard?(): void;
}

/** A place to paste, type or open data. What is pasted is read at once. */
export function pasteBox({ prompt, unread, onText, onFiles, onDiscard }: PasteBox): unknown {
  const part = <T extends Element>(event: Event, selector: string): T =>
    (event.target as Element).closest(".paste-box")?.querySelector(selector) as T;
  function pasted(event: ClipboardEvent): void {
    const area = event.target as HTMLTextAreaElement;
    const text = event.clipboardData?.getData("text/plain");
    if (!text || area.selectionEnd - area.selectionStart < area.value.length) return;
    event.preventDefault();
    area.value = "";
    onText(text);
  }
  function typed(event: Event): void {
    const area = part<HTMLTextAreaElement>(event, "textarea");
    onText(area.value);
    if (!unread) area.value = "";
  }
  function picked(event: Event): void {
    const picker = event.target as HTMLInputElement;
    onFiles([...(picker.files ?? [])]);
    picker.value = "";
  }
  const shown = unread && unread.text.length <= editableLength ? unread.text : "";
  return html`<div class="paste-box text stack">
    <div class="drop">
      <textarea
        rows="1"
        spellcheck="false"
        aria-label=${prompt}
        placeholder=${prompt}
        .value=${shown}
        @paste=${pasted}
      ></textarea>
      <button class="small read" @click=${typed}>Read</button>
      <button class="link" @click=${(event: Event) => part<HTMLElement>(event, "input").click()}>Choose files</button>
      <input type="file" multiple hidden @change=${picked} />
    </div>
    ${
      unread
        ? html`${faultMessage(unread.fault, "unread")} ${excerpt(unread.text, unread.fault)}
            <div>${link("Discard this text", () => onDiscard?.())}</div>`
        : nothing
    }
  </div>`;
}
