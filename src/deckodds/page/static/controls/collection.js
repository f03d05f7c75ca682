// The set being collected: a row for each rarity of the chosen packs.

import { el, fill } from "../dom.js";
import { get, has, set } from "../state.js";
import { group, plain, problem, typedInput } from "./fields.js";
import { byRarity, chosenPack, rarities } from "./rarities.js";
import { AS_TYPED, NUMBER } from "./typed.js";

const COLUMNS = [
  { name: "set", label: "Cards in the set", usual: (rarity) => rarity?.cards, form: NUMBER },
  { name: "copies", label: "Copies wanted", usual: (rarity) => rarity?.copies ?? 1, form: NUMBER },
  { name: "owned", label: "Already owned", usual: () => 0, form: AS_TYPED },
];

const names = () => rarities().map(({ name }) => name);
const cellsOf = (name) => byRarity(get(name), names());

function cell({ name, label, usual, form }, rarity, n) {
  const change = (value) => {
    const cells = cellsOf(name).with(n, value.replace(/[,=\s]/g, ""));
    const named = names().flatMap((each, at) => (cells[at] ? `${each}=${cells[at]}` : []));
    set({ [name]: named.join(", ") }, "typing");
  };
  const { input, show } = typedInput(form, change, {
    inputmode: form.keys,
    "aria-label": `${label}, ${rarity}`,
  });
  const update = () => {
    show(cellsOf(name)[n]);
    input.placeholder = usual(chosenPack()?.rarities[n]) ?? "";
  };
  return { input, update };
}

/** @returns {Control} */
export function collection() {
  const grid = el("div.collection");
  const hint = el(
    "p.hint",
    {},
    "Owned is the cards that you have in full. For 10 doubles and 15 singles, type 10x2+15x1.",
  );
  let cells = [];
  let drawn = "";
  const update = () => {
    if (drawn !== names().join()) {
      drawn = names().join();
      const rows = names().map((rarity, n) => COLUMNS.map((column) => cell(column, rarity, n)));
      const headings = COLUMNS.map(({ label }) =>
        el("span.heading", { "aria-hidden": true }, label),
      );
      fill(
        grid,
        el("span"),
        headings,
        rows.map((row, n) => [el("span", {}, names()[n]), row.map(({ input }) => input)]),
      );
      cells = rows.flat();
    }
    for (const each of cells) each.update();
  };
  const fields = COLUMNS.map(({ name }) => name);
  const node = el("div.field", { "data-field": "set", "data-label": "Cards in the set" });
  const sizeKnown = () => has("set") || chosenPack()?.rarities.every(({ cards }) => cards !== null);
  return {
    ...group(node, [plain(grid, update), problem(...fields), plain(hint)]),
    names: fields,
    missing: () =>
      names().length > 0 && !sizeKnown() && "Say how many cards of each rarity the set has.",
  };
}
