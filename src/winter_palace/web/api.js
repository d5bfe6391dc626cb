// Talking to the server.

/** A request that changed nothing. `code` is the server's, or "offline". */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * GET a path, or POST `body` to it: a Blob as it is, and anything else as JSON. Throws a `Refusal`.
 * @param {string} path
 * @param {object} [body]
 */
export async function request(path, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, body ? { method: "POST", body: sent } : {}).catch(() => {
    throw new Refusal(
      "offline",
      "The game is not answering. If it has stopped, start it again: nothing is lost.",
    );
  });
  if (response.ok) return response;
  const reason = await response.json().catch(() => ({}));
  throw new Refusal(reason.code ?? "request", reason.error ?? `The game answered ${response.status}.`);
}

/**
 * The same, with the reply read as JSON.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  return (await request(path, body)).json();
}
