// Card data: looking up the cards that are not known, or adding a file of cards.

import { readDecksAgain } from "../asking.js";
import { plain } from "../controls/fields.js";
import { button, counted, el, fill, toast } from "../dom.js";
import { errorText } from "../messages.js";
import { call } from "../server.js";
import { DECK_FIELDS, filledIn, state } from "../state.js";
import { asBase64, fileButton } from "./opening.js";

// A call's body is limited, and a file of cards can be a hundred times larger.
const PIECE_BYTES = 600_000;
const MOST_NAMED = 3;

async function addFile(file, status) {
  const digits = crypto.getRandomValues(new Uint8Array(32));
  const upload = Array.from(digits, (digit) => (digit % 16).toString(16)).join("");
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    fill(status, `Reading ${file.name}: ${Math.round((100 * start) / file.size)}%`);
    const content = await asBase64(file.slice(start, start + PIECE_BYTES));
    const reply = await call("card_piece", { upload, start: String(start), content });
    if (reply.error) return reply;
  }
  fill(status, `Adding the cards of ${file.name}…`);
  return call("add_cards", { upload, name: file.name });
}

/** The two buttons, and a line that says how their work went. */
function dataButtons(lookUpLabel) {
  const status = el("p.hint", { role: "status" });
  let busy = false;
  const run = async (work) => {
    if (busy) return;
    busy = true;
    const reply = await work();
    busy = false;
    fill(status, reply.error && el("span.problem", {}, errorText(reply.error)));
    if (reply.error) return;
    toast(reply.text);
    readDecksAgain();
  };
  const lookUp = button(lookUpLabel, () => {
    fill(status, "Looking them up…");
    run(() => call("look_up", { fields: filledIn(DECK_FIELDS) }));
  });
  const add = fileButton("Add a card file", (file) => run(() => addFile(file, status)));
  return [el("div.buttons", {}, lookUp, add), status];
}

/** Shows in the deck's panel while any card is unknown. */
export function unknownCards() {
  const words = el("p");
  const node = el("div.unknown", {}, words, dataButtons("Look them up"));
  return plain(node, () => {
    const names = state.deck?.unknown ?? [];
    const more = names.length - MOST_NAMED;
    node.hidden = !names.length;
    const listed = names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
    fill(
      words,
      `${counted(names.length, "card")} not known: ${listed}. A look-up sends just these names to the game’s card service.`,
    );
  });
}

/** Always there, under Cards. */
export function cardData() {
  const about =
    "A look-up asks the game’s card service about the cards that are not known here. A file from Scryfall, YGOPRODeck, Lorcast or the like adds a whole set.";
  return plain(
    el(
      "div.stack",
      { "data-field": "card_data", "data-label": "Card data" },
      el("p.hint", {}, about),
      dataButtons("Look up my cards"),
    ),
  );
}
