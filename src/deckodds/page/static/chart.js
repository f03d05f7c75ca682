// Draws the library's Vega-Lite charts at the page's width and in its colours.

import { laidOut } from "./chart_layout.js";
import { el, fill, part } from "./dom.js";
import { loadVega } from "./server.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
// With `ast`, Vega interprets its expressions, which the content security policy demands.
const OPTIONS = { ast: true, actions: false, defaultStyle: false, renderer: "svg", tooltip };
const SAVED_WIDTH = 720;

async function embed(node, spec) {
  const vegaEmbed = await loadVega();
  return vegaEmbed(node, spec, OPTIONS);
}

function tooltip(_handler, event, _item, value) {
  const node = part("tooltip");
  node.hidden = !value;
  if (!value) return;
  const pairs = typeof value === "object" ? Object.entries(value) : [["", value]];
  fill(
    node,
    pairs.map(([name, text]) => [el("span", {}, name), el("strong", {}, String(text))]),
  );
  node.style.left = `${Math.max(4, Math.min(event.clientX + 12, innerWidth - node.offsetWidth - 20))}px`;
  node.style.top = `${event.clientY - node.offsetHeight - 10}px`;
}

function fitted(spec, node) {
  const style = getComputedStyle(node);
  const [ink, soft, line] = ["--ink", "--soft", "--line"].map((name) =>
    style.getPropertyValue(name),
  );
  const ours = {
    font: style.fontFamily,
    title: {
      color: ink,
      subtitleColor: soft,
      fontSize: 14,
      anchor: "start",
      frame: "bounds",
      fontWeight: 600,
    },
    axis: {
      labelColor: soft,
      titleColor: soft,
      gridColor: line,
      domainColor: soft,
      tickColor: line,
    },
    legend: { labelColor: ink, titleColor: soft },
    text: { color: ink },
    view: { stroke: null },
  };
  const config = { ...spec.config };
  for (const [key, value] of Object.entries(ours)) {
    config[key] = typeof value === "object" ? { ...config[key], ...value } : value;
  }
  const padding = { left: 2, top: 2, bottom: 2, right: 12 };
  return { ...laidOut(spec, node.clientWidth), config, padding, background: "transparent" };
}

export function chart() {
  const node = el("div.chart");
  let spec;
  let drawn;
  let shown;
  const wanted = () => JSON.stringify([spec, node.clientWidth, dark.matches]);

  async function redraw() {
    const mine = wanted();
    if (mine === drawn || !node.clientWidth) return;
    drawn = mine;
    node.setAttribute("aria-busy", "true");
    const holder = el("div");
    const made = await embed(holder, fitted(spec, node)).catch((error) => console.error(error));
    if (drawn !== mine) return made?.finalize();
    shown?.finalize();
    shown = made;
    fill(
      node,
      made ? holder : el("p.hint", {}, "The chart could not be drawn. Reload to try again."),
    );
    node.setAttribute("aria-busy", "false");
  }

  new ResizeObserver(redraw).observe(node);
  node.addEventListener("recolour", redraw);
  return {
    node,
    draw(next) {
      spec = next;
      // An older answer's picture must not pass for this one's.
      if (wanted() !== drawn) node.setAttribute("aria-busy", "true");
      queueMicrotask(redraw);
      return this;
    },
  };
}

dark.addEventListener("change", () => {
  for (const node of document.querySelectorAll(".chart")) node.dispatchEvent(new Event("recolour"));
});

/** The chart on white, as "svg" or "png". The caption says which deck, seat and mulligan it is for. */
export async function chartImage(spec, caption, kind) {
  const { view, finalize } = await embed(el("div"), laidOut(spec, SAVED_WIDTH, caption));
  const canvas = kind === "png" && (await view.toCanvas(2));
  const image = await (canvas ? new Promise((done) => canvas.toBlob(done)) : view.toSVG());
  finalize();
  return image;
}
