// Sample games, stepped through a turn at a time.

import { button, el, fill } from "../dom.js";

/** @param {Table} table */
export const isSampleGame = ({ key }) => /^game_\d+$/.test(key);

/** @param {Column[]} columns */
function turn([first, ...others], n) {
  const facts = others.filter((column) => column.cells[n]);
  return el(
    "li",
    {},
    el(
      "strong",
      {},
      first.cells[n] === "0" ? "Opening hand" : `${first.heading} ${first.cells[n]}`,
    ),
    el(
      "dl",
      {},
      facts.map((column) => [el("dt", {}, column.heading), el("dd", {}, column.cells[n])]),
    ),
  );
}

/** @param {Table[]} games */
export function sampleGames(games) {
  if (!games.length) return null;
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
    back.ariaDisabled = String(shown === 1);
    next.ariaDisabled = String(shown === rows);
  };
  const back = button("Back a turn", () => show(game, shown - 1));
  const next = button("Next turn", () => show(game, shown + 1), ".primary");
  const other = games.length > 1 && button("Next game", () => show(game + 1, 1));
  show(0, 1);
  return el("div.sample", {}, title, el("div.buttons", {}, next, back, other), turns);
}
