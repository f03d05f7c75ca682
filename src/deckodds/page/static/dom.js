// Elements are built here and never from HTML text, so a card's name is always just text.

/** `el("p.hint", {id: "x", onclick}, "text", node)`. Null and false are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  const wanted = (child) => child != null && child !== false && child !== "";
  node.replaceChildren(...children.flat(Infinity).filter(wanted));
  return node;
}

export function button(label, onclick, classes = "") {
  return el(`button.button${classes}`, { type: "button", onclick }, label);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

export const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

let fading;
export function toast(text) {
  const node = document.getElementById("toast");
  node.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => node.replaceChildren(), 4000);
}
