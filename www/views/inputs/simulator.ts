import type { Editor } from "./editor.ts";
export const simulator = (_editor: Editor): unknown => undefined;
