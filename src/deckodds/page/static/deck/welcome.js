// What shows while there is no deck: a box to paste one into, recent decks, and examples.

import { group, plain, text } from "../controls/fields.js";
import { button, el, focus, redrawer } from "../dom.js";
import { get, has, state } from "../state.js";
import { EXAMPLES } from "./examples.js";
import { fileButton, openDeck, openText } from "./opening.js";
import { recentButton, recentDecks } from "./recent.js";

const WORDS = {
  mine: [
    "How good are your draws?",
    "Paste a deck list, and see what it does well, what lets it down, and what to change.",
  ],
  opponent: [
    "What are they holding?",
    "Paste the list that you think they play. Then click their cards as the game goes.",
  ],
};

/** @returns {Control} */
export function welcome() {
  const [title, promise] = WORDS[state.view.place];
  const list = text("_draft", "Deck list", {
    placeholder: "Paste a list or a deck code here, or type one:\n4 Lightning Bolt\n20 Mountain",
    lines: true,
    look: ".draft",
  });
  list.node.dataset.field = "deck";
  const toList = () => focus(list.node.querySelector("textarea"));
  const read = button(
    "Read this list",
    () => (has("_draft") ? openText(get("_draft")) : toList()),
    ".primary",
  );
  const recent = el("div.shelf");
  const redraw = redrawer(recent);
  const showRecent = () => {
    const decks = recentDecks();
    recent.hidden = !decks.length;
    redraw(
      decks.map((each) => each.list),
      () => [
        el("h3", {}, "Recent decks"),
        el(
          "ul.choices",
          {},
          decks.map((each) => recentButton(each, showRecent)),
        ),
      ],
    );
  };
  const examples = EXAMPLES.map(({ game, name, list }) => {
    const words = [el("strong", {}, game), el("span", {}, name)];
    return el(
      "li",
      {},
      el("button.choice", { type: "button", onclick: () => openDeck(list) }, words),
    );
  });
  return group(el("div.welcome", {}, el("h2", {}, title), el("p.promise", {}, promise)), [
    group(el("div.panel.stack"), [
      list,
      plain(el("div.buttons", {}, read, fileButton("Open a file"))),
    ]),
    plain(recent, showRecent),
    plain(el("div.shelf", {}, el("h3", {}, "Or try an example"), el("ul.choices", {}, examples))),
  ]);
}
