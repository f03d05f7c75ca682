// Ties the page together: the address, the view, and asking again after each change.

import { Answer } from "./answer.js";
import { moreOptions } from "./controls/fields.js";
import { deckPanel } from "./deck.js";
import { button, el, fill } from "./dom.js";
import { EXAMPLE } from "./example.js";
import { LinkError, readLink, writeLink } from "./link.js";
import { Newest, call, watchProgress } from "./server.js";
import {
  DECK_FIELDS,
  changes,
  filledIn,
  flags,
  hasDeck,
  put,
  putOnly,
  startDeck,
  state,
} from "./state.js";
import { VIEWS } from "./views/index.js";

const part = (id) => document.getElementById(id);
const answer = new Answer(part("answer"), part("glance"));
let controls = [];
let deckAsked = null;
let readingDeck = false;

const answers = new Newest("answer", (reply) => {
  state.error = reply.error ?? null;
  state.reply = reply.error ? null : reply;
  if (reply.error) answer.refuse(reply.error, () => ask(false));
  else answer.show(reply);
  refresh();
});

const decks = new Newest("cards", (reply) => {
  if (reply.study && state.newList) return startDeck(reply.study);
  state.deck = reply.cards ? reply : null;
  readingDeck = false;
  askQuestion(false, reply.error);
});

/** The deck is read first, if it changed: what a view needs before it asks can depend on it. */
function ask(typing) {
  answers.cancel();
  state.reply = null;
  // The last error stays until the next reply, or the page would jump at every key.
  state.error &&= { ...state.error, parts: null, old: true };
  answer.wait();
  const fields = hasDeck() ? filledIn([...DECK_FIELDS, "makes"]) : {};
  if (!fields.deck) {
    decks.cancel();
    state.deck = deckAsked = null;
    readingDeck = false;
  } else if (JSON.stringify(fields) !== deckAsked) {
    deckAsked = JSON.stringify(fields);
    readingDeck = true;
    decks.ask({ fields }, typing);
  }
  if (readingDeck) refresh();
  else askQuestion(typing, state.deck?.error);
}

function askQuestion(typing, deckError) {
  const missing = controls.map((control) => control.missing?.()).find(Boolean);
  if (deckError) {
    state.error = deckError;
    // Whatever changes next, this deck must be read, and refused, again.
    deckAsked = null;
    answer.refuse(deckError, () => ask(false));
  } else if (missing) {
    state.error = null;
    answer.prompt(missing);
  } else {
    answers.ask({ command: state.view.command, fields: filledIn() }, typing);
  }
  refresh();
}

function refresh() {
  for (const control of controls) control.update();
  try {
    history.replaceState(...entry());
  } catch {
    // Safari limits how often the address may change. The next reply writes it again.
  }
}

/** The address has the question on screen. Its history entry also keeps the other views' fields. */
function entry() {
  const link = writeLink(state.view.command, state.reply?.fields ?? filledIn(), flags());
  return [{ link, view: state.view.command, values: state.values }, "", link];
}

function show(view) {
  state.view = view;
  state.error = null;
  const own = view.controls();
  const ownEditor = own.some((control) => control.names.includes("deck"));
  const deck = hasDeck() ? [deckPanel(view.clicks?.() ?? [], ownEditor)] : [];
  const taken = [...deck, ...own].flatMap((control) => control.names);
  own.push(moreOptions(view.more?.() ?? [], taken));
  controls = [...deck, ...own];
  fill(part("deck"), deck[0]?.node);
  fill(
    part("question"),
    el("h2", {}, view.heading),
    own.map((control) => control.node),
  );
  part("deck").hidden = !hasDeck();
  part("notice").hidden = true;
  part("work").hidden = false;
  for (const [n, tab] of [...part("views").children].entries()) {
    tab.setAttribute("aria-current", VIEWS[n] === view ? "page" : "false");
    if (VIEWS[n] === view) tab.parentNode.scrollLeft = tab.offsetLeft - innerWidth / 3;
  }
  document.title = `${view.title} · deckodds`;
  answer.clear();
  ask(false);
}

/** Every view starts from its own defaults. */
function reset() {
  state.values = {};
  for (const view of VIEWS) put(view.defaults ?? {}, view);
}

const viewOf = (command) => VIEWS.find((view) => view.command === command);

function showExample(view = viewOf("odds")) {
  reset();
  Object.assign(state.values, EXAMPLE);
  show(view);
}

function switchTo(view) {
  const blocked = part("work").hidden;
  if (view === state.view && !blocked) return;
  // A new entry, so that Back returns to the last view, or to a link that could not be opened.
  history.pushState(null, "", location.pathname);
  if (blocked) showExample(view);
  else show(view);
}

function openAddress() {
  state.newList = false;
  const saved = history.state;
  if (saved?.link === location.hash && viewOf(saved.view)) {
    state.values = saved.values;
    return show(viewOf(saved.view));
  }
  if (!location.hash) return showExample();
  try {
    const { view, fields } = readLink(location.hash, state.commands);
    reset();
    putOnly(fields, viewOf(view));
    show(viewOf(view));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    block(
      "This link cannot be opened",
      el("p", {}, error.message),
      el("p.hint", {}, "It is still in the address bar, unchanged."),
      button("Open the example instead", () => switchTo(viewOf("odds")), ".primary"),
    );
  }
}

function block(heading, ...rest) {
  answers.cancel();
  decks.cancel();
  deckAsked = null;
  fill(part("notice"), el("h2", {}, heading), rest).hidden = false;
  part("work").hidden = true;
}

watchProgress((progress) => {
  const [text, bar] = part("progress").children;
  part("progress").hidden = !progress;
  text.textContent = progress?.text ?? "";
  if (progress?.share == null) bar.removeAttribute("value");
  else bar.value = progress.share;
});

const start = await call("start");
if (start.error) {
  block("deckodds could not start", el("p", {}, start.error.message));
} else {
  state.games = start.games;
  state.views = VIEWS;
  for (const view of VIEWS) {
    state.commands[view.command] = start.commands[view.command];
    part("views").append(
      el(
        hasDeck(view) ? "button" : "button.no-deck",
        { type: "button", onclick: () => switchTo(view) },
        view.title,
      ),
    );
  }
  changes.addEventListener("change", (event) => ask(event.detail.typing));
  addEventListener("popstate", openAddress);
  openAddress();
}
