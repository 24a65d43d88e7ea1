import "./element/sum-step.ts";
import { warmUp } from "./engine/client.ts";
import "./export/menu.ts";
import "./export/sheet.ts";
import "./lessons/lessons.ts";
import { Shell } from "./shell/shell.ts";

warmUp();
void new Shell(document.getElementById("shell") as HTMLElement).start();
