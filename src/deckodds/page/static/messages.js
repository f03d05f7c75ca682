// Errors and warnings, with a way to the controls that they speak of.

import { chooseClick } from "./deck/cards.js";
import { el, focus, linkButton } from "./dom.js";
import { goTo, put, state } from "./state.js";
import { viewCalled } from "./views/index.js";

/** @returns {HTMLElement | null} */
const fieldOf = (name) => document.querySelector(`[data-field="${CSS.escape(name)}"]`);

export const labelOf = (name) => fieldOf(name)?.dataset.label;

export function goToField(name) {
  const field = fieldOf(name);
  for (let node = field; node && node.tagName !== "SECTION"; node = node.parentElement) {
    if (node instanceof HTMLDetailsElement) node.open = true;
    node.hidden = false;
  }
  focus(field?.querySelector("textarea, select, input, button"));
}

/** Buttons that lead to the controls of these fields. */
export function waysTo(names) {
  const known = names.filter((name) => labelOf(name));
  const ways = known.map((name) => linkButton(`Go to ${labelOf(name)}`, () => goToField(name)));
  if (names.includes("card_data") && !labelOf("card_data") && state.view.place === "mine") {
    ways.push(linkButton("Go to Cards", () => goTo(viewCalled("deck"))));
  }
  return ways.length > 0 && el("span.ways", {}, ways);
}

/** A click changes its meaning only when the player asks for that, as here. */
export function wayToTag(tag) {
  const begin = () => {
    put({ _tag: tag });
    chooseClick("tag", true);
  };
  return el("span.ways", {}, linkButton(`Mark the ${tag} cards`, begin));
}

/** @param {Fault} error */
export function errorText({ message, hint, field, mentions = [], tag }) {
  // The connection's own errors come as they would on a command line.
  const sentence = (text) =>
    text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
  const others = mentions.filter((name) => name !== field && !(tag && name === "tag"));
  return [
    el("strong", {}, sentence(message)),
    hint && ` ${sentence(hint)}`,
    tag && wayToTag(tag),
    waysTo(others),
  ];
}
