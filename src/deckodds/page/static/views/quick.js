// The calculators that need no deck.

import {
  group,
  number,
  plain,
  presets,
  problem,
  row,
  segments,
  select,
  text,
  toggle,
  typedInput,
} from "../controls/fields.js";
import { given } from "../controls/goal.js";
import { goalHelp } from "../controls/goal_help.js";
import { effort } from "../controls/more.js";
import { NUMBER } from "../controls/typed.js";
import { midGame, when } from "../controls/when.js";
import { button, el, focus, signButton } from "../dom.js";
import { get, has, linesOf, set, state } from "../state.js";

const HOWS = ["at least", "exactly", "at most"];
const MOST_GROUPS = 12;

/** Each group is its copies, how they are counted, and the number wanted. */
const groups = () =>
  linesOf(get("group")).map((each) => each.split(";").map((part) => part.trim()));
const write = (all, pace) => set({ group: all.map((parts) => parts.join("; ")).join("\n") }, pace);

function groupRow(n) {
  const letter = String.fromCharCode(65 + n);
  const edit = (at, pace) => (value) => {
    const all = groups();
    all[n][at] = value.replaceAll(";", "").trim();
    write(all, pace);
  };
  const box = (at, label) =>
    typedInput(NUMBER, edit(at, "typing"), {
      inputmode: "numeric",
      "aria-label": `${label}, group ${letter}`,
    });
  const [copies, wanted] = [box(0, "Copies"), box(2, "Number wanted")];
  const onchange = () => edit(1, "at once")(how.value);
  const how = el(
    "select",
    { "aria-label": `How to count, group ${letter}`, onchange },
    HOWS.map((each) => el("option", {}, each)),
  );
  const remove = signButton("×", `Remove group ${letter}`, () => {
    focus(node.closest(".field")?.querySelector(".buttons button"));
    write(groups().toSpliced(n, 1));
  });
  const node = el(
    "div.group-row",
    {},
    el("span.letter", {}, letter),
    copies.input,
    how,
    wanted.input,
    remove,
  );
  const update = () => {
    const [held = "", counted = "", count = ""] = groups()[n];
    copies.show(held);
    how.value = counted;
    wanted.show(count);
    remove.hidden = groups().length < 2;
  };
  return { node, update, first: copies.input };
}

/** @returns {Control} */
function cardGroups() {
  const rows = [];
  const list = el(
    "div.group-rows",
    {},
    el(
      "div.group-row.headings",
      { "aria-hidden": true },
      el("span"),
      el("span", {}, "Copies"),
      el("span", {}, "I want"),
    ),
  );
  const add = button("Add a group", () => {
    write([...groups(), ["4", "at least", "1"]]);
    rows.at(-1).first.select();
  });
  const joint = segments(
    "I need",
    [
      ["", "All of them"],
      ["true", "Any of them"],
    ],
    () => get("any"),
    (any) => set({ any }),
  );
  const update = () => {
    const count = groups().length;
    while (rows.length > count) rows.pop().node.remove();
    while (rows.length < count) list.append(rows[rows.push(groupRow(rows.length)) - 1].node);
    for (const each of rows) each.update();
    add.hidden = count >= MOST_GROUPS;
    joint.node.hidden = count < 2;
  };
  const node = el("div.field", { "data-field": "group", "data-label": "Copies" });
  return {
    ...group(el("div.stack"), [
      group(node, [plain(list, update), problem("group"), plain(el("div.buttons", {}, add))]),
      joint,
    ]),
    names: ["group", "any"],
    missing: () =>
      (!has("group") || groups().some((parts) => parts.includes(""))) &&
      "Say how many copies there are, and how many you want.",
  };
}

/** @type {View} */
export const quick = {
  command: "quick",
  place: "quick",
  title: "Draw chance",
  heading: "What are the odds?",
  defaults: { size: "60", seen: "7", group: "4; at least; 1" },
  controls: () => [
    presets("Usual opening hands", [
      ["60 cards, draw 7", { size: "60", seen: "7" }],
      ["Commander", { size: "99", seen: "7" }],
      ["Yu-Gi-Oh!", { size: "40", seen: "5" }],
      ["Hearthstone", { size: "30", seen: "3" }],
    ]),
    row(
      number("size", "Deck size", "", { needed: "Say how many cards the deck has." }),
      number("seen", "Cards drawn", "", { needed: "Say how many cards you draw." }),
    ),
    cardGroups(),
  ],
};

/** @type {View} */
export const anyGoal = {
  command: "odds",
  id: "any goal",
  place: "quick",
  title: "Any goal",
  heading: "What are the odds, with just the cards that matter?",
  defaults: { deck: "24 land, 8 ramp", game: "magic", goal: "3 land and ramp", turn: "1-5" },
  controls: () => [
    text("deck", "Cards that matter", {
      lines: true,
      needed: "List the cards, as in 24 land, 8 ramp.",
    }),
    row(
      select("game", "Game", () => [["", "None"], ...state.games], { look: ".half" }),
      number("size", "Deck size", "Usual"),
    ),
    text("goal", "Goal", { needed: "Type a goal, such as 2 land." }),
    plain(el("div.hint", {}, goalHelp())),
    when(),
    midGame(),
    toggle("second", "Going second"),
  ],
  partial: true,
  more: () => [
    text("mulligan", "Mulligan rule", { placeholder: "best, lands, or: keep if 2 land" }),
    given(),
    row(toggle("explain", "Show the working"), toggle("formula", "Show the formula")),
    effort(),
  ],
};

/** @type {View} */
export const sources = {
  command: "mana",
  id: "sources",
  place: "quick",
  title: "Coloured sources",
  heading: "How many sources does a Magic spell need?",
  defaults: { cost: "1WW" },
  controls: () => [
    text("cost", "Mana costs", {
      placeholder: "The usual costs",
      hint: "One a line, as in 1WW or 2UB.",
    }),
    row(
      select("game", "Format", () => [
        ["", "60 cards"],
        ["commander", "Commander"],
      ]),
      number("lands", "Lands", "Usual"),
      number("sources", "Sources", "Fewest"),
      toggle("second", "Going second"),
    ),
  ],
  more: () => [number("size", "Deck size", "Usual"), effort()],
  partial: true,
};
