// A report's findings and its advice. Each opens as the question that it answers.

import { openQuestion } from "../address.js";
import { el, focus, linkButton, part } from "../dom.js";
import { withMana } from "../mana.js";
import { set } from "../state.js";
import { viewCalled, viewFor } from "../views/index.js";
import { bar, withBound } from "./table.js";

/**
 * What opens a question, if anything does. One about a deck that was made up for it must not take
 * my deck's place.
 * @param {Finding["question"]} question
 */
function opener({ command, fields, made_up }) {
  if (made_up && command !== "odds") return null;
  return () => openQuestion(made_up ? viewCalled("any goal") : viewFor(command, fields), fields);
}

/** @param {Finding} finding */
function finding({ topic, text, value, share, weak, question }) {
  const parts = [
    el(
      weak ? "span.figured.weak" : "span.figured",
      {},
      el("strong", {}, withBound(value)),
      share !== null && bar(share),
    ),
    el(
      "span.about",
      {},
      el("span.topic", {}, topic, weak && " · a weak point"),
      el("span.text", {}, withMana(text)),
    ),
  ];
  const onclick = opener(question);
  return onclick
    ? el("button.finding", { type: "button", title: "Open as a question", onclick }, parts)
    : el("div.finding", {}, parts);
}

/** @param {Finding[]} all */
export const findings = (all) =>
  all.length > 0 &&
  el(
    "ul.findings",
    { "aria-label": "Findings" },
    all.map((each) => el("li", {}, finding(each))),
  );

/** @param {Advice} advice */
function change({ text, swap, question }) {
  const [what, ...why] = text.split(/ (?=Gain: |Cost: )/);
  const open = opener(question);
  const compare = () => {
    set({ swap: swap ?? "", versus: "" });
    focus(part("question").querySelector("h2"));
  };
  return el(
    "li",
    {},
    el("strong", {}, withMana(what)),
    why.map((each) => el("p", {}, withMana(each))),
    el(
      "div.buttons",
      {},
      swap && linkButton("Compare the whole report", compare),
      open && linkButton("Open as a question", open),
    ),
  );
}

/** @param {Advice[]} all */
export const changes = (all) =>
  all.length > 0 &&
  el("div.changes", {}, el("h3", {}, "What to change"), el("ul", {}, all.map(change)));
