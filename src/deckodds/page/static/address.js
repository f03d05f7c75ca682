// The address holds the question on screen. The tab keeps the rest through a reload.

import { question } from "./asking.js";
import { button, el, fill, part } from "./dom.js";
import { LinkError, readLink, writeLink } from "./link.js";
import { change, flags, forget, get, goTo, hasDeck, idOf, putOnly, state } from "./state.js";
import { store, stored } from "./storage.js";
import { steps } from "./undo.js";
import { HOME, viewCalled, viewFor } from "./views/index.js";

const STEPS_KEPT = 30;

export const isBlocked = () => !part("notice").hidden;

export function block(heading, ...rest) {
  fill(part("notice"), el("h2", {}, heading), rest).hidden = false;
  part("work").hidden = true;
}

export function unblock() {
  part("notice").hidden = true;
  part("work").hidden = false;
}

/** Shows a question. One about another deck leaves nothing of the last deck behind. */
export function openQuestion(view, fields) {
  change(() => {
    if (hasDeck(view) && (fields.deck ?? "") !== get("deck", view)) forget(`${view.place}/`);
    putOnly(fields, view);
    state.view = view;
  });
}

/** Opens a link, or throws a LinkError. */
export function openLink(hash) {
  const { command, fields } = readLink(hash, state.commands);
  openQuestion(viewFor(command, fields), fields);
}

function explaining(open) {
  try {
    open();
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    block(
      "This link cannot be opened",
      el("p", {}, error.message),
      el("p.hint", {}, "It is still in the address bar, unchanged."),
      button("Go to my deck", () => goTo(HOME), ".primary"),
    );
  }
}

/** Whether the page is following the address, and so must not add an entry to the history. */
export let following = false;

function follow(reloaded) {
  following = true;
  const view = viewCalled(history.state?.view);
  if (view && reloaded) goTo(view);
  else if (location.hash) explaining(() => openLink(location.hash));
  else goTo(HOME);
  following = false;
}

export function writeAddress() {
  if (isBlocked()) return;
  const fields = state.reply?.fields ?? question();
  const atHome = state.view === HOME && !fields.deck;
  const link = atHome ? "" : writeLink(state.view.command, fields, flags());
  try {
    history.replaceState(
      { view: idOf(state.view) },
      "",
      location.pathname + location.search + link,
    );
  } catch {
    // Safari limits how often the address may change. The next reply writes it again.
  }
}

function keepTab() {
  if (isBlocked()) return;
  const tab = { link: location.hash, values: state.values };
  if (!store("sessionStorage", "tab", { ...tab, back: steps.back.slice(-STEPS_KEPT) })) {
    store("sessionStorage", "tab", tab);
  }
}

export function startAddress() {
  const tab = stored("sessionStorage", "tab");
  const reloaded = tab?.link === location.hash && Boolean(history.state);
  if (reloaded) {
    state.values = tab.values;
    steps.back = (tab.back ?? []).filter((step) => viewCalled(step.view));
  }
  addEventListener("pagehide", keepTab);
  document.addEventListener("visibilitychange", keepTab);
  addEventListener("popstate", () => follow(false));
  follow(reloaded);
}
