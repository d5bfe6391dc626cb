// Answers from the cache that releases.js fills. It is the same in every version, and the build puts it beside the page.

const worker = /** @type {any} */ (self);
const ROOT = new URL(".", location.href).href;

worker.addEventListener("install", () => worker.skipWaiting());
// A page asks to be taken over on the first visit, and after a reload that went around the service worker.
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const isPage = request.mode === "navigate" && [ROOT, `${ROOT}index.html`].includes(address);
  const cacheName = `winter-palace ${ROOT}`;
  const kept = await caches.match(isPage ? ROOT : request, { cacheName }).catch(() => undefined);
  return kept ?? fetch(request);
}
