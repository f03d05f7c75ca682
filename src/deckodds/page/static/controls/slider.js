// A slider that a scrolling finger leaves alone.
//
// A browser moves its own slider at the first touch, before it knows that the finger means to
// scroll. So the input takes only keys here, and a finger must move sideways to take hold.

import { el } from "../dom.js";

const SIDEWAYS_PX = 8;
// The thumb's width in fields.css.
const THUMB_PX = 20;

/** `move` gets each new value. */
export function slider(label, { min, max, step }, move) {
  const oninput = () => move(input.valueAsNumber);
  const input = el("input", { type: "range", min, max, step, "aria-label": label, oninput });
  const node = el("div.slider", {}, input);
  /** @type {{x: number, y: number, holds: boolean} | null} */
  let press = null;

  function follow({ clientX }) {
    const { left, width } = node.getBoundingClientRect();
    const before = input.value;
    input.value = min + ((max - min) * (clientX - left - THUMB_PX / 2)) / (width - THUMB_PX);
    if (input.value !== before) oninput();
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, y: event.clientY, holds: event.pointerType === "mouse" };
    node.setPointerCapture(event.pointerId);
    if (!press.holds) return;
    event.preventDefault();
    input.focus();
    follow(event);
  });
  node.addEventListener("pointermove", (event) => {
    if (!press) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y].map(Math.abs);
    press.holds ||= across > SIDEWAYS_PX && across > 2 * down;
    if (press.holds) follow(event);
  });
  node.addEventListener("lostpointercapture", () => {
    press = null;
  });

  function show(value, spoken) {
    if (Number.isFinite(value)) input.value = value;
    input.ariaValueText = spoken;
    node.style.setProperty("--share", String((input.valueAsNumber - min) / (max - min)));
  }

  return { node, input, show };
}
