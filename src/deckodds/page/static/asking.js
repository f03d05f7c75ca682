// Asks Python about the question on screen, again after each change. Only the newest reply counts.

import { answer } from "./answer/answer.js";
import { applyStudy } from "./deck/opening.js";
import { rememberDeck } from "./deck/recent.js";
import { call } from "./server.js";
import { DECK_FIELDS, filledIn, flags, get, has, hasDeck, state } from "./state.js";

const TYPING_PAUSE_MS = 200;
// With any of these the player has said how much work to do.
const EFFORT = ["simulate", "exact", "quick"];

/** The page's controls, as asking needs them. */
export const screen = {
  redraw() {},
  missing: () => /** @type {string | false | undefined} */ (false),
};

const ANSWERS_KEPT = 20;
/** @type {Map<string, Reply>} Going back to a slow question must not start it again. */
const answers = new Map();

let pending = new AbortController();
let busy = false;
let draggedOn = false;
/** The last reading of each place's deck. */
let readings = {};

export const redraw = () => screen.redraw();

/** The fields that are sent. */
export function question() {
  const fields = filledIn();
  return state.view.asked?.(fields) ?? fields;
}

/** New card data can change how any deck is read. */
export function readDecksAgain() {
  readings = {};
  answers.clear();
  ask();
}

function stopAsking() {
  pending.abort();
  busy = draggedOn = false;
}

/** @param {Pace} pace */
export async function ask(pace = "at once") {
  // A drag that called off each question would show nothing until it stopped.
  if (pace === "dragging" && busy) {
    draggedOn = true;
    return screen.redraw();
  }
  stopAsking();
  pending = new AbortController();
  const { signal } = pending;
  const reading = readings[state.view.place];
  if (pace === "at once") state.deck = reading?.list === get("deck") ? reading.deck : null;
  state.reply = null;
  // The last error stays until the next reply, or the page would jump at every key.
  state.error &&= { ...state.error, parts: null, old: true };
  answer.wait();
  screen.redraw();
  if (pace === "typing") await new Promise((done) => setTimeout(done, TYPING_PAUSE_MS));
  if (signal.aborted) return;
  busy = true;
  await work(signal);
  if (signal.aborted) return;
  busy = false;
  if (draggedOn) ask();
  else screen.redraw();
}

async function work(signal) {
  if (hasDeck()) {
    if (!has("deck")) return prompt("Paste a deck list to begin.");
    const error = await readDeck(signal);
    if (signal.aborted) return;
    if (error) return receive({ error });
    rememberDeck();
    screen.redraw();
  }
  const missing = screen.missing();
  if (missing) return prompt(missing);
  const body = { command: state.view.command, fields: question() };
  const key = JSON.stringify(body);
  const reply = answers.get(key) ?? (await firstRoughlyThenFully(body, signal));
  if (signal.aborted || !reply) return;
  answers.delete(key);
  if (!reply.error) answers.set(key, reply);
  if (answers.size > ANSWERS_KEPT) answers.delete([...answers.keys()][0]);
  receive(reply);
}

/** Shows an estimate while a slow answer is on its way. With no reply, the estimate is to stay. */
async function firstRoughlyThenFully(body, signal) {
  const mayBeSlow = hasDeck() && EFFORT.some((name) => name in flags()) && !EFFORT.some(has);
  const first = mayBeSlow && (await call("estimate", body, signal));
  if (signal.aborted || (first && !first.rough)) return first;
  const estimate = first?.answer && first;
  if (estimate) {
    state.error = null;
    answer.show(estimate);
    screen.redraw();
  }
  const reply = await call("answer", body, signal);
  if (signal.aborted || !estimate || !reply.error || reply.error.field) return reply;
  answer.show(estimate, reply.error);
  return null;
}

/** Reads the deck if it has changed, and gives its error if it has one. */
async function readDeck(signal) {
  const { place } = state.view;
  const fields = filledIn([...DECK_FIELDS, "makes"]);
  const asked = JSON.stringify(fields);
  if (readings[place]?.asked !== asked || has("_unread")) {
    const reply = await call("cards", { fields }, signal);
    if (signal.aborted || applyStudy(reply.study)) return null;
    const deck = reply.cards ? reply : null;
    // A deck with a mistake is read again, in case the mistake was the connection's.
    readings[place] = { asked: reply.error ? "" : asked, list: fields.deck, deck };
    state.deck = deck;
    return reply.error;
  }
  state.deck = readings[place].deck;
  return null;
}

function prompt(text) {
  state.error = null;
  answer.prompt(text);
}

function receive(reply) {
  state.error = reply.error ?? null;
  state.reply = reply.error ? null : reply;
  if (reply.error) answer.refuse(reply.error, () => ask());
  else answer.show(reply);
}
