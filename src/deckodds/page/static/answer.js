// Shows any result: the headline, charts beside the assumptions, tables and notes.

import { chart } from "./chart.js";
import { button, el, fill } from "./dom.js";
import { errorText, goToField, labelOf, withControls } from "./messages.js";
import { sharing } from "./share.js";
import { state } from "./state.js";
import { table } from "./table.js";

export class Answer {
  /** `glance` repeats the headline at the foot of the screen while the answer is out of sight. */
  constructor(node, glance) {
    this.node = node;
    this.glance = glance;
    this.head = el("div.head", { role: "status" });
    this.body = el("div.body");
    this.charts = [];
    fill(node, this.head, this.body);
    glance.addEventListener("click", () => node.scrollIntoView({ behavior: "smooth" }));
    const watch = (entries) => (glance.hidden = entries.at(-1).isIntersecting);
    new IntersectionObserver(watch, { rootMargin: "100000px 0px -90px 0px" }).observe(this.head);
  }

  #enter(phase) {
    this.node.dataset.state = this.glance.dataset.state = phase;
    this.node.setAttribute("aria-busy", phase === "waiting");
    // What is left of the last answer only keeps the page from jumping.
    this.body.inert = phase !== "answered";
  }

  clear() {
    for (const part of [this.head, this.body, this.glance]) fill(part);
  }

  wait() {
    this.#enter("waiting");
    if (!this.head.hasChildNodes()) fill(this.head, el("p.prompt", {}, "Working it out…"));
  }

  prompt(text) {
    this.#enter("incomplete");
    fill(this.head, el("p.prompt", {}, text));
    fill(this.body);
    fill(this.glance, text);
  }

  /** An error in a field is spelled out under that field. */
  refuse(error, retry) {
    this.#enter("refused");
    const label = error.field && labelOf(error.field);
    const mend =
      label && el("button.link", { type: "button", onclick: () => goToField(error.field) }, label);
    const spoken = el("span.unseen", {}, ` ${error.message}`);
    fill(
      this.head,
      mend
        ? el("p.prompt", {}, "No answer yet: see the note under ", mend, ".", spoken)
        : el("p.refusal", {}, errorText(error)),
      error.passing && button("Try again", retry),
    );
    fill(this.glance, "No answer yet");
  }

  show(reply) {
    this.#enter("answered");
    const { answer, figures, warnings, assumptions, tables, notes } = reply;
    const others = figures.map((figure) => number("div.figure", figure));
    fill(
      this.head,
      number("div.headline", answer),
      others.length > 0 && el("div.figures", {}, others),
    );
    fill(this.glance, el("span", {}, answer.label), el("strong", {}, answer.value));
    // Charts are redrawn in place, so that they do not flicker as the player types.
    this.charts = reply.charts.map((spec, n) => (this.charts[n] ?? chart()).draw(spec));
    const [first, ...later] = this.charts.map(({ node }) => node);
    const listed = tables.filter(({ key }) => !state.view.hiddenTables?.includes(key));
    const assumed = [el("h3", {}, "Assumptions"), bullets("ul", assumptions)];
    const parts = [
      el("div", {}, first),
      el("div.assumptions", {}, assumptions.length > 0 && assumed),
      el("div.rest", {}, sharing(reply), notes.map(note), listed.map(table), later),
    ];
    const warned = warnings.length > 0 && bullets("ul.warnings", warnings.map(withControls));
    fill(this.body, warned, el("div.beside", {}, parts));
  }
}

function bullets(selector, items) {
  const lines = items.map((item) => el("li", {}, item));
  return el(selector, {}, lines);
}

function number(selector, { label, value, detail }) {
  const parts = [el("span.label", {}, label), el("strong.value", {}, value)];
  return el(selector, {}, parts, detail && el("span.detail", {}, detail));
}

const note = ({ title, text }) => el("div.note", {}, el("h3", {}, title), el("pre", {}, text));
