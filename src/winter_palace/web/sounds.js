// Quiet sounds, synthesised on the spot: paper for the cards, and a music box for the rest.

/** @type {Record<string, number[]>} Tunes, in semitones from the A above middle C. */
const TUNES = {
  turn: [7, 12],
  hit: [7, 14],
  miss: [-7],
  blocked: [14],
  tie: [2, 2],
  look: [10, 15],
  duel: [-2, 5],
  out: [-5, -9, -14],
  lost: [3, 0, -4],
  won: [3, 7, 10, 15],
  champion: [3, 7, 10, 15, 10, 15, 19, 22, 27],
};

/** @type {AudioContext | undefined} */
let context;
let wanted = false;

// iOS calls a context "interrupted" after a phone call or a locked screen, and resumes it only during a touch.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, true);

function wake() {
  if (wanted && context && context.state !== "running") context.resume().catch(() => {});
}

/** @param {boolean} on */
export function setSound(on) {
  wanted = on;
}

/** @param {string} name A tune, or anything else for a card's rustle. */
export function sound(name) {
  // Browsers keep a page silent until it has been touched.
  if (!wanted || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  const audio = (context ??= new AudioContext());
  wake();
  if (name in TUNES)
    TUNES[name].forEach((note, index) => chime(audio, note, audio.currentTime + index * 0.12));
  else rustle(audio);
}

/**
 * @param {AudioContext} audio
 * @param {number} note
 * @param {number} start
 */
function chime(audio, note, start) {
  for (const [overtone, loudness, length] of [
    [1, 0.05, 1.1],
    [3, 0.01, 0.3],
  ]) {
    const tone = new OscillatorNode(audio, { frequency: 440 * overtone * 2 ** (note / 12) });
    tone.connect(fading(audio, loudness, start, length));
    tone.start(start);
    tone.stop(start + length);
  }
}

/** @param {AudioContext} audio */
function rustle(audio) {
  const length = 0.2;
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const paper = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1800 + Math.random() * 900 });
  noise.connect(paper).connect(fading(audio, 0.09, audio.currentTime, length));
  noise.start();
}

/**
 * @param {AudioContext} audio
 * @param {number} loudness
 * @param {number} start
 * @param {number} length
 */
function fading(audio, loudness, start, length) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.012);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + length);
  volume.connect(audio.destination);
  return volume;
}
