// The four questions about packs.

import { group, only, row, select, short, text, toggle } from "../controls/fields.js";
import { budget } from "../controls/options.js";
import { rarityBars } from "../controls/rarities.js";
import { button, el } from "../dom.js";
import { blank, get, put, set } from "../state.js";

// Dated names, so that a link keeps its meaning. A test holds this list to the shipped files.
const PRESETS = [
  ["hearthstone-2020", "Hearthstone, from 2020"],
  ["hearthstone-2017", "Hearthstone, 2017 to 2020"],
  ["hearthstone-2015", "Hearthstone, before 2017"],
  ["pocket-2025-07", "Pokémon TCG Pocket, A4"],
  ["pocket-2025-03", "Pokémon TCG Pocket, A2b"],
  ["pocket-2024-10", "Pokémon TCG Pocket, A1"],
  ["simple", "The simple model"],
];
const OWN_RATES = {
  rates: "common=71.44%, rare=22.77%, epic=4.59%, legendary=1.2%",
  dust: "5, 20, 100, 400",
  pack_size: "5",
};
const OWN_WAIT = { hit_rate: "5%", pity: "40" };
const MOST_PACKS = 10_000_000;

const own = () => !get("preset");

/** Choosing a preset empties the `fields` that it replaces, and the `others` that name rarities. */
function presets(fields, others = []) {
  const control = select("preset", "Packs", () => [["", "Your own rates"], ...PRESETS]);
  const game = (preset) => preset.split("-")[0];
  const chosen = ({ target: { value } }) => {
    if (game(value) !== game(get("preset"))) put(blank(others));
    put(value ? blank(Object.keys(fields)) : fields);
  };
  // Before the list's own handler, which asks the question.
  control.node.addEventListener("change", chosen, { capture: true });
  control.node.classList.add("pack-preset");
  return control;
}

function rates() {
  const hint = { placeholder: "common=80%, rare=20%", look: ".pack-rates" };
  const fields = row(
    text("rates", "Rates", hint),
    text("dust", "Dust", { placeholder: "5, 20", look: ".medium" }),
    short("pack_size", "Cards a pack", "5"),
  );
  return [rarityBars(), only(own, fields)];
}

/** A control that keeps another view on the same packs as this one. */
function sameAs(other, control) {
  const names = ["preset", ...Object.keys(OWN_RATES)];
  return {
    ...control,
    update() {
      put(Object.fromEntries(names.map((name) => [name, get(name)])), other);
      control.update();
    },
  };
}

function opening() {
  const seed = () => String(Math.floor(Math.random() * 1e6));
  // With the seed kept, the packs opened so far stay as they were.
  const more = (count) => () => {
    const opened = Number(get("packs").replaceAll(",", "") || 100) || 0;
    set({ packs: String(Math.min(MOST_PACKS, opened + count)), seed: get("seed") || seed() });
  };
  const buttons = [
    [1, 100, 10_000].map((n) => button(`Open ${n.toLocaleString("en")}`, more(n), ".primary")),
    button("Start again", () => set({ packs: "1", seed: seed() })),
  ];
  return group(el("div.buttons", { role: "group", "aria-label": "Open more packs" }, buttons), []);
}

const trials = () => [
  short("simulate", "Simulate", "Trials"),
  short("seed", "Seed", "Any"),
  budget(),
];

const value = {
  command: "packs value",
  title: "Pack value",
  heading: "What is a pack worth?",
  defaults: OWN_RATES,
  controls: () => [
    row(
      sameAs(open, presets(OWN_RATES)),
      short("packs", "How many", "1"),
      toggle("explain", "Show the weighted sum"),
    ),
    ...rates(),
  ],
  more: () => [row(short("bin_width", "Dust to a row", "Any"), ...trials())],
};

const open = {
  command: "packs open",
  title: "Open packs",
  heading: "How soon does luck even out?",
  defaults: { ...OWN_RATES, packs: "100", seed: "1" },
  controls: () => [
    row(
      sameAs(value, presets(OWN_RATES)),
      short("packs", "Opened", "100"),
      short("seed", "Seed", "Any"),
    ),
    ...rates(),
    opening(),
  ],
  hiddenTables: ["running", "shares"],
};

const wait = {
  command: "packs wait",
  title: "Pity",
  heading: "How long until the next hit?",
  defaults: { preset: "hearthstone-2020" },
  controls: () => [
    row(
      presets(OWN_WAIT, ["rarity", "new_set", "soft_pity"]),
      only(own, short("hit_rate", "Hit rate", "5%")),
      only(own, short("pity", "Certain within", "No timer")),
      only(() => !own(), short("rarity", "Rarity", "The rarest")),
      short("since_hit", "Since last hit", "0"),
      short("hits", "Hits", "1"),
      only(() => /^hearthstone-(?!2015)/.test(get("preset")), toggle("new_set", "A new set")),
    ),
  ],
  more: () => [text("soft_pity", "Soft pity", { placeholder: "30=10%, 35=25%" })],
};

const listed = (name, label, hint) =>
  text(name, label, { placeholder: "The usual", hint, look: ".medium" });

const collect = {
  command: "packs collect",
  title: "Collect",
  heading: "How many packs finish the set?",
  defaults: { preset: "hearthstone-2020" },
  controls: () => [
    row(
      presets(OWN_RATES, ["set", "copies", "owned", "craft", "protection", "pity", "since_hit"]),
      {
        ...listed("set", "Cards of each rarity", "As 53, 38, 27, 27"),
        missing: () =>
          ["", "simple"].includes(get("preset")) &&
          !get("set").trim() &&
          "Say how many cards of each rarity the set has.",
      },
      listed("copies", "Copies wanted", "One number, or one a rarity"),
      short("price", "Price a pack", ""),
    ),
    ...rates(),
    row(
      text("owned", "Already owned", {
        placeholder: "common=40, rare=10x2+15x1",
        hint: "Cards that you have in full, or cards x copies.",
        look: ".pack-rates",
      }),
      short("dust_owned", "Dust in hand", "0"),
    ),
  ],
  more: () => [
    text("craft", "Crafting costs", { placeholder: "40, 100, 400, 1600, or none" }),
    text("protection", "Duplicate protection", { placeholder: "Rarities, all or none" }),
    text("pity", "Pity timers", { placeholder: "legendary=40, or none" }),
    text("since_hit", "Packs since the last hit", { placeholder: "legendary=12" }),
    row(...trials(), toggle("exact", "Never simulate")),
  ],
};

export default [value, open, wait, collect];
