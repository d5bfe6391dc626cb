// The screen itself: full or not, and awake while the game is being played.

/** How long the screen is kept awake after the last move, in milliseconds. */
const IDLE_TIME = 180_000;

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let idle = 0;

/** Keep the screen on for a while from now. A browser may refuse, as on a low battery or over plain HTTP. */
export function keepAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  lock ??= navigator.wakeLock.request("screen").then(
    (granted) => {
      granted.addEventListener("release", () => (lock = null));
      return granted;
    },
    () => (lock = null),
  );
  clearTimeout(idle);
  idle = setTimeout(letSleep, IDLE_TIME);
}

export async function letSleep() {
  await (await lock)?.release();
}

export function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}
