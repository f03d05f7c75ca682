// The goal: typed with completion, or built by clicking cards.

import { button, el, fill } from "../dom.js";
import { get, getInFull, set, state } from "../state.js";
import { group, segments, text } from "./fields.js";

export const GOAL_WORDS = [
  "exactly ",
  "at most ",
  "at least ",
  "different ",
  "separate(",
  "castable ",
  "cost:",
  "type:",
];

const FORMS = [
  ["2 land", "at least two"],
  ["exactly 2 land, 2 to 4 land, no brick", "other counts"],
  ["A and (B or not C)", "logic"],
  ["3 (A + B)", "three cards out of these"],
  ["cost:1-2, type:minion", "cards by cost or type"],
  ["A by turn 2 and B by turn 3", "deadlines"],
  ["2 different handtrap", "different names"],
  ["separate(A + tutor, B + tutor)", "each card fills one role"],
  ["A in deck, no A in prizes", "other zones"],
  ["castable {1}{W}{U}", "the lands drawn can pay"],
];

export function goal() {
  const control = text("goal", "Goal", {
    placeholder: "Click cards, or type their names",
    complete: GOAL_WORDS,
    needed: "Click a card in your deck, or type a goal.",
    look: ".large",
  });
  const clear = el(
    "button.link",
    { type: "button", onclick: () => set({ goal: "" }) },
    "Clear goal",
  );
  const forms = FORMS.map(([form, meaning]) => [
    el("dt", {}, el("code", {}, form)),
    el("dd", {}, meaning),
  ]);
  const help = el(
    "div.popover",
    { id: "goal-help", popover: true },
    el("h3", {}, "Ways to write a goal"),
    el("dl", {}, forms),
  );
  const open = el("button.link", { type: "button", popovertarget: help.id }, "How to write one");
  const named = el("div.buttons");
  control.node.append(el("div.corner", {}, open, clear), help, named);
  let drawn;
  return {
    ...control,
    // With no goal, a study's own are answered.
    missing: () => !state.deck?.goals.length && control.missing(),
    update() {
      control.update();
      const goals = state.deck?.goals ?? [];
      named.hidden = !goals.length;
      if (drawn === state.deck) return;
      drawn = state.deck;
      const choose = ({ name, written }) => button(name, () => set({ goal: written }));
      fill(named, el("span.hint", {}, "The study's goals"), goals.map(choose));
    },
  };
}

const UNFINISHED = /(?:^|[(,+]|(?:^|[\s(])(?:and|or|not?|different|(?<!turn\s+|[<>=]\s*)\d+))$/i;

/** The goal with this card added. A card that is a term already counts up, and then drops out. */
function withCard(goal, card, joint) {
  if (UNFINISHED.test(goal)) return `${goal}${/(^|\()$/.test(goal) ? "" : " "}${card.written}`;
  // Terms at the even places, and the words that join them at the odd ones.
  const pieces = goal.split(/( (?:and|or) )(?=(?:[^"]*"[^"]*")*[^"]*$)/);
  const at = pieces.findIndex((piece) => piece.replace(/^\d+ /, "") === card.written);
  if (at < 0) return `${goal} ${joint} ${card.written}`;
  const count = Number(/^\d+(?= )/.exec(pieces[at]) ?? 1) + 1;
  // Taking the "and" with it leaves the other terms grouped as they were.
  const first = at === 0 || pieces[at + 1] === " and " ? at : at - 1;
  if (count > card.copies) pieces.splice(first, 2);
  else pieces[at] = `${count} ${card.written}`;
  return pieces.join("");
}

export const given = () =>
  text("given", "Given that", {
    placeholder: "A goal that is known to be met",
    complete: GOAL_WORDS,
  });

export function clickToGoal() {
  let joint = "and";
  let marked = [];
  const joints = [
    ["and", "and"],
    ["or", "or"],
  ];
  return {
    label: "Add to goal",
    hint: "Click again for more copies, or to drop it.",
    control: group(el("div.inline"), [
      segments(
        "Join with",
        joints,
        () => joint,
        (word) => (joint = word),
      ),
    ]),
    tags: "first",
    suits: () => Boolean(state.deck) && !get("goal").trim(),
    stays: true,
    enabled: (card) => !card.blank,
    marked(card) {
      if (state.reply || !get("goal")) marked = state.reply?.matched ?? [];
      return marked.includes(card.name);
    },
    click: (card) => set({ goal: withCard(getInFull("goal").trim(), card, joint) }),
  };
}
