// The table's sounds, synthesised. They are off until asked for, since a messenger is used where others can hear.

import { isOn, onPreferenceChange } from "./preferences.js";

/** @import { GameEvent } from "./protocol.js" */

/** @type {AudioContext | undefined} */
let audio;

/** iOS starts audio only from a touch, and stops it again whenever the page is put away. */
async function wake() {
  if (!isOn("sounds") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
}
for (const touch of ["touchend", "click", "keydown"]) addEventListener(touch, wake, { capture: true });

let wasOn = isOn("sounds");
onPreferenceChange(() => {
  if (wasOn === isOn("sounds")) return;
  wasOn = !wasOn;
  if (wasOn) wake().then(() => playSound("turn"));
  else audio?.suspend();
});

/** A rustle is [start, length, band] and a note [start, length, pitch], in seconds and hertz. */
const SOUNDS = /** @satisfies {Record<string, { rustles?: number[][], notes?: number[][] }>} */ ({
  card: { rustles: [[0, 0.07, 1800]] },
  take: { rustles: [0, 1, 2, 3].map((step) => [step * 0.06, 0.09, 1500 - step * 250]) },
  sweep: { rustles: [[0, 0.3, 2600]] },
  turn: { notes: [659, 880].map((pitch, step) => [step * 0.09, 0.25, pitch]) },
  won: { notes: [523, 659, 784, 1047].map((pitch, step) => [step * 0.11, 0.5, pitch]) },
  lost: { notes: [392, 349, 294].map((pitch, step) => [step * 0.2, 0.5, pitch]) },
});

/** @type {Partial<Record<GameEvent["kind"], keyof typeof SOUNDS>>} */
const OF_EVENTS = { deal: "sweep", attack: "card", beat: "card", transfer: "card", taken: "take", discarded: "sweep" };

/** @param {GameEvent | undefined} event */
export function playEvent(event) {
  const name = event && OF_EVENTS[event.kind];
  if (name) playSound(name);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // A stopped context would keep its sounds, and play them all at the next touch.
  if (!isOn("sounds") || audio?.state !== "running" || document.hidden) return;
  /** @type {{ rustles?: number[][], notes?: number[][] }} */
  const { rustles = [], notes = [] } = SOUNDS[name];
  for (const [start, length, frequency] of rustles) {
    const noise = new AudioBufferSourceNode(audio, { buffer: whiteNoise(audio, length) });
    fadeOut(noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), start, length, 0.3);
  }
  for (const [start, length, frequency] of notes) {
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    fadeOut(note, note, start, length, 0.1);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function whiteNoise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return buffer;
}

/**
 * Plays a source from its loudest down to silence.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or its filter.
 * @param {number} start
 * @param {number} length
 * @param {number} volume
 */
function fadeOut(source, output, start, length, volume) {
  const { context } = source;
  const [level, at] = [new GainNode(context, { gain: 0 }), context.currentTime + start];
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(volume, at + 0.008);
  level.gain.exponentialRampToValueAtTime(0.001, at + length);
  output.connect(level).connect(context.destination);
  source.start(at);
  source.stop(at + length);
}
