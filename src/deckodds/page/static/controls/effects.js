// Playing the cards that draw, search and make mana: all by a switch, or one by one.

import { goToField } from "../messages.js";
import { get, has, linesOf, set, state } from "../state.js";
import { only, switchOf, text } from "./fields.js";

const ALL = "all";

const lines = () => linesOf(get("effect")).map((line) => line.trim());
const playable = () => state.deck?.cards.filter((card) => card.effect && !card.land) ?? [];
const isAbout = (card) => (line) => line === card.written || line.startsWith(`${card.written}:`);

/** What the player has written for a card, or else what is known of it. */
export const effectOf = (card) =>
  lines()
    .find(isAbout(card))
    ?.slice(card.written.length + 1)
    .trim() || card.effect;

export const isPlayed = (card) =>
  lines().some(isAbout(card)) || (Boolean(card.effect) && lines().includes(ALL));

/** Switching off keeps the cards that were chosen, and the effects that were written. */
export function playSwitch() {
  const turn = (on) =>
    set(on ? { effect: get("_last_effect") || ALL } : { effect: "", _last_effect: get("effect") });
  const control = switchOf("Play my cards’ effects", () => has("effect"), turn);
  return only(() => has("effect") || playable().length > 0, control);
}

export const effects = () =>
  text("effect", "Effects played", {
    placeholder: "None",
    hint: "One card a line, or all. To write your own: “Name: cost 1, look 3, take 1, discard rest”.",
    complete: [],
  });

/** @returns {Click} */
export const clickToEffect = () => ({
  id: "effect",
  label: "Effect",
  hint: "Click a card to play it or not. If nothing is known of it, you can write what it does.",
  enabled: (card) => !card.blank,
  marked: isPlayed,
  click(card) {
    const was = isPlayed(card);
    const unwritten = playable().filter((each) => !lines().some(isAbout(each)));
    const named = lines().flatMap((line) =>
      line === ALL && was ? unwritten.map((each) => each.written) : line,
    );
    const added = was ? [] : [card.effect ? card.written : `${card.written}: `];
    set({ effect: [...named.filter((line) => !isAbout(card)(line)), ...added].join("\n") });
    if (!was && !card.effect) goToField("effect");
  },
});
