// Cards that draw, dig and search: a click switches a well-known one on, or starts writing one.

import { get, linesOf, set, state } from "../state.js";
import { only, text } from "./fields.js";

const lines = () => linesOf(get("effect"));

const lineOf = (card) =>
  lines().find((line) => line.trim() === card.written || line.startsWith(`${card.written}:`));

export const effects = () =>
  only(
    () => state.deck?.cards.some((card) => card.effect),
    text("effect", "Effects", {
      placeholder: "None. Click a card, or write one a line",
      hint: "As in “Name: cost 1, look 3, take 1, discard rest”; or draw, scry, search, exile.",
      complete: [],
    }),
  );

export const clickToEffect = () => ({
  label: "Effect",
  hint: "Click a card to switch its effect on or off, or to write one for it.",
  enabled: (card) => !card.blank,
  marked: (card) => Boolean(lineOf(card)),
  note: (card) => lineOf(card)?.slice(card.written.length + 1).trim() || card.effect,
  click(card) {
    const mine = lineOf(card);
    const added = mine ? [] : [card.effect ? card.written : `${card.written}: `];
    set({ effect: [...lines().filter((line) => line !== mine), ...added].join("\n") });
    if (!mine && !card.effect) document.querySelector('[data-field="effect"] textarea').focus();
  },
});
