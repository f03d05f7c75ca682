import { row, short, text } from "../controls/fields.js";
import { clickToGoal, given, goal } from "../controls/goal.js";
import { effort, shrinking } from "../controls/options.js";
import { policy } from "../controls/policy.js";
import { clickToTag } from "../controls/tags.js";
import { midGame, when } from "../controls/when.js";
import { get, linesOf, set } from "../state.js";

const varied = () => linesOf(get("vary"));
const about = (card) => (line) => line.slice(0, line.lastIndexOf("=")).trim() === card.written;

function clickToVary() {
  return {
    label: "Vary",
    hint: "Click a card to try other counts of it, and again to stop.",
    tags: "first",
    enabled: (card) => !card.blank,
    marked: (card) => varied().some(about(card)),
    click(card) {
      const lines = varied().filter((line) => !about(card)(line));
      const reach = card.copies > 4 ? 5 : 2;
      const counts = `${Math.max(0, card.copies - reach)}-${card.copies + reach}`;
      if (lines.length === varied().length) lines.push(`${card.written}=${counts}`);
      set({ vary: lines.join("\n"), ...(lines.length ? {} : { chance: "" }) });
    },
  };
}

export default {
  command: "tune",
  title: "Tune",
  heading: "How many copies should I play?",
  defaults: { turn: "5" },
  controls() {
    const [choice, rule] = policy();
    const vary = text("vary", "Counts to try", {
      placeholder: "land=20-28, one card a line",
      hint: "Left empty, it shows what one more or one fewer of each card does.",
      complete: [],
    });
    const against = text("against", "In place of", {
      placeholder: "other",
      complete: ["other"],
      look: ".medium",
    });
    const wanted = short("chance", "Chance wanted", "The best");
    return [goal(), vary, row(against, wanted), when(choice), rule, midGame()];
  },
  more: () => [
    given(),
    ...shrinking(),
    effort(),
  ],
  clicks: () => [clickToVary(), clickToGoal(), clickToTag()],
};
