// How a call travels to Python: here, over HTTP. The static site has its own copy of this one file.

const WATCH_EVERY_MS = 700;

/** Tells `report` how far the call of this name has come, until the function given back is called. */
function watch(name, report) {
  let watching = true;
  let shown = false;
  const look = async () => {
    const address = new URL(`../page/progress/${name}`, import.meta.url);
    const { done, total } = await fetch(address)
      .then((response) => response.json())
      .catch(() => ({}));
    if (!watching) return;
    if (done) {
      const text = total ? "Working it out" : `Working it out: step ${done + 1}`;
      report({ text, share: total ? done / total : null });
      shown = true;
    }
    timer = setTimeout(look, WATCH_EVERY_MS);
  };
  let timer = setTimeout(look, WATCH_EVERY_MS);
  return () => {
    watching = false;
    clearTimeout(timer);
    if (shown) report(null);
  };
}

/** The reply, or `{error}`. `report` is told how far a long answer has come. */
export async function send(route, body, signal, report) {
  const address = new URL(`../page/${route}`, import.meta.url);
  const name = route === "answer" ? Math.random().toString(36).slice(2) : "";
  const stopWatching = name && watch(name, report);
  try {
    const headers = { "Content-Type": "application/json", "Call-Name": name };
    const request = body
      ? { method: "POST", headers, body: JSON.stringify(body), signal }
      : { signal };
    const response = await fetch(address, request);
    const reply = await response.json().catch(() => null);
    if (reply && (response.ok || reply.error)) return reply;
    return { error: { message: `the server could not answer (status ${response.status})` } };
  } catch {
    const hint = "start deckodds again. The address keeps your question";
    return { error: { message: "the server does not answer", hint, passing: true } };
  } finally {
    if (stopWatching) stopWatching();
  }
}
