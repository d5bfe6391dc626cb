// What the page remembers by itself. A browser may block its storage, and then it lasts until the next reload.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} store The second is this tab's alone.
 */
export function recall(key, store = "localStorage") {
  try {
    return unsaved.get(key) ?? window[store].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @param {"localStorage" | "sessionStorage"} store
 */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
