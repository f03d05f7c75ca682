// A goal as the builder holds it: ways to succeed, each a list of needs, each a list of terms of
// which any one will do. Python reads typed goals into this shape, and this file writes them back.

import { call } from "../server.js";
import { state } from "../state.js";

/** @typedef {Term[][][]} Ways */

/** @type {Map<string, Ways | null>} Null is for text that is no goal. */
const known = new Map([["", []]]);

export const knownWays = (text) => known.get(text.trim());

export async function readWays(text) {
  if (!known.has(text.trim())) {
    const names = (state.deck?.cards ?? []).map((card) => card.name).join("\n");
    const reply = await call("goal", { text, names });
    if (!reply.error?.passing) known.set(text.trim(), reply.ways ?? null);
  }
  return knownWays(text) ?? null;
}

/** @param {Term} term */
function termText({ text, written, how, count }) {
  if (!written) return text;
  if (how === "exactly" && count === 0) return `no ${written}`;
  const cards = count === 1 ? written : `${count} ${written}`;
  if (how === "at least") return cards;
  if (how === "cast") return `cast ${cards}`;
  if (how === "in play") return `${cards} in play`;
  return `${how} ${count} ${written}`;
}

function joined(parts, joint, bracketed) {
  const text = parts.join(` ${joint} `);
  return bracketed && parts.length > 1 ? `(${text})` : text;
}

/**
 * The goal's text, with every group in brackets. Groups that are empty are left out.
 * @param {Ways} all
 */
export function goalText(all) {
  const ways = all.map((way) => way.filter((need) => need.length)).filter((way) => way.length);
  const needText = (way) => (need) => joined(need.map(termText), "or", way.length > 1);
  const texts = ways.map((way) => joined(way.map(needText(way)), "and", ways.length > 1));
  const text = texts.join(" or ");
  known.set(text, ways);
  return text;
}
