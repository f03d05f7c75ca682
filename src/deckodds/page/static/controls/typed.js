// Numbers as people type them. A form turns what is typed into the field's text, and back.
// Links hold the field's text, so what a link means never depends on this file.

/**
 * @typedef {object} Form
 * @property {(typed: string) => string} write
 * @property {(value: string) => string} read
 * @property {string} [unit]
 * @property {string} [keys] The keyboard that a phone shows.
 */

const same = (text) => text;
const BARE = /^(\d+\.?\d*|\.\d+)$/;

const withoutThousands = (text) =>
  /^\s*\d{1,3}([, ]\d{3})+(\.\d+)?\s*$/.test(text) ? text.replace(/[, ]/g, "") : text;

/** @type {Form} */
export const AS_TYPED = { write: same, read: same };

/** @type {Form} */
export const NUMBER = { write: withoutThousands, read: same, keys: "decimal" };

/**
 * "50 100 1,000", "50, 100, 1,000" and "50,100,1000" are the same list.
 * @type {Form}
 */
export const NUMBERS = {
  write(typed) {
    const parts = typed.trim().split(/\s*;\s*|,?\s+,?/);
    if (parts.length < 2 || typed.includes("=")) return typed;
    return parts.filter(Boolean).map(withoutThousands).join(", ");
  },
  read: same,
};

function asPercent(typed) {
  const decimal = typed.trim().replace(/^(\d+),(\d\d?)(?=\s*%?$)/, "$1.$2");
  return BARE.test(decimal) ? `${decimal}%` : decimal;
}

/** A field's 0.55 is the box's 55. */
function fromRate(rate) {
  const text = rate.trim();
  if (BARE.test(text) && Number(text) <= 1) return String(Number((text * 100).toPrecision(12)));
  return text.replace(/\s*%$/, "");
}

/** Applies `each` to one rate, or to both ends of a range such as 50-60. */
const toEnds = (each) => (text) =>
  text
    .split(/(?<![eE])[-–]|\bto\b/)
    .map(each)
    .join("-");

/**
 * In a box marked %, 55 is 55% and 0.5 is 0.5%.
 * @type {Form}
 */
export const PERCENT = {
  write: toEnds(asPercent),
  read: toEnds(fromRate),
  unit: "%",
  keys: "decimal",
};

/**
 * Several rates in a box marked %.
 * @type {Form}
 */
export const PERCENTS = {
  write: (typed) =>
    (typed.replace(/\s+%/g, "%").match(/[^\s,;]+/g) ?? []).map(asPercent).join(", "),
  read: (value) => value.split(",").map(fromRate).join(", "),
  unit: "%",
};

/** A rate such as "55%", "0.55" or "11/20" as a share of 1, or NaN. */
export function shareOf(rate = "") {
  const found = /^((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(?:(%)|\/\s*(\d+))?$/i.exec(rate.trim());
  return found ? Number(found[1]) / (found[2] ? 100 : Number(found[3] ?? 1)) : NaN;
}
