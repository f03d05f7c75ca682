// One undo for the whole page. A step back returns to the view where the change was made.

import { part } from "./dom.js";
import { change, idOf, onChange, state } from "./state.js";
import { viewCalled } from "./views/index.js";

const MOST_STEPS = 200;
// Typing that follows so long a pause is a step of its own.
const PAUSE_MS = 3000;

/** @typedef {{values: Fields, view: string, otherView: string}} Step */

/** @type {{back: Step[], forward: Step[]}} */
export const steps = { back: [], forward: [] };
let last = { run: "", at: 0 };
let stepping = false;

/** @param {import("./state.js").Change} before */
function record(before) {
  if (stepping || !before.view) return;
  if (JSON.stringify(before.values) === JSON.stringify(state.values)) return;
  const run = before.run ? `${idOf(state.view)} ${before.run}` : "";
  if (!run || run !== last.run || Date.now() - last.at > PAUSE_MS) {
    steps.back.push({
      values: before.values,
      view: idOf(before.view),
      otherView: idOf(state.view),
    });
    steps.back = steps.back.slice(-MOST_STEPS);
  }
  last = { run, at: Date.now() };
  steps.forward = [];
}

function step(from, to) {
  const taken = from.pop();
  if (!taken) return;
  to.push({ values: state.values, view: taken.otherView, otherView: taken.view });
  last.run = "";
  stepping = true;
  change(() => Object.assign(state, { values: taken.values, view: viewCalled(taken.view) }));
  stepping = false;
}

export const undo = () => step(steps.back, steps.forward);
const redo = () => step(steps.forward, steps.back);

export function showUndo() {
  // A disabled button would drop the keyboard's focus on the last step.
  part("undo").ariaDisabled = String(!steps.back.length);
  part("redo").ariaDisabled = String(!steps.forward.length);
}

export function startUndo() {
  onChange(record);
  part("undo").addEventListener("click", undo);
  part("redo").addEventListener("click", redo);
  addEventListener("focusout", () => Object.assign(last, { run: "" }));
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    // A box of text has the browser's own undo.
    if (document.activeElement?.matches("textarea, input[type=text], input[type=search]")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
