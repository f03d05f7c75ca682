// Ladders and events.

import { line, number, only, presets, row, segments, select, toggle } from "../controls/fields.js";
import { effort } from "../controls/more.js";
import { NUMBERS } from "../controls/typed.js";
import { winRate } from "../controls/win_rate.js";
import { blank, get, has, set } from "../state.js";

// A test holds these to the files in rules/ladders/. The newest of a name comes first.
const SYSTEMS = {
  "hearthstone-2020": ["Hearthstone from 2020", "Bronze 10", "Legend", "streak", "bonus"],
  "hearthstone-2014": ["Hearthstone 2014 to 2017", "Rank 25", "Legend", "streak"],
  "mtg-arena-constructed-2019": ["MTG Arena Constructed", "Bronze 4", "Mythic"],
  "mtg-arena-limited-2019": ["MTG Arena Limited", "Bronze 4", "Mythic"],
};

/** A link keeps the dated name, so that it gives the same answer when the rules change. */
function datedSystem() {
  const wanted = get("system").trim().toLowerCase();
  return Object.keys(SYSTEMS).find((key) => key.replace(/-\d+$/, "") === wanted) ?? get("system");
}

const chosen = () => (Object.hasOwn(SYSTEMS, datedSystem()) ? SYSTEMS[datedSystem()] : []);

function system() {
  const choices = () =>
    Object.entries(SYSTEMS).map(([key, [words]]) => [
      key === datedSystem() ? get("system") : key,
      words,
    ]);
  // One ladder's ranks mean nothing on another.
  const change = (name) =>
    set({ system: name, ...blank(["start", "finish", "stars", "streak", "bonus"]) });
  return select("system", "Ladder", choices, { change, needed: "Choose a ladder." });
}

/** An empty field means an end of the ladder, which `place` picks from SYSTEMS. */
const rank = (name, label, place) =>
  line(name, label, { placeholder: () => chosen()[place] ?? "", look: ".half" });

const ifItHas = (name, label, usual) =>
  only(() => chosen().includes(name), number(name, label, usual));
const ofAClimb = (control) => only(() => !has("per_game"), control);

function climbOrStars() {
  const choices = [
    ["", "Games to a rank"],
    ["true", "Stars a game"],
  ];
  const choose = (per_game) => set({ per_game, within: "", minutes: per_game ? "" : "8" });
  return { ...segments("Show", choices, () => get("per_game"), choose), names: ["per_game"] };
}

/** @type {View} */
export const ladder = {
  command: "ladder",
  place: "climbing",
  title: "Ladder",
  heading: "How long is the climb?",
  defaults: { system: "hearthstone-2020", win_rate: "55%", minutes: "8" },
  asked: (fields) => ({ ...fields, ...(fields.system && { system: datedSystem() }) }),
  controls: () => [
    climbOrStars(),
    system(),
    winRate(),
    row(rank("start", "From", 1), rank("finish", "To", 2)),
    row(
      ifItHas("bonus", "Star bonus", "1"),
      ofAClimb(number("within", "Within games", "Any")),
      ofAClimb(number("minutes", "Minutes a game")),
    ),
  ],
  more: () => [
    row(number("stars", "Stars or steps now", "0"), ifItHas("streak", "Wins in a row now", "0")),
    toggle("formula", "Show the formula"),
    effort(),
  ],
};

/** @type {[string, Fields][]} Prizes change too often to be kept here. */
const EVENTS = [
  ["Premier or Quick Draft", { wins: "7", losses: "3", games: "" }],
  ["Traditional Draft", { wins: "", losses: "", games: "3" }],
  ["Hearthstone Arena", { wins: "5", losses: "2", games: "" }],
  ["The Underground", { wins: "12", losses: "3", games: "" }],
];

/** @type {View} */
export const event = {
  command: "event",
  place: "climbing",
  title: "Event",
  heading: "Is the event worth entering?",
  defaults: {
    wins: "7",
    losses: "3",
    win_rate: "55%",
    entry: "1500",
    prizes: "50, 100, 250, 1000, 1400, 1600, 1800, 2200",
  },
  controls: () => [
    presets("Usual events", EVENTS, { prizes: "", entry: "" }),
    {
      ...row(
        number("wins", "Ends at wins", "Any"),
        number("losses", "Or at losses", "Any"),
        number("games", "Or after games", "Any"),
      ),
      missing: () =>
        !(has("games") || (has("wins") && has("losses"))) &&
        "Say how many wins and losses end the run, or how many games it has.",
    },
    winRate(),
    line("prizes", "Prizes, from 0 wins up", { placeholder: "None", form: NUMBERS }),
    number("entry", "Entry fee", "0"),
  ],
};
