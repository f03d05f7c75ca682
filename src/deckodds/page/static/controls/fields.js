// The plain controls. A control is {node, names, update(), missing()}: `names` are the fields that
// it edits, `update` redraws it from the state, and `missing` may say what is needed before asking.

import { el, fill, newId } from "../dom.js";
import { errorText } from "../messages.js";
import { flags, get, set, state } from "../state.js";
import { addCompletion } from "./completion.js";

const errorIn = (name) => (state.error?.field === name ? state.error : null);

/** A label, an input, and room for the field's error. */
function field(name, label, input, body, { hint, look = "" } = {}) {
  const problem = el("p.problem", { id: newId() });
  const help = hint && el("p.hint", { id: newId() }, hint);
  input.id = newId();
  input.setAttribute("aria-describedby", help ? `${problem.id} ${help.id}` : problem.id);
  const node = el(
    `div.field${look}`,
    { "data-field": name, "data-label": label },
    el("label", { for: input.id }, label),
    body,
    problem,
    help,
  );
  const update = () => {
    const error = errorIn(name);
    input.setAttribute("aria-invalid", Boolean(error));
    fill(problem, error && [errorText(error), mending(error, input)]);
    const folded = node.closest("details");
    if (error && !error.old && folded) folded.open = true;
  };
  return { node, names: [name], update };
}

/** A button that puts the closest match in the place of a misspelt name. */
function mending({ field, hint, parts }, input) {
  const { cards = [], tags = [] } = state.deck ?? {};
  const meant = [...cards, ...tags].find(({ name }) => hint === `closest match: "${name}"`);
  if (!meant || !parts) return null;
  const onclick = () => {
    set({ [field]: parts[0] + meant.written + parts[2] });
    input.focus();
  };
  return [" ", el("button.link", { type: "button", onclick }, "Use it")];
}

/**
 * Text that grows as it is typed, with its mistake underlined.
 * Options: `placeholder`, `hint`, `look` (classes), `lines` (Enter starts a line), `complete` (words
 * to offer beside the deck's names), `needed` (what to say while it is empty) and `change`.
 */
export function text(name, label, options = {}) {
  const { placeholder, complete, needed, lines = flags()[name]?.kind === "list" } = options;
  const change = options.change ?? ((value) => set({ [name]: value }, true));
  const input = el("textarea", {
    rows: 1,
    placeholder,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    oninput: () => change(input.value),
  });
  // A textarea cannot style a part of its text, so a copy behind it draws the underline.
  const mirror = el("div.mirror", { "aria-hidden": "true" });
  const box = el("div.box", {}, el("div.layers", {}, mirror, input));
  const body = el("div.anchor", {}, box);
  if (complete) addCompletion(input, body, complete);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !lines && !event.isComposing) event.preventDefault();
  });
  const control = field(name, label, input, body, options);
  return {
    ...control,
    missing: () => !get(name).trim() && needed,
    update() {
      control.update();
      if (input.value !== get(name)) input.value = get(name);
      const [before, wrong, after] = errorIn(name)?.parts ?? [get(name) || placeholder];
      fill(mirror, before, wrong !== undefined && el("mark", {}, wrong || " "), after, "\u200b");
    },
  };
}

export const short = (name, label, placeholder) =>
  text(name, label, { placeholder, look: ".short" });

/** A short field whose placeholder gives way to `instead()`, whenever that has something to say. */
export function shortWithDefault(name, label, usual, instead) {
  const control = short(name, label, usual);
  const input = control.node.querySelector("textarea");
  return {
    ...control,
    update() {
      input.placeholder = instead() || usual;
      control.update();
    },
  };
}

/** `choices()` gives [value, label] pairs. */
export function select(name, label, choices) {
  const input = el("select", { onchange: () => set({ [name]: input.value }) });
  const control = field(name, label, input, input);
  let drawn;
  return {
    ...control,
    update() {
      control.update();
      const all = choices();
      if (!all.some(([value]) => value === get(name))) all.push([get(name), get(name)]);
      if (drawn !== JSON.stringify(all)) {
        fill(
          input,
          all.map(([value, words]) => el("option", { value }, words)),
        );
        drawn = JSON.stringify(all);
      }
      input.value = get(name);
    },
  };
}

export function toggle(name, label) {
  const onchange = () => set({ [name]: input.checked ? "true" : "" });
  const input = el("input", { type: "checkbox", onchange });
  const about = { "data-field": name, "data-label": label };
  return {
    node: el("label.toggle", about, input, label),
    names: [name],
    update: () => (input.checked = get(name) === "true"),
  };
}

/** Buttons of which one is pressed. It edits no field by itself: `choose` gets the value. */
export function segments(label, choices, chosen, choose) {
  const name = newId();
  const inputs = choices.map(([value]) =>
    el("input", { type: "radio", name, value, onchange: () => choose(value) }),
  );
  const options = choices.map(([, words], n) => el("label", {}, inputs[n], el("span", {}, words)));
  return {
    node: el("fieldset.field", {}, el("legend", {}, label), el("div.segments", {}, options)),
    names: [],
    update: () => inputs.forEach((input) => (input.checked = input.value === chosen())),
  };
}

/** Several controls as one, inside `node`. */
export function group(node, controls) {
  node.append(...controls.map((control) => control.node));
  return {
    node,
    names: controls.flatMap((control) => control.names),
    update: () => controls.forEach((control) => control.update()),
    missing: () => controls.map((control) => control.missing?.()).find(Boolean),
  };
}

export const row = (...controls) => group(el("div.row"), controls);

/** Shows a control when `wanted()`, and also whenever it holds something, which is then asked. */
export function only(wanted, control) {
  return {
    ...control,
    missing: () => wanted() && control.missing?.(),
    update() {
      const inUse = control.names.some(get) || control.node.contains(document.activeElement);
      control.node.hidden = !wanted() && !inUse;
      control.update();
    },
  };
}

/** The folded options: these, then a plain control for each field that has none yet. */
export function moreOptions(chosen, taken) {
  const covered = new Set([...taken, ...chosen.flatMap((control) => control.names)]);
  const rest = Object.keys(flags()).filter((name) => !covered.has(name));
  const all = group(el("div.options"), [...chosen, ...rest.map(plain)]);
  const inUse = el("span.badge");
  const summary = el("summary", {}, "More options", inUse);
  return {
    ...all,
    node: el(
      "details.more",
      { hidden: !all.names.length, open: all.names.some(get) },
      summary,
      all.node,
    ),
    update() {
      const count = all.names.filter(get).length;
      fill(inUse, count > 0 && `${count} in use`);
      all.update();
    },
  };
}

function plain(name) {
  const { kind, help } = flags()[name];
  const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  return kind === "bool" ? toggle(name, help) : text(name, label, { hint: help });
}
