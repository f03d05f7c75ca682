// The deck's cards as buttons. What a click does is one of the view's `clicks`, and only the player
// ever changes which.

import { redraw } from "../asking.js";
import { plain } from "../controls/completion.js";
import { effectOf, isPlayed } from "../controls/effects.js";
import { segments } from "../controls/fields.js";
import { el, fill, focus } from "../dom.js";
import { withMana } from "../mana.js";
import { state } from "../state.js";

// A shorter list is taken in at a glance.
const FEWEST_TO_SEARCH = 30;
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {Click[]} */
let clicks = [];
/** @type {Click | undefined} */
let chosen;

export const chosenClick = () => chosen?.id;

export function chooseClick(id, goThere = false) {
  chosen = clicks.find((click) => click.id === id) ?? chosen;
  redraw();
  if (goThere) focus(document.querySelector('.card[tabindex="0"]'));
}

/** @param {Card} card */
const canClick = (card) =>
  (!card.commander || Boolean(chosen?.commanders)) && (chosen?.enabled?.(card) ?? true);

/** @param {Card} card */
function cardButton(card) {
  const onclick = () => canClick(card) && chosen?.click(card);
  const [does, copies] = [el("span.does"), el("span.copies")];
  const tags = card.commander ? "commander" : card.tags?.filter((tag) => tag !== "land").join(", ");
  const node = el(
    card.tags ? "button.card" : "button.card.set",
    { type: "button", onclick },
    card.cost != null && !card.land && el("span.cost", { title: "Cost" }, card.cost),
    el("span.about", {}, el("span.name", {}, card.name), does, tags && el("small", {}, tags)),
    copies,
  );
  const update = (wanted) => {
    const left = chosen?.left?.(card) ?? card.copies;
    node.hidden = (!card.tags && !chosen?.tags) || !plain(card.name).includes(wanted);
    node.classList.toggle("marked", Boolean(chosen?.marked?.(card)));
    node.ariaDisabled = String(!canClick(card));
    const effect = card.tags && effectOf(card);
    fill(does, effect && [withMana(effect), card.partly && " (in part)"]);
    does.classList.toggle("played", isPlayed(card));
    fill(copies, left === card.copies ? `×${left}` : `${left} left`);
  };
  return { node, card, update };
}

/**
 * @param {Click[]} offered
 * @returns {Control}
 */
export function cardList(offered) {
  clicks = offered;
  chosen = clicks.find((click) => click.first) ?? clicks[0];
  /** @type {ReturnType<typeof cardButton>[]} */
  let buttons = [];
  let drawn;
  const labels = clicks.map(({ id, label }) => [id, label]);
  const modes = segments(
    "A click on a card is for",
    labels,
    () => chosen?.id,
    (id) => chooseClick(id),
  );
  modes.node.hidden = clicks.length < 2;
  const hint = el("p.hint");
  const list = el("div.cards", { role: "toolbar", "aria-label": "Cards", onkeydown: move });
  const extras = clicks.map((click) => click.control?.node);
  const find = el("input", {
    type: "search",
    placeholder: "Find a card",
    "aria-label": "Find a card",
    oninput: () => update(),
    onkeydown(event) {
      if (event.key !== "Enter" || !find.value) return;
      shown()[0]?.click();
      find.select();
    },
  });
  const node = el("div.picker.panel", {}, modes.node, hint, extras, find, list);
  const shown = () => buttons.map((each) => each.node).filter((each) => !each.hidden);

  /** The list is one stop for Tab, and the arrow keys move within it. */
  function move(event) {
    const at = shown().indexOf(event.target);
    const step = { ...STEPS, Home: -at, End: -at - 1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    focus(shown().at((at + step) % shown().length));
  }

  function stopAt(stop) {
    for (const each of buttons) each.node.tabIndex = each.node === stop ? 0 : -1;
  }
  list.addEventListener("focusin", (event) => stopAt(event.target));

  /** @param {Deck} deck */
  function draw(deck, tagsLast) {
    const focused = buttons.find((each) => each.node === document.activeElement)?.card;
    const { scrollTop } = list;
    const cards = [...deck.commanders, ...deck.cards];
    buttons = (tagsLast ? [...cards, ...deck.tags] : [...deck.tags, ...cards]).map(cardButton);
    find.hidden = cards.length < FEWEST_TO_SEARCH && !find.value;
    fill(
      list,
      buttons.map((each) => each.node),
    ).scrollTop = scrollTop;
    buttons.find(({ card }) => card.name === focused?.name)?.node.focus({ preventScroll: true });
  }

  function update() {
    const { deck } = state;
    node.hidden = !deck;
    modes.update();
    for (const [n, label] of modes.node.querySelectorAll("label").entries()) {
      label.hidden = clicks[n] !== chosen && clicks[n].offered?.() === false;
    }
    fill(hint, chosen?.hint);
    for (const { control } of clicks) {
      if (control) control.node.hidden = control !== chosen?.control;
      control?.update();
    }
    // While tagging, a new tag on top would move the cards under the pointer.
    const tagsLast = chosen?.id === "tag";
    if (deck && (drawn?.deck !== deck || drawn.tagsLast !== tagsLast)) draw(deck, tagsLast);
    drawn = { deck, tagsLast };
    for (const each of buttons) each.update(plain(find.value).trim());
    stopAt(shown().find((each) => each.getAttribute("tabindex") === "0") ?? shown()[0]);
  }

  return { node, names: [], update };
}
