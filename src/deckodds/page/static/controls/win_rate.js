// The win rate: a box, and a slider that the answer follows while it is dragged.

import { el } from "../dom.js";
import { get, set } from "../state.js";
import { percent } from "./fields.js";
import { slider } from "./slider.js";
import { shareOf } from "./typed.js";

const RANGE = { min: 30, max: 80, step: 0.5 };

/**
 * @param {import("./fields.js").Options} options
 * @returns {Control}
 */
export function winRate(name = "win_rate", label = "Win rate", options = {}) {
  const box = percent(name, label, "", { needed: "Say how often you win.", ...options });
  const bar = slider(`${label} slider`, RANGE, (rate) => set({ [name]: `${rate}%` }, "dragging"));
  const marks = [30, 40, 50, 60, 70, 80].map((n) => el("span", {}, `${n}%`));
  const track = el("div.track", {}, bar.node, el("div.ticks", { "aria-hidden": true }, marks));
  return {
    ...box,
    node: el("div.win-rate", {}, box.node, track),
    update() {
      box.update();
      // Of a range such as 50%-60%, the slider shows the end.
      bar.show(
        100 *
          shareOf(
            get(name)
              .split(/[-–,]|to/)
              .at(-1),
          ),
        get(name),
      );
    },
  };
}
