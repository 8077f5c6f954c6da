// Plays what the engine mixes, as short buffers that are queued end to end.

const PUMP_MS = 15;
/** How much is queued, in seconds. It grows each time that a slow frame lets the queue run dry. */
const LEAST_AHEAD = 0.06;
const MOST_AHEAD = 0.3;

export class Speaker {
  #mix;
  #context;
  #isHeld = false;
  #ahead = LEAST_AHEAD;
  /** Where the queue ends, in samples, so that buffers join with no gap. */
  #end = 0;

  /** `mix(rate, seconds)` gives the next samples, left and right in turn. */
  constructor(mix) {
    this.#mix = mix;
  }

  /** Call it in every gesture: a browser allows sound only after one, and may take it back. */
  open() {
    if (!this.#context && window.AudioContext) {
      this.#context = new AudioContext({ latencyHint: "interactive" });
      setInterval(() => this.#pump(), PUMP_MS);
    }
    this.hold(this.#isHeld);
  }

  hold(isHeld) {
    this.#isHeld = isHeld;
    this.#context?.[isHeld ? "suspend" : "resume"]().catch(() => {});
  }

  #pump() {
    const { state, sampleRate, currentTime } = this.#context;
    if (state !== "running" || this.#isHeld) return;
    const hasRunDry = this.#end / sampleRate < currentTime;
    const next = hasRunDry && this.#end > 0 ? this.#ahead * 1.5 : this.#ahead * 0.999;
    this.#ahead = Math.min(Math.max(next, LEAST_AHEAD), MOST_AHEAD);
    if (hasRunDry) this.#end = Math.ceil((currentTime + 0.01) * sampleRate);
    const lacking = currentTime + this.#ahead - this.#end / sampleRate;
    const samples = lacking > 0.005 && this.#mix(sampleRate, lacking);
    if (!samples?.length) return;

    const buffer = new AudioBuffer({ numberOfChannels: 2, length: samples.length / 2, sampleRate });
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#end / sampleRate);
    this.#end += buffer.length;
  }
}
