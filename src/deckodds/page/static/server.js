// Calls to the page's own routes. A failure comes back as `{error}`, like a refused question.

import { send } from "./transport.js";

const watchers = [];

/**
 * `watcher` is told what calls are waiting for, such as `{text: "Loading Python", share: 0.4}`, and
 * null when that is over. `share` is null where it is not known.
 */
export function watchProgress(watcher) {
  watchers.push(watcher);
}

function report(progress) {
  for (const watcher of watchers) watcher(progress);
}

/** Aborting `signal` stops the work, and the reply then means nothing. */
export function call(route, body, signal) {
  return send(route, body, signal, report);
}

let vega;

/** Vega is large, so it loads with the first chart. Resolves to `vegaEmbed`. */
export async function loadVega() {
  // @ts-expect-error The server or the site's build makes this file.
  vega ??= import("../page/vega.js");
  await vega;
  return window.vegaEmbed;
}
