// Elements are built here and never from HTML text, so a card's name is always just text.

/**
 * `el("p.hint", {id: "x", onclick}, "text", node)`. Null and false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {Record<string, unknown>} attributes
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(/** @type {Tag} */ (tag));
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), (event) => value(event));
    else if (value === true) node.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value != null && value !== false) node.setAttribute(name, String(value));
  }
  return fill(node, ...children);
}

/**
 * @template {Element} Node
 * @param {Node} node
 */
export function fill(node, ...children) {
  const wanted = (child) => child != null && child !== false && child !== "";
  node.replaceChildren(...children.flat(Infinity).filter(wanted));
  return node;
}

/** A part of index.html. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const button = (label, onclick, classes = "") =>
  el(`button.button${classes}`, { type: "button", onclick }, label);

export const linkButton = (label, onclick) => el("button.link", { type: "button", onclick }, label);

/** A button that shows only a sign, and so needs a label to be spoken. */
export const signButton = (sign, label, onclick) =>
  el("button.sign", { type: "button", "aria-label": label, title: label, onclick }, sign);

export const fold = (title, ...children) =>
  el("details.fold", {}, el("summary", {}, title), ...children);

/** @param {Element | null | undefined} node */
export function focus(node) {
  if (node instanceof HTMLElement) node.focus();
}

/** Gives a function that rebuilds `node` when `key` has changed, and keeps the focus in it. */
export function redrawer(node) {
  let drawn;
  const stops = () => [...node.querySelectorAll("button, input, select")];
  return (key, build) => {
    const now = JSON.stringify(key);
    if (now === drawn) return;
    drawn = now;
    const focused = stops().indexOf(document.activeElement);
    fill(node, build());
    if (focused >= 0) (stops()[focused] ?? stops().at(-1))?.focus({ preventScroll: true });
  };
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

let fading;
/** Says something for a moment, perhaps with a button. */
export function toast(text, ...actions) {
  const node = part("toast");
  fill(node, text, actions);
  clearTimeout(fading);
  fading = setTimeout(() => fill(node), actions.length ? 9000 : 5000);
}
