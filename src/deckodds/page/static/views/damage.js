import { board } from "../controls/board.js";
import { row, select, short, shortWithDefault, text, toggle } from "../controls/fields.js";
import { budget } from "../controls/options.js";
import { button, el } from "../dom.js";
import { get, put, set } from "../state.js";

// A test holds these to the files in rules/missiles/.
const PRESETS = [
  ["", "Any card"],
  ["arcane-missiles", "Arcane Missiles"],
  ["avenging-wrath", "Avenging Wrath"],
  ["cinderstorm", "Cinderstorm"],
  ["cthun", "C'Thun"],
  ["cthun-the-shattered", "C'Thun, the Shattered"],
  ["devouring-plague", "Devouring Plague"],
  ["greater-arcane-missiles", "Greater Arcane Missiles"],
  ["mad-bomber", "Mad Bomber"],
  ["madder-bomber", "Madder Bomber"],
  ["maddest-bomber", "Maddest Bomber"],
  ["mask-of-cthun", "Mask of C'Thun"],
  ["reno-the-relicologist", "Reno the Relicologist"],
  ["spreading-madness", "Spreading Madness"],
  ["volcano", "Volcano"],
];
const WITHOUT_HITS = ["", "cthun"];

function card() {
  const control = select("preset", "Card", () => [...PRESETS]);
  // Numbers left from the last card would override this one's. This runs before the page asks.
  const forget = ({ target }) => {
    const hits = WITHOUT_HITS.includes(target.value) ? get("hits") : "";
    if (target.value) put({ each: "", hits });
  };
  control.node.addEventListener("change", forget, { capture: true });
  return control;
}

/** A number that a card supplies while the field is empty. */
const fromCard = (name, label, usual, supplied) =>
  shortWithDefault(name, label, usual, () => supplied() && "The card's");

function hits() {
  const supplied = () => !WITHOUT_HITS.includes(get("preset"));
  const given = () => supplied() || get("hits").trim() || get("chance").trim();
  return {
    ...fromCard("hits", "Hits", "", supplied),
    missing: () => !given() && "Give the number of hits, or a chance to reach.",
  };
}

function want() {
  const control = text("want", "Who should die", { placeholder: "clear", look: ".want" });
  const goals = [
    ["Full clear", "clear"],
    ["Lethal", "hero"],
    ["Any minion", "minion"],
  ];
  const choose = ([label, goal]) => button(label, () => set({ want: goal }));
  const help = el("span.hint", {}, "or write ", el("code", {}, "m1 and no f2"));
  control.node.append(el("div.buttons", {}, goals.map(choose), help));
  return control;
}

export default {
  command: "damage",
  title: "Damage",
  heading: "Will the random damage kill?",
  defaults: { hits: "10", minions: "1,2s,4", hero: "30" },
  controls: () => [
    row(
      card(),
      hits(),
      fromCard("each", "Damage a hit", "1", () => get("preset")),
      short("spell_damage", "Spell Damage", "0"),
    ),
    board(),
    row(want(), short("chance", "Fewest hits for", "Say, 90%")),
  ],
  more: () => [
    row(
      toggle("hit_dead_hero", "A dead hero can still be hit"),
      budget(),
      toggle("exact", "Never simulate"),
    ),
  ],
};
