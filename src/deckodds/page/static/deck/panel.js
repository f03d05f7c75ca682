// The deck beside every question about it: its name, its game, its list and its cards.

import { group, number, only, plain, select, text } from "../controls/fields.js";
import { shrinks } from "../controls/more.js";
import { button, el, fill, focus } from "../dom.js";
import { flags, get, set, state } from "../state.js";
import { cardList } from "./cards.js";
import { unknownCards } from "./data.js";
import { openDeck, retypeDeck } from "./opening.js";

function games() {
  const guessed = !get("game") && state.deck?.game;
  const unsaid = get("game") ? "Guess from the list" : "Choose the game…";
  return [["", guessed ? guessed.name : unsaid], ...state.games];
}

function listBox() {
  let replaced = false;
  const change = (list) =>
    replaced || !list.trim() ? retypeDeck(list) : set({ deck: list }, "typing");
  const control = text("deck", "Deck list", { lines: true, look: ".list", change });
  control.node.addEventListener("beforeinput", (event) => {
    const box = /** @type {HTMLTextAreaElement} */ (event.target);
    replaced = box.selectionEnd - box.selectionStart === box.value.length;
  });
  return control;
}

function editor() {
  const names = (name, label, placeholder) => text(name, label, { placeholder, complete: [] });
  const controls = [
    listBox(),
    names("tag", "Tags", "One a line: starter=Card, Card"),
    names("leave_out", "Cards to leave out", "Such as a sideboard"),
    only(() => shrinks() || !state.deck?.game, names("commander", "Commander", "None")),
    number("size", "Deck size", "As listed", {
      hint: "A shorter list is filled up with blank cards.",
    }),
  ];
  const known = controls.filter((control) => control.names[0] in flags());
  return group(el("details.fold", {}, el("summary", {}, "Edit the list")), [
    group(el("div.stack"), known),
  ]);
}

/**
 * @param {Click[]} clicks
 * @returns {Control}
 */
export function deckPanel(clicks) {
  const [title, read] = [el("h2"), el("p.hint.read")];
  const another = () => {
    openDeck();
    focus(document.querySelector(".draft textarea"));
  };
  const heading = el(
    "div.deck-name",
    {},
    el("div", {}, title, read),
    button("Change deck", another),
  );
  const showName = () => {
    fill(title, state.deck?.title ?? (state.view.place === "mine" ? "My deck" : "Their deck"));
    fill(read, state.deck?.read);
  };
  const about = group(el("div.panel.stack.about-deck"), [
    plain(heading, showName),
    select("game", "Game", games, { look: ".inline" }),
    unknownCards(),
    editor(),
  ]);
  return group(el("div.side"), [about, cardList(clicks)]);
}
