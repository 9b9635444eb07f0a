// Overhears the sound that a page schedules.

/** @typedef {{ start: number, length: number, peak: number }} Piece In samples of the context's timeline. */

/** Runs in the tab, before the page's scripts. */
export function listen() {
  /** @type {Piece[]} */
  const pieces = [];
  Object.assign(window, { pieces });
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    const samples = this.buffer?.getChannelData(0) ?? new Float32Array();
    const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    pieces.push({ start: when * this.context.sampleRate, length: samples.length, peak });
    start.call(this, when);
  };
}

/**
 * @param {import("playwright-core").Page} tab
 * @returns {Promise<Piece[]>}
 */
export function heard(tab) {
  return tab.evaluate("pieces");
}

/** @param {Piece} piece */
export function isLoud(piece) {
  return piece.peak > 0.02;
}
