// Taking an answer away: its link, and files.

import { chartImage } from "../chart.js";
import { button, el, toast } from "../dom.js";
import { call } from "../server.js";
import { get, state } from "../state.js";

const LONGEST_NAME = 90;

function save(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
    const field = el("textarea", { readonly: true, rows: 6, "aria-label": what }, text);
    const box = el("div.popover", { popover: true }, el("h3", {}, "Copy this"), field);
    box.addEventListener("toggle", (event) => event.newState === "closed" && box.remove());
    document.body.append(box);
    box.showPopover();
    field.select();
  }
}

/** A file's name says which deck, question and answer it holds. */
function fileName({ title, answer }, chartTitle = "") {
  const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const about = new Set([state.deck?.title ?? "", state.view.title, chartTitle || title]);
  const start = words([...about].join(" "))
    .join("-")
    .slice(0, LONGEST_NAME);
  return [start, get("second") && "second", ...words(answer.value)].filter(Boolean).join("-");
}

/** @param {Reply} reply */
export function sharing(reply) {
  const study = async () => {
    const saved = await call("study", { command: state.view.command, fields: reply.fields });
    if (saved.error) toast(saved.error.message);
    else save(`${fileName(reply)}.toml`, saved.text, "application/toml");
  };
  const titleOf = (spec) => [spec.title?.text ?? ""].flat().join(" ");
  const choices = reply.charts.map((spec, n) => el("option", { value: n }, titleOf(spec)));
  const which = el(
    "select",
    { "aria-label": "Chart to save", hidden: choices.length < 2 },
    choices,
  );
  const image = (kind, type) => async () => {
    const spec = reply.charts[Number(which.value)];
    const caption = [state.deck?.title, ...reply.caption].filter(Boolean);
    save(`${fileName(reply, titleOf(spec))}.${kind}`, await chartImage(spec, caption, kind), type);
  };
  const files = el(
    "div.buttons",
    { role: "group", "aria-label": "Save" },
    el("span.hint", {}, "Save as"),
    reply.fields.deck && button("Study", study),
    button("CSV", () => save(`${fileName(reply)}.csv`, reply.csv, "text/csv")),
    choices.length > 0 && [
      button("PNG", image("png", "image/png")),
      button("SVG", image("svg", "image/svg+xml")),
      which,
    ],
  );
  const copies = el(
    "div.buttons",
    {},
    button("Copy link", () => copy(location.href, "Link")),
    button("Copy command line", () => copy(reply.command_line, "Command line"), ".quiet"),
  );
  return el("div.sharing", {}, copies, files);
}
