// An opening hand, dealt or picked, with the advice for each of its cards.

import { button, counted, el, fill } from "../dom.js";
import { get, getInFull, set, state } from "../state.js";
import { only, short, text } from "./fields.js";
import { cardCalled, copiesIn, joinList, splitList } from "./lists.js";
import { shrinks } from "./options.js";

const held = () => splitList(getInFull("opening"));

/** How many cards are dealt, or 0 while the game is not known. */
function handSize() {
  const game = state.deck?.game;
  if (!game) return 0;
  const taken = Number(get("mulligans_taken")) || 0;
  const fewer = ["paris", "vancouver"].includes(game.mulligan) ? taken - game.free_mulligans : 0;
  return Math.max(0, game.hands[get("second") ? 1 : 0] - Math.max(0, fewer));
}

function deal() {
  const pile = state.deck.cards.flatMap((card) => Array(card.copies).fill(card.written));
  const draw = () => pile.splice(Math.floor(Math.random() * pile.length), 1)[0];
  set({ opening: joinList(Array.from({ length: Math.min(handSize(), pile.length) }, draw)) });
}

export const mulligansTaken = () => only(shrinks, short("mulligans_taken", "Mulligans taken", "0"));

/** `without` says what the view does while there is no hand. */
export function hand(without) {
  const tiles = el("ul.hand", { "aria-label": "Opening hand" });
  const dealer = button("Deal a hand", deal, ".primary");
  const clear = button("Clear hand", () => {
    set({ opening: "", mulligans_taken: "" });
    dealer.focus();
  });
  const note = el("p.hint");
  const typed = text("opening", "Opening hand", {
    placeholder: "Deal it, click its cards, or type them",
    complete: ["other"],
  });

  function tile(written, n, names) {
    const card = cardCalled(written);
    const action = state.reply?.advice?.[n];
    const remove = () => {
      set({ opening: joinList(names.toSpliced(n, 1)) });
      (tiles.querySelector("button") ?? dealer).focus();
    };
    return el(
      "button.tile",
      {
        type: "button",
        "data-action": action,
        title: "Take this card out of the hand",
        onclick: remove,
      },
      card?.cost != null && el("span.cost", {}, card.cost),
      el("span.name", {}, card?.name ?? written),
      el("span.verdict", {}, action),
    );
  }

  let drawn;
  return {
    node: el(
      "div.opening",
      {},
      el("div.row", {}, el("div.buttons", {}, dealer, clear), typed.node),
      tiles,
      note,
    ),
    names: ["opening"],
    missing() {
      const lacking = handSize() - held().length;
      const begun = held().length > 0 || get("mulligans_taken");
      return begun && lacking > 0 && `Pick ${counted(lacking, "more card")} for the hand.`;
    },
    update() {
      typed.update();
      dealer.disabled = !handSize();
      const names = held();
      fill(
        note,
        !names.length &&
          (state.deck && !state.deck.game ? "Choose the game to deal a hand." : without),
      );
      clear.disabled = !names.length;
      const now = JSON.stringify([
        names.map((name) => cardCalled(name) ?? name),
        handSize(),
        state.reply?.advice,
      ]);
      if (now === drawn) return;
      drawn = now;
      const focused = [...tiles.querySelectorAll("button")].indexOf(document.activeElement);
      const gaps = Array.from({ length: names.length && handSize() - names.length }, () =>
        el("div.tile.gap", {}, "Pick a card"),
      );
      fill(
        tiles,
        [...names.map(tile), ...gaps].map((node) => el("li", {}, node)),
      );
      tiles.querySelectorAll("button")[focused]?.focus();
    },
  };
}

export function clickToHand() {
  const full = () => handSize() > 0 && held().length >= handSize();
  const inHand = (card) => copiesIn(getInFull("opening"), card);
  return {
    label: "Add to hand",
    hint: "Click the cards that you were dealt.",
    marked: (card) => inHand(card) > 0,
    enabled: (card) => full() || inHand(card) < card.copies,
    // After a full hand, a click starts the next.
    click: (card) => set({ opening: joinList([...(full() ? [] : held()), card.written]) }),
  };
}
