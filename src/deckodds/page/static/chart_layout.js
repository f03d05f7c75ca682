// Fits the library's Vega-Lite charts to a width, so that no label is cut short or overprinted.

// Other heights are worked out from the number of bars, and must stay.
const FULL_HEIGHT = 300;
// The widths of a letter, and the height of a line, in pixels.
const [TITLE_LETTER, LABEL_LETTER, LABEL_LINE] = [8.5, 6.8, 14];
const SHARE_FOR_NAMES = 0.42;

/** Lines of at most `letters`, broken at spaces where there are any. */
function wrapped(text, letters) {
  const most = Math.max(4, Math.floor(letters));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{1,${most}}`, "gu")) ?? [text];
}

/** Vega never wraps a title, and the library has wrapped it for its own width. */
function wrapTitle({ title }, width, caption) {
  title.text = wrapped([title.text].flat().join(" "), width / TITLE_LETTER);
  const remarks = [title.subtitle ?? [], caption.join(" · ") || []].flat();
  title.subtitle = remarks.flatMap((remark) => wrapped(remark, width / LABEL_LETTER));
}

const channels = (spec, name) => spec.layer.map((layer) => layer.encoding[name]).filter(Boolean);

/** A bar's name takes as many lines as it needs. Cut short, two names could read the same. */
function wrapNames(spec, width) {
  const axes = channels(spec, "y").filter((y) => y.type === "ordinal");
  if (!axes.length) return;
  const lines = (name) => wrapped(name, (width * SHARE_FOR_NAMES) / LABEL_LETTER);
  const names = axes[0].scale.domain;
  for (const value of spec.data.values) value.x = lines(value.x).join("\n");
  for (const { scale, axis } of axes) {
    scale.domain = names.map((name) => lines(name).join("\n"));
    axis.labelExpr = "split(datum.label, '\\n')";
    axis.labelOffset = { expr: `(1 - length(split(datum.value, '\\n'))) * ${LABEL_LINE / 2}` };
    Object.assign(axis, { labelLimit: 0, labelLineHeight: LABEL_LINE, title: null });
  }
  const most = Math.max(...names.map((name) => lines(name).length));
  spec.height = Math.max(spec.height, names.length * (most * LABEL_LINE + 8));
}

function spaceOut(spec, width) {
  for (const { axis } of channels(spec, "x")) {
    if (axis) Object.assign(axis, { labelOverlap: "greedy", labelSeparation: 8 });
  }
  for (const name of ["color", "shape", "strokeDash"]) {
    for (const { legend, scale } of channels(spec, name).filter((channel) => channel.legend)) {
      const longest = Math.max(...scale.domain.map((series) => series.length));
      legend.columns = Math.max(1, Math.floor((width - 60) / (longest * LABEL_LETTER + 44)));
      legend.labelLimit = 0;
    }
  }
}

/** A copy of the chart for this width. `caption` is more to say under its title. */
export function laidOut(chart, width, caption = []) {
  const spec = structuredClone(chart);
  wrapTitle(spec, width, caption);
  if (spec.height === FULL_HEIGHT) spec.height = Math.min(260, Math.max(190, width / 2));
  wrapNames(spec, width);
  spaceOut(spec, width);
  return { ...spec, width, autosize: { type: "fit-x", contains: "padding" } };
}
