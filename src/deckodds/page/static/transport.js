// How a call travels to Python: here, over HTTP. The static site has its own copy of this one file.

const POST = { method: "POST", headers: { "Content-Type": "application/json" } };

/** The reply, or `{error}`. A server has no progress to report, so `_report` is unused. */
export async function send(route, body, signal, _report) {
  const address = new URL(`../page/${route}`, import.meta.url);
  try {
    const request = body ? { ...POST, body: JSON.stringify(body), signal } : { signal };
    const response = await fetch(address, request);
    const reply = await response.json().catch(() => null);
    if (reply && (response.ok || reply.error)) return reply;
    return { error: { message: `the server could not answer (status ${response.status})` } };
  } catch {
    const hint = "start deckodds again. The address keeps your question";
    return { error: { message: "the server does not answer", hint, passing: true } };
  }
}
