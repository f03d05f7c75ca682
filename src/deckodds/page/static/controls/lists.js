// Card lists such as `Starving Buzzard, 2 other`, as one written name for each copy.

import { state } from "../state.js";

// More copies than any deck has would only freeze the page; Python refuses the list anyway.
const MOST_COPIES = 200;

/** @returns {string[]} */
export function splitList(text) {
  const items = (text.match(/(?:"[^"]*"|[^,\n])+/g) ?? []).map((item) => item.trim());
  return items.filter(Boolean).flatMap((item) => {
    const [, count = 1, name] = /^(?:(\d+)x?\s+)?(.*)$/is.exec(item) ?? [];
    return Array(Math.min(Number(count), MOST_COPIES)).fill(name);
  });
}

export const joinList = (names) => names.join(", ");

export const copiesIn = (text, card) =>
  splitList(text).filter((name) => name === card.written).length;

export const cardCalled = (written) => state.deck?.cards.find((card) => card.written === written);
