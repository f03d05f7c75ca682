// The places, and the questions within the one that is open.

import { el, fill, part } from "./dom.js";
import { goTo, has, hasDeck, state } from "./state.js";
import { PLACES, VIEWS } from "./views/index.js";

const SVG = "http://www.w3.org/2000/svg";

/** The view last seen in each place. */
const lastSeen = {};
const viewsIn = (place) => VIEWS.filter((view) => view.place === place);

function icon(outline) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return picture;
}

let places = [];
let tabs = [];

export function startNavigation() {
  places = PLACES.map(({ id, title, outline }) => {
    const onclick = () => goTo(lastSeen[id] ?? viewsIn(id)[0]);
    return { id, node: el("button", { type: "button", onclick }, icon(outline), title) };
  });
  tabs = VIEWS.map((view) => ({
    view,
    node: el("button", { type: "button", onclick: () => goTo(view) }, view.title),
  }));
  fill(
    part("places"),
    places.map(({ node }) => node),
  );
  fill(
    part("views"),
    tabs.map(({ node }) => node),
  );
}

export function showNavigation() {
  const { place } = state.view;
  const moved = lastSeen[place] !== state.view;
  lastSeen[place] = state.view;
  for (const { id, node } of places) node.ariaCurrent = id === place ? "true" : null;
  part("views").hidden = viewsIn(place).length < 2 || (hasDeck() && !has("deck"));
  for (const { view, node } of tabs) {
    node.hidden = view.place !== place;
    node.ariaCurrent = view === state.view ? "page" : null;
  }
  const open = tabs.find(({ view }) => view === state.view);
  if (open && moved) part("views").scrollLeft = open.node.offsetLeft - innerWidth / 3;
}
