// What the player has asked, and what has come back.
//
// Every field is text, under its name in the command's request. A name that starts with "_" belongs
// to the page alone: it is undone like the rest, but is never sent or put in a link.

export const state = {
  /** @type {Record<string, Record<string, {kind: string, help?: string}>>} */
  commands: {},
  /** @type {Record<string, Pack>} */
  packs: {},
  /** @type {string[][]} */
  games: [],
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  /** @type {Fields} */
  values: {},
  /** @type {Deck | null} How the list was read. */
  deck: null,
  /** @type {Reply | null} The answer to the question as it now stands. */
  reply: null,
  /** @type {Fault | null} */
  error: null,
};

/** The fields that say what a deck is, as against what is asked of it. */
export const DECK_FIELDS = ["deck", "game", "size", "tag", "leave_out", "commander"];

/** @param {View} view */
export const idOf = (view) => view.id ?? view.command;

export const hasDeck = (view = state.view) => ["mine", "opponent"].includes(view.place);

/** The fields that a view's command takes. */
export const flags = (view = state.view) => state.commands[view.command];

/** No two places share a field, so nothing said of the opponent can reach my deck. */
const key = (name, view) =>
  view.shares?.includes(name) ? `${view.place}/${name}` : `${view.place}/${idOf(view)}/${name}`;

export const get = (name, view = state.view) =>
  state.values[key(name, view)] ?? view.defaults?.[name] ?? "";

export const has = (name) => Boolean(get(name).trim());

/** A field with its cards' names in full, if Python has spelled them out by now. */
export const getInFull = (name) => state.reply?.fields[name] ?? get(name);

/** The values of a repeated field. */
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** These fields, emptied, for `put` or `set`. */
export const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));

/** The fields that are filled in, out of these or of all that the view has. */
export function filledIn(names = Object.keys(flags()), view = state.view) {
  const pairs = names.map((name) => [name, get(name, view)]);
  return /** @type {Fields} */ (Object.fromEntries(pairs.filter(([, value]) => value.trim())));
}

/** Stores fields. Outside `change`, that asks nothing and cannot be undone. */
export function put(fields, view = state.view) {
  for (const [name, value] of Object.entries(fields)) state.values[key(name, view)] = value;
}

/** Gives a view these fields, and empties the rest. */
export function putOnly(fields, view) {
  forget(`${view.place}/${idOf(view)}/`);
  put({ ...blank([...(view.shares ?? []), ...Object.keys(view.defaults ?? {})]), ...fields }, view);
}

/** The stored values whose keys start so, such as all of a place's. */
export const valuesIn = (start) =>
  Object.fromEntries(Object.entries(state.values).filter(([name]) => name.startsWith(start)));

export function forget(start) {
  for (const name of Object.keys(valuesIn(start))) delete state.values[name];
}

/** @typedef {{values: Fields, view: View, pace: Pace, run?: string}} Change */

/** @type {((before: Change) => void)[]} */
const listeners = [];
export const onChange = (listener) => listeners.push(listener);

/**
 * Makes one step that can be undone, and asks again. Steps of one `run` are undone together.
 * @param {() => void} edit
 * @param {Pace} pace
 * @param {string} [run]
 */
export function change(edit, pace = "at once", run = undefined) {
  const before = { values: { ...state.values }, view: state.view, pace, run };
  edit();
  for (const listener of listeners) listener(before);
}

/**
 * @param {Fields} fields
 * @param {Pace} pace
 */
export function set(fields, pace = "at once") {
  // A drag's first move may set more fields than the rest, and is still one step with them.
  const run = { typing: Object.keys(fields).join(), dragging: "a drag" }[pace];
  change(() => put(fields), pace, run);
}

/** @param {View} view */
export const goTo = (view) => change(() => Object.assign(state, { view }));
