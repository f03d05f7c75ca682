// A bar for each rarity. Move one, and the others keep their proportions and fill the rest.

import { el, fill } from "../dom.js";
import { get, set } from "../state.js";

// Rates are counted in hundredths of a per cent, so that they add up exactly.
const WHOLE = 10_000;
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
const percent = (parts) => `${Number((parts / 100).toFixed(2))}%`;
const items = (text) =>
  text
    .split(/[,\n]/)
    .filter((item) => item.trim())
    .map((item) => item.split("=").map((part) => part.trim()));

function rate(text = "") {
  const found = /^(\d+\.?\d*|\.\d+)\s*(?:(%)|\/\s*(\d+))?$/.exec(text);
  return found ? (WHOLE * found[1]) / (found[2] ? 100 : (found[3] ?? 1)) : NaN;
}

/** The rarities as typed, or none while they cannot be read. The server explains why not. */
function typed() {
  const dust = items(get("dust"));
  const given = items(get("rates"));
  const rarities = given.map(([name, text], n) => {
    const named = dust.find((item) => item[0].toLowerCase() === name.toLowerCase())?.[1];
    const worth = named ?? (dust.length === given.length ? dust[n].join("=") : "");
    return { name, parts: rate(text), dust: /^\d+$/.test(worth) ? Number(worth) : NaN };
  });
  return rarities.length <= 20 && rarities.every(({ parts }) => parts <= WHOLE) ? rarities : [];
}

/** Splits `total` in these proportions. What rounding leaves goes to the largest remainders. */
function shared(total, weights) {
  const exact = weights.map((weight) => (total * weight) / sum(weights));
  const parts = exact.map(Math.floor);
  const order = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const n of order.slice(0, total - sum(parts))) parts[n] += 1;
  return parts;
}

export function rarityBars() {
  const list = el("div.rarity-bars");
  const total = el("p.rarity-total");
  const hint = "Drag a bar, or use the arrow keys (with Shift for finer steps). The others follow.";
  const foot = el("div.rarity-foot", {}, el("p.hint", {}, hint), total);
  const node = el("fieldset.field", {}, el("legend", {}, "Each card's chances"), list, foot);
  let rows = [];
  // The rates before this bar began to move: rounding, or a trip to 100%, must not bend the others.
  let before = {};

  function move(moved, wanted) {
    const rarities = typed();
    if (before.moved !== moved || before.written !== get("rates")) {
      before = { moved, weights: rarities.map(({ parts }) => parts) };
    }
    const others = before.weights.filter((_, n) => n !== moved);
    const own = Math.round(Math.min(WHOLE, Math.max(0, wanted)));
    const parts = shared(WHOLE - own, sum(others) ? others : others.map(() => 1));
    parts.splice(moved, 0, own);
    before.written = rarities.map(({ name }, n) => `${name}=${percent(parts[n])}`).join(", ");
    set({ rates: before.written }, true);
  }

  function row(_, n) {
    const onkeydown = (event) => {
      if (!KEYS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(n, bar.valueAsNumber + KEYS[event.key] * (event.shiftKey ? 10 : 100));
    };
    const oninput = () => move(n, bar.valueAsNumber);
    const bar = el("input", { type: "range", min: 0, max: WHOLE, oninput, onkeydown });
    const [name, share, adds] = [el("span.name"), el("strong"), el("span.hint")];
    return { node: el("div.rarity", {}, name, bar, share, adds), name, bar, share, adds };
  }

  function update() {
    const rarities = typed();
    node.hidden = rarities.length < 2;
    if (rows.length !== rarities.length) {
      rows = rarities.map(row);
      fill(list, rows.map(({ node }) => node));
    }
    for (const [n, { name, parts, dust }] of rarities.entries()) {
      const { bar } = rows[n];
      bar.value = parts;
      bar.style.setProperty("--share", parts / WHOLE);
      bar.setAttribute("aria-label", name);
      bar.setAttribute("aria-valuetext", percent(parts));
      fill(rows[n].name, name);
      fill(rows[n].share, percent(parts));
      fill(rows[n].adds, dust >= 0 && `× ${dust.toLocaleString("en")} dust`);
    }
    // The server is asked only when the hand pauses, so the sum is kept up here meanwhile.
    const card = sum(rarities.map(({ parts, dust }) => parts * dust));
    const pack = Math.round((card * Number(get("pack_size").trim() || 5)) / 100) / 100;
    const whole = Math.abs(sum(rarities.map(({ parts }) => parts)) - WHOLE) < 1e-6;
    const shown = el("strong", {}, pack.toLocaleString("en", { minimumFractionDigits: 2 }));
    fill(total, whole && pack >= 0 && ["Expected: ", shown, " dust a pack"]);
  }

  return { node, names: [], update };
}
