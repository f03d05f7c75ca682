// How a call travels to Python on the static site: to a worker, which takes one call at a time.
// The build puts this in the place of the served page's transport.js.

import start from "./start.js";

// A cancelled call stops within a moment, unless Python is deep inside one long sum.
const STUCK_MS = 3000;
// The rest of the site is fetched for use offline only once the player is not waiting for it.
const IDLE_MS = 2000;
const CANCELLED = { error: { message: "The call was cancelled." } };
const FAILURES = {
  download: {
    message: "A part of deckodds could not be loaded.",
    hint: "Check your connection and try again. If it still fails, reload the page.",
    passing: true,
  },
  crash: {
    message: "Python stopped in the middle of this question, perhaps for lack of memory.",
    hint: "Try again, or ask for less.",
    passing: true,
  },
  "old browser": {
    message: "This browser cannot run deckodds.",
    hint: "Update it, allow it to run WebAssembly, or open this address in another browser.",
  },
};

/** @type {Worker | null} */
let worker = null;
let ready = false;
const waiting = [];
let running = null;
let progress = null;
let showProgress = (_progress) => {};
let stuckTimer;
let idleTimer;

/** The reply, or `{error}`. `report` is told what is being loaded. */
export function send(route, body, signal, report) {
  showProgress = report;
  if (route === "start") return Promise.resolve(start);
  if (signal?.aborted) return Promise.resolve(CANCELLED);
  return new Promise((resolve) => {
    const call = { route, body: body ? JSON.stringify(body) : "", signal, resolve };
    signal?.addEventListener("abort", () => cancel(call));
    waiting.push(call);
    next();
  });
}

function setProgress(now) {
  progress = now;
  showProgress(now);
}

function cancel(call) {
  call.resolve(CANCELLED);
  if (waiting.includes(call)) waiting.splice(waiting.indexOf(call), 1);
  if (call !== running) return;
  URL.revokeObjectURL(call.ticket);
  watchForStuck();
}

function watchForStuck() {
  clearTimeout(stuckTimer);
  if (running?.signal?.aborted && !progress) stuckTimer = setTimeout(fail, STUCK_MS, "crash");
}

function next() {
  clearTimeout(idleTimer);
  if (running) return;
  if (!waiting.length) {
    if (ready) idleTimer = setTimeout(keepForOffline, IDLE_MS);
    return;
  }
  worker ??= startWorker();
  if (!ready) return;
  running = waiting.shift();
  running.ticket = URL.createObjectURL(new Blob(["wanted"]));
  worker.postMessage({ route: running.route, body: running.body, ticket: running.ticket });
}

function finish(reply) {
  URL.revokeObjectURL(running.ticket);
  running.resolve(reply);
  running = null;
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = () => started === worker && fail("download");
  started.onmessage = ({ data }) => {
    if (started !== worker) return;
    if (data.failure) return fail(data.failure);
    ready ||= Boolean(data.ready);
    if (data.reply) finish(JSON.parse(data.reply));
    else setProgress(data.progress);
    watchForStuck();
    next();
  };
  return started;
}

/** Ends this Python. The next call starts another. */
function fail(cause) {
  const reply = { error: FAILURES[cause] };
  if (running) finish(reply);
  if (!ready) for (const call of waiting.splice(0)) call.resolve(reply);
  worker?.terminate();
  worker = null;
  ready = false;
  setProgress(null);
  watchForStuck();
  next();
}

function keepForOffline() {
  // Browsers have no service workers over plain HTTP, nor in some private windows.
  const script = new URL("../../service-worker.js", import.meta.url);
  navigator.serviceWorker?.register(script).catch((error) => console.warn(error));
}

worker = startWorker();
