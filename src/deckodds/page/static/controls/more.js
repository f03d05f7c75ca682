// The folded options, and those that many questions share.

import { el, focus, redrawer, signButton } from "../dom.js";
import { labelOf } from "../messages.js";
import { filledIn, flags, get, has, linesOf, set, state } from "../state.js";
import { group, number, only, row, text, toggle } from "./fields.js";

/** Whether a mulligan costs a card in this game. */
export const shrinks = () =>
  ["london", "vancouver", "paris"].includes(state.deck?.game?.mulligan ?? "");

/** Whether a mulligan replaces chosen cards, and not the whole hand. */
export const swaps = () => ["swap", "bottom"].includes(state.deck?.game?.mulligan ?? "");

export const shrinking = () =>
  only(
    shrinks,
    row(
      number("down_to", "Smallest hand to keep", "1"),
      text("put_back", "Put back first", {
        placeholder: "other, land",
        complete: ["other"],
        look: ".medium",
      }),
    ),
  );

export const landFacts = () =>
  only(
    shrinks,
    row(
      text("makes", "What lands make", {
        placeholder: "Only to correct one: Dual=WU",
        complete: [],
        look: ".medium",
      }),
      text("tapped", "Lands that enter tapped", {
        placeholder: "Only to add one",
        complete: [],
        look: ".medium",
      }),
    ),
  );

/** How the answer is worked out, by whichever of these the question has. */
export function effort() {
  const all = [
    number("budget", "Work limit", "1"),
    number("simulate", "Games to simulate", "None"),
    number("seed", "Seed", "Any"),
    toggle("exact", "Never simulate"),
  ];
  return row(...all.filter((control) => control.names[0] in flags()));
}

/** A field that no view has a control for. */
function fallback(name) {
  const { kind, help } = flags()[name];
  const label = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  return kind === "bool" ? toggle(name, help) : text(name, label, { hint: help });
}

/**
 * These controls, then one for each field that has none yet, so that nothing is asked unseen.
 * @param {Control[]} chosen
 * @returns {Control}
 */
export function moreOptions(chosen, taken) {
  const covered = new Set([...taken, ...chosen.flatMap((control) => control.names)]);
  const rest = Object.keys(flags()).filter(
    (name) => !covered.has(name) && (has(name) || !state.view.partial),
  );
  const all = group(el("div.stack"), [...chosen, ...rest.map(fallback)]);
  const folded = el("details.fold", {}, el("summary", {}, "More options"), all.node);
  const inUse = settingsInUse(all.names.filter((name) => !taken.includes(name)));
  return {
    ...all,
    node: el("div.more", { hidden: !all.names.length }, folded, inUse.node),
    update() {
      all.update();
      inUse.update();
    },
  };
}

/** What is set behind the fold changes the answer, so it shows, with a way to clear it. */
function settingsInUse(names) {
  const node = el("ul.in-use", { "aria-label": "Options in use" });
  const redraw = redrawer(node);
  // The switch shows that all effects are played, and the hand shows itself.
  const isShown = (name) =>
    (name === "effect" && get(name) === "all") || ["opening", "mulligans_taken"].includes(name);
  const chip = (name) => {
    const label = labelOf(name) ?? name;
    const value = flags()[name].kind === "bool" ? "" : `: ${linesOf(get(name)).join("; ")}`;
    const clear = () => {
      focus(node.parentElement?.querySelector("summary"));
      set({ [name]: "" });
    };
    return el("li", {}, el("span", {}, label, value), signButton("×", `Clear ${label}`, clear));
  };
  const update = () => {
    const used = names.filter((name) => has(name) && !isShown(name));
    redraw(filledIn(used), () => used.map(chip));
  };
  return { node, update };
}
