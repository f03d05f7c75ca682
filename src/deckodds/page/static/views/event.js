import { row, short, text } from "../controls/fields.js";
import { winRate } from "../controls/win_rate.js";
import { button, el } from "../dom.js";
import { get, set } from "../state.js";

// Prizes change too often to be kept here.
const EVENTS = [
  ["Premier or Quick Draft", { wins: "7", losses: "3", games: "" }],
  ["Traditional Draft", { wins: "", losses: "", games: "3" }],
  ["Hearthstone Arena", { wins: "5", losses: "2", games: "" }],
  ["The Underground", { wins: "12", losses: "3", games: "" }],
];

function usual() {
  const isChosen = (ends) => Object.entries(ends).every(([name, value]) => get(name) === value);
  const choose = (ends) => isChosen(ends) || set({ ...ends, prizes: "", entry: "" });
  const buttons = EVENTS.map(([label, ends]) => button(label, () => choose(ends)));
  return {
    node: el("div.buttons", { role: "group", "aria-label": "Usual events" }, buttons),
    names: [],
    update() {
      EVENTS.forEach(([, ends], n) => buttons[n].setAttribute("aria-pressed", isChosen(ends)));
    },
  };
}

const given = (name) => get(name).trim();

export default {
  command: "event",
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
    usual(),
    {
      ...row(
        short("wins", "Ends at wins", "Any"),
        short("losses", "Or at losses", "Any"),
        short("games", "Or after games", "Any"),
        short("entry", "Entry fee", "0"),
        text("prizes", "Prizes, from 0 wins up", { placeholder: "None", look: ".prizes" }),
      ),
      missing: () =>
        !(given("games") || (given("wins") && given("losses"))) &&
        "Give the wins and the losses that end the run, or its number of games.",
    },
    winRate(),
  ],
};
