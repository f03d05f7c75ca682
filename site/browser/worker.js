// Runs Python, away from the page's own thread, and answers one call at a time.
//
// It is sent `{route, body, ticket}`. It sends back `{progress}` any number of times, and then
// `{reply}` or, if this Python is no longer fit to use, `{failure}`.

import parts from "./parts.js";

const SITE = new URL("../../", import.meta.url);
// Python's cache of cards. IndexedDB keeps it under this name, which must therefore stay.
const CARDS = "/deckodds-cards";
const NAMES = { numpy: "NumPy", flint: "FLINT" };
const CHECK_EVERY_MS = 100;
const DOWNLOAD_MS = 300_000;
const LOOK_UP_MS = 20_000;
const SIGINT = 2;

const address = (part) => new URL(part.path, SITE).href;
const report = (progress) => postMessage({ progress });

class DownloadError extends Error {}
class OldBrowserError extends Error {}

/** A gzipped part's content. */
async function download(part, received) {
  try {
    const response = await fetch(address(part));
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        received(chunk.length);
        next.enqueue(chunk);
      },
    });
    const content = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(content).arrayBuffer();
  } catch (cause) {
    throw new DownloadError(part.path, { cause });
  }
}

async function downloadPython() {
  const total = Object.values(parts.first).reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  const received = (bytes) => {
    done += bytes;
    report({ text: "Loading Python", share: done / total });
  };
  received(0);
  const downloads = Object.entries(parts.first).map(async ([name, part]) => [
    name,
    await download(part, received),
  ]);
  return Object.fromEntries(await Promise.all(downloads));
}

function importScript(content) {
  return import(URL.createObjectURL(new Blob([content], { type: "text/javascript" })));
}

async function startPython() {
  if (!self.WebAssembly || !self.DecompressionStream) throw new OldBrowserError();
  const { loader, runtime, engine, standard, deckodds } = await downloadPython();
  report({ text: "Starting Python", share: null });
  // Pyodide would wait for ever.
  if (!WebAssembly.validate(engine)) throw new OldBrowserError();
  // Pyodide fetches these two by itself, and they are already here.
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(engine, { headers: { "Content-Type": "application/wasm" } })
      : new Response(standard);
  const { loadPyodide } = await importScript(loader);
  const python = await loadPyodide({
    indexURL: SITE.href,
    createPyodideModule: (await importScript(runtime)).default,
    lockFileContents: parts.lock,
    packageBaseUrl: SITE.href,
    env: { DECKODDS_CACHE: CARDS, ...parts.services },
  });

  const { FS } = python;
  const packages = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(deckodds, "zip", { extractDir: packages });
  const zips = new Map();
  for (const [name, part] of Object.entries(parts.libraries)) {
    addUnreadFile(FS, `/libraries/${name}.zip`, part, `Loading ${NAMES[name] ?? "a library"}`);
    for (const module of part.modules) zips.set(module, `/libraries/${name}.zip`);
  }
  for (const [path, part] of Object.entries(parts.cards)) {
    addUnreadFile(FS, `${packages}/${path}`, part, "Loading the game's cards");
  }
  FS.mkdir(CARDS);
  FS.mount(FS.filesystems.IDBFS, {}, CARDS);

  const inBrowser = python.pyimport("in_browser");
  inBrowser.start(python.toPy(zips), () => cancelled, request);
  python.setInterruptBuffer(interrupts);
  return { FS, reply: inBrowser.reply };
}

/** A file that is downloaded when Python first reads it. */
function addUnreadFile(FS, path, part, text) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, "");
  const { node } = FS.lookupPath(path);
  let bytes;
  node.usedBytes = part.size;
  Object.defineProperty(node, "contents", { get: () => (bytes ??= downloadNow(part, text)) });
}

function downloadNow(part, text) {
  report({ text: `${text} (${Math.max(0.1, part.size / 1e6).toFixed(1)} MB)`, share: null });
  const { status, bytes } = request(address(part));
  if (status !== 200 || bytes.length !== part.size) {
    // Python must not answer without the file, so the page is told now, and ends this worker.
    postMessage({ failure: "download" });
    throw new DownloadError(part.path);
  }
  report(null);
  return bytes;
}

/** Python cannot wait for a promise, so this blocks. The status is 0 if nothing answered. */
function request(url, method = "GET", headers = "{}", body = null) {
  const sent = new XMLHttpRequest();
  try {
    sent.open(method, url, false);
    for (const [name, value] of Object.entries(JSON.parse(headers))) {
      sent.setRequestHeader(name, value);
    }
    sent.responseType = "arraybuffer";
    // Our own files are large, and a slow connection must be able to fetch them.
    sent.timeout = url.startsWith(`${SITE}parts/`) ? DOWNLOAD_MS : LOOK_UP_MS;
    sent.send(body);
  } catch {
    return { status: 0, bytes: new Uint8Array() };
  }
  return { status: sent.status, bytes: new Uint8Array(sent.response ?? []) };
}

// A busy worker gets no messages, and shared memory needs headers that plain servers do not send.
// So each call has a ticket, a blob's address, which the page revokes to cancel the call.
let ticket = null;
let cancelled = false;
let nextCheck = 0;
let reads = 0;

/** Python reads this many times a millisecond, to learn whether it has been sent a signal. */
const interrupts = {
  get 0() {
    if (++reads % 64 || !ticket || performance.now() < nextCheck) return 0;
    cancelled ||= !request(ticket).status;
    nextCheck = performance.now() + CHECK_EVERY_MS;
    if (!cancelled) return 0;
    // This shows the page that Python is not stuck, even if it has an import to finish first.
    report(null);
    return SIGINT;
  },
  set 0(_) {},
};

// Where the browser's storage is full or switched off, cards are kept until the page is closed.
// Copying from it would then delete them.
let storageWorks = true;

async function copyCards(FS, direction) {
  if (!storageWorks) return;
  const copying = new Promise((done) => FS.syncfs(direction === "from the browser", done));
  storageWorks = !(await copying.catch((error) => error));
}

function lastChange(FS, path) {
  const { mode, mtime } = FS.stat(path);
  const names = FS.isDir(mode) ? FS.readdir(path).filter((name) => !/^\.\.?$/.test(name)) : [];
  return Math.max(+mtime, ...names.map((name) => lastChange(FS, `${path}/${name}`)));
}

function fail(error) {
  console.warn(error);
  let failure = "crash";
  if (error instanceof DownloadError) failure = "download";
  if (error instanceof OldBrowserError) failure = "old browser";
  postMessage({ failure });
}

const started = startPython();
started.then(() => postMessage({ progress: null, ready: true }), fail);

self.onmessage = async ({ data: call }) => {
  try {
    const { FS, reply } = await started;
    // Another tab may have added cards.
    await copyCards(FS, "from the browser");
    const before = lastChange(FS, CARDS);
    ticket = call.ticket;
    cancelled = false;
    nextCheck = performance.now() + CHECK_EVERY_MS;
    const text = reply(call.route, call.body);
    ticket = null;
    if (lastChange(FS, CARDS) !== before) await copyCards(FS, "to the browser");
    postMessage({ reply: text });
  } catch (error) {
    fail(error);
  }
};
