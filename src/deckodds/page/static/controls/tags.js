// Tagging cards by clicking them.

import { el, newId, toast } from "../dom.js";
import { get, linesOf, set, state } from "../state.js";
import { joinList, splitList } from "./lists.js";

const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** The tags, a line each, with this card put into one or taken out of it. */
function toggled(tags, tag, card) {
  const lines = linesOf(tags);
  let at = lines.findIndex((line) => same(line.split("=")[0], tag));
  if (at < 0) at = lines.push(`${tag}=`) - 1;
  const names = splitList(lines[at].slice(lines[at].indexOf("=") + 1));
  const others = names.filter((name) => name !== card.written);
  if (others.length === names.length) others.push(card.written);
  lines.splice(at, 1, ...(others.length ? [`${tag}=${joinList(others)}`] : []));
  return lines.join("\n");
}

export function clickToTag() {
  const input = el("input", {
    id: newId(),
    type: "text",
    placeholder: "land, starter…",
    autocapitalize: "off",
    oninput: () => input.dispatchEvent(new Event("redraw", { bubbles: true })),
  });
  let offered;
  const tag = () => input.value.replace(/[="]/g, "").trim();
  return {
    label: "Tag",
    hint: "Name a tag, then click its cards.",
    control: {
      node: el(
        "div.inline",
        {},
        el("div.field", {}, el("label", { for: input.id }, "Tag name"), input),
      ),
      update() {},
    },
    tags: "last",
    // When the question needs to know the lands or the Basics, the next click tells it.
    suits() {
      const needed = /--tag "(land|basic)=/.exec(state.error?.hint ?? "")?.[1];
      if (needed && needed !== offered) input.value = needed;
      offered = needed;
      return Boolean(needed);
    },
    stays: true,
    enabled: (card) => !card.blank,
    marked: (card) => (card.tags ?? [card.name]).some((name) => same(name, tag())),
    click(card) {
      if (!card.tags) {
        input.value = card.name;
      } else if (tag()) {
        const inFull = state.deck.tag?.typed === get("tag") ? state.deck.tag.full : get("tag");
        set({ tag: toggled(inFull, tag(), card) });
      } else {
        toast("Name the tag first.");
        input.focus();
      }
    },
  };
}
