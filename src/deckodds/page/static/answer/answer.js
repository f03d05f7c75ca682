// Shows any result: the headline, what it assumes, then charts, tables and notes.

import { chart } from "../chart.js";
import { button, el, fill, fold, linkButton, part } from "../dom.js";
import { withMana } from "../mana.js";
import { errorText, goToField, labelOf, waysTo, wayToTag } from "../messages.js";
import { state } from "../state.js";
import { changes, findings } from "./findings.js";
import { isSampleGame, sampleGames } from "./games.js";
import { sharing } from "./share.js";
import { table, withBound } from "./table.js";

// A longer fraction would not fit on a phone's line, so it goes behind the fold.
const LONGEST_DETAIL = 28;

const REFINING = "This is a first estimate. A closer answer is on its way…";

const node = part("answer");
/** Repeats the headline at the foot of the screen while the answer is out of sight. */
const glance = part("glance");
const head = el("div.head", { role: "status" });
const body = el("div.body");
let charts = [];
/** Folds stay as the player left them while the question changes. */
let folds = new Map();

fill(node, head, body);
glance.addEventListener("click", () => node.scrollIntoView({ behavior: "smooth" }));
new IntersectionObserver(
  (entries) => {
    glance.hidden = Boolean(entries.at(-1)?.isIntersecting);
  },
  { rootMargin: "100000px 0px -130px 0px" },
).observe(head);

/** @param {"waiting" | "incomplete" | "refused" | "refining" | "answered"} phase */
function enter(phase) {
  node.dataset.state = glance.dataset.state = phase;
  node.ariaBusy = String(phase === "waiting");
  // What is left of the last answer only keeps the page from jumping.
  body.inert = phase === "waiting";
}

function keptFold(key, title, open, ...children) {
  const made = fold(title, ...children);
  made.open = folds.get(key) ?? open;
  made.firstChild?.addEventListener("click", () => folds.set(key, !made.open));
  return made;
}

const isLong = (detail) => detail.length > LONGEST_DETAIL && /^-?[\d/]+$/.test(detail);

/** @param {Figure} figure */
const figure = ({ label, value }, kind = "figure") =>
  el(
    `div.${kind}`,
    {},
    el("span.label", {}, withMana(label)),
    el("strong.value", {}, withBound(value)),
  );

/** @param {Figure} answer */
function headline(answer) {
  const shown = answer.details.map((detail) => el("span", {}, isLong(detail) ? "exact" : detail));
  const node = figure(answer, "headline");
  node.append(el("span.details", {}, shown));
  return node;
}

/** @param {Reply} reply */
function assumed({ assumptions, answer, figures }) {
  const list = (leads) =>
    assumptions.filter((each) => each.leads === leads).map(({ text }) => el("li", {}, text));
  const [leading, rest] = [list(true), list(false)];
  const inFull = [...(answer.details.some(isLong) ? [answer] : []), ...figures]
    .filter(({ details }) => details.length)
    .map(({ label, value, details }) => el("p", {}, `${label}: ${value} (${details.join(", ")})`));
  const more = [
    el("ul", {}, rest),
    inFull.length > 0 &&
      el(
        "div.in-full",
        { tabindex: 0, role: "group", "aria-label": "The figures in full" },
        inFull,
      ),
  ];
  return el(
    "div.assumptions",
    {},
    leading.length > 0 && el("ul.leading", { "aria-label": "Assumptions" }, leading),
    rest.length + inFull.length > 0 &&
      keptFold("assumptions", "All assumptions and details", false, more),
  );
}

/** Whoever compares two reports wants that first. */
const isComparison = ({ key }) => key === "side_by_side" && state.view.command === "report";

/** @param {Reply} reply */
function tablesOf(reply) {
  const { hiddenTables = [], tablesFirst } = state.view;
  const listed = reply.tables.filter(
    (each) => !hiddenTables.includes(each.key) && !isSampleGame(each) && !isComparison(each),
  );
  const open = (n) => Boolean(tablesFirst) || (n === 0 && !reply.findings.length);
  return listed.map((each, n) =>
    keptFold(each.key, each.title || "The figures", open(n), table(each)),
  );
}

/** The first chart repeats the answer under its title, which the page has just said. */
const lessAnswer = (spec) => ({
  ...spec,
  title: { ...spec.title, subtitle: spec.title.subtitle?.slice(1) },
});

const warning = ({ text, mentions }) => el("li", {}, text, waysTo(mentions));
const note = ({ title, text, algebra }) =>
  el("div.note", {}, el("h3", {}, title), el(algebra ? "pre" : "p", {}, text));

export const answer = {
  clear() {
    for (const each of [head, body, glance]) fill(each);
    folds = new Map();
    charts = [];
  },

  wait() {
    enter("waiting");
    if (!head.hasChildNodes()) fill(head, el("p.prompt", {}, "Working it out…"));
  },

  prompt(text) {
    enter("incomplete");
    fill(head, el("p.prompt", {}, text));
    fill(body);
    fill(glance, text);
  },

  /**
   * An error in a field is spelled out under that field.
   * @param {Fault} error
   */
  refuse(error, retry) {
    enter("refused");
    const { field } = error;
    const mend = labelOf(field) && linkButton("Show me", () => goToField(field));
    const spoken = el("span.unseen", {}, ` ${error.message}`);
    fill(
      head,
      mend
        ? el("p.prompt", {}, "There is no answer until one thing is put right. ", mend, spoken)
        : el("p.refusal", {}, errorText(error)),
      error.passing && button("Try again", retry),
    );
    fill(body);
    fill(glance, "No answer yet");
  },

  /**
   * `unrefined` says why a first estimate is all that there will be.
   * @param {Reply} reply
   * @param {Fault} [unrefined]
   */
  show(reply, unrefined = undefined) {
    const refining = reply.rough && !unrefined;
    enter(refining ? "refining" : "answered");
    const figures = reply.figures.map((each) => figure(each));
    fill(
      head,
      headline(reply.answer),
      figures.length > 0 && el("div.figures", {}, figures),
      refining && el("p.refining", {}, state.view.refining ?? REFINING),
      unrefined && el("p.aside", {}, "This is only a first estimate. ", errorText(unrefined)),
    );
    fill(glance, el("span", {}, reply.answer.label), el("strong", {}, reply.answer.value));
    // Charts are redrawn in place, so that they do not flicker as the player types.
    charts = reply.charts.map((spec, n) =>
      (charts[n] ?? chart()).draw(n ? spec : lessAnswer(spec)),
    );
    const pictures = charts.map((each) => each.node);
    const tables = el("div.folds", {}, tablesOf(reply));
    const drawn = el("div.charts", {}, pictures);
    fill(
      body,
      reply.warnings.length > 0 && el("ul.warnings", {}, reply.warnings.map(warning)),
      reply.notes
        .filter((each) => each.leads)
        .map(({ text, tag }) => el("p.aside", {}, text, tag && wayToTag(tag))),
      reply.tables
        .filter(isComparison)
        .map((each) => keptFold(each.key, each.title, true, table(each))),
      findings(reply.findings),
      changes(reply.changes),
      assumed(reply),
      sampleGames(reply.tables.filter(isSampleGame)),
      state.view.tablesFirst ? [tables, drawn] : [drawn, tables],
      reply.notes.filter((each) => !each.leads).map(note),
      !reply.rough && sharing(reply),
    );
  },
};
