// When the goal is judged: by turn, by cards seen, or some draws into a game under way.

import { button, el } from "../dom.js";
import { blank, flags, get, getInFull, set, state } from "../state.js";
import { group, only, row, segments, short, text, toggle } from "./fields.js";
import { copiesIn, joinList, splitList } from "./lists.js";

const PLACES = ["hand", "gone", "on_top", "on_bottom"];
const FIELDS = {
  turn: ["turn"],
  seen: ["seen"],
  draws: ["draws", ...PLACES],
};
const BEFORE_THE_GAME = ["mulligan", "down_to", "put_back"];

// For each view: the way last chosen, and what was typed for the other ways.
const memory = {};
const remembered = () => (memory[state.view.command] ??= { typed: { draws: "1-5" } });

function way() {
  const filled = Object.keys(FIELDS).findLast((each) => FIELDS[each].some(get));
  if (filled) remembered().way = filled;
  return remembered().way ?? (state.deck && !state.deck.game ? "seen" : "turn");
}

export const underWay = () => way() === "draws";

function choose(chosen) {
  const { typed } = remembered();
  const fields = {};
  const wanted = [...FIELDS[chosen], ...(chosen === "draws" ? [] : BEFORE_THE_GAME)];
  for (const name of [...Object.values(FIELDS).flat(), ...BEFORE_THE_GAME]) {
    if (!(name in flags())) continue;
    if (wanted.includes(name)) {
      fields[name] = get(name) || (typed[name] ?? "");
      delete typed[name];
    } else if (get(name)) {
      typed[name] = get(name);
      fields[name] = "";
    }
  }
  // With no number of cards the library would answer by turn.
  if (chosen === "seen") fields.seen ||= "10";
  if (chosen === "draws") fields.draws ||= "1";
  remembered().way = chosen;
  set(fields);
}

export const goingSecond = () => toggle("second", "Going second");

/** The row that says when. `beside` are more controls for it. */
export function when(...beside) {
  const ways = [
    ["turn", "By turn"],
    ["seen", "By cards"],
    ["draws", "Mid-game"],
  ];
  const offered = ways.filter(([name]) => name in flags());
  const labels = { turn: "Turn", seen: "Cards seen", draws: "More draws" };
  const examples = { turn: "4 or 1-6", seen: "7 or 5-12", draws: "1 or 1-5" };
  return row(
    segments("When", offered, way, choose),
    ...offered.map(([name]) =>
      only(() => way() === name, short(name, labels[name], examples[name])),
    ),
    ...beside,
    only(() => !underWay(), goingSecond()),
  );
}

export function midGame() {
  const list = (name, label, placeholder) =>
    text(name, label, { placeholder, complete: ["other"] });
  const undo = () => set({ hand: joinList(splitList(get("hand")).slice(0, -1)) });
  const restart = () => set(blank(PLACES));
  const places = group(el("div.options"), [
    list("hand", "Drawn so far", "Click cards as you draw them"),
    list("gone", "Gone, and not counted", "Burned, milled or exiled"),
    list("on_top", "Known on top", "In the order drawn"),
    list("on_bottom", "Known on the bottom", "In the order drawn"),
  ]);
  places.node.append(
    el("div.buttons", {}, button("Undo last draw", undo), button("New game", restart)),
  );
  return only(underWay, places);
}

export function clickToDraw() {
  const left = (card) => card.copies - copiesIn(["hand", "gone"].map(getInFull).join(","), card);
  return {
    label: "Draw",
    hint: "Click each card as you draw it.",
    suits: underWay,
    left,
    enabled: (card) => left(card) > 0,
    click(card) {
      if (!underWay()) choose("draws");
      // A card known to be on top is the one just drawn.
      const top = splitList(getInFull("on_top"));
      const fromTop = top[0] === card.written ? { on_top: joinList(top.slice(1)) } : {};
      set({ hand: joinList([...splitList(getInFull("hand")), card.written]), ...fromTop });
    },
  };
}
