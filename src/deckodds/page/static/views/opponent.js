import { evidence, evidenceClicks, moment, theirPolicy } from "../controls/evidence.js";
import { only, percent, row, select, text, toggle } from "../controls/fields.js";
import { clickToGoal, goal } from "../controls/goal.js";
import { effort, shrinking, swaps } from "../controls/more.js";

const STYLES = [
  ["", "The usual for this question"],
  ["holding", "They sit on the cards that I fear"],
  ["random", "They play any card"],
];

/** @type {View} */
export const opponent = {
  command: "opponent",
  place: "opponent",
  title: "Opponent",
  heading: "Do they hold it?",
  defaults: { turn: "1" },
  controls: () => [
    goal("I fear", "Every card is ranked until you choose some."),
    moment(),
    theirPolicy(),
    evidence(),
  ],
  more: () => [
    only(
      swaps,
      row(
        text("keeps", "They keep", {
          placeholder: "Card, Card=60%",
          complete: [],
          look: ".medium",
        }),
        percent("keeps_other", "They keep other cards", "50"),
      ),
    ),
    select("play_style", "Play style", () => STYLES),
    text("effect", "Cards that draw or dig", {
      placeholder: "A card’s name, one a line",
      complete: [],
    }),
    shrinking(),
    row(
      only(swaps, toggle("sweep", "Chart every number tossed")),
      toggle("compare", "Compare with shortcuts"),
      toggle("formula", "Show the formula"),
    ),
    effort(),
  ],
  clicks: () => [
    ...evidenceClicks(),
    { ...clickToGoal(), label: "Feared", hint: "Click the cards that you fear." },
  ],
};
