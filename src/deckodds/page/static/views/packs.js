// The four questions about packs.

import { collection } from "../controls/collection.js";
import {
  line,
  number,
  only,
  percent,
  plain,
  row,
  select,
  text,
  toggle,
} from "../controls/fields.js";
import { effort } from "../controls/more.js";
import { asOwnRates, chosenPack, raritySliders } from "../controls/rarities.js";
import { NUMBERS } from "../controls/typed.js";
import { button, el } from "../dom.js";
import { blank, flags, get, has, put, set } from "../state.js";

// Dated names, so that a link keeps its meaning. A test holds this list to the shipped files.
const PRESETS = [
  ["simple", "The simple model: 17.5 dust a card"],
  ["hearthstone-2020", "Hearthstone, from 2020"],
  ["hearthstone-2017", "Hearthstone, 2017 to 2020"],
  ["hearthstone-2015", "Hearthstone, before 2017"],
  ["pocket-2025-07", "Pokémon TCG Pocket, A4"],
  ["pocket-2025-03", "Pokémon TCG Pocket, A2b"],
  ["pocket-2024-10", "Pokémon TCG Pocket, A1"],
  ["", "My own rates"],
];
const THE_PACKS = ["preset", "rates", "dust", "pack_size"];
// What these say means nothing for another game's packs.
const OF_ONE_GAME = [
  "set",
  "copies",
  "owned",
  "craft",
  "dust_owned",
  "protection",
  "price",
  "since_hit",
  "rarity",
  "new_set",
  "soft_pity",
];
const MOST_PACKS = 10_000_000;

const own = () => !has("preset");
const rarityNames = () => chosenPack()?.rarities.map(({ name }) => name) ?? [];

/** `toOwn` gives the fields that stand in for a preset. */
function packs(toOwn = asOwnRates) {
  const game = (preset) => preset.split("-")[0];
  const change = (preset) => {
    if (!preset) return set({ preset, ...toOwn() });
    const stale = game(preset) === game(get("preset")) ? [] : OF_ONE_GAME;
    const replaced = [...THE_PACKS, "hit_rate", "pity", ...stale].filter((name) => name in flags());
    set({ ...blank(replaced), preset });
  };
  return select("preset", "Packs", () => PRESETS, { change });
}

const typedRates = () => [
  only(
    own,
    text("rates", "Rates", {
      placeholder: "Each rarity, as in gold=5%",
      needed: "Say what the rarities are, and their rates.",
    }),
  ),
  row(
    only(
      own,
      line("dust", "Dust for each rarity", {
        placeholder: "5, 20",
        look: ".medium",
        form: NUMBERS,
      }),
    ),
    only(own, number("pack_size", "Cards a pack", "5")),
  ),
];

const newSeed = () => String(Math.floor(Math.random() * 1e6));

function opening() {
  const more = (count) => () => {
    const opened = Number(get("packs").replaceAll(",", "") || 100) || 0;
    set({ packs: String(Math.min(MOST_PACKS, opened + count)) });
  };
  const buttons = [
    [1, 100, 10_000].map((n) => button(`Open ${n.toLocaleString("en")}`, more(n), ".primary")),
    button("Start again", () => set({ packs: "1", seed: "", _seed: newSeed() })),
  ];
  return plain(el("div.actions", { role: "group", "aria-label": "Open more packs" }, buttons));
}

/** @type {View} */
export const value = {
  command: "packs value",
  place: "packs",
  title: "Pack value",
  heading: "What is a pack worth?",
  shares: THE_PACKS,
  defaults: { preset: "simple" },
  controls: () => [
    packs(),
    raritySliders(),
    ...typedRates(),
    row(number("packs", "How many packs", "1"), toggle("explain", "Show the sum")),
  ],
  more: () => [number("bin_width", "Dust to a row", "Any"), effort()],
};

/** @type {View} */
export const open = {
  command: "packs open",
  place: "packs",
  title: "Open packs",
  heading: "How soon does luck even out?",
  shares: THE_PACKS,
  defaults: { preset: "simple", packs: "100" },
  // With one seed for good, the packs opened so far stay as they were, and a link opens them too.
  asked(fields) {
    if (!has("_seed")) put({ _seed: newSeed() });
    return { seed: get("_seed"), ...fields };
  },
  controls: () => [
    packs(),
    number("packs", "Packs opened", "100"),
    opening(),
    raritySliders(),
    ...typedRates(),
  ],
  more: () => [number("seed", "Seed", "", { placeholder: () => get("_seed") })],
  hiddenTables: ["running", "shares"],
};

const rarityChoices = () => [["", "The rarest"], ...rarityNames().map((name) => [name, name])];

/** @type {View} */
export const wait = {
  command: "packs wait",
  place: "packs",
  title: "Next hit",
  heading: "How long until the next hit?",
  defaults: { preset: "hearthstone-2020" },
  controls: () => [
    packs(() => ({ hit_rate: "5%", pity: "40", rarity: "", new_set: "", soft_pity: "" })),
    row(
      only(own, percent("hit_rate", "Hit rate", "", { needed: "Say how often a pack has a hit." })),
      only(own, number("pity", "Certain within", "No timer")),
      only(() => !own(), select("rarity", "Rarity", rarityChoices)),
    ),
    row(number("since_hit", "Packs since a hit", "0"), number("hits", "Hits wanted", "1")),
    only(() => /^hearthstone(?!-2015)/.test(get("preset")), toggle("new_set", "It is a new set")),
  ],
  more: () => [text("soft_pity", "Soft pity", { placeholder: "30=10%, 35=25%" })],
};

const crafts = () => has("craft") || Boolean(chosenPack()?.rarities.some(({ craft }) => craft));
const rarest = () => rarityNames().at(-1) ?? "legendary";

/** @type {View} */
export const collect = {
  command: "packs collect",
  place: "packs",
  title: "Finish a set",
  heading: "How many packs finish the set?",
  defaults: { preset: "hearthstone-2020" },
  controls: () => [
    packs(),
    collection(),
    row(
      only(crafts, number("dust_owned", "Dust in hand", "0")),
      number("price", "Price of a pack"),
    ),
    raritySliders(),
    ...typedRates(),
  ],
  more: () => [
    line("craft", "Crafting costs", { placeholder: "One for each rarity, or none", form: NUMBERS }),
    text("protection", "Duplicate protection", { placeholder: "Rarities, all or none" }),
    text("pity", "Pity timers", { placeholder: () => `${rarest()}=40, or none` }),
    text("since_hit", "Packs since the last hit", { placeholder: () => `${rarest()}=12` }),
    effort(),
  ],
};
