// When the goal is judged: in the opening hand, by a turn, by cards seen, or in a game under way.

import { chooseClick } from "../deck/cards.js";
import { button, el } from "../dom.js";
import { blank, flags, get, getInFull, has, set, state } from "../state.js";
import { undo } from "../undo.js";
import { group, line, number, only, plain, row, segments, text } from "./fields.js";
import { copiesIn, joinList, splitList } from "./lists.js";

const PLACES = ["hand", "gone", "on_top", "on_bottom", "in_play", "prizes_left"];
const BEFORE_THE_GAME = ["mulligan", "down_to", "put_back"];
const WAYS = {
  opening: { label: "Opening hand", fields: ["turn", ...BEFORE_THE_GAME] },
  turn: { label: "By turn", fields: ["turn", ...BEFORE_THE_GAME] },
  seen: { label: "By cards seen", fields: ["seen", ...BEFORE_THE_GAME] },
  draws: { label: "Mid-game", fields: ["draws", ...PLACES] },
};

const noGame = () => Boolean(state.deck) && !state.deck?.game;

/** The way that was chosen or, for a link or a study, the one that its fields mean. */
function way() {
  if (has("_when")) return get("_when");
  if (WAYS.draws.fields.some(has)) return "draws";
  if (has("seen")) return "seen";
  if (has("turn")) return get("turn").trim() === "0" ? "opening" : "turn";
  return noGame() || state.reply?.axis === "seen" ? "seen" : "turn";
}

export const underWay = () => way() === "draws";

/** The fields for another way. What was typed for this one is kept for the way back. */
function switched(chosen) {
  /** @type {Fields} */
  const fields = { _when: chosen };
  const names = new Set(Object.values(WAYS).flatMap((each) => each.fields));
  for (const name of [...names].filter((each) => each in flags())) {
    // The opening hand's turn 0 is not something that was typed.
    const inUse = WAYS[way()].fields.includes(name) && !(name === "turn" && way() === "opening");
    fields[`_last_${name}`] = get(inUse ? name : `_last_${name}`);
    fields[name] = WAYS[chosen].fields.includes(name) ? fields[`_last_${name}`] : "";
  }
  if (chosen === "opening") fields.turn = "0";
  if (chosen === "seen") fields.seen ||= "10";
  if (chosen === "draws") fields.draws ||= "1";
  return fields;
}

/** The fields that ask about this turn. */
export const byTurn = (turn) => ({ ...switched("turn"), turn: String(turn) });

function choose(chosen) {
  set(switched(chosen));
  if (chosen === "draws") chooseClick("draw");
}

/** An empty box shows the number that the answer has taken. */
function howMany(name, label) {
  let taken = "";
  const placeholder = () => {
    const column = state.reply?.axis === name && state.reply?.tables[0].columns[0];
    if (column && !has(name)) taken = column.cells.at(-1) ?? "";
    return taken;
  };
  const change = (value) => set({ [name]: value, _when: name }, "typing");
  const box = line(name, label, { placeholder, change, look: ".short" });
  return {
    ...box,
    update() {
      box.node.hidden = way() !== name && state.error?.field !== name;
      box.update();
    },
  };
}

/** Left empty, these would be answered in another way than the one that shows. */
function missing() {
  if (["opening", "turn"].includes(way()) && noGame()) {
    return "Choose the game, which says how many cards are dealt and drawn. Or ask by cards seen.";
  }
  if (get("_when") === "seen" && !has("seen") && !noGame()) return "Say how many cards you see.";
  return underWay() && !WAYS.draws.fields.some(has) && "Say how many more cards you draw.";
}

/**
 * The row that says when.
 * @returns {Control}
 */
export function when() {
  const offered = Object.entries(WAYS).filter(([, { fields }]) => fields[0] in flags());
  const boxes = [
    ["turn", "Turn"],
    ["seen", "Cards seen"],
    ["draws", "More draws"],
  ].filter(([name]) => name in flags());
  const choices = offered.map(([name, { label }]) => [name, label]);
  const control = row(
    segments("When", choices, way, choose),
    ...boxes.map(([name, label]) => howMany(name, label)),
  );
  return { ...control, missing };
}

export function midGame() {
  const list = (name, label, placeholder) =>
    text(name, label, { placeholder, complete: ["other"] });
  const restart = () => set({ ...blank(PLACES), _when: "draws", draws: get("draws") || "1" });
  const lists = [
    list("hand", "Drawn so far", "Click cards as you draw them"),
    list("gone", "Gone, and not counted", "Burned, milled or exiled"),
    list("on_top", "Known on top", "In the order drawn"),
    list("on_bottom", "Known on the bottom", "In the order drawn"),
    list("in_play", "In play", "Lands and other cards on the table"),
    only(() => Boolean(state.deck?.game?.set_aside), number("prizes_left", "Prizes left", "All")),
  ];
  const actions = el("div.actions", {}, button("Undo", undo), button("New game", restart));
  const known = lists.filter((control) => control.names[0] in flags());
  return only(underWay, group(el("div.pairs"), [...known, plain(actions)]));
}

/** @returns {Click} */
export function clickToDraw() {
  const out = () => ["hand", "gone", "in_play"].map(getInFull).join(",");
  const left = (card) => card.copies - copiesIn(out(), card);
  return {
    id: "draw",
    label: "Drawn",
    hint: "Click each card as you draw it.",
    left,
    enabled: (card) => left(card) > 0,
    click(card) {
      const fields = underWay() ? {} : switched("draws");
      const cards = (name) => splitList(fields[name] ?? getInFull(name));
      // A card known to be on top is the one just drawn.
      const [top, ...below] = cards("on_top");
      if (top === card.written) fields.on_top = joinList(below);
      set({ ...fields, hand: joinList([...cards("hand"), card.written]) });
    },
  };
}
