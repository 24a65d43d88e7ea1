// The inputs of each analysis, top to bottom.
import { html, nothing } from "lit";
import { takeFiles, takeText } from "../../element/intake.ts";
import { addCohort } from "../../workspace/cohorts.ts";
import { type Analysis, cohortName, inputOf } from "../../workspace/model.ts";
import { alignment } from "./alignment.ts";
import { cohortCard } from "./cohort.ts";
import type { Editor } from "./editor.ts";
import { field, fold, select } from "./fields.ts";
import { betaEditor, overlapEditor, scaleChoice } from "./likelihood.ts";
import { effectOptions, lassoOptions, regionalOptions, stepwiseOptions, variantChoice } from "./options.ts";
import { peopleEditor } from "./people.ts";
import { scoresEditor } from "./scores.ts";
import { pasteBox } from "./text.ts";

type Part = (editor: Editor) => unknown;

function allCohorts(editor: Editor): unknown {
  // Pasted tables are long, so it goes above them. Typed ones must not move as their names are changed.
  const isPasted = editor.workspace.cohorts.some(({ table }) => table !== undefined);
  return html`${isPasted ? alignment(editor) : nothing}
    <div class="cards">${editor.workspace.cohorts.map((_, index) => cohortCard(editor, index, index))}</div>
    <div class="action"><button aria-label="Add a cohort" @click=${editor.does(addCohort)}>+ Cohort</button></div>
    ${isPasted ? nothing : alignment(editor)}`;
}

function oneCohort(editor: Editor): unknown {
  const { cohorts, chosen } = editor.workspace;
  const names = cohorts.map((cohort, index) => [String(index), cohortName(cohort, index)] as const);
  const choose = (index: string): void => editor.session.edit((workspace) => ({ ...workspace, chosen: Number(index) }));
  return html`${cohorts.length > 1 ? select("Cohort to analyse", names, String(chosen), choose) : nothing}
  ${cohortCard(editor, chosen, 0)}`;
}

const free: Part = (editor) => variantChoice(editor, "free", "Variants that may have an effect");
const given: Part = (editor) => variantChoice(editor, "given", "Condition on");

const parts: Record<Analysis, Part[]> = {
  likelihood: [betaEditor, scaleChoice, allCohorts, overlapEditor],
  fit: [scaleChoice, allCohorts, overlapEditor, free],
  regionalTests: [regionalOptions, allCohorts],
  combine: [scoresEditor],
  jointEffects: [given, oneCohort, alignment, effectOptions],
  stepwise: [stepwiseOptions, oneCohort, alignment, effectOptions],
  lasso: [lassoOptions, oneCohort, alignment, effectOptions],
  summarize: [peopleEditor],
  regress: [peopleEditor],
};

const prompts = {
  cohorts: "Paste or drop a table or LD",
  cohort: "Paste or drop a table or LD",
  scores: "Paste results or a matrix",
  people: "Paste or drop a table of people",
};

function intake({ session, workspace }: Editor): unknown {
  return pasteBox({
    prompt: prompts[inputOf(workspace.analysis)],
    unread: session.unread,
    onText: (text) => takeText(session, text),
    onFiles: (files) => takeFiles(session, files),
    onDiscard: () => {
      session.unread = undefined;
      session.tell(undefined);
    },
  });
}

function naming(editor: Editor): unknown {
  const text = (key: string, label: string): unknown =>
    field({ label, value: editor.settings[key], onInput: (value) => editor.set({ [key]: value }, key) });
  return html`<div class="action">
    ${fold("Title and description", "", [text("title", "Title"), text("description", "Description")])}
  </div>`;
}

export function inputPanel(editor: Editor): unknown {
  return html`<fieldset class="panel" ?disabled=${editor.readOnly}>
    ${editor.readOnly ? nothing : intake(editor)} ${parts[editor.workspace.analysis].map((part) => part(editor))}
    ${naming(editor)}
  </fieldset>`;
}
