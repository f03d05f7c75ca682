// The link: #format=1&deck=...&goal=...&view=odds. It is kept for good; see docs/page.md.

const FORMAT = 1;

export class LinkError extends Error {}

const DAMAGED = "This link is damaged: it may have been cut short when it was copied.";
const newer = (what) =>
  new LinkError(`This link ${what}. It may come from a newer deckodds: update yours to open it.`);

/** `view` goes last, so that a link that was cut short is never taken for a smaller deck. */
export function writeLink(view, fields, flags) {
  const parts = new URLSearchParams({ format: FORMAT });
  for (const [name, value] of Object.entries(fields)) {
    const values = flags[name].kind === "list" ? value.split("\n") : [value];
    for (const each of values) if (each.trim()) parts.append(name, each);
  }
  parts.append("view", view);
  return `#${parts}`;
}

/** The view and its fields, or a LinkError. `commands` holds the flags of each view. */
export function readLink(hash, commands) {
  try {
    decodeURIComponent(hash);
  } catch {
    throw new LinkError(DAMAGED);
  }
  const parts = [...new URLSearchParams(hash.slice(1))];
  const [first, format] = parts.shift() ?? [];
  if (first !== "format" || !/^[1-9]\d*$/.test(format)) throw new LinkError(DAMAGED);
  if (Number(format) > FORMAT) throw newer(`is in format ${format}`);
  const [last, view] = parts.pop() ?? [];
  if (last !== "view" || !view) throw new LinkError(DAMAGED);
  if (!Object.hasOwn(commands, view)) throw newer(`asks for a view "${view}" that is not here`);
  const fields = {};
  for (const [name, value] of parts) {
    if (!Object.hasOwn(commands[view], name)) throw newer(`has a setting "${name}"`);
    const { kind } = commands[view][name];
    const repeated = name in fields;
    if ((repeated && kind !== "list") || (kind === "bool" && value !== "true")) {
      throw new LinkError(DAMAGED);
    }
    fields[name] = repeated ? `${fields[name]}\n${value}` : value;
  }
  return { view, fields };
}
