// The win rate: a field, and a slider that the answer follows while it is dragged.

import { el } from "../dom.js";
import { get, set, state } from "../state.js";
import { text } from "./fields.js";

const [LOWEST, HIGHEST] = [30, 80];

/** "55%", "0.55", "11/20" or the end of "50%-55%" as 55. The server judges what is valid. */
function percent(rate) {
  const last = rate.split(/[-–]|to/).at(-1).trim();
  const [top, bottom = 1] = last.split("/").map(parseFloat);
  return last.endsWith("%") ? top : (100 * top) / bottom;
}

export function winRate() {
  const control = text("win_rate", "Win rate", { look: ".short", needed: "Give a win rate." });
  const slider = el("input", {
    type: "range",
    min: LOWEST,
    max: HIGHEST,
    step: 0.5,
    "aria-label": "Win rate slider",
  });
  const marks = [];
  for (let n = LOWEST; n <= HIGHEST; n += 10) marks.push(el("span", {}, `${n}%`));
  const track = el("div.track", {}, slider, el("div.marks", { "aria-hidden": "true" }, marks));

  // Each new question cancels the last, so a drag that asked at every step would show nothing
  // until it stopped. The slider holds its value until the answer under way is in.
  let held = null;
  const busy = () => document.getElementById("answer").dataset.state === "waiting";
  const send = () => {
    if (held === null || busy()) return;
    const rate = held;
    held = null;
    if (state.view === view) set({ win_rate: rate });
  };
  const view = state.view;
  const show = (rate) => {
    slider.setAttribute("aria-valuetext", rate);
    control.node.querySelector("textarea").value = rate;
  };
  slider.addEventListener("input", () => {
    held = `${slider.value}%`;
    show(held);
    send();
  });
  control.node.addEventListener("input", () => (held = null), { capture: true });

  return {
    ...control,
    node: el("div.win-rate", {}, control.node, track),
    update() {
      control.update();
      const rate = held ?? get("win_rate");
      if (Number.isFinite(percent(rate))) slider.value = percent(rate);
      show(rate);
      queueMicrotask(send);
    },
  };
}
