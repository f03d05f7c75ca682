// Sample games, stepped through a turn at a time.

import { button, el, fill } from "../dom.js";
import { withMana } from "../mana.js";

/** @param {Table} table */
export const isSampleGame = ({ key }) => /^game_\d+$/.test(key);

/** @param {Column[]} columns */
function turn([first, ...others], n) {
  const when = first.cells[n];
  const fact = (key) => others.find((column) => column.key === key)?.cells[n];
  const repeats = (column) => column.key === "hand" && fact("hand") === fact("drawn");
  const facts = others.filter((column) => column.cells[n] && !repeats(column));
  const lines = (column) =>
    column.cells[n].split("; ").map((each) => el("div", {}, withMana(each)));
  return el(
    "li",
    {},
    el("strong", {}, /^\d+$/.test(when) ? `Turn ${when}` : when),
    el(
      "dl",
      {},
      facts.map((column) => [el("dt", {}, column.heading), el("dd", {}, lines(column))]),
    ),
  );
}

/** @param {Table[]} games */
function stepper(games) {
  const title = el("h3");
  const turns = el("ol.turns", { "aria-live": "polite" });
  let game = 0;
  let shown = 1;
  const show = (nextGame, nextShown) => {
    game = nextGame % games.length;
    const { rows, columns } = games[game];
    shown = Math.max(1, Math.min(rows, nextShown));
    fill(title, games[game].title);
    fill(
      turns,
      Array.from({ length: shown }, (_, n) => turn(columns, n)),
    );
    turns.scrollTop = turns.scrollHeight;
    back.ariaDisabled = String(shown === 1);
    next.ariaDisabled = whole.ariaDisabled = String(shown === rows);
  };
  const next = button("Next turn", () => show(game, shown + 1), ".primary");
  const back = button("Back a turn", () => show(game, shown - 1));
  const whole = button("Whole game", () => show(game, Infinity));
  const other = games.length > 1 && button("Next game", () => show(game + 1, 1));
  turns.tabIndex = 0;
  show(0, 1);
  return el("div.sample", {}, title, el("div.buttons", {}, next, back, whole, other), turns);
}

let last = { games: "", node: el("div") };

/**
 * The same games stay at the turn that they were stepped to.
 * @param {Table[]} games
 */
export function sampleGames(games) {
  if (!games.length) return null;
  if (last.games !== JSON.stringify(games)) {
    last = { games: JSON.stringify(games), node: stepper(games) };
  }
  return last.node;
}
