// One table of a result. Its cells come as text, rounded by the server.

import { button, el, fill } from "./dom.js";

const FIRST_ROWS = 25;

const classes = ({ shares, right, minor }) =>
  (shares ? ".share" : right ? ".right" : "") + (minor ? ".minor" : "");

function cell(column, n) {
  if (!column.shares) return el(`td${classes(column)}`, {}, column.cells[n]);
  const bar = el("span.bar");
  bar.style.setProperty("--share", column.shares[n]);
  return el(`td${classes(column)}`, {}, bar);
}

export function table({ key, title, columns, rows }) {
  const cells = (n) => columns.map((column) => cell(column, n));
  const lines = (length) => Array.from({ length }, (_, n) => el("tr", {}, cells(n)));
  const shown = rows > 2 * FIRST_ROWS ? FIRST_ROWS : rows;
  const headings = columns.map((column) =>
    el(`th${classes(column)}`, { scope: "col" }, column.heading),
  );
  const body = el("tbody", {}, lines(shown));
  const whole = el("table", {}, el("thead", {}, el("tr", {}, headings)), body);
  const scroller = el("div.scroller", { tabindex: 0, role: "group", "aria-label": title }, whole);
  const rest = button(`Show all ${rows} rows`, () => {
    fill(body, lines(rows));
    scroller.focus({ preventScroll: true });
    rest.remove();
  });
  return el(
    "div.table",
    { "data-table": key },
    el("h3", {}, title),
    scroller,
    shown < rows && rest,
  );
}
