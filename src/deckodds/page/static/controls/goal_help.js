// What a typed goal can say.

import { button, el } from "../dom.js";

export const GOAL_WORDS = [
  "exactly ",
  "at most ",
  "at least ",
  "different ",
  "separate(",
  "cast ",
  "cost:",
  "type:",
];

const FORMS = [
  ["2 land", "At least two"],
  ["exactly 2 land, 2 to 4 land, no brick", "Other counts"],
  ["A and (B or not C)", "Groups"],
  ["3 (A + B)", "Three cards out of these"],
  ["cost:1-2, type:minion", "Cards by cost or type"],
  ["A by turn 2 and B by turn 3", "A turn for each part"],
  ["2 different handtrap", "Different names"],
  ["separate(A + tutor, B + tutor)", "Each card fills one role"],
  ["A in deck, no A in prizes", "Cards that are elsewhere"],
  ["cast A, cast {1}{W}{U}", "It is paid for and played"],
  ["4 land in play", "Played, and still there"],
];

export function goalHelp() {
  const forms = FORMS.map(([form, meaning]) => [
    el("dt", {}, el("code", {}, form)),
    el("dd", {}, meaning),
  ]);
  const help = el(
    "div.popover",
    { id: "goal-help", popover: true },
    el("h3", {}, "Ways to type a goal"),
    el("dl", {}, forms),
    button("Close", () => help.hidePopover()),
  );
  return [el("button.link", { type: "button", popovertarget: help.id }, "What can I type?"), help];
}
