// A slider for each rarity. Move one, and the others keep their proportions and fill the rest.

import { el, fill, toast } from "../dom.js";
import { get, has, set, state } from "../state.js";
import { slider } from "./slider.js";
import { shareOf } from "./typed.js";

const MOST_SLIDERS = 20;
// Rates are counted in whole parts, so that they add up to exactly 100%.
const PARTS = 1e12;
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
const percent = (parts) => `${((100 * parts) / PARTS).toFixed(10).replace(/\.?0+$/, "")}%`;
/** To four digits, so that a rare card keeps its share however small. */
const rounded = (parts) => Math.ceil(Number(parts.toPrecision(4)));

const items = (text) =>
  text
    .split(/[,\n]/)
    .filter((item) => item.trim())
    .map((item) => item.split("=").map((part) => part.trim()));

/** A list such as "5, 20" or "rare=20" as a text for each of these rarities. */
export function byRarity(text, names) {
  const given = items(text);
  if (given.every((item) => item.length === 1)) {
    return names.map((_, n) => (given.length === 1 ? given[0] : given[n])?.[0] ?? "");
  }
  const saidOf = (name) => given.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
  return names.map((name) => saidOf(name) ?? "");
}

/** The chosen preset. A name with no date means the newest. */
export function chosenPack() {
  const wanted = get("preset").trim().toLowerCase();
  const isMeant = (name) => name === wanted || name.replace(/-[\d-]+$/, "") === wanted;
  return state.packs[Object.keys(state.packs).sort().findLast(isMeant) ?? ""];
}

/**
 * The rarities of the preset or as typed, or none while they cannot be read. Python says why not.
 * @returns {{name: string, rate: number, dust: number | null}[]}
 */
export function rarities() {
  const typed = items(get("rates")).map(([name, rate]) => ({
    name,
    rate: shareOf(rate),
    dust: null,
  }));
  const all = has("preset") ? (chosenPack()?.rarities ?? []) : typed;
  const dust = byRarity(
    get("dust"),
    all.map(({ name }) => name),
  );
  const found = all.map((each, n) => ({
    ...each,
    dust: /^\d+$/.test(dust[n]) ? Number(dust[n]) : each.dust,
  }));
  return found.length <= MOST_SLIDERS && found.every(({ rate }) => rate <= 1) ? found : [];
}

/** Splits `total` parts in these proportions. The largest takes up what rounding leaves. */
function shared(total, weights) {
  const parts = weights.map((weight) => rounded((total * weight) / sum(weights)));
  parts[weights.indexOf(Math.max(...weights))] += total - sum(parts);
  return parts;
}

const ratesText = (parts) =>
  rarities()
    .map(({ name }, n) => `${name}=${percent(parts[n])}`)
    .join(", ");

/** The fields that carry on from the preset on screen with rates of the player's own. */
export function asOwnRates() {
  const pack = chosenPack();
  if (!pack) return {};
  const all = rarities();
  const listed = (values) => (values.includes(null) ? "" : values.join(", "));
  const ifUnsaid = (name, key) => get(name) || listed(pack.rarities.map((each) => each[key]));
  const collecting = state.view.command === "packs collect";
  return {
    preset: "",
    rates: ratesText(
      shared(
        PARTS,
        all.map(({ rate }) => rate),
      ),
    ),
    dust: listed(all.map(({ dust }) => dust)),
    pack_size: String(pack.size),
    ...(collecting && {
      set: filledUp("set", "cards"),
      copies: filledUp("copies", "copies"),
      craft: ifUnsaid("craft", "craft"),
      since_hit: "",
    }),
  };
}

/** What was typed for each rarity, and the preset's own number for the others. */
function filledUp(name, key) {
  const usual = chosenPack().rarities;
  const typed = byRarity(
    get(name),
    usual.map((each) => each.name),
  );
  const values = usual.map((each, n) => typed[n] || each[key]);
  return values.includes(null) ? get(name) : values.join(", ");
}

/** @returns {Control} */
export function raritySliders() {
  const list = el("div.rarities");
  const total = el("p.rarity-total");
  const hint = el("p.hint", {}, "Move one, and the others make room.");
  const foot = el("div.rarity-foot", {}, hint, total);
  const node = el("fieldset.field", {}, el("legend", {}, "Each card’s chances"), list, foot);
  let rows = [];
  // The rates before this slider began to move: rounding, or a trip to 100%, must not bend the others.
  let before = { moved: -1, written: "", weights: [0] };

  function move(moved, wanted) {
    if (before.moved !== moved || before.written !== get("rates")) {
      before = { moved, written: "", weights: rarities().map(({ rate }) => rate) };
    }
    const others = before.weights.filter((_, n) => n !== moved);
    const own = Math.round((Math.min(100, Math.max(0, wanted)) * PARTS) / 100);
    const parts = shared(PARTS - own, sum(others) ? others : others.map(() => 1));
    before.written = ratesText(parts.toSpliced(moved, 0, own));
    if (has("preset") && get("preset") !== "simple") {
      toast("These are now your own rates, with no guaranteed card, golden cards or pity timer.");
    }
    set({ ...asOwnRates(), rates: before.written }, "dragging");
  }

  function row(_, n) {
    const bar = slider("", { min: 0, max: 100, step: 0.01 }, (value) => move(n, value));
    bar.input.addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(n, bar.input.valueAsNumber + KEYS[event.key] * (event.shiftKey ? 0.1 : 1));
    });
    const [name, share, worth] = [el("span.name"), el("strong"), el("span.hint")];
    return { node: el("div.rarity", {}, name, bar.node, share, worth), name, bar, share, worth };
  }

  function update() {
    const all = rarities();
    node.hidden = all.length < 2;
    if (rows.length !== all.length) {
      rows = all.map(row);
      fill(
        list,
        rows.map((each) => each.node),
      );
    }
    const unit = chosenPack()?.currency ?? "dust";
    for (const [n, { name, rate, dust }] of all.entries()) {
      const shown = percent(rounded(rate * PARTS));
      rows[n].bar.show(100 * rate, shown);
      rows[n].bar.input.ariaLabel = name;
      fill(rows[n].name, name);
      fill(rows[n].share, shown);
      fill(rows[n].worth, dust !== null && `× ${dust.toLocaleString("en")}`);
    }
    // Golden cards and timers add to other presets' worth, which only Python works out.
    const independent = ["", "simple"].includes(get("preset"));
    const whole = Math.abs(sum(all.map(({ rate }) => rate)) - 1) < 1e-9;
    const card = sum(all.map(({ rate, dust }) => rate * (dust ?? NaN)));
    const shown = card.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
    fill(total, independent && whole && card >= 0 && [el("strong", {}, shown), ` ${unit} a card`]);
  }

  return { node, names: [], update };
}
