// The mulligan policy: a choice among the usual ones, or a rule of the player's own.

import { el, fill, newId } from "../dom.js";
import { get, set, state } from "../state.js";
import { only, text } from "./fields.js";
import { GOAL_WORDS } from "./goal.js";
import { shrinks, swaps } from "./options.js";
import { underWay } from "./when.js";

const ownRule = () => !["", "none", "best", "lands"].includes(get("mulligan"));

/** Two controls: the choice, and the text of a rule. */
export function policy() {
  const rule = text("mulligan", "Mulligan rule", {
    complete: GOAL_WORDS,
    hint: "keep A, B keeps those cards and tosses the rest. keep if GOAL keeps or tosses the whole hand.",
  });
  const options = [
    ["", "None"],
    ["best", "The best"],
    ["lands", "By lands"],
    ["own", "My own rule…"],
  ];
  const input = el("select", { id: newId(), onchange: choose });
  fill(
    input,
    options.map(([value, words]) => el("option", { value }, words)),
  );

  function choose() {
    if (input.value !== "own") return set({ mulligan: input.value });
    // A rule to start from.
    const cards =
      state.deck?.cards.filter((card) => state.reply?.matched.includes(card.name)) ?? [];
    const names = cards.map((card) => card.written);
    const wanted = names.length ? names : ["cost:1-2"];
    set({ mulligan: swaps() ? `keep ${wanted.join(", ")}` : `keep if ${wanted.join(" or ")}` });
    rule.node.querySelector("textarea").focus();
  }

  const choice = {
    node: el("div.field", {}, el("label", { for: input.id }, "Mulligan"), input),
    names: [],
    update() {
      input.value = ownRule() ? "own" : get("mulligan").replace("none", "");
      input.options[2].hidden = !shrinks();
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
  const applies = () => !underWay() && !get("opening");
  return [only(applies, choice), ruleShown];
}
