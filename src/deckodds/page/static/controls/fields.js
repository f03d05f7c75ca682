// The plain controls. types.d.ts says what a control is.

import { el, fill, linkButton, newId } from "../dom.js";
import { errorText } from "../messages.js";
import { flags, get, has, set, state } from "../state.js";
import { addCompletion } from "./completion.js";
import { AS_TYPED, NUMBER, PERCENT } from "./typed.js";

/**
 * @typedef {object} Options
 * @property {string | (() => string)} [placeholder]
 * @property {string} [hint]
 * @property {string} [look] Classes, as in ".wide".
 * @property {string} [needed] What to say while it is empty.
 * @property {string[]} [complete] Words to offer beside the deck's names.
 * @property {boolean} [lines] Whether Enter starts a line.
 * @property {import("./typed.js").Form} [form]
 * @property {(value: string) => void} [change] What typing does, if it does more than set the field.
 */

const errorIn = (name) => (state.error?.field === name ? state.error : null);

/** Shows the error of any of these fields. */
export function problem(...names) {
  const node = el("p.problem", { id: newId() });
  const update = () => {
    const error = names.map(errorIn).find(Boolean);
    fill(node, error && [errorText(error), mending(error)]);
    const folded = node.closest("details");
    if (error && !error.old && folded) folded.open = true;
  };
  return { node, names: [], update };
}

/**
 * A button that puts the closest match in the place of a misspelt name.
 * @param {Fault} error
 */
function mending({ field = "", hint, parts }) {
  const { cards = [], tags = [] } = state.deck ?? {};
  const meant = [...cards, ...tags].find(({ name }) => hint === `Closest match: "${name}".`);
  if (!meant || !parts) return null;
  const mend = ({ target }) => {
    target.closest(".field").querySelector("textarea, input")?.focus();
    set({ [field]: parts[0] + meant.written + parts[2] });
  };
  return el("span.ways", {}, linkButton("Use it", mend));
}

/**
 * A label, an input, and room for the field's error.
 * @param {Options} options
 * @returns {Control}
 */
function field(name, label, input, body, options) {
  const { hint, look = "", placeholder, needed } = options;
  const wrong = problem(name);
  const help = hint && el("p.hint", { id: newId() }, hint);
  input.id = newId();
  input.setAttribute("aria-describedby", help ? `${wrong.node.id} ${help.id}` : wrong.node.id);
  const about = { "data-field": name, "data-label": label };
  const parts = [el("label", { for: input.id }, label), body, wrong.node, help];
  return {
    node: el(`div.field${look}`, about, parts),
    names: [name],
    missing: () => !has(name) && needed,
    update() {
      if (placeholder)
        input.placeholder = typeof placeholder === "string" ? placeholder : placeholder();
      input.ariaInvalid = String(Boolean(errorIn(name)));
      wrong.update();
    },
  };
}

const NO_CORRECTING = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/**
 * A bare input for a value that is tidied as it is typed. What was typed stays on screen for as long
 * as it means the stored value.
 * @param {import("./typed.js").Form} form
 */
export function typedInput(form, change, attributes = {}) {
  const oninput = () => change(form.write(input.value));
  const input = el("input", { type: "text", ...NO_CORRECTING, ...attributes, oninput });
  const show = (value) => {
    if (form.write(input.value) !== value) input.value = form.read(value);
  };
  return { input, show };
}

/**
 * One line of text.
 * @param {Options} options
 * @returns {Control}
 */
export function line(name, label, options = {}) {
  const { form = AS_TYPED, change = (value) => set({ [name]: value }, "typing") } = options;
  const { input, show } = typedInput(form, change, { inputmode: form.keys });
  const unit = form.unit && el("span.unit", { "aria-hidden": true }, form.unit);
  const control = field(name, label, input, el("div.with-unit", {}, input, unit), options);
  return {
    ...control,
    update() {
      control.update();
      show(get(name));
      // A rate may also be written 11/20.
      if (unit) unit.hidden = /[%/]/.test(input.value);
    },
  };
}

/** @param {Options} options */
export const number = (name, label, placeholder = "", options = {}) =>
  line(name, label, { form: NUMBER, look: ".short", placeholder, ...options });

/** @param {Options} options */
export const percent = (name, label, placeholder = "", options = {}) =>
  line(name, label, { form: PERCENT, look: ".short", placeholder, ...options });

/**
 * Text that grows as it is typed, with its mistake underlined.
 * @param {Options} options
 * @returns {Control}
 */
export function text(name, label, options = {}) {
  const { complete, lines = flags()[name]?.kind === "list" } = options;
  const change = options.change ?? ((value) => set({ [name]: value }, "typing"));
  const input = el("textarea", { rows: 1, ...NO_CORRECTING, oninput: () => change(input.value) });
  // A textarea cannot style a part of its text, so a copy behind it draws the underline.
  const mirror = el("div.mirror", { "aria-hidden": true });
  const body = el("div.anchor", {}, el("div.box", {}, el("div.layers", {}, mirror, input)));
  if (complete) addCompletion(input, body, complete);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !lines && !event.isComposing) event.preventDefault();
  });
  const control = field(name, label, input, body, options);
  return {
    ...control,
    update() {
      control.update();
      if (input.value !== get(name)) input.value = get(name);
      const [before, wrong, after] = errorIn(name)?.parts ?? [get(name) || input.placeholder];
      fill(mirror, before, wrong !== undefined && el("mark", {}, wrong || " "), after, "\u200b");
    },
  };
}

/**
 * `choices()` gives [value, label] pairs.
 * @param {() => string[][]} choices
 * @param {Options} options
 * @returns {Control}
 */
export function select(name, label, choices, options = {}) {
  const change = options.change ?? ((value) => set({ [name]: value }));
  const input = el("select", { onchange: () => change(input.value) });
  const control = field(name, label, input, input, options);
  let drawn;
  return {
    ...control,
    update() {
      control.update();
      const all = [...choices()];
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

/**
 * A switch that edits no field by itself.
 * @returns {Control}
 */
export function switchOf(label, isOn, turn) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => turn(input.checked),
  });
  return {
    node: el("label.toggle", {}, input, label),
    names: [],
    update() {
      input.checked = isOn();
    },
  };
}

/** @returns {Control} */
export function toggle(name, label) {
  const control = switchOf(
    label,
    () => has(name),
    (on) => set({ [name]: on ? "true" : "" }),
  );
  Object.assign(control.node.dataset, { field: name, label });
  return { ...control, names: [name] };
}

/**
 * Buttons of which one is pressed. It edits no field by itself: `choose` gets the value.
 * @returns {Control}
 */
export function segments(label, choices, chosen, choose) {
  const name = newId();
  const inputs = choices.map(([value]) =>
    el("input", { type: "radio", name, value, onchange: () => choose(value) }),
  );
  const options = choices.map(([, words], n) => el("label", {}, inputs[n], el("span", {}, words)));
  return {
    node: el("fieldset.field", {}, el("legend", {}, label), el("div.segments", {}, options)),
    names: [],
    update() {
      for (const input of inputs) input.checked = input.value === chosen();
    },
  };
}

/**
 * Buttons that each fill in some fields, pressed while the fields match.
 * @param {[string, Fields][]} choices
 * @returns {Control}
 */
export function presets(label, choices, alsoSet = {}) {
  const isChosen = (fields) => Object.entries(fields).every(([name, value]) => get(name) === value);
  const buttons = choices.map(([words, fields]) => {
    const onclick = () => isChosen(fields) || set({ ...fields, ...alsoSet });
    return el("button.pill", { type: "button", onclick }, words);
  });
  return {
    node: el("div.buttons", { role: "group", "aria-label": label }, buttons),
    names: [],
    update() {
      for (const [n, [, fields]] of choices.entries())
        buttons[n].ariaPressed = String(isChosen(fields));
    },
  };
}

/**
 * Several controls as one, inside `node`.
 * @param {Control[]} controls
 * @returns {Control}
 */
export function group(node, controls) {
  node.append(...controls.map((control) => control.node));
  return {
    node,
    names: controls.flatMap((control) => control.names),
    update() {
      for (const control of controls) control.update();
    },
    missing: () => controls.map((control) => control.missing?.()).find(Boolean),
  };
}

export const row = (...controls) => group(el("div.row"), controls);

/**
 * Something to show that edits no field.
 * @returns {Control}
 */
export const plain = (node, update = () => {}) => ({ node, names: [], update });

/**
 * Shows a control when `wanted()`, and also whenever it holds something, which is then asked.
 * @param {Control} control
 * @returns {Control}
 */
export function only(wanted, control) {
  return {
    ...control,
    missing: () => wanted() && control.missing?.(),
    update() {
      const typing = control.node.querySelector("textarea:focus, input[type=text]:focus");
      control.node.hidden = !wanted() && !control.names.some(has) && !typing;
      control.update();
    },
  };
}
