// Downloading the game, keeping it for offline play, and moving from one version to the next.
//
// A release is a page and the files that it lists. Their folders are named for their contents, so two releases
// can lie side by side in the cache. Putting the new page there is the one step that switches between them.

import { Trouble } from "./troubles.js";

/** @typedef {(done: number, total: number) => void} Progress In bytes. */
/** @typedef {{path: string, size: number, sha256: string}} ListedFile */
/** @typedef {{folders: {pyodide: string, libraries: string, game: string}, files: ListedFile[]}} Release */

export const ROOT = new URL("../..", import.meta.url).href;
/** The release that this page belongs to. */
export const RUNNING = releaseOf(document);

const PARALLEL_DOWNLOADS = 6;
/** Milliseconds without a byte, after which a download has failed. */
const PATIENCE = 60_000;
/** @type {Record<string, string>} Stated here, because hosts differ. */
const TYPES = { css: "text/css", js: "text/javascript", svg: "image/svg+xml", wasm: "application/wasm" };

/** Missing over plain HTTP and in some private windows. The game then runs from the network. */
const cache = await window.caches?.open(`winter-palace ${ROOT}`).catch(() => undefined);
const registering = navigator.serviceWorker?.register(`${ROOT}service-worker.js`).catch(() => undefined);

/**
 * Get the files of this page's release that are not here yet. Throws a `Trouble`.
 * @param {Progress} progress
 */
export async function downloadRunning(progress) {
  await download(RUNNING, progress);
  const { serviceWorker } = navigator;
  if (serviceWorker?.controller || !(await registering)) return;
  const controlled = new Promise((done) => serviceWorker.addEventListener("controllerchange", done));
  void serviceWorker.ready.then(({ active }) => active?.postMessage("claim"));
  await Promise.race([controlled, new Promise((done) => setTimeout(done, 5000))]);
}

/**
 * Ask the host for its release, and download it. Throws if that fails, which changes nothing.
 * @param {Progress} progress
 * @returns {Promise<(() => Promise<void>) | null>} If it is not the running one, how to switch to it.
 */
export async function downloadLatest(progress) {
  const reply = await fetch(`${ROOT}index.html`, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  const page = await reply.text();
  const latest = releaseOf(new DOMParser().parseFromString(page, "text/html"));
  const headers = { "content-type": "text/html; charset=utf-8", "x-folders": foldersOf(latest).join(" ") };
  const install = async () => cache?.put(ROOT, new Response(page, { headers }));
  const isNew = String(foldersOf(latest)) !== String(foldersOf(RUNNING));
  if (cache && !(await download(latest, progress))) throw new Trouble("full");
  if (!isNew || !(await cache?.match(ROOT))) await install();
  return isNew ? install : null;
}

/** Whether the game would start without a network. */
export async function isKept() {
  return Boolean(navigator.serviceWorker?.controller && (await cache?.match(ROOT)));
}

/** Delete the files that neither the cached page nor any open tab needs. */
export async function prune() {
  if (!cache) return;
  // In this order, a release that another tab is downloading or switching to is never missed.
  const files = await cache.keys();
  const { held = [] } = await navigator.locks.query();
  const installed = (await cache.match(ROOT))?.headers.get("x-folders")?.split(" ") ?? [];
  const needed = [...held.map(({ name }) => String(name)), ...installed.map((folder) => `${ROOT}${folder}/`)];
  const unneeded = files.filter(({ url }) => url !== ROOT && !needed.some((folder) => url.startsWith(folder)));
  await Promise.all(unneeded.map((file) => cache.delete(file)));
}

/**
 * @param {Document} page
 * @returns {Release}
 */
function releaseOf(page) {
  return JSON.parse(page.getElementById("release")?.textContent ?? "");
}

/** @param {Release} release */
function foldersOf(release) {
  return Object.values(release.folders);
}

/**
 * Gives whether the cache now has the whole release. Without room for it, the game can still be played online.
 * @param {Release} release
 * @param {Progress} progress
 */
async function download(release, progress) {
  if (cache) await Promise.all(foldersOf(release).map(reserve));
  const kept = new Set((await cache?.keys())?.map(({ url }) => url));
  const missing = release.files.filter(({ path }) => !kept.has(ROOT + path)).sort((a, b) => b.size - a.size);
  const total = missing.reduce((sum, { size }) => sum + size, 0);
  let [done, whole] = [0, true];
  const downloadInTurn = async () => {
    for (let file; (file = missing.shift()); ) {
      const content = await checked(file, (bytes) => progress((done += bytes), total)).catch((error) => {
        console.warn(file.path, error);
        missing.length = 0;
        throw new Trouble("download");
      });
      const headers = { "content-type": TYPES[file.path.replace(/.*\./, "")] ?? "application/octet-stream" };
      await cache?.put(ROOT + file.path, new Response(content, { headers })).catch(() => (whole = false));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, downloadInTurn));
  return whole;
}

/**
 * Keep other tabs from pruning a folder for as long as this one is open.
 * @param {string} folder
 */
function reserve(folder) {
  return new Promise((held, fail) => {
    const forever = () => new Promise(() => held(undefined));
    navigator.locks.request(`${ROOT}${folder}/`, { mode: "shared" }, forever).catch(fail);
  });
}

/**
 * A file's content, if it is the one listed: not cut short, and not a host's error page or a hotel's login.
 * @param {ListedFile} file
 * @param {(bytes: number) => void} arrived
 */
async function checked({ path, size, sha256 }, arrived) {
  const limit = new AbortController();
  let timer = setTimeout(() => limit.abort(), PATIENCE);
  const content = new Uint8Array(size);
  let filled = 0;
  try {
    const reply = await fetch(ROOT + path, { signal: limit.signal, cache: "no-cache" });
    if (!reply.ok || !reply.body) throw new Error(`${path}: the host answered ${reply.status}`);
    const reader = reply.body.getReader();
    for (let piece; (piece = (await reader.read()).value); filled += piece.length) {
      clearTimeout(timer);
      timer = setTimeout(() => limit.abort(), PATIENCE);
      content.set(piece, filled);
      arrived(piece.length);
    }
  } finally {
    clearTimeout(timer);
  }
  // Browsers offer no digest over plain HTTP, where nothing is kept either.
  const digest = crypto.subtle && new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const found = digest ? Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") : sha256;
  if (filled !== size || found !== sha256) throw new Error(`${path} is not the file that the page lists`);
  return content;
}
