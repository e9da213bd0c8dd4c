// Plays the samples that each frame brings, end to end.

import { byId, fromBase64, setPressed } from "./dom.js";

/** @import {Python} from "./python.js" */

const SAMPLE_RATE = 44_100; // as in emu/hardware/speaker.py
const LEAD_SECONDS = 0.06; // in hand, so that one late frame leaves no gap
const LONGEST_LAG_SECONDS = 0.25;

/** @param {Python} python */
export function setUpSound(python) {
  /** @type {AudioContext | undefined} */
  let audio;
  let nextStart = 0;
  let muted = false;

  // A browser allows sound only once the user has done something.
  for (const gesture of ["keydown", "click"]) {
    window.addEventListener(gesture, () => {
      if (navigator.userActivation?.hasBeenActive !== false)
        (audio ??= new AudioContext({ sampleRate: SAMPLE_RATE })).resume();
    });
  }

  byId("sound").onclick = () => {
    muted = !muted;
    setPressed(byId("sound"), !muted);
  };

  python.on("sound", (sound) => {
    if (!sound || muted || audio?.state !== "running") return;
    if (nextStart > audio.currentTime + LONGEST_LAG_SECONDS) return;
    if (nextStart < audio.currentTime) nextStart = audio.currentTime + LEAD_SECONDS;
    const samples = Float32Array.from(new Int16Array(fromBase64(sound).buffer), (each) => each / 0x8000);
    const buffer = audio.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(nextStart);
    nextStart += buffer.duration;
  });
}
