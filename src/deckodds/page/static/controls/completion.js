// Offers the deck's names and tags for the word being typed.

import { el, fill, newId } from "../dom.js";
import { state } from "../state.js";

const MOST = 8;
// All that comes before the name being typed: it ends in a sign, a keyword or a count.
const BEFORE = /^.*(?:[(),+=\n]|(?:^|[\s(,=])(?:and|or|not?|different|keep|if|\d+x?)\s)\s*/is;

/** Text to match by, with no accents, quotes or capitals. */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’"]/g, "")
    .toLowerCase();

function offers(typed, words) {
  const wanted = plain(typed).trimStart();
  if (!wanted) return [];
  const { cards = [], tags = [] } = state.deck ?? {};
  const all = [
    ...tags.map((tag) => ({ ...tag, note: `tag, ${tag.copies} cards` })),
    ...cards.filter((card) => !card.blank).map((card) => ({ ...card, note: `×${card.copies}` })),
    ...words.map((word) => ({ name: word.trim(), written: word, note: "" })),
  ];
  const at = (offer) => ` ${plain(offer.name)}`.indexOf(` ${wanted}`);
  const found = all.filter((offer) => at(offer) >= 0 && offer.written !== typed);
  return found.sort((a, b) => Math.sign(at(a)) - Math.sign(at(b))).slice(0, MOST);
}

export function addCompletion(input, anchor, words) {
  const list = el("ul.offers", {
    id: newId(),
    role: "listbox",
    "aria-label": "Names",
    hidden: true,
  });
  anchor.append(list);
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  let found = [];
  let active = 0;
  let start = 0;

  function draw() {
    const option = (offer, n) =>
      el(
        "li",
        {
          id: `${list.id}-${n}`,
          role: "option",
          "aria-selected": String(n === active),
          onclick: () => accept(offer),
        },
        el("span", {}, offer.name),
        el("small", {}, offer.note),
      );
    fill(list, found.map(option)).hidden = !found.length;
    if (found.length) input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function close() {
    found = [];
    draw();
  }

  function accept(offer) {
    input.setRangeText(offer.written, start, input.selectionStart, "end");
    input.dispatchEvent(new Event("input"));
    close();
  }

  input.addEventListener("input", () => {
    const typed = input.value.slice(0, input.selectionStart);
    const inQuotes = typed.split('"').length % 2 === 0;
    start = inQuotes ? typed.lastIndexOf('"') : (BEFORE.exec(typed)?.[0].length ?? 0);
    const midWord = /^[^\s),]/.test(input.value.slice(input.selectionStart));
    found = midWord ? [] : offers(typed.slice(start), words);
    active = 0;
    draw();
  });
  input.addEventListener("keydown", (event) => {
    if (!found.length || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step !== undefined) active = (active + step) % found.length;
    else if (event.key === "Enter") accept(found[active]);
    else if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key))
      return close();
    else return;
    event.preventDefault();
    draw();
  });
  input.addEventListener("blur", close);
  input.addEventListener("click", close);
  // Keeps the caret in the field while an offer is clicked.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  close();
}
