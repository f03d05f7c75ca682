// What the opponent is seen to do, entered as the game goes, and undone a step at a time.

import { button, el } from "../dom.js";
import { blank, get, set, state } from "../state.js";
import { group, only, row, segments, select, short, text, toggle } from "./fields.js";
import { GOAL_WORDS } from "./goal.js";
import { copiesIn } from "./lists.js";
import { shrinks, swaps } from "./options.js";

const MOMENTS = {
  turn: { way: "By turn", label: "Their turn", first: () => 1 },
  seen: { way: "By cards", label: "Cards seen", first: () => handSize() + 1 },
  deck_left: { way: "By deck left", label: "Cards left", first: () => deckSize() - handSize() },
};
const SEEN = ["tossed", "mulligans_taken", "played", "discarded", "passed"];
const UNDONE = [...Object.keys(MOMENTS), ...SEEN];

const mulligan = () => state.deck?.game?.mulligan;
const handSize = () => state.deck?.game?.hands[get("second") ? 1 : 0] ?? 0;
const deckSize = () => state.deck?.cards.reduce((sum, card) => sum + card.copies, 0) ?? 0;
const redraws = () => mulligan() === "redraw" || shrinks();

let lastWay = "turn";
const way = () => (lastWay = Object.keys(MOMENTS).findLast(get) ?? lastWay);
const atStart = (name) => ({ ...blank(Object.keys(MOMENTS)), [name]: `${MOMENTS[name].first()}` });

/** The end of a range such as 1-5 is the present. */
const now = () => /\d+(?=\s*$)/.exec(get(way()))?.[0];
const dated = (words) => (way() === "turn" && now() ? ` ${words} turn ${now()}` : "");

function moveOn() {
  const step = way() === "deck_left" ? -1 : 1;
  if (!now()) return set(atStart(way()));
  set({ [way()]: get(way()).replace(/\d+\s*$/, Math.max(0, Number(now()) + step)) });
}

function add(name, item, joint = ", ") {
  const before = get(name).replace(/[\s,]+$/, "");
  set({ [name]: before ? before + joint + item : item });
}

export function moment() {
  const ways = Object.entries(MOMENTS);
  const choices = ways.map(([name, each]) => [name, each.way]);
  const tosses = () => [
    ["", "Not seen"],
    ...Array.from({ length: handSize() + 1 }, (_, n) => [`${n}`, `${n}`]),
  ];
  return row(
    segments("When", choices, way, (name) => set(atStart(name))),
    ...ways.map(([name, { label }]) => only(() => way() === name, short(name, label))),
    only(swaps, select("tossed", "Cards tossed", tosses)),
    only(redraws, short("mulligans_taken", "Mulligans taken", "Not seen")),
    toggle("second", "They go second"),
  );
}

export const theirPolicy = () =>
  only(
    () => Boolean(get("mulligans_taken")),
    text("mulligan", "Their mulligan rule", {
      placeholder: "lands, or keep if GOAL",
      complete: GOAL_WORDS,
      needed: "Say which hands they keep, under Their mulligan rule.",
    }),
  );

/** Watches the fields, so that typing can be undone as well as clicks. */
function undoing() {
  const read = () => Object.fromEntries(UNDONE.map((name) => [name, get(name)]));
  let earlier = [];
  let current = read();
  let deck = get("deck");
  let typedIn = null;
  const node = button("Undo", () => {
    current = earlier.pop();
    typedIn = null;
    set(current);
  });
  function update() {
    if (deck !== get("deck")) {
      [earlier, deck] = [[], get("deck")];
    } else if (UNDONE.some((name) => get(name) !== current[name])) {
      // A run of keys in one field is one step.
      const field = document.activeElement?.matches("textarea") ? document.activeElement : null;
      if (!field || field !== typedIn) earlier.push(current);
      typedIn = field;
    }
    current = read();
    node.disabled = !earlier.length;
  }
  return { node, names: [], update };
}

export function evidence() {
  const next = button("", moveOn, ".primary");
  const other = button("They played another card", () => add("played", `other${dated("by")}`));
  const restart = button("New game", () => set({ ...blank(SEEN), ...atStart(way()) }));
  const undo = undoing();
  const buttons = {
    node: el("div.buttons", {}, next, other, undo.node, restart),
    names: [],
    update() {
      next.textContent = way() === "turn" ? "Next turn" : "They drew a card";
      // A ranking needs every card by name.
      other.hidden = !get("goal").trim() && !state.deck?.cards.some((card) => card.blank);
      undo.update();
    },
  };
  const cards = (name, label, placeholder, look) =>
    text(name, label, { placeholder, look, complete: ["other"] });
  return group(el("div.options"), [
    buttons,
    cards("played", "Played", "Click each card as they play it", ".wide"),
    cards("discarded", "Discarded at random", "None"),
    text("passed", "Passed up", { placeholder: "Card on turn 3: 70%", complete: GOAL_WORDS }),
  ]);
}

function clickToLeave(name, label, hint) {
  const gone = () => `${get("played")},${get("discarded")}`.replace(/ (by|on) turn \d+/gi, "");
  const left = (card) => card.copies - copiesIn(gone().replaceAll("\n", ","), card);
  return {
    label,
    hint,
    left,
    enabled: (card) => left(card) > 0,
    click: (card) => add(name, card.written + dated("by")),
  };
}

export const evidenceClicks = () => [
  clickToLeave("played", "Play", "Click each card as they play it."),
  clickToLeave("discarded", "Discard", "Click a card that they discarded at random."),
  {
    label: "Pass",
    hint: "Click a card that they would most likely have played now, had they held it.",
    enabled: (card) => !card.blank,
    click: (card) => add("passed", `${card.written}${dated("on")}: 70%`, "\n"),
  },
];
