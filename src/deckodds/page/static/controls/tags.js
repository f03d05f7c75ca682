// Tagging cards by clicking them.

import { redraw } from "../asking.js";
import { focus, toast } from "../dom.js";
import { get, linesOf, put, set, state } from "../state.js";
import { line } from "./fields.js";
import { joinList, splitList } from "./lists.js";

const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

/** The tags, a line each, with this card put into one or taken out of it. */
function toggled(tags, tag, card) {
  const lines = linesOf(tags);
  let at = lines.findIndex((each) => same(each.split("=")[0], tag));
  if (at < 0) at = lines.push(`${tag}=`) - 1;
  const names = splitList(lines[at].slice(lines[at].indexOf("=") + 1));
  const others = names.filter((name) => name !== card.written);
  if (others.length === names.length) others.push(card.written);
  lines.splice(at, 1, ...(others.length ? [`${tag}=${joinList(others)}`] : []));
  return lines.join("\n");
}

/** @returns {Click} */
export function clickToTag() {
  const rename = (name) => {
    put({ _tag: name });
    redraw();
  };
  const control = line("_tag", "Tag name", {
    placeholder: "starter, brick, ramp…",
    change: rename,
  });
  const tag = () => get("_tag").replace(/[="]/g, "").trim();
  return {
    id: "tag",
    label: "Tag",
    hint: "Name a tag, then click the cards that belong to it.",
    control,
    tags: true,
    enabled: (card) => !card.blank,
    marked: (card) => (card.tags ?? [card.name]).some((name) => same(name, tag())),
    click(card) {
      if (!card.tags) {
        rename(card.name);
      } else if (tag()) {
        const inFull = state.deck?.tag.typed === get("tag") ? state.deck.tag.full : get("tag");
        set({ tag: toggled(inFull, tag(), card) });
      } else {
        toast("Name the tag first.");
        focus(control.node.querySelector("input"));
      }
    },
  };
}
