// Matches, Swiss rounds and lineups.

import { line, number, only, percent, row, segments, select, text } from "../controls/fields.js";
import { matchups } from "../controls/matchups.js";
import { effort } from "../controls/more.js";
import { PERCENTS } from "../controls/typed.js";
import { winRate } from "../controls/win_rate.js";
import { get, has, set } from "../state.js";

const bySeat = () => get("_rates") === "seat" || has("on_play") || has("on_draw");

function rateOrSeats() {
  const choices = [
    ["", "One win rate"],
    ["seat", "Play and draw"],
  ];
  const choose = (_rates) => {
    const rate = get(_rates ? "win_rate" : "on_play") || "55%";
    const [one, each] = _rates ? ["", rate] : [rate, ""];
    set({ _rates, win_rate: one, on_play: each, on_draw: each, first: "", second: "" });
  };
  return segments("My games", choices, () => (bySeat() ? "seat" : ""), choose);
}

function starter() {
  const choices = [
    ["", "A toss"],
    ["first", "I do"],
    ["second", "They do"],
  ];
  const chosen = () => ["first", "second"].find(has) ?? "";
  const choose = (who) => set({ first: "", second: "", ...(who && { [who]: "true" }) });
  return { ...segments("Who starts game 1", choices, chosen, choose), names: ["first", "second"] };
}

const BEST_OF = [
  ["1", "1"],
  ["", "3"],
  ["5", "5"],
  ["7", "7"],
];

/** @type {View} */
export const match = {
  command: "match",
  place: "climbing",
  title: "Match",
  heading: "Will I win the match?",
  defaults: { win_rate: "55%" },
  controls: () => [
    select("best_of", "Best of", () =>
      BEST_OF.map(([value, words]) => [get("best_of") === words ? words : value, words]),
    ),
    rateOrSeats(),
    only(() => !bySeat(), winRate("win_rate", "Win rate", { form: PERCENTS })),
    only(bySeat, winRate("on_play", "On the play", { form: PERCENTS })),
    only(bySeat, winRate("on_draw", "On the draw", { form: PERCENTS })),
    only(bySeat, starter()),
  ],
};

/** @type {View} */
export const swiss = {
  command: "swiss",
  place: "climbing",
  title: "Swiss",
  heading: "Will I make the cut?",
  defaults: { players: "64", win_rate: "55%" },
  controls: () => [
    {
      ...row(
        number("players", "Players"),
        number("rounds", "Rounds", "Usual"),
        number("top", "Top cut", "8"),
      ),
      missing: () => !has("players") && !has("need") && "Say how many players there are.",
    },
    winRate("win_rate", "Match win rate"),
    row(
      line("record", "Record so far", { placeholder: "0-0", look: ".half" }),
      line("need", "Or a record to reach", { placeholder: "Such as 6-3", look: ".half" }),
    ),
  ],
  more: () => [percent("draw_rate", "Matches drawn", "0"), effort()],
  partial: true,
};

/** @type {View} */
export const drawIn = {
  command: "swiss",
  id: "draw in",
  place: "climbing",
  title: "Draw in",
  heading: "Can I draw into the cut?",
  defaults: { win_rate: "50%" },
  controls: () => [
    text("standings", "Standings", {
      placeholder: "Paste them as the event’s site shows them, with each player’s points or record",
      lines: true,
      look: ".list",
      needed: "Paste the standings before the last round or two.",
    }),
    row(
      line("me", "Me", {
        placeholder: "A name, or 5th",
        look: ".half",
        needed: "Say which player you are.",
      }),
      line("opponent", "My opponent", { placeholder: "Not known", look: ".half" }),
    ),
    row(number("top", "Top cut", "8"), number("rounds_left", "Rounds left", "1")),
    winRate("win_rate", "Match win rate"),
  ],
  more: () => [line("scoring", "Points for a win and a draw", { placeholder: "3, 1" }), effort()],
  partial: true,
};

const FORMATS = [
  ["", "Conquest"],
  ["last-hero", "Last Hero Standing"],
];

/** @type {View} */
export const lineup = {
  command: "lineup",
  place: "climbing",
  title: "Lineup",
  heading: "What should I ban and pick?",
  defaults: { matchups: "60%, 45%, 50%; 35%, 70%, 55%; 50%, 40%, 65%", bans: "1" },
  controls: () => [
    row(
      select("format", "Format", () => FORMATS),
      number("bans", "Bans", "0"),
    ),
    matchups(),
  ],
  more: () => [effort()],
  tablesFirst: true,
};
