import { evidence, evidenceClicks, moment, theirPolicy } from "../controls/evidence.js";
import { only, row, select, text, toggle } from "../controls/fields.js";
import { clickToGoal, goal } from "../controls/goal.js";
import { budget, shrinking, swaps } from "../controls/options.js";

const STYLES = [
  ["", "The usual: holding, if there is a goal"],
  ["holding", "Holding: they sit on the goal's cards"],
  ["random", "Random: they play any card"],
];

// With no goal every card is ranked, so an empty one is neither an error nor a cue to pick cards.
function optionalGoal() {
  const control = goal();
  control.node.querySelector("textarea").placeholder = "None: rank every card";
  return { ...control, missing: undefined };
}

export default {
  command: "opponent",
  title: "Opponent",
  heading: "Do they hold it?",
  defaults: { turn: "1" },
  controls: () => [optionalGoal(), moment(), theirPolicy(), evidence()],
  more: () => [
    only(swaps, text("keeps", "They keep", { placeholder: "Card, Card=60%", complete: [] })),
    only(swaps, text("keeps_other", "They keep other cards", { placeholder: "50%" })),
    select("play_style", "Play style", () => [...STYLES]),
    text("effect", "Cards that draw or dig", {
      placeholder: "Tracking, or Card: draw 2",
      complete: [],
    }),
    ...shrinking(),
    row(
      only(swaps, toggle("sweep", "Chart every number tossed")),
      toggle("compare", "Compare with shortcuts"),
      toggle("formula", "Show the formula"),
      budget(),
    ),
  ],
  clicks: () => [...evidenceClicks(), { ...clickToGoal(), label: "Goal", suits: null }],
};
