// Lays the runtime's sound end to end on an audio context's timeline, a little ahead of its clock.

/** In seconds: how far ahead to stay at first, how much further after each time that was too little, and at most. */
const LEAD = { first: 0.05, growth: 0.02, most: 0.2 };
/** In seconds: after each `period` in which there was always `spare` in hand, a grown lead is cut by `step`. */
const EASING = { period: 3, spare: 0.03, step: 0.005 };
/** In seconds: the first piece of a run. The runtime has not much more than a tick's sound to give at once. */
const FIRST_PIECE = 0.02;
/** In seconds: a gap so long is a stall, which no lead would have covered. */
const STALL = 0.25;
/** In samples: a piece that is due sooner than this may reach the audio thread too late. */
const MARGIN = 256;

/** @typedef {Float32Array<ArrayBuffer>} Samples The left ones, and then as many right ones. */

export class SoundQueue {
  #context;
  #take;
  #lead = LEAD.first;
  /** The sample of the context's timeline at which what has been scheduled ends. */
  #end = Number.NEGATIVE_INFINITY;
  /** The least that has been in hand since a time, both in samples. */
  #least = { inHand: Number.POSITIVE_INFINITY, since: 0 };

  /**
   * @param {BaseAudioContext} context
   * @param {(count: number) => Samples | Promise<Samples>} take Gives the next samples.
   */
  constructor(context, take) {
    this.#context = context;
    this.#take = take;
  }

  /** Schedules as much as the clock has used up since the last call. */
  fill() {
    const now = this.#samples(this.#context.currentTime);
    this.#ease(now);
    if (this.#end < now + MARGIN) {
      if (now - this.#end < this.#samples(STALL)) this.#lead = Math.min(this.#lead + LEAD.growth, LEAD.most);
      this.#end = now + this.#samples(this.#lead - FIRST_PIECE);
    }
    this.#append(now + this.#samples(this.#lead) - this.#end);
  }

  /**
   * Schedules one last piece, for when there will be no calls to `fill` for a while.
   * @param {number} seconds
   */
  finish(seconds) {
    if (this.#end > this.#samples(this.#context.currentTime)) this.#append(this.#samples(seconds));
  }

  /**
   * Keeps a few slow frames from making the sound late for good.
   * @param {number} now
   */
  #ease(now) {
    this.#least.inHand = Math.min(this.#least.inHand, this.#end - now);
    if (now - this.#least.since < this.#samples(EASING.period)) return;
    if (this.#least.inHand > this.#samples(EASING.spare)) this.#lead = Math.max(this.#lead - EASING.step, LEAD.first);
    this.#least = { inHand: Number.POSITIVE_INFINITY, since: now };
  }

  /** @param {number} seconds */
  #samples(seconds) {
    return Math.round(seconds * this.#context.sampleRate);
  }

  /** @param {number} count */
  #append(count) {
    if (count <= 0) return;
    const start = this.#end;
    this.#end += count;
    const samples = this.#take(count);
    if (samples instanceof Promise) samples.then((late) => this.#schedule(late, start));
    else this.#schedule(samples, start);
  }

  /**
   * @param {Samples} samples
   * @param {number} start
   */
  #schedule(samples, start) {
    const { sampleRate, destination, currentTime } = this.#context;
    // A worker may answer too late, and the piece would then be played on top of the next.
    if (start < this.#samples(currentTime)) return;
    const count = samples.length / 2;
    const source = this.#context.createBufferSource();
    const buffer = this.#context.createBuffer(2, count, sampleRate);
    buffer.copyToChannel(samples.subarray(0, count), 0);
    buffer.copyToChannel(samples.subarray(count), 1);
    source.buffer = buffer;
    source.connect(destination);
    source.start(start / sampleRate);
  }
}
