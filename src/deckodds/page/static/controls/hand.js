// An opening hand, dealt or picked, with the advice for each of its cards.

import { chooseClick, chosenClick } from "../deck/cards.js";
import { button, counted, el, fill, linkButton, redrawer } from "../dom.js";
import { get, getInFull, has, set, state } from "../state.js";
import { number, only, text } from "./fields.js";
import { cardCalled, copiesIn, joinList, splitList } from "./lists.js";
import { shrinks } from "./more.js";

const held = () => splitList(getInFull("opening"));
const taken = () => Number(get("mulligans_taken")) || 0;

/** How many cards are dealt after so many mulligans, or 0 while the game is not known. */
function handSize(mulligans = taken()) {
  const game = state.deck?.game;
  if (!game) return 0;
  const fewer = ["paris", "vancouver"].includes(game.mulligan)
    ? mulligans - game.free_mulligans
    : 0;
  return Math.max(0, game.hands[has("second") ? 1 : 0] - Math.max(0, fewer));
}

function dealt(size) {
  const pile = state.deck?.cards.flatMap((card) => Array(card.copies).fill(card.written)) ?? [];
  const draw = () => pile.splice(Math.floor(Math.random() * pile.length), 1)[0];
  return joinList(Array.from({ length: Math.min(size, pile.length) }, draw));
}

/** A dealt hand is followed by another. A picked one came from a real game, so the next is picked. */
function takeMulligan() {
  const opening = has("_dealt") ? dealt(handSize(taken() + 1)) : "";
  set({ mulligans_taken: String(taken() + 1), opening });
}

export const handFields = () => [
  text("opening", "Opening hand, typed", {
    placeholder: "Card, Card, 2 other",
    complete: ["other"],
  }),
  only(shrinks, number("mulligans_taken", "Mulligans taken", "0")),
];

function tile(written, n, names) {
  const card = cardCalled(written);
  const action = state.reply?.advice[n];
  const onclick = () => set({ opening: joinList(names.toSpliced(n, 1)), _dealt: "" });
  return el(
    "button.tile",
    { type: "button", "data-action": action, title: "Take this card out of the hand", onclick },
    card?.cost != null && el("span.cost", {}, card.cost),
    el("span.name", {}, card?.name ?? written),
    el("span.verdict", {}, action),
  );
}

/**
 * `without` says what the view does while there is no hand.
 * @returns {Control}
 */
export function hand(without) {
  const tiles = el("ul.hand", { "aria-label": "Opening hand" });
  const redraw = redrawer(tiles);
  // On a phone the buttons stay in reach while the hand is far below.
  const andShow = (action) => () => {
    action();
    tiles.scrollIntoView({ block: "nearest" });
  };
  const dealHand = () => set({ opening: dealt(handSize()), _dealt: "true" });
  const deal = button("Deal a hand", andShow(dealHand), ".primary");
  const mulligan = button("Take a mulligan", andShow(takeMulligan));
  const clear = button("Clear hand", () => set({ opening: "", _dealt: "" }));
  const restart = button("New game", () => {
    set({ opening: "", mulligans_taken: "", _dealt: "" });
    deal.focus();
  });
  const title = el("h3");
  const words = el("span");
  const pick = linkButton("Pick its cards", () => chooseClick("hand", true));
  const note = el("p.hint", {}, words, pick);
  const actions = el("div.actions", {}, deal, mulligan, clear, restart);
  const lacking = () => handSize() - held().length;
  return {
    node: el("div.opening", {}, title, tiles, note, actions),
    names: [],
    missing() {
      const begun = held().length > 0 || has("mulligans_taken");
      return (
        begun &&
        lacking() > 0 &&
        `Pick ${counted(lacking(), "more card")} for the hand, or deal one.`
      );
    },
    update() {
      const names = held();
      const noGame = Boolean(state.deck) && !state.deck?.game;
      deal.disabled = !handSize();
      mulligan.hidden = !shrinks();
      mulligan.disabled = taken() + 1 >= handSize(0) + (state.deck?.game?.free_mulligans ?? 0);
      restart.hidden = !has("mulligans_taken");
      fill(title, "Your hand", taken() > 0 && `, after ${counted(taken(), "mulligan")}`);
      fill(words, !names.length && (noGame ? "Choose the game to deal a hand." : `${without} `));
      pick.hidden = noGame || chosenClick() === "hand";
      const gaps = names.length || taken() ? Math.max(0, lacking()) : 0;
      redraw([names.map((name) => cardCalled(name) ?? name), gaps, state.reply?.advice], () => {
        const empty = Array.from({ length: gaps }, () => el("div.tile.gap", {}, "Pick a card"));
        return [...names.map(tile), ...empty].map((node) => el("li", {}, node));
      });
    },
  };
}

/** @returns {Click} */
export function clickToHand() {
  const full = () => handSize() > 0 && held().length >= handSize();
  const inHand = (card) => copiesIn(getInFull("opening"), card);
  return {
    id: "hand",
    label: "Hand",
    hint: "Click the cards that you were dealt.",
    marked: (card) => inHand(card) > 0,
    enabled: (card) => full() || inHand(card) < card.copies,
    // After a full hand, a click starts the next.
    click: (card) =>
      set({ opening: joinList([...(full() ? [] : held()), card.written]), _dealt: "" }),
  };
}
