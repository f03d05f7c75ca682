// The decks last used, each with its tags and questions, kept in this browser for the next visit.

import { counted, el, signButton } from "../dom.js";
import { get, put, state, valuesIn } from "../state.js";
import { store, stored } from "../storage.js";
import { reopenDeck } from "./opening.js";

const MOST = 8;

/** @typedef {{list: string, name: string, about: string, values: Fields}} Recent */

const shelf = () => `recent.${state.view.place}`;

/** @returns {Recent[]} */
export function recentDecks() {
  const found = stored("localStorage", shelf());
  return Array.isArray(found) ? found.filter((each) => each?.list && each.values) : [];
}

/** A list with no title is called after its first cards. */
export const nameOf = (deck) =>
  deck.title ||
  deck.cards
    .filter((card) => !card.land && !card.blank)
    .slice(0, 2)
    .map((card) => card.name)
    .join(", ") ||
  "Deck";

export function rememberDeck() {
  const { deck } = state;
  if (!deck) return;
  const list = get("deck");
  // An edited list takes the place of the one that it was.
  const others = recentDecks().filter((each) => ![list, get("_remembered")].includes(each.list));
  put({ _remembered: list });
  const about = [deck.game?.name, counted(deck.size, "card")].filter(Boolean).join(" · ");
  const newest = { list, name: nameOf(deck), about, values: valuesIn(`${state.view.place}/`) };
  store("localStorage", shelf(), [newest, ...others].slice(0, MOST));
}

/** @param {Recent} recent */
export function recentButton({ list, name, about, values }, forgotten) {
  const forget = () => {
    store(
      "localStorage",
      shelf(),
      recentDecks().filter((each) => each.list !== list),
    );
    forgotten();
  };
  const open = el(
    "button.choice",
    { type: "button", onclick: () => reopenDeck(values) },
    el("strong", {}, name),
    el("span", {}, about),
  );
  return el("li", {}, open, signButton("×", `Forget ${name}`, forget));
}
