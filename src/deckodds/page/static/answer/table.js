// One table of a result. Its cells come as text, rounded by Python.

import { button, el, fill } from "../dom.js";
import { withMana } from "../mana.js";

const FIRST_ROWS = 25;

/** Only cells that could wrap need to be kept wide. */
const text = (cells) => (cells.some((each) => each.includes(" ")) ? "words" : "word");

/** @param {Column} column */
const classes = ({ shares, right, minor, cells }) =>
  `${shares ? "share" : right ? "right" : text(cells)}${minor ? ".minor" : ""}`;

/** A figure whose "at least" or "at most" is set smaller than its number. */
export function withBound(value) {
  const [, bound, number] = /^(at least |at most |)(.*)$/s.exec(value) ?? [];
  return [bound && el("small.bound", {}, bound), number];
}

/** A chance, drawn as a bar. */
export function bar(share) {
  const node = el("span.bar");
  node.style.setProperty("--share", share);
  return node;
}

/** @param {Column} column */
const cell = (column, n) =>
  el(
    `td.${classes(column)}`,
    {},
    column.shares ? bar(column.shares[n]) : withMana(column.cells[n]),
  );

/** @param {Table} table */
export function table({ key, title, columns, rows }) {
  const cells = (n) => columns.map((column) => cell(column, n));
  const lines = (length) => Array.from({ length }, (_, n) => el("tr", {}, cells(n)));
  const shown = rows > 2 * FIRST_ROWS ? FIRST_ROWS : rows;
  const headings = columns.map((column) =>
    el(
      `th.${classes(column)}`,
      { scope: "col" },
      column.heading || (column.shares && el("span.unseen", {}, "Bar")),
    ),
  );
  const body = el("tbody", {}, lines(shown));
  const whole = el("table", {}, el("thead", {}, el("tr", {}, headings)), body);
  const scroller = el("div.scroller", { tabindex: 0, role: "group", "aria-label": title }, whole);
  const rest = button(`Show all ${rows} rows`, () => {
    fill(body, lines(rows));
    scroller.focus({ preventScroll: true });
    rest.remove();
  });
  return el("div.table", { "data-table": key }, scroller, shown < rows && rest);
}
