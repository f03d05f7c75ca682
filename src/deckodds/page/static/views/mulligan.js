import { clickToGoal, goal } from "../controls/goal.js";
import { clickToHand, hand, mulligansTaken } from "../controls/hand.js";
import { clickToEffect, effects } from "../controls/effects.js";
import { effort, shrinking } from "../controls/options.js";
import { clickToTag } from "../controls/tags.js";
import { when } from "../controls/when.js";

export default {
  command: "mulligan",
  title: "Mulligan",
  heading: "What should I keep?",
  defaults: { turn: "1-5" },
  controls: () => [
    goal(),
    when(mulligansTaken()),
    effects(),
    hand("With no hand, the answer is the best policy for every hand."),
  ],
  more: () => [...shrinking(), effort()],
  clicks: () => [clickToHand(), clickToGoal(), clickToTag(), clickToEffect()],
  hiddenTables: ["advice"],
};
