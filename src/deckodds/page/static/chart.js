// Draws the library's Vega-Lite charts at the page's width and in its colours.

import { el, fill } from "./dom.js";
import { loadVega } from "./server.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
// With `ast`, Vega interprets its expressions, which the content security policy demands.
const OPTIONS = { ast: true, actions: false, defaultStyle: false, renderer: "svg", tooltip };
// Other heights are worked out from the number of bars, and must stay.
const FULL_HEIGHT = 300;

async function embed(node, spec) {
  const vegaEmbed = await loadVega();
  return vegaEmbed(node, structuredClone(spec), OPTIONS);
}

function tooltip(handler, event, item, value) {
  const node = document.getElementById("tooltip");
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

/** Vega never wraps a title, and the library has wrapped it for a wider chart. */
function rewrapped(title, width) {
  const wrap = (lines, letter) =>
    [lines]
      .flat()
      .flatMap(
        (line) =>
          line.match(new RegExp(`\\S.{0,${Math.floor(width / letter)}}(?=\\s|$)|\\S+`, "gu")) ?? [],
      );
  if (!title?.text) return title;
  const text = wrap([title.text].flat().join(" "), 9);
  return { ...title, text, ...(title.subtitle && { subtitle: wrap(title.subtitle, 7) }) };
}

function fitted(spec, node) {
  const style = getComputedStyle(node);
  const [ink, soft, line] = ["--ink", "--soft", "--line"].map((name) =>
    style.getPropertyValue(name),
  );
  const width = node.clientWidth;
  const ours = {
    font: style.fontFamily,
    title: {
      color: ink,
      subtitleColor: soft,
      fontSize: 14,
      anchor: "start",
      frame: "bounds",
      limit: width - 12,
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
  // Labels get a share of the width, and on a phone a legend is one column.
  const narrowed = (key, value) => {
    if (key === "labelLimit") return Math.round(width * 0.4);
    return key === "columns" && width < 520 ? 1 : value;
  };
  return {
    ...JSON.parse(JSON.stringify(spec, narrowed)),
    config,
    title: rewrapped(spec.title, width),
    width,
    padding: { left: 2, top: 2, bottom: 2, right: 12 },
    height: spec.height === FULL_HEIGHT ? Math.min(270, Math.max(200, width / 2)) : spec.height,
    background: "transparent",
    autosize: { type: "fit-x", contains: "padding" },
  };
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
    node.setAttribute("aria-busy", true);
    const holder = el("div");
    const made = await embed(holder, fitted(spec, node)).catch((error) => console.error(error));
    if (drawn !== mine) return made?.finalize();
    shown?.finalize();
    shown = made;
    fill(
      node,
      made ? holder : el("p.hint", {}, "The chart could not be drawn. Reload to try again."),
    );
    node.setAttribute("aria-busy", false);
  }

  new ResizeObserver(redraw).observe(node);
  node.addEventListener("recolour", redraw);
  return {
    node,
    draw(next) {
      spec = next;
      // An older answer's picture must not pass for this one's.
      if (wanted() !== drawn) node.setAttribute("aria-busy", true);
      queueMicrotask(redraw);
      return this;
    },
  };
}

dark.addEventListener("change", () => {
  for (const node of document.querySelectorAll(".chart")) node.dispatchEvent(new Event("recolour"));
});

/** The chart as `--plot` draws it, as "svg" or "png". */
export async function chartImage(spec, kind) {
  const { view, finalize } = await embed(el("div"), spec);
  const canvas = kind === "png" && (await view.toCanvas(2));
  const image = await (canvas ? new Promise((done) => canvas.toBlob(done)) : view.toSVG());
  finalize();
  return image;
}
