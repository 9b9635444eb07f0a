import assert from "node:assert/strict";
import { test } from "node:test";
import { newTab } from "./support/browser.js";
import { exportWeb } from "./support/command.js";
import { heard, isLoud, listen } from "./support/ears.js";
import { play, until } from "./support/game.js";
import { host } from "./support/host.js";

const foxfire = exportWeb(":foxfire");

test("after a gesture, sound is scheduled end to end and is not silent", async (t) => {
  const tab = await play(t, foxfire, { prepare: listen });
  await tab.keyboard.press("ArrowDown");
  // A busy machine may stall the page, which leaves a gap. Pieces must never overlap, and in the end must run unbroken.
  await until("thirty loud pieces follow each other", async () => {
    let [end, run] = [0, 0];
    for (const piece of await heard(tab)) {
      const start = Math.round(piece.start);
      assert.ok(Math.abs(piece.start - start) < 1e-4 && start >= end, `a piece starts at ${piece.start}, after ${end}`);
      assert.ok(piece.peak <= 1);
      run = start === end ? run + Number(isLoud(piece)) : 0;
      end = start + piece.length;
      if (run === 30) return true;
    }
    return false;
  });
});

/**
 * Runs in the tab: fills a queue with a tone at each of these times, and has the browser render what was scheduled.
 * @param {{ sampleRate: number, times: number[] }} setup
 * @returns {Promise<{ gaps: number, error: number, lead: number }>} How often the tone breaks off, how far any sample
 *   is from what was given, and how many seconds ahead the queue ends.
 */
async function render({ sampleRate, times }) {
  /** @type {typeof import("../page/queue.js")} */
  const { SoundQueue } = await import(new URL("queue.js", location.href).href);
  const context = new OfflineAudioContext(2, sampleRate * Math.ceil(Math.max(...times) + 1), sampleRate);
  let [now, taken] = [0, 0];
  Object.defineProperty(context, "currentTime", { get: () => now });
  /** @param {number} index */
  const tone = (index) => 0.5 + Math.sin(index) / 4;
  const queue = new SoundQueue(context, (count) => {
    const left = Array.from({ length: count }, () => tone(taken++));
    return Float32Array.from([...left, ...left.map((sample) => -sample)]);
  });
  for (now of times) queue.fill();

  const sound = await context.startRendering();
  const [left, right] = [sound.getChannelData(0), sound.getChannelData(1)];
  let [played, runs, error] = [0, 0, 0];
  for (const [at, sample] of left.entries()) {
    if (sample === 0) continue;
    runs += Number(!left[at - 1]);
    error = Math.max(error, Math.abs(sample - tone(played++)), Math.abs(sample + (right[at] ?? 0)));
  }
  return { gaps: runs - 1, error, lead: left.findLastIndex(Boolean) / sampleRate - now };
}

for (const sampleRate of [44_100, 48_000]) {
  test(`the queue joins pieces exactly at ${sampleRate} Hz, and fits its lead to how late frames come`, async (t) => {
    const tab = await newTab(t);
    await tab.goto(`${await host(t, foxfire)}icon.png`);
    for (const { when, seconds, missed, every, gaps, lead } of [
      { when: "frames are steady", seconds: 3, missed: 0, every: 60, gaps: 0, lead: 0.05 },
      { when: "frames are often missed", seconds: 10, missed: 2, every: 60, gaps: 1, lead: 0.07 },
      { when: "they were missed long ago", seconds: 20, missed: 2, every: 6000, gaps: 1, lead: 0.05 },
      { when: "the page has stalled", seconds: 3, missed: 40, every: 6000, gaps: 1, lead: 0.05 },
    ]) {
      const frames = Array.from({ length: seconds * 60 }, (_, frame) => frame);
      const times = frames
        .filter((frame) => frame < 30 || (frame - 30) % every >= missed)
        .map((frame) => (frame + Math.sin(frame) / 10) / 60);
      const result = await tab.evaluate(render, { sampleRate, times });
      assert.ok(result.error < 1e-4, `when ${when}, a sample is out by ${result.error}`);
      assert.deepEqual({ when, gaps: result.gaps, lead: Number(result.lead.toFixed(3)) }, { when, gaps, lead });
    }
  });
}
