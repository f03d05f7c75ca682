import { row, short, text } from "../controls/fields.js";
import { clickToHand, hand, mulligansTaken } from "../controls/hand.js";
import { clickToEffect, effects } from "../controls/effects.js";
import { effort, shrinking } from "../controls/options.js";
import { policy } from "../controls/policy.js";
import { clickToTag } from "../controls/tags.js";
import { goingSecond } from "../controls/when.js";

export default {
  command: "curve",
  title: "Curve",
  heading: "Will I have a play every turn?",
  defaults: { costs: "1-4" },
  controls() {
    const [choice, rule] = policy();
    const counted = text("of", "Count only", {
      placeholder: "A tag, or type:minion",
      complete: ["type:"],
      look: ".medium",
    });
    return [
      row(short("costs", "Costs", "All"), counted, choice, mulligansTaken(), goingSecond()),
      rule,
      effects(),
      hand("Deal or pick a hand to see what to keep for the curve."),
    ];
  },
  more: () => [...shrinking(), effort()],
  clicks: () => [clickToHand(), clickToTag(), clickToEffect()],
  hiddenTables: ["advice"],
};
