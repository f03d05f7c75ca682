import { board } from "../controls/board.js";
import { group, number, percent, presets, row, select, text, toggle } from "../controls/fields.js";
import { effort } from "../controls/more.js";
import { el } from "../dom.js";
import { get, has, set } from "../state.js";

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

/** Numbers left from the last card would override this one's. */
function chooseCard(preset) {
  const hits = WITHOUT_HITS.includes(preset) ? get("hits") : "";
  set(preset ? { preset, hits, each: "" } : { preset });
}

const cardHasHits = () => !WITHOUT_HITS.includes(get("preset"));

function hits() {
  const control = number("hits", "Hits", "", {
    placeholder: () => (cardHasHits() ? "The card’s" : ""),
  });
  const given = () => cardHasHits() || has("hits") || has("chance");
  return {
    ...control,
    missing: () => !given() && "Say how many hits there are, or the chance that you want.",
  };
}

function want() {
  const usual = presets("Usual goals", [
    ["Full clear", { want: "" }],
    ["Lethal", { want: "hero" }],
    ["Any minion", { want: "minion" }],
  ]);
  const typed = text("want", "Who should die", {
    placeholder: "Every enemy minion, or say: m1 and no f2",
  });
  return group(el("div.want"), [typed, usual]);
}

/** @type {View} */
export const damage = {
  command: "damage",
  place: "damage",
  title: "Damage",
  heading: "Will the random damage kill?",
  wide: true,
  defaults: { hits: "10", minions: "1,2s,4", hero: "30" },
  controls: () => [
    row(
      select("preset", "Card", () => PRESETS, { change: chooseCard }),
      hits(),
      number("each", "Damage a hit", "", {
        placeholder: () => (has("preset") ? "The card’s" : "1"),
      }),
      number("spell_damage", "Spell Damage", "0"),
    ),
    board(),
    row(want(), percent("chance", "Fewest hits for a chance of", "Any")),
  ],
  more: () => [toggle("hit_dead_hero", "A dead hero can still be hit"), effort()],
};
