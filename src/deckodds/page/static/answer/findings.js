// A report's findings. Each opens as the question that it answers.

import { openQuestion } from "../address.js";
import { el } from "../dom.js";
import { viewCalled, viewFor } from "../views/index.js";
import { bar } from "./table.js";

/** @param {Finding} finding */
function finding({ topic, text, value, share, weak, question }) {
  // A question about a deck that was made up for it must not take my deck's place.
  const isSketch = question.made_up && question.command === "odds";
  const view = isSketch ? viewCalled("any goal") : viewFor(question.command, question.fields);
  const parts = [
    el(
      weak ? "span.figured.weak" : "span.figured",
      {},
      el("strong", {}, value),
      share !== null && bar(share),
    ),
    el(
      "span.about",
      {},
      el("span.topic", {}, topic, weak && " · a weak point"),
      el("span.text", {}, text),
    ),
  ];
  const onclick = () => openQuestion(view, question.fields);
  return el("button.finding", { type: "button", title: "Open as a question", onclick }, parts);
}

/** @param {Finding[]} all */
export const findings = (all) =>
  all.length > 0 &&
  el(
    "ul.findings",
    { "aria-label": "Findings" },
    all.map((each) => el("li", {}, finding(each))),
  );
