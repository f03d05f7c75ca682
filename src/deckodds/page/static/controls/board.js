// The board: a piece for each character, which is edited in place and shows its chance to die.

import { el, fill, signButton, toast } from "../dom.js";
import { get, set, state } from "../state.js";
import { group, problem } from "./fields.js";

const MOST_MINIONS = 7;
// Keeps a character's place, Shield and Immune while its health is being retyped.
const BLANK = "?";
const MARKS = [
  ["s", "Shield", "has Divine Shield"],
  ["i", "Immune", "is immune"],
];

/** @returns {string[]} */
const items = (name) => get(name).match(/[^\s,]+/g) ?? [];

/** "5s" as ["5", "s"]. What is no health stays as it is, for the server to explain. */
function parts(item = "") {
  const [, health, marks] = /^(.*?)([si]{0,2})$/s.exec(item.toLowerCase()) ?? [];
  return [health === BLANK ? "" : health, marks];
}

/** A target's row of the answer, or null if it cannot be hit. */
function fate(name) {
  const columns = state.reply?.tables.find(({ key }) => key === "targets")?.columns ?? [];
  const column = (heading) => columns.find((each) => each.heading === heading)?.cells ?? [];
  const n = column("Target").indexOf(name);
  const shares = columns.find((each) => each.shares)?.shares ?? [];
  return n < 0 ? null : { dies: column("Dies")[n], share: shares[n], health: column("Health")[n] };
}

function amount(label, spoken, change) {
  const input = el("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": spoken,
    oninput: () => change(input.value.replace(/[\s,]/g, "")),
    onfocus: () => input.select(),
  });
  const show = (value) => {
    if (input.value !== value) input.value = value;
  };
  return { input, show, node: el("label.amount", {}, el("span", {}, label), input) };
}

/** `read` and `write` handle the piece's text, such as "5s". */
function piece(name, title, { read, write }, corner, beside) {
  const health = amount("Health", `Health of ${name}`, (value) =>
    write((value || BLANK) + parts(read())[1], "typing"),
  );
  const toggles = MARKS.map(([mark, label, spoken]) => {
    const onclick = () => {
      const [value, marks] = parts(read());
      const flipped = MARKS.map(([m]) => (marks.includes(m) === (m === mark) ? "" : m));
      write((value || health.input.placeholder || BLANK) + flipped.join(""));
    };
    return el("button", { type: "button", "aria-label": `${name} ${spoken}`, onclick }, label);
  });
  const chance = el("strong");
  const caption = el("span");
  const node = el(
    "div.piece",
    { role: "group", "aria-label": name, "data-target": name },
    el("div.title", {}, el("span", {}, title), corner),
    el("div.fate", {}, chance, caption),
    el("div.amounts", {}, health.node, beside),
    el("div.marks", {}, toggles),
  );
  const showFate = (found, typed) => {
    node.classList.toggle("spared", !found);
    node.style.setProperty("--share", String(found?.share ?? 0));
    fill(chance, found?.dies ?? "Safe");
    fill(caption, found ? "to die" : "cannot be hit");
    health.input.placeholder = found && !typed ? found.health : "";
  };
  const update = () => {
    const [value, marks] = parts(read());
    health.show(value);
    if (state.reply) showFate(fate(name), value);
    MARKS.forEach(([mark], n) => {
      toggles[n].ariaPressed = String(marks.includes(mark));
      toggles[n].disabled = !value && !marks && !health.input.placeholder;
    });
    node.classList.toggle("shielded", marks.includes("s"));
    node.classList.toggle("stale", !state.reply);
  };
  return { node, input: health.input, update };
}

/** An empty health takes a hero off the board, unless the card can hit it. */
function hero(name, label, armored) {
  const armor = amount("Armor", "Armor of hero", (value) => set({ armor: value }, "typing"));
  const text = {
    read: () => get(name).trim(),
    write: (item, pace) => set({ [name]: item === BLANK ? "" : item }, pace),
  };
  const { node, update } = piece(name, label, text, null, armored && armor.node);
  node.classList.add("hero");
  Object.assign(node.dataset, { field: name, label });
  if (armored) Object.assign(armor.node.dataset, { field: "armor", label: "Armor" });
  return {
    node,
    names: armored ? [name, "armor"] : [name],
    missing: () =>
      get(name).startsWith(BLANK) && "Give the hero a health, or switch off its Shield and Immune.",
    update() {
      armor.show(get("armor"));
      update();
    },
  };
}

/** The goal once a minion has gone: those after it move up, and must not change places in it. */
function goalWithout(letter, gone) {
  const names = new RegExp(`\\b${letter}([1-7])\\b`, "gi");
  if ([...get("want").matchAll(names)].some(([, n]) => Number(n) === gone)) {
    toast(`The goal named ${letter}${gone}, so it was reset.`);
    return "";
  }
  return get("want").replace(names, (_, n) => letter + (Number(n) > gone ? Number(n) - 1 : n));
}

function minions(name, label) {
  const pieces = [];
  const grow = () => {
    set({ [name]: [...items(name), "1"].join(",") });
    pieces.at(-1).input.focus();
  };
  const add = el(
    "button.add",
    { type: "button", "aria-label": `Add a minion to ${label.toLowerCase()}`, onclick: grow },
    "+ Minion",
  );
  const node = el("div.minions", { "data-field": name, "data-label": label }, add);
  const minion = (n) => {
    const called = `${name[0]}${n + 1}`;
    const onclick = () => {
      const rest = items(name).filter((_, other) => other !== n);
      set({ [name]: rest.join(","), want: goalWithout(name[0], n + 1) });
      if (n === rest.length) add.focus();
    };
    const text = {
      read: () => items(name)[n],
      write: (item, pace) => set({ [name]: items(name).with(n, item).join(",") }, pace),
    };
    return piece(called, `Minion ${called}`, text, signButton("×", `Remove ${called}`, onclick));
  };
  return {
    node,
    names: [name],
    missing() {
      const n = items(name).findIndex((item) => item.startsWith(BLANK));
      return n >= 0 && `Give minion ${name[0]}${n + 1} a health.`;
    },
    update() {
      // One too many is drawn, so that a link's mistake can be seen and removed.
      const count = Math.min(items(name).length, MOST_MINIONS + 1);
      while (pieces.length > count) pieces.pop().node.remove();
      while (pieces.length < count) {
        pieces.push(minion(pieces.length));
        add.before(pieces.at(-1).node);
      }
      add.hidden = count >= MOST_MINIONS;
      for (const each of pieces) each.update();
    },
  };
}

function side(title, controls) {
  const pieces = group(el("div.pieces"), controls);
  return group(el("fieldset.field", {}, el("legend", {}, title)), [
    pieces,
    problem(...pieces.names),
  ]);
}

export function board() {
  const sides = group(el("div.board"), [
    side("Enemy side", [hero("hero", "Enemy hero", true), minions("minions", "Enemy minions")]),
    side("Your side", [hero("me", "Your hero", false), minions("friendly", "Your minions")]),
  ]);
  const empty = () => ["hero", "minions", "me", "friendly"].every((name) => !items(name).length);
  return {
    ...sides,
    missing: () => sides.missing?.() || (empty() && "Add a minion, or give a hero some health."),
  };
}
