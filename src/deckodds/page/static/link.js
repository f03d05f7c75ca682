// The link: #format=1&deck=...&goal=...&view=odds. It is kept for good; see docs/page.md.

const FORMAT = 1;

export class LinkError extends Error {}

const DAMAGED = "This link is damaged: it may have been cut short when it was copied.";
const newer = (what) =>
  new LinkError(`This link ${what}. It may come from a newer deckodds: update yours to open it.`);

/** `view` goes last, so that a link that was cut short is never taken for a smaller deck. */
export function writeLink(command, fields, flags) {
  const parts = new URLSearchParams({ format: String(FORMAT) });
  for (const [name, value] of Object.entries(fields)) {
    const values = flags[name].kind === "list" ? value.split("\n") : [value];
    for (const each of values) if (each.trim()) parts.append(name, each);
  }
  parts.append("view", command);
  return `#${parts}`;
}

/** The fragment of a deckodds link, if this text is one, from whatever address. */
export const linkIn = (text) => /^\s*[<(]?\S*?(#format=\d\S*)\s*$/.exec(text)?.[1];

/** The command and its fields as [name, value] pairs, or a LinkError. */
function partsOf(hash) {
  try {
    decodeURIComponent(hash);
  } catch {
    throw new LinkError(DAMAGED);
  }
  const pairs = [...new URLSearchParams(hash.slice(1))];
  const [first, format = ""] = pairs.shift() ?? [];
  if (first !== "format" || !/^[1-9]\d*$/.test(format)) throw new LinkError(DAMAGED);
  if (Number(format) > FORMAT) throw newer(`is in format ${format}`);
  const [last, view = ""] = pairs.pop() ?? [];
  // A link in a sentence often takes the next full stop or bracket with it.
  const command = view.replace(/[^\p{L}\p{N}]+$/u, "");
  if (last !== "view" || !command) throw new LinkError(DAMAGED);
  return { command, pairs };
}

/** The command and its fields, or a LinkError. `commands` holds the flags of each view. */
export function readLink(hash, commands) {
  const { command, pairs } = partsOf(hash);
  if (!Object.hasOwn(commands, command))
    throw newer(`asks for a view "${command}" that is not here`);
  /** @type {Fields} */
  const fields = {};
  for (const [name, value] of pairs) {
    if (!Object.hasOwn(commands[command], name)) throw newer(`has a setting "${name}"`);
    const { kind } = commands[command][name];
    const repeated = name in fields;
    if ((repeated && kind !== "list") || (kind === "bool" && value !== "true")) {
      throw new LinkError(DAMAGED);
    }
    fields[name] = repeated ? `${fields[name]}\n${value}` : value;
  }
  return { command, fields };
}
