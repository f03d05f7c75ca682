// Options that the questions about draws share.

import { state } from "../state.js";
import { only, row, short, text, toggle } from "./fields.js";

/** Whether a mulligan costs a card in this game. */
export const shrinks = () => ["london", "vancouver", "paris"].includes(state.deck?.game?.mulligan);

/** Whether a mulligan replaces chosen cards, and not the whole hand. */
export const swaps = () => ["swap", "bottom"].includes(state.deck?.game?.mulligan);

export const shrinking = () => [
  only(shrinks, text("down_to", "Mulligan down to", { placeholder: "The smallest hand: 1" })),
  only(
    shrinks,
    text("put_back", "Put back first", { placeholder: "other, land", complete: ["other"] }),
  ),
];

export const budget = () => short("budget", "Work budget", "1");

export const effort = () =>
  row(
    short("simulate", "Simulate", "Games"),
    short("seed", "Seed", "Any"),
    budget(),
    toggle("exact", "Never simulate"),
  );
