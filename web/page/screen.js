// Gets the runtime's frame on to the page. The canvas has the frame's size, and the browser enlarges it.

import { drawCrt } from "./crt.js";
import { element } from "./dom.js";
import { letterbox } from "./letterbox.js";

export class Screen {
  #canvas = element("screen", HTMLCanvasElement);
  #crt = element("crt", HTMLCanvasElement);
  #stage = element("stage", HTMLElement);
  #context;
  #player;
  #pixels;
  /** In device pixels. */
  #room = { width: 0, height: 0 };
  /** What the canvas was last placed for. */
  #placed = "";

  /**
   * @param {import("./runtime.js").Running} player
   * @param {() => Uint8ClampedArray<ArrayBuffer>} pixels Gives the last frame.
   */
  constructor(player, pixels) {
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("This browser will not draw on a canvas.");
    this.#context = context;
    this.#player = player;
    this.#pixels = pixels;
    // For tests, and for authors in the browser's console.
    Object.assign(this.#canvas, { player });
  }

  /** Tells the player how much room there is. No one event covers resizing, zooming and a change of monitor. */
  measure() {
    const box = this.#stage.getBoundingClientRect();
    const width = Math.max(Math.round(box.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(box.height * devicePixelRatio), 1);
    if (width === this.#room.width && height === this.#room.height) return;
    this.#room = { width, height };
    this.#player.setWindowSize(width, height);
  }

  present() {
    const frame = { width: this.#player.width(), height: this.#player.height() };
    if (frame.width === 0) return;
    this.#place(frame);
    this.#context.putImageData(new ImageData(this.#pixels(), frame.width), 0, 0);
  }

  /** @param {import("./letterbox.js").Size} frame */
  #place(frame) {
    const box = letterbox(frame, this.#room, this.#player.scaling(), this.#player.pixelShape());
    const hasCrtLook = this.#player.crt();
    const placed = JSON.stringify([frame, box, devicePixelRatio, hasCrtLook]);
    if (placed === this.#placed) return;
    this.#placed = placed;
    /** @param {number} devicePixels */
    const css = (devicePixels) => `${devicePixels / devicePixelRatio}px`;
    const place = { left: css(box.x), top: css(box.y), width: css(box.width), height: css(box.height) };
    Object.assign(this.#canvas, frame);
    Object.assign(this.#canvas.style, place, {
      // Shrinking by dropping pixels would lose whole strokes of text.
      imageRendering: box.width < frame.width ? "auto" : "pixelated",
    });

    this.#crt.hidden = !hasCrtLook;
    if (!hasCrtLook) return;
    Object.assign(this.#crt, { width: box.width, height: box.height });
    Object.assign(this.#crt.style, place);
    drawCrt(this.#crt, frame.height);
  }
}
