// Mana symbols such as {2}{U}, drawn as players know them.

import { el } from "./dom.js";

const SYMBOL = /\{((?:\d{1,2}|[WUBRGCSXP])(?:\/[WUBRGCP]){0,4})\}/;

function symbol(letters) {
  // The braces stay in the text, so that a copied sentence can be typed into a goal.
  const [open, close] = ["{", "}"].map((brace) => el("span.brace", {}, brace));
  return el("span.mana", { "data-colour": letters }, open, letters, close);
}

/** The text as children for `el` or `fill`. */
export const withMana = (text) =>
  text.split(SYMBOL).map((piece, n) => (n % 2 ? symbol(piece) : piece));
