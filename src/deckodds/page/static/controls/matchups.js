// A lineup's win rates: a grid of boxes, or a pasted table, which may name the decks.

import { el, fill } from "../dom.js";
import { get, set } from "../state.js";
import { group, plain, segments, text, typedInput } from "./fields.js";
import { PERCENT } from "./typed.js";

const SIZES = ["2", "3", "4", "5"];

/** The rates by row, or none if the table is not one that the grid could have written. */
function rates() {
  const rows = get("matchups")
    .split(";")
    .map((row) => row.split(",").map((cell) => cell.trim()));
  const isPlain = !get("matchups").includes("\n") && rows.length > 1 && rows.length <= 5;
  return isPlain && rows.every((row) => row.length === rows.length) ? rows : [];
}

const write = (rows, pace) => set({ matchups: rows.map((row) => row.join(", ")).join("; ") }, pace);

function cell(mine, theirs) {
  const change = (rate) => {
    const rows = rates();
    rows[mine][theirs] = rate.replace(/[,;]/g, "");
    write(rows, "typing");
  };
  const label = `My deck ${mine + 1} against their deck ${theirs + 1}`;
  const { input, show } = typedInput(PERCENT, change, {
    inputmode: "decimal",
    "aria-label": label,
  });
  return { input, update: () => show(rates()[mine][theirs]) };
}

/** @returns {Control} */
export function matchups() {
  const resize = (size) => {
    const places = [...Array(Number(size)).keys()];
    write(places.map((mine) => places.map((theirs) => rates()[mine]?.[theirs] ?? "50%")));
  };
  const sizes = segments(
    "Decks a side",
    SIZES.map((n) => [n, n]),
    () => String(rates().length),
    resize,
  );
  const grid = el("div.matchups");
  let cells = [];
  const update = () => {
    const places = [...rates().keys()];
    if (cells.length !== places.length) {
      cells = places.map((mine) => places.map((theirs) => cell(mine, theirs)));
      grid.style.setProperty("--decks", String(places.length));
      const headings = places.map((n) => el("span.heading", {}, `Their ${n + 1}`));
      const rows = cells.map((row, n) => [
        el("span.heading", {}, `My ${n + 1}`),
        row.map(({ input }) => input),
      ]);
      fill(grid, el("span.heading", {}, "Win %"), headings, rows);
    }
    grid.hidden = !places.length;
    for (const each of cells.flat()) each.update();
  };
  const pasted = text("matchups", "Or paste a table, with your decks as rows", {
    lines: true,
    look: ".list",
    needed: "Choose how many decks there are, or paste a table.",
  });
  const all = group(el("div.stack"), [sizes, plain(grid, update), pasted]);
  return {
    ...all,
    missing: () =>
      all.missing?.() || (rates().flat().includes("") && "Give every matchup a win rate."),
  };
}
