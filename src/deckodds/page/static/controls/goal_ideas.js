// Goals that players of a game often ask about, offered while there is none.

import { el, redrawer } from "../dom.js";
import { has, set, state } from "../state.js";
import { plain } from "./fields.js";
import { shrinks } from "./more.js";
import { byTurn, underWay } from "./when.js";

/** @param {Deck} deck */
function ideasFor({ cards, tags, commanders, game }) {
  if (!game) return [];
  const tagged = (tag) => tags.some(({ name }) => name === tag);
  const isCheap = (card) => !card.land && [1, 2].includes(card.cost);
  const idea = (fits, label, goal, turn) => (fits ? [{ label, goal, turn }] : []);
  const commanderTurn = Math.max(2, (commanders[0]?.cost ?? 0) - 1);
  const lands = tagged("land");
  return [
    ...idea(
      lands && commanders.length,
      `Cast my commander by turn ${commanderTurn}`,
      `cast ${commanders[0]?.written}`,
      commanderTurn,
    ),
    ...idea(lands, "3 to 6 lands by turn 4", "3 to 6 land", 4),
    ...idea(
      lands && cards.some(isCheap),
      "2 to 4 lands and a cheap spell",
      "2 to 4 land and cost:1-2",
      2,
    ),
    ...idea(!lands && cards.some(isCheap), "A 1-drop or a 2-drop by turn 2", "cost:1-2", 2),
    ...idea(tagged("basic") && !lands, "2 Basics on turn 1", "2 basic", 1),
    ...idea(tagged("starter"), "A starter on turn 1", "starter", 1),
  ];
}

/** @returns {Control} */
export function goalIdeas() {
  const node = el("div.buttons", { role: "group", "aria-label": "Usual goals" });
  const redraw = redrawer(node);
  const pill = ({ label, goal, turn }) => {
    const played = goal.startsWith("cast ") && !has("effect") && { effect: "all" };
    // For one goal alone, the best mulligan would go down to any number of cards.
    const sparing = state.view.command === "mulligan" && shrinks() && !has("down_to");
    const onclick = () =>
      set({ ...byTurn(turn), ...played, ...(sparing && { down_to: "5" }), goal });
    return el("button.pill", { type: "button", onclick }, label);
  };
  return plain(node, () => {
    const ideas = state.deck && !has("goal") && !underWay() ? ideasFor(state.deck) : [];
    node.hidden = !ideas.length;
    redraw(ideas, () => ideas.map(pill));
  });
}
