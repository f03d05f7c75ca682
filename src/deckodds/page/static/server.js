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
  await (vega ??= import("../page/vega.js"));
  return window.vegaEmbed;
}

const TYPING_PAUSE_MS = 180;

/** Asks a route again and again, and hands on the reply to the newest request only. */
export class Newest {
  #timer;
  #pending;

  constructor(route, receive) {
    this.route = route;
    this.receive = receive;
  }

  ask(body, typing) {
    this.cancel();
    const { signal } = (this.#pending = new AbortController());
    const start = async () => {
      const reply = await call(this.route, body, signal);
      if (!signal.aborted) this.receive(reply);
    };
    this.#timer = setTimeout(start, typing ? TYPING_PAUSE_MS : 0);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#pending?.abort();
  }
}
