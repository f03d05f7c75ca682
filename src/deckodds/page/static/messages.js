// The library's errors and warnings, worded for the page.

import { el } from "./dom.js";

const fieldOf = (name) => document.querySelector(`[data-field="${CSS.escape(name)}"]`);

export const labelOf = (name) => fieldOf(name)?.dataset.label;

export function goToField(name) {
  const field = fieldOf(name);
  const folded = field.closest("details");
  if (folded) folded.open = true;
  for (let node; (node = field.closest("[hidden]"));) node.hidden = false;
  field.querySelector("textarea, select, input").focus();
}

/** A `command` is set as code, and a flag of the command line becomes a link to its control. */
export function withControls(text) {
  return text.split(/(`[^`]+`|(?<![\w-])--[a-z][a-z-]*(?: [A-Z]+\b)?)/).map((piece, n) => {
    if (n % 2 === 0) return piece;
    if (piece.startsWith("`")) return el("code", {}, piece.slice(1, -1));
    const name = piece.split(" ")[0].slice(2).replaceAll("-", "_");
    const onclick = () => goToField(name);
    return labelOf(name) ? el("button.link", { type: "button", onclick }, labelOf(name)) : piece;
  });
}

export function errorText({ message, hint }) {
  const sentence = (text) =>
    withControls(text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : "."));
  return [el("strong", {}, sentence(message)), hint && [" ", sentence(hint)]];
}
