// Plays the console's notes as a square wave, like a piezo buzzer.

const VOLUME = 0.05;
/** A note that starts or stops faster than this makes a click. */
const FADE_SECONDS = 0.002;

export class Sound {
  /** @type {{ wave: OscillatorNode, level: GainNode } | undefined} */
  #voice;
  /** @type {number | undefined} */
  #pitch;

  constructor() {
    /** @type {AudioContext | undefined} */
    let audio;
    // A browser allows sound only after the user has interacted with the page.
    const allow = () => {
      if (!("AudioContext" in window) || audio?.state === "running") return;
      audio ??= new AudioContext();
      audio.resume().catch(() => {});
      if (this.#voice) return;
      this.#voice = { wave: new OscillatorNode(audio, { type: "square" }), level: new GainNode(audio, { gain: 0 }) };
      this.#voice.wave.connect(this.#voice.level).connect(audio.destination);
      this.#voice.wave.start();
    };
    for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, allow);
  }

  /** @param {number | undefined} pitch in hertz, or undefined for silence */
  play(pitch) {
    if (pitch === this.#pitch || !this.#voice) return;
    this.#pitch = pitch;
    const { wave, level } = this.#voice;
    if (pitch) wave.frequency.value = pitch;
    level.gain.setTargetAtTime(pitch ? VOLUME : 0, wave.context.currentTime, FADE_SECONDS);
  }
}
