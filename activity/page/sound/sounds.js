// Quiet sounds and vibration. The sounds are synthesised, so there are no recordings to fetch.

/** @typedef {"place" | "home" | "miss" | "win"} Sound */

const SCALE = [0, 2, 4, 7, 9];
/** @type {Record<Sound, number[]>} */
const VIBRATIONS = { place: [8], home: [], miss: [12, 50, 12], win: [15, 70, 15, 70, 30] };

/** @type {AudioContext | undefined} */
let audio;

/** A browser starts audio only during a tap or a key press. */
export function unlock() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {Sound} sound
 * @param {number} delay in milliseconds
 * @param {number} turn each card that goes home after another sounds a step higher
 */
export function play(sound, delay = 0, turn = 0) {
  if (!audio) return;
  if (VIBRATIONS[sound].length) navigator.vibrate?.([0, delay, ...VIBRATIONS[sound]]);
  if (audio.state !== "running") return;
  const at = audio.currentTime + delay / 1000;
  if (sound === "place") tone(audio, at, 210, 0.07, 0.11, 0.4);
  if (sound === "miss") tone(audio, at, 250, 0.22, 0.06, 0.8);
  if (sound === "home") tone(audio, at, pitch(turn % 10), 0.2, 0.035);
  if (sound === "win")
    for (const [beat, step] of [0, 2, 3, 5, 7].entries())
      tone(audio, at + beat * 0.11, pitch(step), 0.7, 0.05);
}

/** @param {number} step up a pentatonic scale, in which any notes sound well together */
const pitch = (step) => 523 * 2 ** (Math.floor(step / 5) + (SCALE[step % 5] ?? 0) / 12);

/**
 * @param {AudioContext} context
 * @param {number} at
 * @param {number} hertz
 * @param {number} seconds
 * @param {number} volume
 * @param {number} bend the share of its pitch at which it ends
 */
function tone(context, at, hertz, seconds, volume, bend = 1) {
  const oscillator = new OscillatorNode(context, { type: "triangle" });
  const gain = new GainNode(context, { gain: 0 });
  oscillator.frequency.setValueAtTime(hertz, at).exponentialRampToValueAtTime(hertz * bend, at + seconds);
  gain.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  oscillator.connect(gain).connect(context.destination);
  oscillator.start(at);
  oscillator.stop(at + seconds);
}
