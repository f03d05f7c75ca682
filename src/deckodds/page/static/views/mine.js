// The questions about my deck.

import { openQuestion } from "../address.js";
import { clickToEffect, effects, playSwitch } from "../controls/effects.js";
import {
  line,
  number,
  only,
  percent,
  plain,
  row,
  switchOf,
  text,
  toggle,
} from "../controls/fields.js";
import { clickToGoal, given, goal } from "../controls/goal.js";
import { goalIdeas } from "../controls/goal_ideas.js";
import { clickToHand, hand, handFields } from "../controls/hand.js";
import { joinList, splitList } from "../controls/lists.js";
import { effort, landFacts, shrinking, shrinks } from "../controls/more.js";
import { isOwnRule, policy } from "../controls/policy.js";
import { clickToTag } from "../controls/tags.js";
import { clickToDraw, midGame, underWay, when } from "../controls/when.js";
import { cardData } from "../deck/data.js";
import { el, fill, linkButton } from "../dom.js";
import { DECK_FIELDS, filledIn, flags, get, goTo, has, linesOf, set, state } from "../state.js";

const SAMPLE_GAMES = "5";
// The deck is the same in every view. The goal, the seat and the effects follow from one question
// to the next, and all else belongs to its view.
const THE_DECK = [...DECK_FIELDS, "makes", "tapped", "_opened", "_unread", "_remembered"];
const THE_GAME = [...THE_DECK, "goal", "second", "effect", "_last_effect"];

const goingSecond = () =>
  only(() => !underWay() && Boolean(state.deck?.game), toggle("second", "Going second"));

/** These controls, less those whose field the command does not take. */
const taken = (...controls) =>
  controls.filter((control) => control.names.every((name) => name in flags()));

const bothSeats = () => toggle("both_seats", "Compare going first and second");

function comparing() {
  return taken(
    text("swap", "Compare with a swap", {
      placeholder: "Card out=Card in, one a line",
      complete: ["other"],
    }),
    text("versus", "Compare with another deck", {
      placeholder: "Paste its list",
      lines: true,
      look: ".list",
    }),
  );
}

function sampleGames() {
  const control = switchOf(
    "Show sample games",
    () => has("show_games"),
    (on) => set({ show_games: on ? SAMPLE_GAMES : "" }),
  );
  return only(() => Boolean(state.deck?.game), { ...control, names: ["show_games"] });
}

/** A commander is never drawn, so the question is how soon the deck casts it. */
const about = (card) =>
  card.commander
    ? {
        goal: `cast ${card.written}`,
        effect: "all",
        mulligan: "lands",
        turn: `1-${lateTurn(card)}`,
      }
    : { goal: card.written };
const lateTurn = (card) => Math.max(3, card.cost ?? 0);

/** @type {View} */
export const report = {
  command: "report",
  place: "mine",
  title: "Report",
  heading: "How does it draw?",
  shares: THE_DECK,
  controls() {
    const turn = (on) => set({ quick: on ? "" : "true" });
    const playing = switchOf("Play my cards’ effects", () => !has("quick"), turn);
    const missing = () => !state.deck?.game && "Choose the game, and the report follows.";
    return [{ ...row({ ...playing, names: ["quick"] }, goingSecond()), missing }];
  },
  more: () => [
    ...comparing(),
    text("effect", "What a card does", {
      placeholder: "Name: cost 1, draw 2",
      hint: "For cards that were not understood, one a line.",
      complete: [],
    }),
    landFacts(),
  ],
  clicks: () => [
    {
      id: "ask",
      label: "Its odds",
      hint: "Click a card to see how soon you draw it.",
      tags: true,
      commanders: true,
      enabled: (card) => !card.blank,
      click: (card) => openQuestion(odds, { ...filledIn(THE_DECK), ...about(card) }),
    },
    clickToTag(),
  ],
  refining: "So far your cards are only counted. Playing them will add findings and advice…",
  hiddenTables: ["findings", "advice"],
};

/** @type {View} */
export const odds = {
  command: "odds",
  place: "mine",
  title: "Draws",
  heading: "Will I draw it in time?",
  shares: THE_GAME,
  controls() {
    const [choice, rule] = policy();
    return [
      goal(),
      goalIdeas(),
      when(),
      midGame(),
      row(choice, goingSecond(), playSwitch(), sampleGames()),
      rule,
    ];
  },
  more: () => [
    given(),
    ...comparing(),
    effects(),
    shrinking(),
    landFacts(),
    row(
      ...taken(bothSeats()),
      toggle("explain", "Show the working"),
      toggle("formula", "Show the formula"),
    ),
    effort(),
  ],
  clicks: () => [
    clickToGoal(),
    { ...clickToDraw(), first: underWay() },
    clickToTag(),
    clickToEffect(),
  ],
};

/** This view always finds the best mulligan, so a rule from a study or from Draws is not in use. */
function unusedRule() {
  const node = el("p.aside");
  return plain(node, () => {
    const rule = get("mulligan", odds);
    node.hidden = !isOwnRule(rule);
    const see = linkButton("See how yours does", () => goTo(odds));
    fill(node, `Your own rule, “${rule}”, is not used here: this finds the best one. `, see);
  });
}

const moreAboutAHand = () => [
  ...handFields(),
  effects(),
  shrinking(),
  landFacts(),
  ...taken(bothSeats()),
  effort(),
];

const hasGoal = () => has("goal") || Boolean(state.deck?.goals.length);

/** @returns {Control} */
function whenForAGoal() {
  const control = when();
  const noHand = () => !has("opening") && "Deal a hand, pick its cards, or choose a goal.";
  return {
    ...control,
    missing: () => (hasGoal() ? control.missing?.() : noHand()),
    update() {
      control.update();
      control.node.hidden = !hasGoal();
    },
  };
}

/** @type {View} */
export const mulligan = {
  command: "mulligan",
  place: "mine",
  title: "Mulligan",
  heading: "What should I keep?",
  shares: THE_GAME,
  defaults: { turn: "1-5" },
  // The usual aim has its own turns.
  asked(fields) {
    const { turn: _turn, seen: _seen, ...timeless } = fields;
    return hasGoal() ? fields : timeless;
  },
  controls: () => [
    goal("Goal", "With no goal, a hand is judged by your game’s usual aim."),
    goalIdeas(),
    hand("Deal a hand or click its cards. With a goal and no hand, you get advice for every hand."),
    whenForAGoal(),
    row(goingSecond(), playSwitch(), sampleGames()),
    unusedRule(),
  ],
  more: moreAboutAHand,
  clicks: () => [clickToHand(), clickToGoal(), clickToTag(), clickToEffect()],
  hiddenTables: ["advice"],
};

/** @type {View} */
export const curve = {
  command: "curve",
  place: "mine",
  title: "Curve",
  heading: "Will I have a play every turn?",
  shares: THE_GAME,
  defaults: { costs: "1-4" },
  controls() {
    const [choice, rule] = policy();
    const costs = line("costs", "Costs", { placeholder: "All", look: ".short" });
    const counted = text("of", "Count only", {
      placeholder: "Any card",
      complete: ["type:"],
      look: ".medium",
    });
    return [
      row(costs, counted, choice, goingSecond(), playSwitch(), sampleGames()),
      rule,
      hand("Deal a hand or click its cards, to see what to keep for the curve."),
    ];
  },
  more: moreAboutAHand,
  clicks: () => [clickToHand(), clickToTag(), clickToEffect()],
  hiddenTables: ["advice"],
};

/** @type {View} */
export const mana = {
  command: "mana",
  place: "mine",
  title: "Mana",
  heading: "Can I cast my spells on curve?",
  shares: THE_GAME,
  controls() {
    const costs = text("cost", "Other costs to try", {
      placeholder: "One a line: 1WW",
      look: ".medium",
    });
    const controls = row(
      costs,
      toggle("second", "Going second"),
      ...("effect" in flags() ? [playSwitch()] : []),
    );
    const missing = () =>
      Boolean(state.deck?.game) &&
      !shrinks() &&
      "Lands pay for spells only in Magic. For this game, try Curve.";
    return [{ ...controls, missing }];
  },
  more: () => [
    landFacts(),
    ...taken(effects(), bothSeats()),
    only(() => false, row(number("lands", "Lands"), number("sources", "Sources"))),
    effort(),
  ],
  clicks: () => [clickToTag()],
};

const varied = () => linesOf(get("vary"));
const isAbout = (card) => (each) => each.slice(0, each.lastIndexOf("=")).trim() === card.written;

/** The counts worth trying, within what the game allows of one card. */
function countsToTry(card) {
  const limit = card.most ?? Infinity;
  const reach = card.copies > 4 ? 5 : 2;
  return `${Math.max(0, card.copies - reach)}-${Math.max(card.copies, Math.min(limit, card.copies + reach))}`;
}

/** @returns {Click} */
const clickToVary = () => ({
  id: "vary",
  label: "Try counts",
  hint: "Click a card to try other counts of it, and again to stop.",
  tags: true,
  enabled: (card) => !card.blank,
  marked: (card) => varied().some(isAbout(card)),
  click(card) {
    const lines = varied().filter((each) => !isAbout(card)(each));
    if (lines.length === varied().length) lines.push(`${card.written}=${countsToTry(card)}`);
    set({ vary: lines.join("\n"), ...(lines.length ? {} : { chance: "" }) });
  },
});

/** @type {View} */
export const tune = {
  command: "tune",
  place: "mine",
  title: "Copies",
  heading: "How many copies should I play?",
  shares: THE_GAME,
  defaults: { turn: "5" },
  controls() {
    const [choice, rule] = policy();
    const vary = text("vary", "Counts to try", {
      placeholder: "One more and one fewer of each card",
      complete: [],
      look: ".medium",
    });
    const against = text("against", "In place of", {
      placeholder: "Other cards",
      complete: ["other"],
      look: ".medium",
    });
    return [
      goal(),
      goalIdeas(),
      when(),
      midGame(),
      row(vary, against, percent("chance", "Chance wanted", "Best")),
      row(choice, goingSecond(), playSwitch()),
      rule,
    ];
  },
  more: () => [
    ...taken(number("slots", "Slots to share", "Any")),
    given(),
    effects(),
    shrinking(),
    landFacts(),
    ...taken(bothSeats()),
    effort(),
  ],
  clicks: () => [clickToVary(), { ...clickToGoal(), first: !has("goal") }, clickToTag()],
};

/** @returns {Click} */
const clickToLeaveOut = () => ({
  id: "leave_out",
  label: "Leave out",
  hint: "Click a card that is not shuffled into the deck. Undo brings it back.",
  enabled: (card) => !card.blank,
  click: (card) => set({ leave_out: joinList([...splitList(get("leave_out")), card.written]) }),
});

/** @returns {Click} */
const clickToCommand = () => ({
  id: "commander",
  label: "Commander",
  hint: "Click your commander, and its partner if it has one.",
  offered: () => shrinks() || !state.deck?.game,
  enabled: (card) => !card.blank,
  click: (card) => set({ commander: [...linesOf(get("commander")), card.name].join("\n") }),
});

/** @type {View} */
export const cards = {
  command: "deck",
  place: "mine",
  title: "Cards",
  heading: "How was my list read?",
  shares: THE_DECK,
  controls: () => [cardData()],
  clicks: () => [clickToTag(), clickToLeaveOut(), clickToCommand()],
  tablesFirst: true,
};
