// Calls to the page's own routes. A failure comes back as `{error}`, like a refused question.

export async function call(route, body, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(`/page/${route}`, { ...(body && post), signal });
    const reply = await response.json().catch(() => null);
    if (reply && (response.ok || reply.error)) return reply;
    return { error: { message: `the server could not answer (status ${response.status})` } };
  } catch {
    const hint = "start it again with: deckodds serve. The address keeps your question";
    return { error: { message: "the server does not answer", hint, passing: true } };
  }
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
    const send = async () => {
      const reply = await call(this.route, body, signal);
      if (!signal.aborted) this.receive(reply);
    };
    this.#timer = setTimeout(send, typing ? TYPING_PAUSE_MS : 0);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#pending?.abort();
  }
}
