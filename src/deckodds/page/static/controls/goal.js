// The goal: built by clicking cards into visible groups, or typed.

import { chooseClick, chosenClick } from "../deck/cards.js";
import { button, el, linkButton, redrawer, signButton } from "../dom.js";
import { withMana } from "../mana.js";
import { get, getInFull, has, set, state } from "../state.js";
import { text } from "./fields.js";
import { GOAL_WORDS, goalHelp } from "./goal_help.js";
import { goalText, knownWays, readWays } from "./ways.js";

const MOST_OFFERED = 12;
const READING_PAUSE_MS = 120;

/** Where the next clicked card goes: into this need as an "or", or with no need as an "and". */
let target = { way: 0, need: -1 };

/** @type {import("./ways.js").Ways} */
let ways = [];

const current = () => getInFull("goal");

function edit(change) {
  const edited = structuredClone(ways);
  change(edited);
  // A group that has gone takes its place in the numbering with it.
  const gone = edited.some((way) => way.some((need) => !need.length));
  if (gone) target = { way: 0, need: -1 };
  set({ goal: goalText(edited) });
}

/** @param {Term} term */
function amounts(term, change) {
  const { cards = [], tags = [], commanders = [], game } = state.deck ?? {};
  const card = [...tags, ...cards, ...commanders].find(({ name }) => name === term.name);
  const copies = card?.copies ?? MOST_OFFERED;
  const upTo = (most) => Array.from({ length: most }, (_, n) => n + 1);
  const counts = upTo(Math.min(copies, MOST_OFFERED));
  const played = game && state.view.place === "mine";
  const drawn = [
    ...counts.map((n) => ["at least", n, `${n} or more`]),
    ["exactly", 0, "none"],
    ...counts.map((n) => ["exactly", n, `exactly ${n}`]),
    ...counts.slice(0, -1).map((n) => ["at most", n, `at most ${n}`]),
  ];
  const isLand = card?.land || term.name === "land";
  /** @type {unknown[][]} */
  const choices = [
    ...(card?.commander ? [] : drawn),
    ...(played && !isLand ? counts.map((n) => ["cast", n, n > 1 ? `cast ${n}` : "cast"]) : []),
    ...(played ? counts.map((n) => ["in play", n, `${n} in play`]) : []),
  ];
  const isChosen = (choice) => choice[0] === term.how && choice[1] === term.count;
  if (!choices.some(isChosen)) choices.push([term.how, term.count, `${term.how} ${term.count}`]);
  const onchange = () => change(choices[input.selectedIndex]);
  const options = choices.map((choice) => el("option", { selected: isChosen(choice) }, choice[2]));
  const input = el("select", { "aria-label": `How many ${term.name}`, onchange }, options);
  return input;
}

/** @param {Term} term */
function chip(term, way, need, n) {
  const recount = ([how, count]) => edit((all) => Object.assign(all[way][need][n], { how, count }));
  const name = term.name ?? term.text;
  return el(
    "span.chip",
    {},
    term.written && amounts(term, recount),
    el("span.name", {}, withMana(name)),
    signButton("×", `Remove ${name}`, () => edit((all) => all[way][need].splice(n, 1))),
  );
}

/** A place for the next card. The one that is pressed gets it. */
function slot(label, spoken, way, need) {
  const onclick = () => {
    target = { way, need };
    chooseClick("goal");
  };
  const pressed = String(chosenClick() === "goal" && target.way === way && target.need === need);
  return el(
    "button.slot",
    { type: "button", "aria-pressed": pressed, "aria-label": spoken, onclick },
    label,
  );
}

function needBox(terms, way, need) {
  const chips = terms.map((term, n) => chip(term, way, need, n));
  const or = slot(
    "or…",
    `Or another card, in place of ${terms[0].name ?? terms[0].text}`,
    way,
    need,
  );
  if (terms.length < 2) return el("div.need", {}, chips, or);
  const about = { role: "group", "aria-label": "Any of" };
  return el("div.need.any", about, el("span.group-name", {}, "Any of"), chips, or);
}

function wayBox(needs, way, without) {
  const boxes = needs.map((terms, need) => needBox(terms, way, need));
  const and = needs.length
    ? slot("and…", "And another card", way, -1)
    : [
        el("span.hint", {}, (way === 0 && without) || "Click cards in the deck list."),
        chosenClick() !== "goal" && slot("choose…", "Choose cards", way, -1),
      ];
  const title = way ? "Or all of" : "All of";
  return el(
    "div.way",
    { role: "group", "aria-label": title },
    el("span.group-name", {}, title),
    boxes,
    and,
  );
}

function builder(without) {
  if (target.way > ways.length || (target.need >= 0 && !ways[target.way]?.[target.need])) {
    target = { way: 0, need: -1 };
  }
  const starting = target.way === ways.length;
  const another =
    !starting && slot("or another combination…", "Or another combination", ways.length, -1);
  return [
    (starting ? [...ways, []] : ways).map((needs, way) => wayBox(needs, way, without)),
    another,
  ];
}

/**
 * `without` says what an empty goal means, where one is allowed.
 * @returns {Control}
 */
export function goal(label = "Goal", without = "") {
  target = { way: 0, need: -1 };
  ways = [];
  const typed = text("goal", "Or type it", {
    placeholder: "2 land and (Card A or Card B)",
    complete: GOAL_WORDS,
    change(text) {
      // The group that was waiting for a card may not be in the typed goal.
      target = { way: 0, need: -1 };
      set({ goal: text }, "typing");
    },
  });
  typed.node.dataset.label = label;
  const groups = el("div.ways-to-win");
  const named = el("div.buttons");
  const [redrawGroups, redrawNamed] = [groups, named].map(redrawer);
  const clear = linkButton("Clear goal", () => set({ goal: "", given: "" }));
  const links = el("div.corner", {}, goalHelp(), clear);
  let reading;

  function update() {
    typed.update();
    const read = knownWays(current());
    clearTimeout(reading);
    if (read === undefined) {
      const text = current();
      const show = () => knownWays(text) !== undefined && groups.isConnected && update();
      reading = setTimeout(() => readWays(text).then(show), READING_PAUSE_MS);
    }
    ways = read ?? ways;
    // While the text is no goal yet, the groups are those of an earlier one.
    groups.inert = !read;
    redrawGroups([ways, target, chosenClick(), state.deck?.size], () => builder(without));
    const goals = state.deck?.goals ?? [];
    const choose = ({ name, written }) => button(name, () => set({ goal: written }));
    named.hidden = !goals.length;
    redrawNamed(goals, () => [el("span.hint", {}, "Saved goals"), goals.map(choose)]);
  }

  return {
    node: el("fieldset.field.goal", {}, el("legend", {}, label), links, groups, named, typed.node),
    names: ["goal"],
    // With no goal, a study's own are answered.
    missing: () =>
      !has("goal") &&
      !without &&
      !state.deck?.goals.length &&
      "Click a card in the deck list, or type a goal.",
    update,
  };
}

/** A card that is in the group already counts up, and past its copies drops out. */
function addCard(all, card) {
  const way = all[target.way] ?? all[all.push([]) - 1];
  const how = card.commander ? "cast" : "at least";
  const isCard = (term) => term.written === card.written && term.how === how;
  const need =
    way[target.need] ??
    way.find((terms) => terms.length === 1 && isCard(terms[0])) ??
    way[way.push([]) - 1];
  const at = need.findIndex(isCard);
  if (at < 0) need.push({ name: card.name, written: card.written, how, count: 1 });
  else if (need[at].count < card.copies) need[at].count += 1;
  else need.splice(at, 1);
}

/** @returns {Click} */
export function clickToGoal() {
  let marked = [];
  let clicks = Promise.resolve();
  const { view } = state;
  const add = (card, read) => {
    if (state.view !== view) return;
    // Text that is not yet a goal, such as "2 land and", is carried on.
    if (!read) return set({ goal: `${get("goal").trimEnd()} ${card.written}` });
    ways = read;
    edit((all) => addCard(all, card));
  };
  return {
    id: "goal",
    label: "Goal",
    hint: "Click a card to add it to the goal, and again for more copies.",
    tags: true,
    commanders: true,
    enabled: (card) => !card.blank,
    marked(card) {
      if (state.reply || !has("goal")) marked = state.reply?.matched ?? [];
      const read = knownWays(current())?.flat(2) ?? [];
      if (read.length && read.every((term) => term.written)) {
        return read.some((term) => term.written === card.written);
      }
      // The names that were matched may also be those of the hand.
      return marked.includes(card.name) && current().includes(card.written);
    },
    click(card) {
      // A typed goal must be read first, and later clicks wait their turn.
      clicks = clicks.then(async () => add(card, await readWays(current())));
    },
  };
}

export const given = () =>
  text("given", "Given that", { placeholder: "A goal that you know is met", complete: GOAL_WORDS });
