// What the opponent is seen to do, entered as the game goes. Each entry is dated, so it stays put.

import { button, el, fill } from "../dom.js";
import { blank, get, has, set, state } from "../state.js";
import { undo } from "../undo.js";
import { group, line, number, only, plain, row, segments, select, text, toggle } from "./fields.js";
import { GOAL_WORDS } from "./goal_help.js";
import { copiesIn } from "./lists.js";
import { shrinks, swaps } from "./more.js";

const WAYS = {
  turn: { choice: "Turns", label: "Their turn" },
  seen: { choice: "Cards seen", label: "Cards that they have seen" },
  deck_left: { choice: "Deck left", label: "Cards left in their deck" },
};
const EVIDENCE = ["tossed", "mulligans_taken", "played", "discarded", "passed"];
const DATE = / (?:(?:by|on) turn \d+|with \d+ cards? seen)/gi;

const seat = () => (has("second") ? 1 : 0);
const handSize = () => state.deck?.game?.hands[seat()] ?? 0;
const seenByTurn = () => state.deck?.game?.seen[seat()] ?? [];
const redraws = () => state.deck?.game?.mulligan === "redraw" || shrinks();

const way = () => Object.keys(WAYS).findLast(has) ?? (get("_when") || "turn");

/** The end of a range such as 1-5 is the present. */
const now = () => Number(/\d+(?=\s*$)/.exec(get(way()))?.[0] ?? NaN);

/** The cards seen plus the cards left. Mulligans and digs change it, so Python's last count is kept. */
let counted = { evidence: "", total: 0 };
const evidenceKey = () =>
  JSON.stringify(["deck", "played", "mulligans_taken", "effect"].map((name) => get(name)));

function total() {
  if (counted.evidence === evidenceKey()) return counted.total;
  return (state.deck?.size ?? 0) - (state.deck?.game?.set_aside ?? 0);
}

function seenNow() {
  if (way() === "turn") return seenByTurn()[now()] ?? NaN;
  return way() === "seen" ? now() : total() - now();
}

/** The fields that put the game at so many cards seen, counted in this way. */
function momentAt(chosen, seen) {
  const turn = Math.max(
    0,
    seenByTurn().findIndex((cards, n) => n > 0 && cards >= seen),
  );
  const value = { turn: turn || 1, seen, deck_left: total() - seen }[chosen];
  return { ...blank(Object.keys(WAYS)), _when: chosen, [chosen]: String(value) };
}

const firstSeen = () => seenByTurn()[1] ?? 1;

function dated(word) {
  if (Number.isNaN(now())) return "";
  return way() === "turn" ? ` ${word} turn ${now()}` : ` with ${seenNow()} cards seen`;
}

function moveOn() {
  if (Number.isNaN(now())) return set(momentAt(way(), firstSeen()));
  const next = Math.max(0, now() + (way() === "deck_left" ? -1 : 1));
  set({ [way()]: get(way()).replace(/\d+\s*$/, String(next)) });
}

function add(name, item, joint = ", ") {
  const before = get(name).replace(/[\s,]+$/, "");
  set({ [name]: before ? before + joint + item : item });
}

export function moment() {
  const ways = Object.entries(WAYS);
  const choices = ways.map(([name, { choice }]) => [name, choice]);
  const choose = (name) => set(momentAt(name, seenNow() || firstSeen()));
  const box = ([name, { label }]) => {
    const change = (value) => set({ [name]: value, _when: name }, "typing");
    return only(() => way() === name, line(name, label, { look: ".short", change }));
  };
  const tosses = () => [
    ["", "Not seen"],
    ...Array.from({ length: handSize() + 1 }, (_, n) => [`${n}`, `${n}`]),
  ];
  const control = row(
    segments("Count the game in", choices, way, choose),
    ...ways.map(box),
    only(swaps, select("tossed", "Cards tossed", tosses)),
    only(redraws, number("mulligans_taken", "Mulligans taken", "Not seen")),
    toggle("second", "They go second"),
  );
  return {
    ...control,
    missing: () => has("_when") && !has(way()) && "Say how far their game has come.",
    update() {
      if (state.reply?.seen && has("deck_left"))
        counted = { evidence: evidenceKey(), total: state.reply.seen + now() };
      control.update();
    },
  };
}

export const theirPolicy = () =>
  only(
    () => has("mulligans_taken"),
    text("mulligan", "Their mulligan rule", {
      placeholder: "lands, or: keep if 2 to 4 land",
      complete: GOAL_WORDS,
      needed: "Say which hands they keep, as their mulligan rule.",
    }),
  );

export function evidence() {
  const next = button("", moveOn, ".primary");
  const other = button("Other card played", () => add("played", `other${dated("by")}`));
  const restart = button("New game", () =>
    set({ ...blank(EVIDENCE), ...momentAt(way(), firstSeen()) }),
  );
  const actions = plain(el("div.actions", {}, next, other, button("Undo", undo), restart), () => {
    fill(next, way() === "turn" ? "Next turn" : "They drew");
    // A ranking needs every card by name.
    other.hidden = !has("goal") && !state.deck?.cards.some((card) => card.blank);
  });
  const cards = (name, label, placeholder, look) =>
    text(name, label, { placeholder, look, complete: ["other"] });
  return group(el("div.pairs"), [
    actions,
    cards("played", "Played", "Click each card as they play it", ".wide"),
    cards("discarded", "Discarded at random", "None"),
    text("passed", "Passed up", { placeholder: "None", complete: GOAL_WORDS }),
  ]);
}

/** @returns {Click} */
function clickToLeave(name, label, hint) {
  const gone = () => `${get("played")},${get("discarded")}`.replace(DATE, "");
  const left = (card) => card.copies - copiesIn(gone(), card);
  return {
    id: name,
    label,
    hint,
    left,
    enabled: (card) => left(card) > 0,
    click: (card) => add(name, card.written + dated("by")),
  };
}

/** @returns {Click[]} */
export const evidenceClicks = () => [
  clickToLeave("played", "Played", "Click each card as they play it."),
  clickToLeave("discarded", "Discard", "Click a card that they discarded at random."),
  {
    id: "passed",
    label: "Passed",
    hint: "Click a card that they would most likely have played now, had they held it.",
    enabled: (card) => !card.blank,
    click: (card) => add("passed", `${card.written}${dated("on")}: 70%`, "\n"),
  },
];
