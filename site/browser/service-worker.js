// Keeps one whole version of the site, for use offline. The build defines SITE above this line.
//
// A page names only its own version's files, and no file's content ever changes under its name,
// so a page cannot be given parts of two versions.

const HOME = registration.scope;
// Other sites, and other copies of this one, may share the host and so its caches.
const OURS = `deckodds ${HOME} `;
const CACHE = OURS + SITE.version;
const FILES = new Set(SITE.files.map((file) => new URL(file, HOME).href));
const PATIENCE_MS = 3000;

/** If any file is missing, this version is not used, and the browser tries again next time. */
async function keepEverything() {
  const cache = await caches.open(CACHE);
  const page = await fetch(HOME, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(SITE.version)) throw new Error("a version has changed");
  await cache.put(HOME, page);
  const isPart = (file) => file.startsWith(`${HOME}parts/`);
  await cache.addAll([...FILES].filter((file) => !isPart(file)));
  // One at a time, to leave room on a slow connection for what the player is waiting for.
  for (const part of [...FILES].filter(isPart)) {
    const kept = await caches.match(part);
    await (kept ? cache.put(part, kept) : cache.add(part));
  }
}

/** Browsers call this only once the last page that the older version served has been closed. */
async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

/** The newest page if the network gives it soon, and otherwise the one that is kept. */
async function page(request) {
  const kept = await caches.match(HOME, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const newest = await fetch(HOME, { cache: "no-cache", signal }).catch(() => null);
  return newest?.ok && !newest.redirected ? newest : kept;
}

async function file(request) {
  return (await caches.match(request.url, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0];
  if (path === HOME || path === `${HOME}index.html`) event.respondWith(page(request));
  else if (FILES.has(request.url)) event.respondWith(file(request));
});
