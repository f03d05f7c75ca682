// Taking an answer away: its link, its command line, and files.

import { chartImage } from "./chart.js";
import { button, el, toast } from "./dom.js";
import { call } from "./server.js";
import { state } from "./state.js";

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

export function sharing(reply) {
  const { command } = state.view;
  const name = `deckodds-${command.replaceAll(" ", "-")}`;
  const [spec] = reply.charts;
  const study = async () => {
    const saved = await call("study", { command, fields: reply.fields });
    if (saved.error) toast(saved.error.message);
    else save(`${name}.toml`, saved.text, "application/toml");
  };
  const image = (kind, type) => async () =>
    save(`${name}.${kind}`, await chartImage(spec, kind), type);
  return el(
    "div.sharing",
    {},
    el(
      "div.buttons",
      { role: "group", "aria-label": "Copy" },
      button("Copy link", () => copy(location.href, "Link")),
      button("Copy command line", () => copy(reply.command_line, "Command line")),
    ),
    el(
      "div.buttons",
      { role: "group", "aria-label": "Download" },
      el("span.hint", {}, "Download"),
      reply.fields.deck && button("Study", study),
      button("CSV", () => save(`${name}.csv`, reply.csv, "text/csv")),
      spec && [
        button("PNG", image("png", "image/png")),
        button("SVG", image("svg", "image/svg+xml")),
      ],
    ),
  );
}
