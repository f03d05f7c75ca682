// What the player has asked, and what has come back. Every field is text, under its request name:
// a switch is "true" or empty, and a repeated field has a line for each value.

export const DECK_FIELDS = ["deck", "game", "size", "tag"];
// These follow the player from one view of a deck to the next. The rest belong to their view.
const SHARED = new Set([...DECK_FIELDS, "goal", "second", "effect", "makes", "tapped"]);

export const state = {
  commands: {}, // For each view: its request's fields, each with its kind and help.
  games: [],
  views: [],
  view: null,
  values: {},
  newList: false, // Whether the player has changed the list since the address was opened.
  deck: null, // How the list was read: cards, tags, game.
  reply: null, // The answer to the question as it now stands, or null while there is none.
  error: null,
};

export const flags = (view = state.view) => state.commands[view.command];
export const hasDeck = (view = state.view) => "deck" in flags(view);

const key = (name, view = state.view) =>
  hasDeck(view) && SHARED.has(name) ? name : `${view.command}.${name}`;

export const get = (name) => state.values[key(name)] ?? "";

/** The values of a repeated field. */
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** These fields, emptied, for `put` or `set`. */
export const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));

/** A field with its cards' names in full, if the server has spelled them out by now. */
export const getInFull = (name) => state.reply?.fields[name] ?? get(name);

export const changes = new EventTarget();

/** Stores fields without asking anything. */
export function put(fields, view = state.view) {
  for (const [name, value] of Object.entries(fields)) state.values[key(name, view)] = value;
}

/** Gives a view these fields, and empties the rest. */
export function putOnly(fields, view) {
  put(Object.fromEntries(Object.keys(flags(view)).map((name) => [name, fields[name] ?? ""])), view);
}

/** Replaces all that was asked about the deck, in every view. */
export function startDeck(fields) {
  for (const view of state.views.filter((view) => hasDeck(view)))
    putOnly(fields ?? view.defaults ?? {}, view);
  set({});
}

/** Changes the question. While the player is `typing`, asking waits for a pause. */
export function set(fields, typing = false) {
  put(fields);
  changes.dispatchEvent(new CustomEvent("change", { detail: { typing } }));
}

/** The fields that are filled in, out of these or of all that the view has. */
export function filledIn(names = Object.keys(flags())) {
  const known = names.filter((name) => name in flags() && get(name).trim());
  return Object.fromEntries(known.map((name) => [name, get(name)]));
}
