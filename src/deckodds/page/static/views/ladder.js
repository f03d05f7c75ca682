import { only, row, select, short, shortWithDefault, toggle } from "../controls/fields.js";
import { budget } from "../controls/options.js";
import { winRate } from "../controls/win_rate.js";
import { get, put, set } from "../state.js";

// A test holds these to the files in rules/ladders/. The newest of a name comes first.
const SYSTEMS = {
  "hearthstone-2020": ["Hearthstone from 2020", "Bronze 10", "Legend", "streak", "bonus"],
  "hearthstone-2014": ["Hearthstone 2014 to 2017", "Rank 25", "Legend", "streak"],
  "mtg-arena-constructed-2019": ["MTG Arena Constructed", "Bronze 4", "Mythic"],
  "mtg-arena-limited-2019": ["MTG Arena Limited", "Bronze 4", "Mythic"],
};

const chosen = () => (Object.hasOwn(SYSTEMS, get("system")) ? SYSTEMS[get("system")] : []);

function system() {
  const choices = () => Object.entries(SYSTEMS).map(([key, [words]]) => [key, words]);
  const control = select("system", "Ladder", choices);
  // One ladder's ranks mean nothing on another. This runs before the page asks.
  const forget = () => put({ start: "", finish: "", stars: "", streak: "", bonus: "" });
  control.node.addEventListener("change", forget, { capture: true });
  return {
    ...control,
    missing: () => !get("system") && "Choose a ladder.",
    update() {
      // A link keeps the dated name, so that it gives the same answer when the rules change.
      const bare = get("system").trim().toLowerCase();
      const dated = Object.keys(SYSTEMS).find((key) => key.replace(/-\d+$/, "") === bare);
      if (dated) queueMicrotask(() => set({ system: dated }));
      control.update();
    },
  };
}

/** An empty field means an end of the ladder, which `place` picks from SYSTEMS. */
const rank = (name, label, place) => shortWithDefault(name, label, "", () => chosen()[place]);

const ifItHas = (name, ...rest) => only(() => chosen().includes(name), short(name, ...rest));
const ofAClimb = (control) => only(() => !get("per_game"), control);

function perGame() {
  const control = toggle("per_game", "Long-run stars a game");
  const forget = () => put({ within: "", minutes: "" });
  control.node.addEventListener("change", forget, { capture: true });
  return control;
}

export default {
  command: "ladder",
  title: "Ladder",
  heading: "How long is the climb?",
  defaults: { system: "hearthstone-2020", win_rate: "55%", minutes: "8" },
  controls: () => [
    row(
      system(),
      rank("start", "From", 1),
      rank("finish", "To", 2),
      ifItHas("bonus", "Star bonus", "1"),
      ofAClimb(short("within", "Within games", "Any")),
      ofAClimb(short("minutes", "Minutes a game", "Say, 8")),
    ),
    winRate(),
  ],
  more: () => [
    row(
      short("stars", "Stars or steps now", "0"),
      ifItHas("streak", "Wins in a row now", "0"),
      budget(),
      perGame(),
      toggle("formula", "Show its formula"),
    ),
  ],
};
