import { row, text, toggle } from "../controls/fields.js";
import { clickToGoal, given, goal } from "../controls/goal.js";
import { clickToEffect, effects } from "../controls/effects.js";
import { effort, shrinking } from "../controls/options.js";
import { policy } from "../controls/policy.js";
import { clickToTag } from "../controls/tags.js";
import { clickToDraw, midGame, when } from "../controls/when.js";

export default {
  command: "odds",
  title: "Odds",
  heading: "Will I draw it in time?",
  controls() {
    const [choice, rule] = policy();
    return [goal(), when(choice), rule, midGame(), effects()];
  },
  more: () => [
    given(),
    text("swap", "Compare with a swap", {
      placeholder: "Card out=Card in, one a line",
      complete: ["other"],
    }),
    text("versus", "Compare with another deck", {
      placeholder: "Paste its list",
      lines: true,
      look: ".list.wide",
    }),
    ...shrinking(),
    row(toggle("explain", "Show the working"), toggle("formula", "Show the formula")),
    effort(),
  ],
  clicks: () => [clickToGoal(), clickToDraw(), clickToTag(), clickToEffect()],
};
