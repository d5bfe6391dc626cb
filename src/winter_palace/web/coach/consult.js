// Asking the coach, who may still be compiling.

import { ask } from "../api.js";

const POLL_TIME = 800;
export const PREPARING = "The coach is getting ready. The first time takes up to a minute, and you can play meanwhile.";

/**
 * Ask until there is an answer. Throws once `signal` is aborted, so that no late answer is shown.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {() => void} [waiting] Called each time that the coach is not ready.
 */
export async function consult(route, body, signal, waiting) {
  for (;;) {
    const answer = await ask(`/api/coach/${route}`, body);
    signal.throwIfAborted();
    if (!answer.waiting) return answer;
    waiting?.();
    await pause(POLL_TIME, signal);
  }
}

/**
 * @param {number} time
 * @param {AbortSignal} signal
 */
export async function pause(time, signal) {
  await new Promise((done) => setTimeout(done, time));
  signal.throwIfAborted();
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
