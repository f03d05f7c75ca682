// Ties the page together: builds the view that is asked for, and asks again after each change.

import { block, following, isBlocked, startAddress, unblock, writeAddress } from "./address.js";
import { answer } from "./answer/answer.js";
import { ask, screen } from "./asking.js";
import { moreOptions } from "./controls/more.js";
import { startOpening } from "./deck/opening.js";
import { deckPanel } from "./deck/panel.js";
import { welcome } from "./deck/welcome.js";
import { button, el, fill, focus, part } from "./dom.js";
import { errorText } from "./messages.js";
import { showNavigation, startNavigation } from "./navigation.js";
import { call, watchProgress } from "./server.js";
import { get, has, hasDeck, idOf, onChange, state } from "./state.js";
import { showUndo, startUndo } from "./undo.js";
import { VIEWS } from "./views/index.js";

/** @type {Control[]} */
let controls = [];
/** What the controls were built for. */
let built = { view: /** @type {View | null} */ (null), opening: "", empty: false };

// As in the style sheets.
const narrow = matchMedia("(max-width: 820px)");

/** On a phone there is no room beside the question, so the cards go where they are needed in it. */
function placeCards() {
  const cards = document.querySelector(".picker");
  const anchors = [...part("question").querySelectorAll('.goal, .goal + [role="group"]')];
  const after = anchors.at(-1) ?? part("question").querySelector(".opening");
  if (cards && narrow.matches && after) after.after(cards);
  else if (cards) document.querySelector(".side")?.append(cards);
}
narrow.addEventListener("change", placeCards);

function build() {
  const { view } = state;
  const empty = hasDeck() && !has("deck");
  const opening = get("_opened");
  if (built.view === view && built.opening === opening && built.empty === empty) return;
  const hadFocus = part("work").contains(document.activeElement);
  built = { view, opening, empty };
  state.error = null;
  const side = empty ? welcome() : hasDeck() ? deckPanel(view.clicks?.() ?? []) : null;
  const own = empty ? [] : view.controls();
  const taken = [...(side?.names ?? []), ...own.flatMap((control) => control.names)];
  if (!empty) own.push(moreOptions(view.more?.() ?? [], taken));
  controls = side ? [side, ...own] : own;
  const heading = el("h2", { tabindex: -1 }, view.heading);
  fill(part("deck"), side?.node).hidden = !side;
  fill(
    part("question"),
    heading,
    own.map((control) => control.node),
  );
  placeCards();
  part("work").dataset.layout = empty ? "welcome" : side ? "deck" : view.wide ? "wide" : "beside";
  part("work").dataset.view = idOf(view);
  document.title = empty ? "deckodds" : `${view.title} · deckodds`;
  answer.clear();
  // The keyboard must not be left on something that is gone.
  if (hadFocus && document.activeElement === document.body) {
    focus(empty ? part("deck").querySelector("textarea") : heading);
  }
}

screen.redraw = () => {
  for (const control of controls) control.update();
  showUndo();
  writeAddress();
};
screen.missing = () => controls.map((control) => control.missing?.()).find(Boolean);

/** @param {import("./state.js").Change} before */
function changed(before) {
  const moved = state.view !== before.view || isBlocked();
  // A new entry, so that Back returns to the last view, or to a link that could not be opened.
  if (moved && !following) history.pushState(null, "", location.pathname + location.search);
  unblock();
  showNavigation();
  build();
  if (moved) scrollTo(0, 0);
  ask(before.pace);
}

watchProgress((progress) => {
  const bar = /** @type {HTMLProgressElement} */ (part("progress").lastChild);
  part("progress").hidden = !progress;
  fill(part("progress").children[0], progress?.text);
  if (progress?.share == null) bar.removeAttribute("value");
  else bar.value = progress.share;
});

const start = await call("start");
if (start.error) {
  const again = button("Try again", () => location.reload(), ".primary");
  block("deckodds could not start", el("p", {}, errorText(start.error)), again);
} else {
  Object.assign(state, { games: start.games, packs: start.packs });
  for (const { command } of VIEWS) state.commands[command] = start.commands[command];
  startNavigation();
  startUndo();
  onChange(changed);
  startOpening();
  startAddress();
}
