// The places, and the views in the order of their tabs. docs/page.md says how to add one.

import { idOf } from "../state.js";
import { event, ladder } from "./climbing.js";
import { damage } from "./damage.js";
import { cards, curve, mana, mulligan, odds, report, tune } from "./mine.js";
import { opponent } from "./opponent.js";
import { collect, open, value, wait } from "./packs.js";
import { anyGoal, quick, sources } from "./quick.js";
import { drawIn, lineup, match, swiss } from "./tournaments.js";

/** An `outline` is the icon's path, on a square of 24. */
export const PLACES = [
  {
    id: "mine",
    title: "My deck",
    outline:
      "M9 3h9a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM4 7v12a2 2 0 0 0 2 2h9",
  },
  {
    id: "quick",
    title: "Calculator",
    outline:
      "M19 5 5 19M7 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zm10 10a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  },
  {
    id: "opponent",
    title: "Opponent",
    outline: "M2 12s3.6-7 10-7 10 7 10 7-3.6 7-10 7-10-7-10-7zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  },
  { id: "damage", title: "Damage", outline: "M13 2 4 14h7l-1 8 9-12h-7z" },
  { id: "climbing", title: "Climbing", outline: "m3 18 6-6 4 4 8-9m-6 0h6v6" },
  {
    id: "packs",
    title: "Packs",
    outline: "M6 3h12v18H6zM6 7h12M6 17h12m-6-7.5 2 2.5-2 2.5-2-2.5z",
  },
];

/** @type {View[]} */
export const VIEWS = [
  ...[report, odds, mulligan, curve, mana, tune, cards],
  ...[quick, anyGoal, sources],
  opponent,
  damage,
  ...[ladder, event, match, swiss, drawIn, lineup],
  ...[value, open, wait, collect],
];

export const HOME = report;

export const viewCalled = (id) => /** @type {View} */ (VIEWS.find((view) => idOf(view) === id));

/** The view that asks this question. Two commands have two views each. */
export function viewFor(command, fields) {
  if (command === "mana" && !fields.deck) return sources;
  return command === "swiss" && fields.standings ? drawIn : viewCalled(command);
}
