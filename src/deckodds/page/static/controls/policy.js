// The mulligan rule: a choice among the usual ones, or one of the player's own.

import { el, focus, newId } from "../dom.js";
import { get, has, set, state } from "../state.js";
import { only, text } from "./fields.js";
import { GOAL_WORDS } from "./goal_help.js";
import { shrinks, swaps } from "./more.js";
import { underWay } from "./when.js";

export const isOwnRule = (rule) => !["", "none", "best", "lands"].includes(rule);

const CHOICES = [
  ["", "Keep every hand"],
  ["best", "The best for this"],
  ["lands", "By land count"],
  ["own", "My own rule…"],
];

/** Two controls: the choice, and the text of a rule. */
export function policy() {
  const rule = text("mulligan", "Mulligan rule", {
    complete: GOAL_WORDS,
    hint: "“keep A, B” keeps those cards and tosses the rest. “keep if 2 land” judges the whole hand.",
  });
  const options = CHOICES.map(([value, words]) => el("option", { value }, words));
  const input = el("select", { id: newId(), onchange: choose }, options);
  const ownRule = () => isOwnRule(get("mulligan"));

  function choose() {
    if (input.value !== "own") return set({ mulligan: input.value });
    // A rule to start from.
    const cards =
      state.deck?.cards.filter((card) => state.reply?.matched.includes(card.name)) ?? [];
    const wanted = cards.length ? cards.map((card) => card.written) : ["cost:1-2"];
    set({ mulligan: swaps() ? `keep ${wanted.join(", ")}` : `keep if ${wanted.join(" or ")}` });
    focus(rule.node.querySelector("textarea"));
  }

  const choice = {
    node: el("div.field", {}, el("label", { for: input.id }, "Mulligan"), input),
    names: [],
    update() {
      input.value = ownRule() ? "own" : get("mulligan").replace("none", "");
      options[0].text =
        state.deck?.game?.mulligan === "forced" ? "Only when forced" : CHOICES[0][1];
      options[2].hidden = !shrinks();
    },
  };
  const ruleShown = {
    ...rule,
    update() {
      const wrong = state.error?.field === "mulligan";
      rule.node.hidden = !ownRule() && !wrong && !rule.node.contains(document.activeElement);
      rule.update();
    },
  };
  // Advice on one hand is always the best, and a game under way has no mulligan left.
  const possible = () => !["none", undefined].includes(state.deck?.game?.mulligan);
  const applies = () => has("mulligan") || (possible() && !underWay() && !has("opening"));
  return [only(applies, choice), ruleShown];
}
